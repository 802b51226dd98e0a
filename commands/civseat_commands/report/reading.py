"""A run's files as typed rows, read on from where the last reading stopped."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from civseat.archive import Run, size
from civseat.surface import Surface
from civseat_generated import records as r

Row = TypeVar("Row")


def _diary_row(line: bytes) -> r.AgentRow | r.DiaryRow:
    fields = msgspec.json.decode(line, type=dict)
    if fields.get("is_agent"):
        return msgspec.convert(fields, r.AgentRow)
    return msgspec.convert(fields, r.DiaryRow)


def _city_row(line: bytes) -> r.CityRecord:
    return msgspec.convert(msgspec.json.decode(line, type=dict) | {"buildings": []}, r.CityRecord)


class Tail(Generic[Row]):
    """A missing file has no rows. A line that is no row is skipped, with a note."""

    def __init__(self, path: Path, decode: Callable[[bytes], Row]) -> None:
        self._path, self._decode = path, decode
        self._offset = self._lines = 0
        self._skipped: list[int] = []

    def new_rows(self, to_the_end: bool) -> list[Row]:
        """A last line without its ending is still being written, unless this is the end."""
        if size(self._path) <= self._offset:
            return []
        with self._path.open("rb") as file:
            file.seek(self._offset)
            text = file.read()
        if not to_the_end:
            text = text[: text.rfind(b"\n") + 1]
        self._offset += len(text)
        rows = []
        for line in text.splitlines():
            self._lines += 1
            try:
                rows.append(self._decode(line))
            except (msgspec.DecodeError, UnicodeDecodeError):
                self._skipped.append(self._lines)
        return rows

    def note(self) -> str | None:
        if not self._skipped:
            return None
        first, *rest = self._skipped
        more = f" and {len(rest)} more" if rest else ""
        return f"{self._path.name}: skipped line {first}{more}, torn or not a row"


class Records:
    def __init__(self, surface: Surface, run: Run) -> None:
        path = {kind: run.file(pattern) for kind, pattern in surface.files.items()}
        self.diary = Tail(path["diary"], _diary_row)
        self.cities = Tail(path["cities"], _city_row)
        self.log = Tail(path["log"], msgspec.json.Decoder(r.LogRow).decode)
        self.spatial = Tail(path["spatial"], msgspec.json.Decoder(r.SpatialRow).decode)
        self.sight = Tail(path["sight"], msgspec.json.Decoder(r.SightRow).decode)
        self.map = Tail(path["map"], msgspec.json.Decoder(r.MapRow).decode)

    def notes(self) -> list[str]:
        tails = self.diary, self.cities, self.log, self.spatial, self.sight, self.map
        return [note for tail in tails if (note := tail.note())]
