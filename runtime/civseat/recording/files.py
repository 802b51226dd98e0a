"""JSON Lines that survive a full disk and a crash. Trouble is logged, and never stops a game."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import asdict

from civseat.store.database import Store

T = TypeVar("T")
MOST_BYTES_HELD = 16 * 2**20
log = logging.getLogger(__name__)
_encode = msgspec.json.Encoder().encode


def line(row: msgspec.Struct) -> bytes:
    """With every field, so that each row of a file has the same columns."""
    return _encode(asdict(row)) + b"\n"


def content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def rows(text: bytes, kind: type[T]) -> Iterator[T]:
    """The rows that are whole."""
    decode = msgspec.json.Decoder(kind).decode
    for row in text.splitlines():
        with suppress(ValueError):
            yield decode(row)


def _open(path: Path) -> FileIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("a+b", buffering=0)


def _append(file: FileIO, lines: bytes) -> int:
    """All of the lines, or none. Returns the file's new length."""
    start = file.seek(0, 2)
    try:
        rest = memoryview(lines)
        while rest:
            rest = rest[file.write(rest) :]
    except OSError:
        file.truncate(start)
        raise
    return start + len(lines)


class Appender:
    """For rows that are written as they happen. Those that cannot be are held for the next try."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: FileIO | None = None
        self._held = bytearray()

    def add(self, lines: bytes) -> None:
        failing = bool(self._held)
        if len(self._held) < MOST_BYTES_HELD:
            self._held += lines
        try:
            self._file = self._file or self._mended()
            _append(self._file, bytes(self._held))
            self._held.clear()
        except OSError as error:
            if not failing:
                log.warning("cannot write %s (%s); its rows wait in memory", self.path, error)

    def sync(self) -> None:
        if self._file:
            with suppress(OSError):
                os.fsync(self._file.fileno())

    def close(self) -> None:
        if self._held:
            self.add(b"")
        if self._held:
            log.warning("%d rows of %s are lost", self._held.count(b"\n"), self.path)
        if self._file:
            self._file.close()

    def _mended(self) -> FileIO:
        whole, ending, torn = content(self.path).rpartition(b"\n")
        if torn:
            with _open(self.path.with_suffix(".torn")) as aside:
                _append(aside, torn + b"\n")
            log.warning("%s ended in a torn line, now in %s", self.path, aside.name)
        file = _open(self.path)
        if torn:
            file.truncate(len(whole + ending))
        return file


def deliver(store: Store, folder: Path) -> None:
    """Write out the rows that were committed with the game: each once, whenever a crash came."""
    lengths = {}
    for name, (length, lines) in store.posted().items():
        try:
            with _open(folder / name) as file:
                if file.seek(0, 2) > length:
                    log.warning("%s ended in a torn write, which is made again", file.name)
                    file.truncate(length)
                length = _append(file, lines)
                os.fsync(file.fileno())  # before the game's file lets go of the rows
                lengths[name] = length
        except OSError as error:
            log.warning("cannot write %s (%s); its rows wait in the game's file", name, error)
    if lengths:
        store.delivered(lengths)
