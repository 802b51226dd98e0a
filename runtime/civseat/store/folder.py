"""Where a game's files are."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from civseat.core.spelling import fold
from civseat.errors import SetupError

# Safe as a file name everywhere, and the same file on systems that ignore letter case.
NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}")
RECORDS = "records"


def data_folder(chosen: Path | None) -> Path:
    return (chosen.expanduser() if chosen else user_data_path("civseat", False)).absolute()


@dataclass(frozen=True)
class GameFiles:
    data: Path
    name: str

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            raise SetupError(
                f"{self.name[:80]!r} cannot name a game: use up to 64 letters, digits, - and _"
            )

    @property
    def database(self) -> Path:
        return self.data / "games" / f"{self.name}.sqlite"

    def beside(self, suffix: str) -> Path:
        """One of the small files that go with the game's own."""
        return self.database.with_name(f"{self.name}.{suffix}")


@dataclass(frozen=True)
class Run:
    """One seat's records of one unbroken stretch of a game."""

    data: Path
    civ: str
    seed: int
    id: str
    settings: dict[str, Any] = field(default_factory=dict, compare=False)  # for its rows

    @property
    def game(self) -> str:
        return f"{fold(self.civ)}_{self.seed}"

    @property
    def folder(self) -> Path:
        return self.data / RECORDS

    def file(self, pattern: str) -> Path:
        return self.folder / pattern.format(run=f"{self.game}_{self.id}")
