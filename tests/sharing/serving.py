"""A real HTTP server on a free loopback port."""

import os
import re
import subprocess
from contextlib import contextmanager

from civseat_commands.connection import own_server


@contextmanager
def http_server(folder, tokens, *options):
    command = own_server(["--http=0", f"--data-dir={folder}", "--diary=optional", *options])
    environment = os.environ | {"CIVSEAT_TOKENS": tokens}
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            greeting = process.stderr.readline()
            assert "civseat is at" in greeting, greeting
            process.url = re.search(r"http://\S+", greeting)[0]
            yield process
        finally:
            process.terminate()
            process.errors = process.stderr.read()
