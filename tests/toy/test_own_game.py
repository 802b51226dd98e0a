"""Follows docs/own-game.md: saves its files, runs its commands, and plays the result.

.ci/wheel runs this in an environment that holds the wheel and not the checkout.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import anyio
import pytest

from civseat_commands.connection import connect

PAGE = (Path(__file__).parents[2] / "docs/own-game.md").read_text("utf-8")
FILES = dict(re.findall(r"Save this as `(.+?)`.*?```\w+\n(.*?)```", PAGE, re.S))
GENERATE, CONTRACT = re.findall(r"```sh\n(.*?)\n```", PAGE, re.S)


def run(command, folder):
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "spec").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    generated = run(GENERATE, tmp_path)
    assert generated.returncode == 0, generated.stdout
    return tmp_path


def rewrite(folder, old, new):
    assert old in FILES["server.py"]
    (folder / "server.py").write_text(FILES["server.py"].replace(old, new), "utf-8")


def test_a_client_makes_mistakes_and_wins(folder):
    async def play():
        async with connect([sys.executable, str(folder / "server.py")], "player") as game:
            assert await game.call("mark", {"Square": "5"}) == {
                "ok": True,
                "mark": "X",
                "answer": 1,
            }
            taken = await game.call("mark", {"square": 1})
            assert (taken["err"], taken["choices"]) == ("square 1 is taken", [2, 3, 4, 6, 7, 8, 9])
            assert (await game.call("mark", {"square": 10}))["code"] == "out_of_range"
            for square in (3, 7):
                await game.call("mark", {"square": square})
            assert (await game.call("look", {}))["winner"] == "X"
            assert (await game.call("mark", {"square": 9}))["err"] == "X has won"

    anyio.run(play)


def test_a_missing_method_is_named_at_the_start(folder):
    rewrite(folder, "def mark_offers", "def offers")
    assert "the bridge lacks these methods: mark_offers\n" in run("python server.py", folder).stdout


def test_the_contract_passes_it(folder):
    checked = run(CONTRACT, folder)
    assert checked.returncode == 0, checked.stdout
    assert "2 operations confirmed, 0 not reached, 0 failed" in checked.stdout


def test_the_contract_fails_a_bridge_that_only_says_that_it_marked(folder):
    rewrite(folder, 'self.marks[order.square] = "X"', "pass")
    checked = run(CONTRACT, folder)
    assert checked.returncode == 1
    assert re.search(r"FAILED .*mark", checked.stdout), checked.stdout
