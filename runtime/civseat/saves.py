"""What an operator does with saved games: list, rewind, repair and delete them."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from civseat import games
from civseat.errors import SetupError
from civseat.recording.files import deliver
from civseat.store.connection import companion, size
from civseat.store.database import Store
from civseat.store.folder import NAME, RECORDS, GameFiles
from civseat.store.ownership import InUse, own
from civseat_generated.records import Json


@dataclass(frozen=True)
class Save:
    name: str
    size: int
    played: float
    process: str | None
    settings: Json
    turn: int | None
    trouble: str | None


def _parts(files: GameFiles) -> list[Path]:
    """The file and its log, which may each exist alone."""
    return [path for path in (files.database, companion(files.database, "wal")) if path.exists()]


def _named(data: Path, pattern: str) -> list[GameFiles]:
    names = {path.stem for path in (data / "games").glob(pattern)}
    return [GameFiles(data, name) for name in sorted(names) if NAME.fullmatch(name)]


def require(files: GameFiles) -> None:
    if not _parts(files):
        raise SetupError(f"there is no game '{files.name}' in {files.data}; see civseat games")


@contextmanager
def owning(files: GameFiles) -> Iterator[None]:
    # A server of a live game owns its connection, and may open any of that game's files.
    kind = files.name.partition("-")[0]
    locked = _named(files.data, f"{kind}-*.lock") if kind in games.names() else []
    connections = [other for other in locked if not other.database.exists()]
    with ExitStack() as held:
        try:
            for owned in {files, *connections}:
                held.callback(own(owned).release)
        except InUse as error:
            raise InUse(files.name, error.process, "then try again") from None
        yield


def _described(files: GameFiles) -> Save:
    settings: Json = {}
    process = turn = trouble = None
    parts = _parts(files)
    written = [path for path in parts if size(path)] or parts
    played = max(path.stat().st_mtime for path in written)
    try:
        with owning(files):
            pass
    except InUse as error:
        process = error.process
    try:
        with closing(Store(files.database, write=False)) as store:
            if settings := store.settings():
                turn = settings.get("turn", store.snapshot_turn())
    except SetupError as error:
        trouble = str(error)
    return Save(files.name, sum(map(size, parts)), played, process, settings, turn, trouble)


def listed(data: Path) -> list[Save]:
    """The last played first."""
    saved = {*_named(data, "*.sqlite"), *_named(data, "*.sqlite-wal")}
    return sorted(map(_described, saved), key=lambda save: (-save.played, save.name))


def rewind(files: GameFiles, turn: int, keep_copy: bool = True) -> GameFiles | None:
    """Go back to the start of a turn. Returns the copy that holds the game as it was."""
    require(files)
    with owning(files), closing(Store(files.database)) as store:
        turns = store.snapshot_turns()
        if not turns:
            raise SetupError(
                f"game '{files.name}' holds no snapshots; load one of the game's own saves"
            )
        if turn not in turns:
            raise SetupError(f"game '{files.name}' has turns {turns[0]} to {turns[-1]}, not {turn}")
        store.snapshot(turn)  # a corrupt one must not become the last
        deliver(store, files.data / RECORDS)
        copy = _copied(store, files) if keep_copy else None
        try:
            store.rewind(turn)
        except SetupError:
            if copy:
                copy.database.unlink()
            raise
        store.shrink()
        store.sync()
    return copy


def repair(files: GameFiles) -> list[tuple[str, str]]:
    """Drop the rows that cannot be read. Returns the table and the text of each."""
    require(files)
    with owning(files), closing(Store(files.database)) as store:
        return store.repair()


def _copied(store: Store, files: GameFiles) -> GameFiles:
    """Named after its run, and in place only once it is whole."""
    copy = replace(files, name=f"{files.name[:55]}-{store.settings()['run']}")
    if _parts(copy):
        raise SetupError(f"game '{copy.name}' is in the copy's way; delete it, or pass --no-copy")
    partial = files.database.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    try:
        store.copy_to(partial)
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(copy.database)
    finally:
        partial.unlink(missing_ok=True)
    return copy


def delete(files: GameFiles) -> None:
    """Inside `owning`. The lock's empty file stays: another process may have it open."""
    database = files.database
    leftovers = map(files.beside, ("pid", "partial", "claims", "usage.jsonl"))
    for path in (database, companion(database, "wal"), companion(database, "shm"), *leftovers):
        path.unlink(missing_ok=True)
