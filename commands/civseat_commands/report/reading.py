"""A run's files as typed rows."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from civseat.core.surface import Surface
from civseat.recording.files import content
from civseat.store.folder import Run
from civseat_generated.records import (
    AgentRow,
    CityRecord,
    DiaryRow,
    LogRow,
    MapRow,
    SightRow,
    SpatialRow,
)

Row = TypeVar("Row")


def _diary_row(line: bytes) -> AgentRow | DiaryRow:
    fields = msgspec.json.decode(line, type=dict)
    if fields.get("is_agent"):
        return msgspec.convert(fields, AgentRow)
    return msgspec.convert(fields, DiaryRow)


def _city_row(line: bytes) -> CityRecord:
    fields = msgspec.json.decode(line, type=dict)
    return msgspec.convert(fields | {"buildings": fields.get("buildings") or []}, CityRecord)


class Records:
    """A missing file has no rows. A line that is no row is skipped, with a note."""

    def __init__(self, surface: Surface, run: Run) -> None:
        self.run, self._files = run, surface.files
        self.notes: list[str] = []
        self.diary = self._read("diary", _diary_row)
        self.cities = self._read("cities", _city_row)
        self.log = self._read("log", msgspec.json.Decoder(LogRow).decode)
        self.spatial = self._read("spatial", msgspec.json.Decoder(SpatialRow).decode)
        self.sight = self._read("sight", msgspec.json.Decoder(SightRow).decode)
        self.map = self._read("map", msgspec.json.Decoder(MapRow).decode)

    def _read(self, kind: str, decode: Callable[[bytes], Row]) -> list[Row]:
        path = self.run.file(self._files[kind])
        rows, torn = [], []
        for number, line in enumerate(content(path).splitlines(), 1):
            try:
                rows.append(decode(line))
            except (msgspec.DecodeError, UnicodeDecodeError):
                torn.append(number)
        if torn:
            more = f" and {len(torn) - 1} more" if len(torn) > 1 else ""
            self.notes.append(f"{path.name}: skipped line {torn[0]}{more}, torn or not a row")
        return rows
