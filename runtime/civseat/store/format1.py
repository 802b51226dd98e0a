"""Turns a file of format 1 into one of format 2.

Format 1 had no current state, only a snapshot of the turn's start and the steps taken since.
"""

from typing import NamedTuple

import msgspec

from civseat.store import layout
from civseat.store.connection import Connection
from civseat_generated.records import Json


class Step(NamedTuple):
    """Something that changes the game: an operation's key, or a step of the turn itself."""

    seat: int | None
    kind: str
    arguments: Json


def steps_since(db: Connection, turn: int) -> list[Step]:
    """The steps after this turn's snapshot. Raises ValueError if one is missing or corrupt."""
    (after,) = db.one("SELECT step FROM snapshots WHERE turn = ?", turn)
    rows = db.run("SELECT id, seat, kind, arguments FROM steps WHERE id > ? ORDER BY id", after)
    if rows and rows[-1][0] != after + len(rows):
        raise ValueError("one is missing")
    return [
        Step(seat, kind, msgspec.json.decode(arguments, type=Json))
        for _, seat, kind, arguments in rows
    ]


def upgrade(db: Connection) -> None:
    """The caller stores the current state in the same transaction."""
    with db.transaction():
        db.run("DROP TABLE steps")
        db.run("ALTER TABLE snapshots DROP COLUMN step")
        db.run(layout.STATE)
        db.run(layout.NOTEBOOK)
        db.run("PRAGMA user_version = 2")
