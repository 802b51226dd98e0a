import io
import os
from contextlib import closing

import pytest

from civseat.store.connection import StoreError
from civseat.store.database import Store
from civseat.store.folder import GameFiles
from civseat.store.ownership import own
from civseat_commands.cli import main
from harness import Session


@pytest.fixture
def games(start, capsys):
    """Runs the command on the staged game's folder: its status, and what it printed."""

    def run(*arguments, data=start.files.data):
        capsys.readouterr()
        status = main(["games", f"--data-dir={data}", *arguments])
        return status, "".join(capsys.readouterr())

    return run


def test_the_list_tells_each_game_and_who_has_it_open(start, games, tmp_path):
    start.next_turn()
    civ = start.match.settings["civ"]
    row = games()[1].splitlines()[1]
    assert row.split()[:2] == ["test", "citar"]
    assert f"{civ}  2 " in row
    assert row.endswith(f"process {os.getpid()}")
    start.restart()
    assert games()[1].endswith(" no\n")
    assert games(data=tmp_path) == (0, f"No game is saved in {tmp_path}\n")


@pytest.mark.parametrize("action", [("rewind", "test", "1"), ("delete", "test", "--yes")])
def test_an_open_game_is_refused(start, games, action):
    start.next_turn()
    status, said = games(*action)
    assert (status, "is open in process" in said) == (2, True)
    assert start.status()["turn"] == 2


def test_a_rewind_returns_to_the_turns_start_and_keeps_what_it_drops(start, games):
    while not (briefing := start.next_turn()).get("news"):
        pass
    state, old_run = start.state(), start.match.settings["run"]
    start.next_turn()
    later = start.state()
    start.restart()
    assert games("rewind", "test", str(briefing["turn"]))[0] == 0
    assert start.state() == state
    assert start.status()["news"] == briefing["news"]
    assert start.match.settings["run"] != old_run
    start.next_turn()
    assert start.state() == later
    with closing(Session(start.files.data, f"test-{old_run}")) as copy:
        assert copy.state() == later


def test_a_rewind_that_fails_changes_nothing(start, games, monkeypatch):
    def fail(store):
        raise StoreError("the disk is full")

    start.next_turn()
    state = start.state()
    start.restart()
    assert games("rewind", "test", "7") == (2, "civseat: game 'test' has turns 1 to 2, not 7\n")
    assert "there is no game 'other'" in games("rewind", "other", "1")[1]
    monkeypatch.setattr(Store, "new_run", fail)
    assert games("rewind", "test", "1")[0] == 2
    assert len(games()[1].splitlines()) == 2
    assert start.state() == state


def test_delete_asks_first_and_leaves_the_records(start, games, monkeypatch):
    start.next_turn()
    start.restart()
    files = start.files
    records = sorted((files.data / "records").iterdir())
    for typed, status in (("", 2), ("n\n", 1), ("y\n", 0)):
        assert files.database.exists()
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert games("delete", "test")[0] == status
    assert not list(files.database.parent.glob("*.sqlite*"))
    assert sorted((files.data / "records").iterdir()) == records != []


def test_a_retail_game_is_open_while_a_tuner_is_and_cannot_be_rewound(retail, games):
    retail.status()
    name, data = retail.match.store.path.stem, retail.files.data
    retail.restart()
    tuner = own(GameFiles(data, "civ5-tuner-4318"))
    assert "is open in process" in games("delete", name, "--yes", data=data)[1]
    tuner.release()
    assert "holds no snapshots" in games("rewind", name, "1", data=data)[1]
    assert games(data=data)[1].splitlines()[1].split()[:2] == [name, "civ5"]
