"""A game's file: its current state, a snapshot of each turn's start, and what seats were told."""

import secrets
import zlib
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from civseat.store import format1, layout
from civseat.store.connection import Connection, Damaged, StoreError
from civseat_generated.records import Json, News

# zlib's levels. It adds the checksum too.
QUICK, SMALL = 1, 6
# The column that holds each table's text, for the tables that a game can lose a row of.
EXPENDABLE = {
    "news": "text",
    "diary": "entry",
    "figures": "figures",
    "finishes": "results",
    "replies": "reply",
    "sightings": "value",
    "notebook": "value",
}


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


def _decoded(table: str, text: object) -> Any:
    if not isinstance(text, str):
        raise ValueError("it is not text")
    data = text.encode()  # fails on a byte that was not UTF-8
    return text if table == "news" else msgspec.json.decode(data)


class Store:
    def __init__(self, path: Path, write: bool = True) -> None:
        self.path = path
        self._db = layout.for_writing(path) if write else Connection(path, write=False)

    def close(self) -> None:
        self._db.close()

    def transaction(self) -> AbstractContextManager[None]:
        return self._db.transaction()

    def unsynced(self) -> bool:
        return self._db.unsynced()

    def sync(self) -> None:
        """Make all that is committed outlive a power cut."""
        self._db.sync()

    def is_format_1(self) -> bool:
        return layout.format_of(self._db) == 1

    def format_1_steps(self, turn: int) -> list[format1.Step]:
        try:
            return format1.steps_since(self._db, turn)
        except (ValueError, TypeError) as error:
            fault = f"the steps of turn {turn} cannot be read: {error}"
            raise self.damaged(fault, turn) from error

    def upgrade(self) -> None:
        if self.is_format_1():
            format1.upgrade(self._db)

    def damaged(self, fault: str, rewind_to: int | None = None) -> Damaged:
        """The error to raise, which names the way back if a snapshot offers one."""
        turns = [t for t in self.snapshot_turns() if rewind_to is not None and t <= rewind_to]
        if not turns:
            return self._db.damaged(fault)
        command = f"civseat games rewind {self.path.stem} {turns[-1]}"
        return self._db.damaged(fault, f"to play on, stop the server and run: {command}")

    def _value(self, table: str, text: Any) -> Any:
        """What a row's text holds."""
        try:
            return _decoded(table, text)
        except ValueError as error:
            fault = f"a row of its {table} has a bad byte or does not hold JSON"
            if table not in EXPENDABLE:
                raise self._db.damaged(fault) from error
            command = f"civseat games repair {self.path.stem}"
            advice = f"to play on without that row, stop the server and run: {command}"
            raise self._db.damaged(fault, advice) from error

    def repair(self) -> list[tuple[str, str]]:
        """Drop the rows that cannot be read. Returns the table and the text of each."""
        dropped = []
        with self._db.transaction():
            for table, column in EXPENDABLE.items():
                if table == "notebook" and self.is_format_1():
                    continue
                for row, text in self._db.run(f"SELECT rowid, {column} FROM {table}"):
                    try:
                        _decoded(table, text)
                    except ValueError:
                        self._db.run(f"DELETE FROM {table} WHERE rowid = ?", row)
                        dropped.append((table, text))
        return dropped

    def settings(self) -> Json:
        """Empty until a game has started."""
        if not layout.format_of(self._db):
            return {}
        rows = self._db.run("SELECT name, value FROM settings")
        settings = {name: self._value("settings", value) for name, value in rows}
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

    def save(self, turn: int, state: bytes, begins_turn: bool = False) -> None:
        """Replace the current state. One that begins a turn is also kept, for rewinding."""
        packed = zlib.compress(state, SMALL if begins_turn else QUICK)
        with self._db.transaction():
            self._make_current(turn, packed)
            if begins_turn:
                row = (turn, self.last_news(), packed)
                self._db.run("REPLACE INTO snapshots VALUES (?, ?, ?)", *row)

    def _make_current(self, turn: int, packed: bytes) -> None:
        self._db.run("REPLACE INTO state VALUES (1, ?, ?, ?)", self.revision() + 1, turn, packed)

    def revision(self) -> int:
        """How many times the state has been saved."""
        count: int = self._db.one("SELECT coalesce(max(revision), 0) FROM state")[0]
        return count

    def state(self) -> bytes:
        try:
            return zlib.decompress(self._db.one("SELECT state FROM state")[0])
        except (zlib.error, TypeError) as error:
            raise self.damaged_state("is missing or fails its checksum") from error

    def damaged_state(self, fault: str) -> Damaged:
        return self.damaged(f"its current state {fault}", self.snapshot_turn())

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

    def add_reply(self, seat: int, action_id: str, part: int, stored: Stored) -> None:
        row = (seat, action_id, part, stored.turn, stored.digest, _text(stored.reply))
        self._db.run("REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?)", *row)

    def replies(self, seat: int, action_id: str) -> dict[int, Stored]:
        sql = "SELECT part, turn, digest, reply FROM replies WHERE seat = ? AND action_id = ?"
        rows = self._db.run(sql, seat, action_id)
        return {part: Stored(t, d, self._value("replies", reply)) for part, t, d, reply in rows}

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
        return [
            News(turn=turn, text=self._value("news", text), x=x, y=y)
            for turn, text, x, y in reversed(rows)
        ]

    def drop_news(self, seat: int, after_id: int) -> None:
        self._db.run("DELETE FROM news WHERE seat = ? AND id > ?", seat, after_id)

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
        return Finish._make((*row[1:5], self._value("finishes", row[5]))) if row else None

    def add_diary(self, seat: int, turn: int, entry: object) -> None:
        self._db.run("INSERT OR IGNORE INTO diary VALUES (?, ?, ?)", seat, turn, _text(entry))

    def reflections(self, seat: int, turn: int) -> dict[str, str] | None:
        """One turn's. Where a blocked finish was retried in other words, they are joined."""
        sql = "SELECT entry FROM diary WHERE seat = ? AND turn = ? ORDER BY rowid"
        entries = [self._value("diary", entry) for (entry,) in self._db.run(sql, seat, turn)]
        if not entries:
            return None
        return {name: " | ".join(dict.fromkeys(e[name] for e in entries)) for name in entries[0]}

    def diary_turns(self, seat: int) -> list[int]:
        sql = "SELECT DISTINCT turn FROM diary WHERE seat = ? ORDER BY turn"
        return [turn for (turn,) in self._db.run(sql, seat)]

    def notebook(self, seat: int) -> Json:
        """The latest of each part."""
        sql = "SELECT part, value, max(turn) FROM notebook WHERE seat = ? GROUP BY part"
        return {part: self._value("notebook", value) for part, value, _ in self._db.run(sql, seat)}

    def notebook_since(self, seat: int, turn: int) -> list[tuple[str, int, Any]]:
        """Each part as it last stood in each turn that changed it, from this turn on."""
        sql = "SELECT part, turn, value FROM notebook WHERE seat = ? AND turn >= ? ORDER BY turn"
        rows = self._db.run(sql, seat, turn)
        return [(part, when, self._value("notebook", value)) for part, when, value in rows]

    def write_notebook(self, seat: int, part: str, turn: int, value: object) -> None:
        self._db.run("REPLACE INTO notebook VALUES (?, ?, ?, ?)", seat, part, turn, _text(value))

    def add_figures(self, seat: int, turn: int, figures: object) -> bool:
        """False if the turn has its figures already."""
        sql = "INSERT OR IGNORE INTO figures VALUES (?, ?, ?)"
        self._db.run(sql, seat, turn, _text(figures))
        return bool(self._db.one("SELECT changes()")[0])

    def figures(self, seat: int) -> dict[int, Json]:
        rows = self._db.run("SELECT turn, figures FROM figures WHERE seat = ?", seat)
        return {turn: self._value("figures", figures) for turn, figures in rows}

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
        return {name: self._value("sightings", value) for name, value in rows}

    def rewind(self, turn: int) -> None:
        """Forget everything since this turn began, and start a new run."""
        run = self._db.run
        with self._db.transaction():
            self.upgrade()
            if began := self._db.one("SELECT last_news, state FROM snapshots WHERE turn = ?", turn):
                run("DELETE FROM news WHERE id > ?", began[0])
                self._make_current(turn, began[1])
            else:  # a live game, which tells the turn's news again
                run("DELETE FROM news WHERE turn >= ?", turn)
            run("DELETE FROM snapshots WHERE turn > ?", turn)
            for table in ("replies", "finishes", "diary", "figures", "notebook"):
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
