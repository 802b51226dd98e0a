"""A game's file: a snapshot each turn, the steps since, and what the seats were told."""

import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from civseat.store import layout
from civseat.store.connection import Connection, Damaged, StoreError
from civseat_generated.records import Json, News

COMPRESSION = 4  # a fifth smaller than level 1 for half as much time again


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
    def __init__(self, path: Path, write: bool = True) -> None:
        self.path = path
        self._db = layout.for_writing(path) if write else Connection(path, write=False)
        self._flush_due = False

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db.transaction():
            yield
        if self._flush_due:
            self._flush_due = False
            self._db.flush()

    def damaged(self, fault: str, rewind_to: int | None = None) -> Damaged:
        """The error to raise, which names the way back if a snapshot offers one."""
        turns = [t for t in self.snapshot_turns() if rewind_to is not None and t <= rewind_to]
        if not turns:
            return self._db.damaged(fault)
        command = f"civseat games rewind {self.path.stem} {turns[-1]}"
        return self._db.damaged(fault, f"to play on, stop the server and run: {command}")

    def _json(self, text: Any) -> Any:
        try:
            return msgspec.json.decode(text)
        except (ValueError, TypeError) as error:
            raise self._db.damaged(f"a row does not hold JSON: {error}") from error

    def settings(self) -> Json:
        """Empty until a game has started."""
        if not layout.is_laid_out(self._db):
            return {}
        rows = self._db.run("SELECT name, value FROM settings")
        settings = {name: self._json(value) for name, value in rows}
        lost = {"game", "civ", "seed"} - settings.keys()
        if lost and (settings or self.snapshot_turns()):
            raise self.damaged(f"its settings lack {', '.join(sorted(lost))}")
        return settings

    def set(self, **settings: object) -> None:
        self._replace("settings", {name: _text(value) for name, value in settings.items()})

    def _replace(self, table: str, rows: Json) -> None:
        with self._db.transaction():
            for row in rows.items():
                self._db.run(f"REPLACE INTO {table} VALUES (?, ?)", *row)

    def add_snapshot(self, turn: int, state: bytes) -> None:
        row = (turn, self.last_step(), self.last_news(), zlib.compress(state, COMPRESSION))
        self._db.run("REPLACE INTO snapshots VALUES (?, ?, ?, ?)", *row)
        self._flush_due = True

    def snapshot_turn(self) -> int | None:
        turn: int | None = self._db.one("SELECT max(turn) FROM snapshots")[0]
        return turn

    def snapshot_turns(self) -> list[int]:
        return [turn for (turn,) in self._db.run("SELECT turn FROM snapshots ORDER BY turn")]

    def snapshot(self, turn: int) -> bytes:
        try:
            return zlib.decompress(
                self._db.one("SELECT state FROM snapshots WHERE turn = ?", turn)[0]
            )
        except (zlib.error, TypeError) as error:
            raise self.damaged(f"the snapshot of turn {turn} is corrupt", turn - 1) from error

    def steps_since(self, turn: int) -> list[Step]:
        """Those that follow this turn's snapshot."""
        (after,) = self._db.one("SELECT step FROM snapshots WHERE turn = ?", turn)
        sql = "SELECT seat, kind, arguments FROM steps WHERE id > ? ORDER BY id"
        rows = self._db.run(sql, after)
        if after + len(rows) != self.last_step():
            raise self.damaged(f"a step of turn {turn} is missing", turn)
        try:
            return [Step(seat, kind, msgspec.json.decode(values)) for seat, kind, values in rows]
        except (ValueError, TypeError) as error:
            raise self.damaged(f"a step of turn {turn} is corrupt", turn) from error

    def last_step(self) -> int:
        last: int = self._db.one("SELECT coalesce(max(id), 0) FROM steps")[0]
        return last

    def add_step(self, turn: int, step: Step) -> None:
        row = (turn, step.seat, step.kind, _text(step.arguments))
        self._db.run("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?)", *row)

    def add_reply(self, seat: int, action_id: str, part: int, stored: Stored) -> None:
        row = (seat, action_id, part, stored.turn, stored.digest, _text(stored.reply))
        self._db.run("REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?)", *row)

    def replies(self, seat: int, action_id: str) -> dict[int, Stored]:
        sql = "SELECT part, turn, digest, reply FROM replies WHERE seat = ? AND action_id = ?"
        rows = self._db.run(sql, seat, action_id)
        return {part: Stored(t, d, self._json(reply)) for part, t, d, reply in rows}

    def drop_reply(self, seat: int, action_id: str, part: int) -> None:
        sql = "DELETE FROM replies WHERE seat = ? AND action_id = ? AND part = ?"
        self._db.run(sql, seat, action_id, part)

    def has_news(self, seat: int, news: News) -> bool:
        sql = "SELECT 1 FROM news WHERE seat = ? AND turn = ? AND text = ? AND x IS ? AND y IS ?"
        return bool(self._db.one(sql, seat, news.turn, news.text, news.x, news.y))

    def add_news(self, seat: int, news: News) -> None:
        row = (seat, news.turn, news.text, news.x, news.y)
        self._db.run("INSERT INTO news VALUES (NULL, ?, ?, ?, ?, ?)", *row)

    def news(
        self, seat: int, after_id: int = 0, after_turn: int = -1, limit: int = -1
    ) -> list[News]:
        """The latest news, oldest first."""
        rows = self._db.run(
            "SELECT turn, text, x, y FROM news WHERE seat = ? AND id > ? AND turn > ?"
            " ORDER BY id DESC LIMIT ?",
            seat,
            after_id,
            after_turn,
            limit,
        )
        return [News(turn=turn, text=text, x=x, y=y) for turn, text, x, y in rows][::-1]

    def last_news(self) -> int:
        last: int = self._db.one("SELECT coalesce(max(id), 0) FROM news")[0]
        return last

    def add_finish(self, seat: int, finish: Finish) -> None:
        row = (seat, *finish[:-1], _text(finish.results))
        self._db.run("REPLACE INTO finishes VALUES (?, ?, ?, ?, ?, ?)", *row)

    def end_quiet_turns(self, seat: int) -> None:
        sql = "UPDATE finishes SET quiet_until = 0 WHERE seat = ? AND quiet_until > 0"
        self._db.run(sql, seat)

    def last_finish(self, seat: int) -> Finish | None:
        row = self._db.one("SELECT * FROM finishes WHERE seat = ? ORDER BY turn DESC LIMIT 1", seat)
        return Finish(row[1], row[2], row[3], row[4], self._json(row[5])) if row else None

    def add_diary(self, seat: int, turn: int, entry: object) -> None:
        self._db.run("INSERT OR IGNORE INTO diary VALUES (?, ?, ?)", seat, turn, _text(entry))

    def reflections(self, seat: int, turn: int) -> dict[str, str] | None:
        """One turn's. Where a blocked finish was retried in other words, they are joined."""
        sql = "SELECT entry FROM diary WHERE seat = ? AND turn = ? ORDER BY rowid"
        entries = [self._json(entry) for (entry,) in self._db.run(sql, seat, turn)]
        if not entries:
            return None
        return {name: " | ".join(dict.fromkeys(e[name] for e in entries)) for name in entries[0]}

    def diary_turns(self, seat: int) -> list[int]:
        sql = "SELECT DISTINCT turn FROM diary WHERE seat = ? ORDER BY turn"
        return [turn for (turn,) in self._db.run(sql, seat)]

    def add_figures(self, seat: int, turn: int, figures: object) -> bool:
        """False if the turn has its figures already."""
        sql = "INSERT OR IGNORE INTO figures VALUES (?, ?, ?)"
        self._db.run(sql, seat, turn, _text(figures))
        return bool(self._db.one("SELECT changes()")[0])

    def figures(self, seat: int) -> dict[int, Json]:
        rows = self._db.run("SELECT turn, figures FROM figures WHERE seat = ?", seat)
        return {turn: self._json(figures) for turn, figures in rows}

    def post(self, file: str, lines: bytes) -> None:
        """Hold lines for a file of records, so that they stand or fall with the transaction."""
        self._db.run("INSERT INTO outbox VALUES (NULL, ?, ?)", file, lines)

    def posted(self) -> dict[str, tuple[int, bytes]]:
        """By file: its length after the last delivery, and the lines that wait."""
        waiting: dict[str, tuple[int, bytes]] = {}
        sql = "SELECT file, coalesce(length, 0), lines FROM outbox LEFT JOIN files USING (file)"
        for file, length, lines in self._db.run(f"{sql} ORDER BY id"):
            waiting[file] = length, waiting.get(file, (0, b""))[1] + lines
        return waiting

    def delivered(self, lengths: dict[str, int]) -> None:
        with self.transaction():
            self._replace("files", lengths)
            for file in lengths:
                self._db.run("DELETE FROM outbox WHERE file = ?", file)

    def add_sightings(self, sightings: Json) -> None:
        self._replace("sightings", {name: _text(value) for name, value in sightings.items()})

    def sightings(self) -> Json:
        rows = self._db.run("SELECT name, value FROM sightings")
        return {name: self._json(value) for name, value in rows}

    def rewind(self, turn: int) -> None:
        """Forget everything since this turn began, and start a new run."""
        run = self._db.run
        with self._db.transaction():
            if began := self._db.one("SELECT step, last_news FROM snapshots WHERE turn = ?", turn):
                run("DELETE FROM steps WHERE id > ?", began[0])
                run("DELETE FROM news WHERE id > ?", began[1])
            else:  # a live game, which tells the turn's news again
                run("DELETE FROM news WHERE turn >= ?", turn)
            run("DELETE FROM snapshots WHERE turn > ?", turn)
            for table in ("replies", "finishes", "diary", "figures"):
                run(f"DELETE FROM {table} WHERE turn >= ?", turn)
            run("DELETE FROM sightings")  # they do not say when they were made
            run("UPDATE finishes SET quiet_until = 0")
            self.new_run()

    def new_run(self) -> None:
        self.set(run=secrets.token_hex(4))

    def copy_to(self, path: Path) -> None:
        self._db.run("VACUUM INTO ?", str(path))

    def shrink(self) -> None:
        """Give unused room back to the disk, if there is room to do so."""
        with suppress(StoreError):
            self._db.run("VACUUM")
