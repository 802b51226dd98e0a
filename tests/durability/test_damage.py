"""A damaged file is named, in one line, and never written to."""

import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

import stages
from civseat.errors import SetupError
from civseat.store.connection import companion
from civseat_commands.cli import main
from harness import Session


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    """The files of a game in turn 3 as a crash leaves them, with its latest steps in the log."""
    folder, copy = tmp_path_factory.mktemp("played"), tmp_path_factory.mktemp("crashed")
    with closing(Session(folder, **stages.OPTIONS)) as session:
        session.next_turn()
        session.next_turn()
        for mission in ("sleep", "fortify"):
            assert session.order("unit", "mission", 2, mission=mission)["ok"]
        for path in folder.glob("games/*.sqlite*"):
            if not path.name.endswith("-shm"):
                shutil.copy(path, copy)
    return copy


@pytest.fixture
def path(crashed, tmp_path):
    return shutil.copytree(crashed, tmp_path / "games") / "test.sqlite"


def sql(statement, *values):
    def damage(path):
        """The change stays in the log, which a careless open would fold into the file."""
        parts = (path, companion(path, "wal"))
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(statement, values)
            contents = [part.read_bytes() for part in parts]
        for part, content in zip(parts, contents, strict=True):
            part.write_bytes(content)

    return damage


def rewritten(change, keep_log=False):
    def damage(path):
        if not keep_log:
            sql("PRAGMA wal_checkpoint(TRUNCATE)")(path)
        path.write_bytes(change(path.read_bytes()))

    return damage


LAST = "WHERE id = (SELECT max(id) FROM steps)"
SNAPSHOT = "UPDATE snapshots SET state = ? WHERE turn = 3"
DAMAGE = {
    "truncated": (rewritten(lambda data: data[: len(data) // 2]), "malformed"),
    "one byte": (rewritten(lambda data: data[:1]), "too short"),
    "garbage": (rewritten(lambda data: b"garbage " * 999), "not a database"),
    "zeroed pages": (rewritten(lambda data: data[:-40960] + bytes(40960)), "is damaged"),
    "empty beside a log": (rewritten(lambda data: b"", keep_log=True), "its -wal file is not"),
    "missing table": (sql("DROP TABLE diary"), "no table diary"),
    "missing column": (sql("ALTER TABLE steps DROP COLUMN kind"), "no such column"),
    "no settings": (sql("DELETE FROM settings"), "settings lack civ, game, seed"),
    "bad setting": (sql("UPDATE settings SET value = '{'"), "does not hold JSON"),
    "no snapshots": (sql("DELETE FROM snapshots"), "no snapshot"),
    "corrupt snapshot": (sql(SNAPSHOT, b"junk"), "games rewind test 2"),
    "foreign snapshot": (sql(SNAPSHOT, zlib.compress(b"{}")), "games rewind test 2"),
    "corrupt step": (sql(f"UPDATE steps SET arguments = '[' {LAST}"), "games rewind test 3"),
    "impossible step": (sql(f"UPDATE steps SET kind = 'what' {LAST}"), "games rewind test 3"),
    "missing step": (sql(f"DELETE FROM steps {LAST.replace('(id)', '(id) - 1')}"), "is missing"),
    "later format": (sql("PRAGMA user_version = 99"), "has format 99"),
    "other engine": (sql("UPDATE settings SET value = '9' WHERE name = 'engine'"), "by citar 9"),
}


def status(path):
    try:
        with closing(Session(path.parent.parent)) as session:
            return session.status()
    except SetupError as error:
        return {"err": str(error)}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_named_and_left_alone(path, name):
    damage, complaint = DAMAGE[name]
    damage(path)
    before = {part: part.read_bytes() for part in (path, companion(path, "wal"))}
    (line,) = status(path)["err"].splitlines()
    assert complaint in line
    assert main(["games", "--data-dir", str(path.parent.parent)]) == 0
    assert {part: part.read_bytes() for part in before} == before


@pytest.mark.parametrize(("name", "turn"), [("corrupt snapshot", 2), ("corrupt step", 3)])
def test_the_rewind_that_is_advised_works(path, name, turn):
    DAMAGE[name][0](path)
    assert main(["games", "rewind", "test", str(turn), f"--data-dir={path.parent.parent}"]) == 0
    assert status(path)["turn"] == turn


def test_a_file_that_was_created_and_never_written_starts_a_game(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/test.sqlite").touch()
    with closing(Session(tmp_path, **stages.OPTIONS)) as session:
        assert session.status()["turn"] == 1
