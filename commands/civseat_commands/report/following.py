"""The games in a data folder, and which of them is being played."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from civseat.archive import RECORDS
from civseat_commands.report.save import written

DEEPEST = 4  # folders down, for an evaluation that gives each game a data folder
# With several games in play, the page stays with one. It leaves for a game that has begun since
# its own last moved after a short silence, and for any other after a long one.
SHORT_SILENCE, LONG_SILENCE = 3, 120


def _saves(folder: Path, depth: int = 0) -> Iterator[Path]:
    try:
        with os.scandir(folder) as found:
            inner = [Path(each) for each in found if each.is_dir() and each.name[0] != "."]
    except OSError:
        return  # it is not there yet, or has just been deleted
    for each in inner:
        if each.name == "games":
            yield from each.glob("*.sqlite")
        if each.name != RECORDS and depth < DEEPEST:
            yield from _saves(each, depth + 1)


@dataclass
class Found:
    path: Path
    written: float
    began: float  # to be written to, after a long silence


class Folder:
    def __init__(self, data: Path, only: str | None) -> None:
        self._data, self._only = data, only
        self.games: dict[str, Found] = {}
        self.played: str | None = None

    def _label(self, path: Path) -> str:
        return (path.parents[1].relative_to(self._data) / path.stem).as_posix()

    def _wanted(self, label: str) -> bool:
        """A retail game's name begins with its kind."""
        name = label.rpartition("/")[2]
        return self._only in (None, name, label.lower()) or (
            self._only == "civ5" and name.startswith("civ5-")
        )

    def look(self) -> None:
        before, self.games = self.games, {}
        for path in _saves(self._data):
            if self._wanted(label := self._label(path)) and (when := written(path)):
                last = before.get(label)
                began = last.began if last and when - last.written < LONG_SILENCE else when
                self.games[label] = Found(path, when, began)
        latest = max(self.games, key=lambda label: self.games[label].written, default=None)
        if latest is None or self.played not in self.games:
            self.played = latest
        elif latest != self.played:
            mine = self.games[self.played]
            patience = SHORT_SILENCE if mine.written < self.games[latest].began else LONG_SILENCE
            if time.time() - mine.written > patience:
                self.played = latest
