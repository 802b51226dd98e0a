"""The official conformance suite's applicable scenarios: python tests/sharing/conformance.py

The suite sends no token, and the server has no way to do without one, so a proxy adds it.
"""

import re
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from shutil import which

sys.path.insert(0, str(Path(__file__).parents[1]))
from sharing.serving import http_server

TOKEN = "conformance"
STABLE = ["@modelcontextprotocol/conformance@0.1.13"]
NEXT = ["-p", "node@22", "-p", "@modelcontextprotocol/conformance@0.2.0-alpha.12", "conformance"]
SCENARIOS = [
    (STABLE, "server-initialize"),
    (STABLE, "ping"),
    (STABLE, "tools-list"),
    (STABLE, "dns-rebinding-protection"),
    (STABLE, "server-sse-multiple-streams"),
    (NEXT, "tools-list --spec-version 2026-07-28"),
    (NEXT, "server-session-lifecycle"),
    (NEXT, "http-header-validation"),
]


def pump(source, sink, change):
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(change(data))
        sink.shutdown(socket.SHUT_WR)


def proxy(listener, port):
    """Only our own port is rewritten, so a foreign Host or Origin still reaches the server."""
    ours = b":%d" % listener.getsockname()[1]

    def with_token(data):
        head, gap, body = data.partition(b"\r\n\r\n")
        header = f"Authorization: Bearer {TOKEN}\r\n".encode()
        head, is_request = re.subn(rb"\A([A-Z]+ \S+ HTTP/1\.1\r\n)", rb"\1" + header, head)
        return head.replace(ours, b":%d" % port) + gap + body if is_request else data

    while True:
        client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for way in ((client, server, with_token), (server, client, bytes)):
            threading.Thread(target=pump, args=way, daemon=True).start()


def main(folder):
    with http_server(folder, TOKEN, "--map-size=duel") as server:
        listener = socket.create_server(("127.0.0.1", 0))
        port = int(re.search(r":(\d+)/", server.url)[1])
        threading.Thread(target=proxy, args=(listener, port), daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        for suite, scenario in SCENARIOS:
            command = [
                which("npx"),
                "-y",
                *suite,
                "server",
                "--url",
                url,
                "--scenario",
                *scenario.split(),
            ]
            run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
            tally = re.search(r"Passed: ([1-9]\d*)/\1, 0 failed", run.stdout)
            if run.returncode or not tally:
                sys.exit(f"{scenario} failed:\n{run.stdout}{run.stderr}")
            print(f"conformance {scenario}: {tally[0]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
