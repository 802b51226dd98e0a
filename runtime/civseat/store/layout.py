"""The tables of a game's file, and the checks that a file passes before it is written to."""

import re
from contextlib import closing
from pathlib import Path

from civseat.errors import SetupError
from civseat.store.connection import Connection, size

FORMAT = 2
ONLY_IN_FORMAT = {1: ["steps"], 2: ["state", "notebook"]}
STATE = """
CREATE TABLE state (
    id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, turn INTEGER NOT NULL, state BLOB NOT NULL)
"""
# A row holds a part of a seat's notebook as it last stood in that turn.
NOTEBOOK = """
CREATE TABLE notebook (
    seat INTEGER, part TEXT, turn INTEGER, value TEXT NOT NULL, PRIMARY KEY (seat, part, turn))
"""
TABLES = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE snapshots (turn INTEGER PRIMARY KEY, last_news INTEGER NOT NULL, state BLOB NOT NULL);
CREATE TABLE replies (
    seat INTEGER, action_id TEXT, part INTEGER, turn INTEGER NOT NULL, digest TEXT NOT NULL,
    reply TEXT NOT NULL, PRIMARY KEY (seat, action_id, part));
CREATE TABLE news (
    id INTEGER PRIMARY KEY, seat INTEGER NOT NULL, turn INTEGER NOT NULL, text TEXT NOT NULL,
    x INTEGER, y INTEGER);
CREATE INDEX news_by_turn ON news (turn);
CREATE TABLE finishes (
    seat INTEGER, turn INTEGER, digest TEXT NOT NULL, last_news INTEGER NOT NULL,
    quiet_until INTEGER NOT NULL, results TEXT NOT NULL, PRIMARY KEY (seat, turn));
CREATE TABLE sightings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE figures (seat INTEGER, turn INTEGER, figures TEXT NOT NULL, PRIMARY KEY (seat, turn));
CREATE TABLE outbox (id INTEGER PRIMARY KEY, file TEXT NOT NULL, lines BLOB NOT NULL);
CREATE TABLE files (file TEXT PRIMARY KEY, length INTEGER NOT NULL);
CREATE TABLE diary (seat INTEGER, turn INTEGER, entry TEXT, UNIQUE (seat, turn, entry))
"""


def format_of(db: Connection) -> int:
    """0 for a file that has nothing in it yet."""
    found: int = db.one("PRAGMA user_version")[0]
    if found > FORMAT:
        raise SetupError(f"{db.path} has format {found}; this civseat reads up to {FORMAT}")
    names = {name for (name,) in db.run("SELECT name FROM sqlite_master")}
    if not found:
        if names:
            raise SetupError(f"{db.path} is not a civseat game")
        return 0
    needed = [*re.findall(r"TABLE (\w+)", TABLES), *ONLY_IN_FORMAT[found]]
    if missing := [name for name in needed if name not in names]:
        raise db.damaged(f"it has no table {', '.join(missing)}")
    return found


def _is_sound_game(path: Path) -> bool:
    with closing(Connection(path, write=False)) as db:
        if not format_of(db):
            return False
        (verdict,) = db.one("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise db.damaged(verdict.splitlines()[-1])
        return True


def for_writing(path: Path) -> Connection:
    exists = size(path) > 0 and _is_sound_game(path)
    db = Connection(path, write=True)
    try:
        if not size(path):
            db.run("PRAGMA journal_mode = MEMORY")  # a reader could not undo a journal file
        db.run("PRAGMA journal_mode = WAL")
        # A commit outlives the process at once, and a power cut after the next sync.
        db.run("PRAGMA synchronous = NORMAL")
        db.run("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        if not exists:
            with db.transaction():
                for statement in (*TABLES.split(";"), STATE, NOTEBOOK):
                    db.run(statement)
                db.run(f"PRAGMA user_version = {FORMAT}")
    except BaseException:
        db.close()
        raise
    return db
