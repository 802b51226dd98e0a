"""Where a game's files are, and which process owns them."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from civseat.core.spelling import fold
from civseat.errors import SetupError

# Safe as a file name everywhere, and the same file on systems that ignore letter case.
NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}")
RECORDS = "records"


class InUse(SetupError):
    def __init__(self, name: str, process: str, advice: str) -> None:
        super().__init__(f"game '{name}' is open in process {process}. Stop that, {advice}")
        self.process = process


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

    def own(self) -> FileLock:
        """Take the game for this process, until the lock is released or the process ends."""
        self.database.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.database.with_suffix(".lock"), thread_local=False)
        owner = self.database.with_suffix(".pid")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            process = owner.read_text(encoding="ascii") if owner.exists() else "unknown"
            advice = (
                "or use another --name; to share a game, run civseat serve --http PORT and "
                "connect to that"
            )
            raise InUse(self.name, process or "unknown", advice) from None
        with suppress(OSError):  # on a full disk, a game can still be deleted
            owner.write_text(str(os.getpid()), encoding="ascii")
        return lock


@dataclass(frozen=True)
class Run:
    """One seat's records of one unbroken stretch of a game."""

    data: Path
    civ: str
    seed: int
    id: str

    @property
    def game(self) -> str:
        return f"{fold(self.civ)}_{self.seed}"

    @property
    def folder(self) -> Path:
        return self.data / RECORDS

    def file(self, pattern: str) -> Path:
        return self.folder / pattern.format(run=f"{self.game}_{self.id}")
