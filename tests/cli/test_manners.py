"""Help, one-line errors, and stopping."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from subprocess import PIPE

import psutil
import pytest

from civseat_commands.cli import _parser, main
from civseat_commands.connection import own_server
from civseat_commands.contract.servers import opened

CIVSEAT = [sys.executable, "-m", "civseat"]
COMMANDS = (
    "serve,play,games,games rewind,games delete,watch,report,call,doctor,generate,diff,contract"
)
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def start(tmp_path):
    processes = []

    def started(*words, **streams):
        command = [*CIVSEAT, *words, f"--data-dir={tmp_path}"]
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams
        processes.append(subprocess.Popen(command, encoding="utf-8", **streams))
        return processes[-1]

    yield started
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def playing(start, tmp_path):
    process = start("play", "--turns=300", "--map-size=duel", "--name=p")
    while not any(tmp_path.glob("records/diary*")):
        assert process.poll() is None
        time.sleep(0.05)
    return process


@pytest.mark.parametrize("command", COMMANDS.split(","))
def test_help_has_examples_that_parse(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    examples = capsys.readouterr().out.split("examples:\n")[1].splitlines()
    assert examples
    for example in examples:
        assert example.startswith(f"  civseat {command}")
        _parser().parse_args(shlex.split(example)[1:])


def test_help_imports_no_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *CIVSEAT[1:]], capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, "commands:" in done.stderr) == (2, True)
    imported = set(re.findall(r"\| +([^\W\d]\w*)", done.stderr.split(" site\n")[1]))
    outside = imported - sys.stdlib_module_names - {"org"}  # copy looks for Jython
    assert outside == {"civseat", "civseat_commands"}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("plya", "invalid choice: 'plya'"),
        ("play --turns many", "see civseat play --help"),
        ("call turn --sed 1", "unrecognized arguments: --sed 1"),
        ("contract -- ./absent", "cannot connect to the server"),
        ("games rewind", "required: NAME, TURN"),
        ("serve --data-dir file", "file is a file, not a folder"),
        ("games --data-dir file/below", "file is a file, not a folder"),
        ("generate", "run this in a clone"),
        ("call inspect what units", "NAME=VALUE"),
        ("call order args=1 args.x=2", "NAME=VALUE"),
        ("call inspect what=units what=map", "once"),
    ],
)
def test_a_mistake_is_one_line(words, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(words.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


def test_a_folder_that_cannot_be_written_is_one_line(start, tmp_path):
    (tmp_path / "games").touch()  # permissions would not stop root
    process = start("play", "--map-size=duel")
    (line,) = process.communicate(timeout=60)[1].splitlines()
    assert line.startswith(f"civseat: cannot use {tmp_path / 'games'}: ")


def test_call_takes_pairs_that_need_no_quotes(tmp_path, capfd):
    found = "order to=unit id=1 --civ=Egypt action=mission args.mission=found --map-size=duel"
    assert main(["call", *found.split(), f"--data-dir={tmp_path}"]) == 0
    assert json.loads(capfd.readouterr().out)["city"]["name"] == "Thebes"


@posix
@pytest.mark.parametrize("words", ["games", "doctor --map-size=duel"])
def test_a_closed_pipe_is_silent(start, words):
    process = start(*words.split())
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)


@posix
def test_serve_in_a_terminal_says_that_it_waits_and_stops_at_ctrl_c(start):
    keyboard, terminal = os.openpty()
    process = start("serve", stdin=terminal)
    assert "waiting for an MCP client" in process.stderr.readline()
    os.write(keyboard, b'{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
    assert json.loads(process.stdout.readline())["id"] == 1
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == ("", "")
    os.close(keyboard)
    os.close(terminal)


@posix
def test_ctrl_c_in_play_says_how_to_go_on(playing):
    playing.send_signal(signal.SIGINT)
    assert playing.communicate(timeout=60) == ("", "civseat: stopped. Go on with --name p\n")
    assert playing.returncode == 130


def test_ctrl_c_under_contract_is_not_wrapped_in_a_group(tmp_path):
    with pytest.raises(KeyboardInterrupt), opened(own_server([f"--data-dir={tmp_path}"]), None, ""):
        raise KeyboardInterrupt


def test_a_server_that_dies_under_play_is_one_line(playing, tmp_path):
    psutil.Process(int((tmp_path / "games/p.pid").read_text("ascii"))).kill()
    (line,) = playing.communicate(timeout=60)[1].splitlines()
    assert (playing.returncode, "the server stopped" in line) == (2, True)
