"""Standard streams as a parent process may leave them: non-blocking, or unable to take a reply."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from civseat_commands.connection import own_server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its pipes always block")

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}}
HELLO |= {"clientInfo": {"name": "raw", "version": "1"}}


def line(id, method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params}) + "\n"


def test_no_request_or_reply_is_lost_in_non_blocking_pipes(tmp_path):
    (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
    os.set_blocking(its_input, False)
    os.set_blocking(its_output, False)
    command = own_server([f"--data-dir={tmp_path}"])
    with (
        subprocess.Popen(command, stdin=its_input, stdout=its_output) as server,
        os.fdopen(replies, encoding="utf-8") as incoming,
        os.fdopen(requests, "w", buffering=1, encoding="utf-8") as outgoing,
    ):
        os.close(its_input)
        os.close(its_output)
        outgoing.write(line(0, "initialize", **HELLO))
        assert json.loads(incoming.readline())["id"] == 0
        # Its input has run dry by now. These replies are several times what a pipe holds.
        outgoing.write("".join(line(id, "tools/list") for id in range(1, 41)))
        with pytest.raises(subprocess.TimeoutExpired):
            server.wait(1)
        assert {json.loads(incoming.readline())["id"] for _ in range(40)} == set(range(1, 41))
    assert server.returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
def test_a_reply_that_cannot_be_written_is_an_error(tmp_path):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            own_server([f"--data-dir={tmp_path}"]),
            input=line(0, "initialize", **HELLO),
            stdout=full,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
    assert (done.returncode, "No space left" in done.stderr) == (2, True)
