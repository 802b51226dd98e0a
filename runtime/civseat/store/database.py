"""A game's file: a snapshot each turn, the steps since, and what the seats were told."""

import secrets
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from civseat.errors import SetupError
from civseat_generated.records import Json, News

FORMAT = 1
TABLES = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE snapshots (turn INTEGER PRIMARY KEY, step INTEGER NOT NULL, state BLOB NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, seat INTEGER, kind TEXT NOT NULL,
    arguments TEXT NOT NULL);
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


class Step(NamedTuple):
    """Something that changed the game: an operation's key, or a step of the turn itself."""

    seat: int | None
    kind: str
    arguments: Json


class Stored(NamedTuple):
    turn: int
    digest: str
    reply: Json


class Finish(NamedTuple):
    """The call that last ended a seat's turn."""

    turn: int
    digest: str
    last_news: int
    quiet_until: int
    results: list[Json]


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Steps run one at a time, but not always on one thread.
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            self._open()
        except BaseException:
            self._db.close()
            raise

    def _open(self) -> None:
        (found,) = self._one("PRAGMA user_version")
        if found > FORMAT:
            raise SetupError(f"{self.path} has format {found}; this civseat reads up to {FORMAT}")
        if not found and self._one("SELECT count(*) FROM sqlite_master") != (0,):
            raise SetupError(f"{self.path} is not a civseat game")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        if not found:
            self._db.executescript(f"BEGIN; {TABLES}; PRAGMA user_version = {FORMAT}; COMMIT")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def settings(self) -> Json:
        rows = self._db.execute("SELECT name, value FROM settings")
        return {name: msgspec.json.decode(value) for name, value in rows}

    def set(self, **settings: object) -> None:
        rows = [(name, _text(value)) for name, value in settings.items()]
        self._db.executemany("REPLACE INTO settings VALUES (?, ?)", rows)

    def add_snapshot(self, turn: int, state: bytes) -> None:
        sql = "REPLACE INTO snapshots SELECT ?, coalesce(max(id), 0), ? FROM steps"
        self._db.execute(sql, (turn, zlib.compress(state, 1)))

    def snapshot_turn(self) -> int | None:
        turn: int | None = self._one("SELECT max(turn) FROM snapshots")[0]
        return turn

    def latest(self) -> tuple[bytes, list[Step]]:
        """The last snapshot and the steps since."""
        after, state = self._one("SELECT step, state FROM snapshots ORDER BY turn DESC LIMIT 1")
        sql = "SELECT seat, kind, arguments FROM steps WHERE id > ? ORDER BY id"
        steps = [Step(s, k, msgspec.json.decode(a)) for s, k, a in self._db.execute(sql, (after,))]
        return zlib.decompress(state), steps

    def add_step(self, turn: int, step: Step) -> None:
        row = (turn, step.seat, step.kind, _text(step.arguments))
        self._db.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?)", row)

    def add_reply(self, seat: int, action_id: str, part: int, stored: Stored) -> None:
        row = (seat, action_id, part, stored.turn, stored.digest, _text(stored.reply))
        self._db.execute("REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?)", row)

    def replies(self, seat: int, action_id: str) -> dict[int, Stored]:
        sql = "SELECT part, turn, digest, reply FROM replies WHERE seat = ? AND action_id = ?"
        rows = self._db.execute(sql, (seat, action_id))
        return {part: Stored(t, d, msgspec.json.decode(reply)) for part, t, d, reply in rows}

    def drop_reply(self, seat: int, action_id: str, part: int) -> None:
        sql = "DELETE FROM replies WHERE seat = ? AND action_id = ? AND part = ?"
        self._db.execute(sql, (seat, action_id, part))

    def has_news(self, seat: int, news: News) -> bool:
        sql = "SELECT 1 FROM news WHERE seat = ? AND turn = ? AND text = ? AND x IS ? AND y IS ?"
        return bool(self._one(sql, seat, news.turn, news.text, news.x, news.y))

    def add_news(self, seat: int, news: News) -> None:
        row = (seat, news.turn, news.text, news.x, news.y)
        self._db.execute("INSERT INTO news VALUES (NULL, ?, ?, ?, ?, ?)", row)

    def news(
        self, seat: int, after_id: int = 0, after_turn: int = -1, limit: int = -1
    ) -> list[News]:
        """The latest news, oldest first."""
        rows = self._db.execute(
            "SELECT turn, text, x, y FROM news WHERE seat = ? AND id > ? AND turn > ?"
            " ORDER BY id DESC LIMIT ?",
            (seat, after_id, after_turn, limit),
        )
        return [News(turn=turn, text=text, x=x, y=y) for turn, text, x, y in rows][::-1]

    def last_news(self) -> int:
        last: int = self._one("SELECT coalesce(max(id), 0) FROM news")[0]
        return last

    def add_finish(self, seat: int, finish: Finish) -> None:
        row = (seat, *finish[:-1], _text(finish.results))
        self._db.execute("REPLACE INTO finishes VALUES (?, ?, ?, ?, ?, ?)", row)

    def end_quiet_turns(self, seat: int) -> None:
        sql = "UPDATE finishes SET quiet_until = 0 WHERE seat = ? AND quiet_until > 0"
        self._db.execute(sql, (seat,))

    def last_finish(self, seat: int) -> Finish | None:
        row = self._one("SELECT * FROM finishes WHERE seat = ? ORDER BY turn DESC LIMIT 1", seat)
        return Finish(row[1], row[2], row[3], row[4], msgspec.json.decode(row[5])) if row else None

    def add_diary(self, seat: int, turn: int, entry: object) -> None:
        self._db.execute("INSERT OR IGNORE INTO diary VALUES (?, ?, ?)", (seat, turn, _text(entry)))

    def reflections(self, seat: int, turn: int) -> dict[str, str] | None:
        """One turn's. Where a blocked finish was retried in other words, they are joined."""
        sql = "SELECT entry FROM diary WHERE seat = ? AND turn = ? ORDER BY rowid"
        entries = [msgspec.json.decode(entry) for (entry,) in self._db.execute(sql, (seat, turn))]
        if not entries:
            return None
        return {name: " | ".join(dict.fromkeys(e[name] for e in entries)) for name in entries[0]}

    def diary_turns(self, seat: int) -> list[int]:
        sql = "SELECT DISTINCT turn FROM diary WHERE seat = ? ORDER BY turn"
        return [turn for (turn,) in self._db.execute(sql, (seat,))]

    def add_figures(self, seat: int, turn: int, figures: object) -> bool:
        """False if the turn has its figures already."""
        sql = "INSERT OR IGNORE INTO figures VALUES (?, ?, ?)"
        return self._db.execute(sql, (seat, turn, _text(figures))).rowcount == 1

    def figures(self, seat: int) -> dict[int, Json]:
        rows = self._db.execute("SELECT turn, figures FROM figures WHERE seat = ?", (seat,))
        return {turn: msgspec.json.decode(figures) for turn, figures in rows}

    def post(self, file: str, lines: bytes) -> None:
        """Hold lines for a file of records, so that they stand or fall with the transaction."""
        self._db.execute("INSERT INTO outbox VALUES (NULL, ?, ?)", (file, lines))

    def posted(self) -> dict[str, tuple[int, bytes]]:
        """By file: its length after the last delivery, and the lines that wait."""
        waiting: dict[str, tuple[int, bytes]] = {}
        sql = "SELECT file, coalesce(length, 0), lines FROM outbox LEFT JOIN files USING (file)"
        for file, length, lines in self._db.execute(f"{sql} ORDER BY id"):
            waiting[file] = length, waiting.get(file, (0, b""))[1] + lines
        return waiting

    def delivered(self, lengths: dict[str, int]) -> None:
        with self.transaction():
            self._db.executemany("REPLACE INTO files VALUES (?, ?)", lengths.items())
            self._db.executemany("DELETE FROM outbox WHERE file = ?", [(f,) for f in lengths])

    def add_sightings(self, sightings: Json) -> None:
        rows = [(name, _text(value)) for name, value in sightings.items()]
        self._db.executemany("REPLACE INTO sightings VALUES (?, ?)", rows)

    def sightings(self) -> Json:
        rows = self._db.execute("SELECT name, value FROM sightings")
        return {name: msgspec.json.decode(value) for name, value in rows}

    def rewind(self, turn: int) -> None:
        """Forget everything since this turn began, and start a new run."""
        self._db.execute("DELETE FROM snapshots WHERE turn > ?", (turn,))
        for table in ("steps", "replies", "news", "finishes", "diary", "figures"):
            self._db.execute(f"DELETE FROM {table} WHERE turn >= ?", (turn,))
        self._db.execute("DELETE FROM sightings")  # they do not say when they were made
        self._db.execute("UPDATE finishes SET quiet_until = 0")
        self.new_run()

    def new_run(self) -> None:
        self.set(run=secrets.token_hex(4))

    def _one(self, sql: str, *values: object) -> Any:
        return self._db.execute(sql, values).fetchone()
