"""A damaged file is named, in one line, and never written to."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

import stages
from civseat.errors import SetupError
from civseat.store.connection import address, companion
from civseat_commands.cli import main
from harness import Session


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    """The files of a game in turn 3 as a crash leaves them, with its latest orders in the log."""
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


def flipped(path):
    """One bit of the current state."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        (state,) = db.execute("SELECT state FROM state").fetchone()
    sql(STATE, state[:999] + bytes([state[999] ^ 1]) + state[1000:])(path)


def bad_byte(table, column):
    return sql(f"UPDATE {table} SET {column} = {column} || CAST(x'ff' AS TEXT)")


STATE = "UPDATE state SET state = ?"
DAMAGE = {
    "truncated": (rewritten(lambda data: data[: len(data) // 2]), "malformed"),
    "one byte": (rewritten(lambda data: data[:1]), "too short"),
    "garbage": (rewritten(lambda data: b"garbage " * 999), "not a database"),
    "zeroed pages": (rewritten(lambda data: data[:-40960] + bytes(40960)), "is damaged"),
    "empty beside a log": (rewritten(lambda data: b"", keep_log=True), "its -wal file is not"),
    "missing table": (sql("DROP TABLE diary"), "no table diary"),
    "missing column": (sql("ALTER TABLE state DROP COLUMN state"), "no such column"),
    "no settings": (sql("DELETE FROM settings"), "settings lack civ, game, seed"),
    "bad setting": (sql("UPDATE settings SET value = '{'"), "does not hold JSON"),
    "no state": (sql("DELETE FROM state"), "games rewind test 3"),
    "corrupt state": (sql(STATE, b"junk"), "games rewind test 3"),
    "flipped bit": (flipped, "fails its checksum"),
    "foreign state": (sql(STATE, zlib.compress(b"{}")), "games rewind test 3"),
    "bad byte": (bad_byte("finishes", "results"), "a row of its finishes has a bad byte"),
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


def games(path, action, *more):
    return main(["games", action, "test", *more, f"--data-dir={path.parent.parent}"])


@pytest.mark.parametrize("name", ["no state", "corrupt state"])
def test_the_rewind_that_is_advised_works(path, name):
    DAMAGE[name][0](path)
    assert games(path, "rewind", "3") == 0
    assert status(path)["turn"] == 3


def test_a_rewind_to_a_corrupt_snapshot_names_the_one_before(path, capsys):
    sql("UPDATE snapshots SET state = 'junk' WHERE turn = 3")(path)
    assert status(path)["turn"] == 3
    assert games(path, "rewind", "3") == 2
    assert "games rewind test 2" in capsys.readouterr().err
    assert games(path, "rewind", "2") == 0


@pytest.mark.parametrize(
    ("table", "column"), [("news", "text"), ("diary", "entry"), ("figures", "figures")]
)
def test_a_bad_byte_costs_only_its_row(path, table, column, capsys):
    def reads():
        with closing(Session(path.parent.parent)) as session:
            replies = session.inspect("notifications"), session.call("get_diary", {})
            return [reply["err"] for reply in replies if "err" in reply]

    sql("INSERT INTO news VALUES (NULL, 0, 1, 'Hello', NULL, NULL)")(path)
    with closing(Session(path.parent.parent)) as session:
        before = session.state()
    sql(f"UPDATE {table} SET {column} = CAST(x'ff' AS TEXT) || {column} WHERE rowid = 1")(path)
    assert f"a row of its {table} has a bad byte" in reads()[0]
    assert reads()[0].endswith("run: civseat games repair test")
    assert games(path, "repair") == 0
    assert capsys.readouterr().out.count(f"Dropped from its {table}") == 1
    assert reads() == []
    with closing(Session(path.parent.parent)) as session:
        assert session.state() == before


@pytest.mark.parametrize("folder", [r"\\server\share", r"\\?\UNC\server\share"])
def test_a_windows_share_is_named_as_the_cause(folder):
    with pytest.raises(SetupError, match=r"on a network share.*--data-dir on a local disk"):
        address(PureWindowsPath(folder, "games", "test.sqlite"))


@pytest.mark.parametrize("folder", ["C:\\", "\\\\?\\C:\\"])
def test_a_local_windows_path_has_no_host_in_its_address(folder):
    path = PureWindowsPath(folder, "my #1 gämes", "test.sqlite")
    uri = urlsplit(address(path))
    assert (uri.netloc, unquote(uri.path)) == ("", str(path))


def test_a_file_that_was_created_and_never_written_starts_a_game(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/test.sqlite").touch()
    with closing(Session(tmp_path, **stages.OPTIONS)) as session:
        assert session.status()["turn"] == 1
