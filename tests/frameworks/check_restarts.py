"""Clients that keep their session id while `serve --http` restarts. See .ci/frameworks."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from sharing.serving import http_server

HERE = Path(__file__).parent
TOKEN = "s3cret"
RESEARCH = {"to": "empire", "action": "research", "args": {"tech": "Pottery"}}


def typescript(installed):
    return ["node", shutil.copy(HERE / "relay.mjs", installed / "typescript")]


def python_1(installed):
    return [installed / "mcp1/bin/python", "-P", HERE / "relay.py"]


@pytest.mark.parametrize("command", [typescript, python_1])
def test_play_goes_on_under_the_same_name(command, tmp_path):
    def call(tool, arguments):
        print(json.dumps([tool, arguments]), file=client.stdin, flush=True)
        return json.loads(client.stdout.readline())

    with http_server(tmp_path, TOKEN, "--map-size=duel", "--seed=1") as server:
        client = subprocess.Popen(
            [*command(Path(os.environ["CIVSEAT_FRAMEWORKS"])), server.url, TOKEN],
            env={"PATH": os.environ["PATH"]},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        assert call("order", RESEARCH)["ok"]
    port = re.search(r":(\d+)/", server.url)[1]
    with http_server(tmp_path, TOKEN, f"--http={port}"), client:
        assert "Pottery" in json.dumps(call("inspect", {"what": "empire"}))
        assert call("turn", {"action": "finish", "turn": 1, "skip_idle": True})["turn"] == 2
    assert client.returncode == 0
    (log,) = tmp_path.rglob("log_*.jsonl")
    rows = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    assert [row["agent_client"] for row in rows] == ["Zoë's relay"] * 3
