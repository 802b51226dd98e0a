"""Which game the live page follows, and what it is told when that game changes under it."""

import os
import socket
import time

import msgspec

from civseat.core.surface import Surface
from civseat_commands.cli import main
from civseat_commands.report import live
from civseat_commands.report.following import LONG_SILENCE, SHORT_SILENCE, Folder


def test_the_page_stays_with_one_of_several_games(tmp_path, monkeypatch):
    folder = Folder(tmp_path, None)

    def played_after(name, now):
        path = tmp_path / "trial" / "games" / f"{name}.sqlite"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"moved")
        os.utime(path, (now, now))
        monkeypatch.setattr(time, "time", lambda: now)
        folder.look()
        return folder.played.removeprefix("trial/")

    assert played_after("yesterday", 1000) == "yesterday"
    assert played_after("first", 90_000) == "first"
    assert played_after("second", 90_001) == "first"
    assert played_after("first", 90_002) == "first"
    assert played_after("second", 90_060) == "first"  # its model is thinking
    assert played_after("second", 90_003 + LONG_SILENCE) == "second"
    assert played_after("third", 90_004 + LONG_SILENCE + SHORT_SILENCE) == "third"
    named = Folder(tmp_path, "first")
    named.look()
    assert named.played == "trial/first"


def test_a_rewind_starts_the_page_afresh_and_a_deleted_game_ends_it(start, monkeypatch):
    monkeypatch.setattr(live, "LOOK_SECONDS", 0)
    start.next_turn()
    start.opened.close()
    data = f"--data-dir={start.files.data}"
    watcher = live.Watcher(Surface.load("civseat_generated"), start.files.data, None)

    def update(last):
        told = watcher.update(None, 0, last.get("story", ""), last.get("have", 0), "")
        return msgspec.json.decode(msgspec.json.encode(told))

    before = update({})
    assert main(["games", "rewind", "test", "1", data]) == 0
    after = update(before)
    assert after["story"] != before["story"]
    ((_, _, present),) = (entry for entry in update(after)["entries"] if entry[0] == "frame")
    assert (present["turn"], present["cities"]) == (1, [])
    for path in start.files.database.parent.glob("*.sqlite*"):
        path.unlink()
    assert "Waiting for a game" in update(after)["waiting"]
    start.restart()


def test_a_port_that_is_taken_is_told_in_a_line(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["watch", f"--port={port}", f"--data-dir={tmp_path}"]) == 2
    assert f"cannot listen on port {port}" in capsys.readouterr().err
