"""SQLite, with its failures put in the operator's words, and no write to a damaged file."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from civseat.errors import SetupError

SMALLEST_PAGE = 512
RESTORE = "restore a backup, or use another --name"
SHARE = re.compile(r"\\\\(\?\\UNC\\|(?![?.]\\))", re.IGNORECASE)  # as in \\server\share


class StoreError(SetupError):
    """A game's file cannot be read or written."""


class Damaged(StoreError):
    def __init__(self, path: Path, fault: object, advice: str = RESTORE) -> None:
        fault = " ".join(str(fault).split())[:200]
        super().__init__(f"{path} is damaged ({fault}) and was left as it is; {advice}")


def companion(path: Path, kind: str) -> Path:
    """SQLite's log ("wal") or its index ("shm")."""
    return path.with_name(f"{path.name}-{kind}")


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def address(path: PurePath) -> str:
    """The file as SQLite's URI. All of it is quoted, so that no part is taken for a host."""
    if SHARE.match(path.drive):
        raise StoreError(
            f"{path} is on a network share, where SQLite cannot keep a game safe; "
            "pass a --data-dir on a local disk"
        )
    return f"file:{quote(os.fsencode(path), safe='')}"


def _explained(path: Path, error: sqlite3.Error) -> StoreError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    then = "the game is as last saved, and goes on"
    if code == sqlite3.SQLITE_FULL:
        return StoreError(f"the disk that holds {path} is full; {then} once there is room")
    if code == sqlite3.SQLITE_IOERR:
        return StoreError(
            f"the disk that holds {path} is full or failing ({error}); {then} once that is mended"
        )
    # Our statements are fixed, so a plain error means that the tables are not ours.
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return Damaged(path, error)
    return StoreError(f"{path} cannot be used ({error})")


class Connection:
    def __init__(self, path: Path, write: bool) -> None:
        self.path = path
        self._write = write
        self._in_transaction = False
        self._failure: StoreError | None = None  # raised again in place of any statement
        # SQLite would take either of these for a new file, and delete the log.
        if 0 < size(path) < SMALLEST_PAGE:
            raise Damaged(path, "it is too short")
        if size(companion(path, "wal")) and not size(path):
            raise Damaged(path, "it is empty or missing, but its -wal file is not")
        with self._explaining():
            # Steps run one at a time, but not always on one thread.
            self._db = sqlite3.connect(
                f"{address(path.absolute())}?mode={'rwc' if write else 'ro'}",
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
        # A bad byte is kept, so that whoever reads its row can say which row it is.
        self._db.text_factory = partial(str, errors="surrogateescape", encoding="utf-8")
        self._synced = self._db.total_changes

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        if self._failure:
            raise self._failure.with_traceback(None)
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            failure = _explained(self.path, error)
            # SQLite may have rolled back. If the caller went on, each write would stand alone.
            if self._in_transaction or isinstance(failure, Damaged):
                self._failure = failure
            raise failure from error

    def run(self, sql: str, *values: object) -> list[Any]:
        with self._explaining():
            return self._db.execute(sql, values).fetchall()

    def one(self, sql: str, *values: object) -> Any:
        return next(iter(self.run(sql, *values)), None)

    def damaged(self, fault: object, advice: str = RESTORE) -> Damaged:
        """The error to raise. From here on the file is neither read nor written."""
        self._failure = Damaged(self.path, fault, advice)
        return self._failure

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One inside another is part of it."""
        if self._in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        self._in_transaction = True
        try:
            yield
            self.run("COMMIT")
        finally:
            self._in_transaction = False
            if not isinstance(self._failure, Damaged):
                self._failure = None
            self._db.rollback()

    def unsynced(self) -> bool:
        return self._synced != self._db.total_changes

    def sync(self) -> None:
        """Force all that is committed onto the disk, whoever else is reading the file."""
        (version,) = self.one("PRAGMA user_version")
        self.run("PRAGMA synchronous = FULL")
        try:
            # One commit that waits for the disk takes every earlier one in the log with it.
            self.run(f"PRAGMA user_version = {version}")
        finally:
            self.run("PRAGMA synchronous = NORMAL")
        self._synced = self._db.total_changes

    def close(self) -> None:
        with ExitStack() as held:
            # The last connection to close folds the log into the file, unless it only reads.
            if self._write and isinstance(self._failure, Damaged):
                with suppress(StoreError):
                    reader = held.enter_context(closing(Connection(self.path, write=False)))
                    reader.run("PRAGMA user_version")
            self._db.close()
