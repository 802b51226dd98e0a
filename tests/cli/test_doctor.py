"""The configs that the doctor prints start a server."""

import json
import os
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import anyio
import pytest

from civseat import __version__
from civseat_commands.connection import connect, own_server
from civseat_commands.doctor import configs, launch
from civseat_commands.doctor.report import Report

CLAUDE_CODE = 'claude mcp add --scope user civseat "--" '


def printed(output):
    return [part.split("\n", 1)[1].strip() for part in f"\n{output}".split("\n# ")[1:]]


def test_the_readme_shows_what_the_doctor_prints():
    command = ["/path/to/python", *own_server(["--data-dir=/path/to/data"])[1:]]
    line, common, _, _, codex = printed(configs.for_clients(command))
    readme = " ".join((Path(__file__).parents[2] / "README.md").read_text("utf-8").split())
    shown = [common, codex, *([line] if os.name == "posix" else [])]
    assert [text for text in shown if " ".join(text.split()) not in readme] == []


def test_each_config_starts_the_chosen_game_from_any_folder(tmp_path, monkeypatch):
    data = tmp_path / "Zoë's 文明 🎲"
    doctor = [sys.executable, "-m", "civseat", "doctor", f"--data-dir={data}"]
    output = subprocess.check_output(
        [*doctor, "--map-size=duel", "--civ=Egypt"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        encoding="utf-8",
    )
    line, common, gemini, vs_code, codex = printed(output)
    entries = [
        json.loads(common)["mcpServers"]["civseat"],
        json.loads(gemini)["mcpServers"]["civseat"],
        json.loads(vs_code)["servers"]["civseat"],
        tomllib.loads(codex)["mcp_servers"]["civseat"],
    ]
    (command,) = {(entry["command"], *entry["args"]) for entry in entries}
    if os.name == "posix":
        assert shlex.split(line.removeprefix(CLAUDE_CODE)) == list(command)
    assert (entries[1]["trust"], entries[3]["default_tools_approval_mode"]) == (True, "approve")
    assert Path(command[0]).is_absolute() and f"--data-dir={data}" in command

    async def civilization():
        async with connect(command, "test") as server:
            return (await server.call("inspect", {"what": "empire"}))["name"]

    (tmp_path / "mcp.py").write_text("raise SystemExit('a file of the user')", "utf-8")
    monkeypatch.chdir(tmp_path)
    assert anyio.run(civilization) == "Egypt"
    assert (data / "games/default.sqlite").is_file()


def test_a_windows_line_quotes_what_either_shell_would_read():
    command = [r"C:\O'Neil\python.exe", "-m", "civseat", r"--data-dir=D:\R&D", "--civ=The Huns"]
    line = r""" "C:\O'Neil\python.exe" -m civseat "--data-dir=D:\R&D" "--civ=The Huns" """
    assert configs.windows_line(command) == line.strip()


def test_no_config_points_into_a_cache(tmp_path, monkeypatch):
    (tmp_path / "CACHEDIR.TAG").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "archive/environment"))
    monkeypatch.setenv("UV", "/tools/uv")
    command = launch.lasting_server(Report(), ["--name=x"])
    assert command[:3] + command[-3:] == [
        "/tools/uv",
        "tool",
        "run",
        "civseat",
        "serve",
        "--name=x",
    ]

    monkeypatch.delenv("UV")
    monkeypatch.setenv("PATH", str(tmp_path))
    report = Report()
    assert (launch.lasting_server(report, []), report.failures) == (["civseat", "serve"], 1)


@pytest.mark.parametrize(
    ("origin", "requirement"),
    [
        (None, f"civseat=={__version__}"),
        ('{"url": "file:///a.whl", "archive_info": {}}', "file:///a.whl"),
        (
            '{"url": "file:///clone", "vcs_info": {"vcs": "git", "commit_id": "c0ffee"}}',
            "git+file:///clone@c0ffee",
        ),
    ],
)
def test_uv_is_sent_to_where_this_copy_came_from(origin, requirement):
    assert launch.requirement(origin) == requirement
