"""The games that are measured, and the cache of their late saves."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from civseat import open_game
from civseat.core.surface import Json
from civseat.store.database import Store
from civseat.store.folder import GameFiles

CIVSEAT = (sys.executable, "-m", "civseat")
LATE = 150


@dataclass(frozen=True)
class Scenario:
    map_size: str
    seed: int
    speed: str
    turn: int
    staging: Path | None = None  # a file for --scenario

    @property
    def name(self) -> str:
        return f"{self.map_size}-{self.turn}"

    @property
    def options(self) -> Json:
        staged = {"scenario": self.staging} if self.staging else {}
        return {"map_size": self.map_size, "seed": self.seed, "speed": self.speed} | staged

    def arguments(self, files: GameFiles) -> list[str]:
        named = self.options | {"name": files.name, "data_dir": files.data}
        return [f"--{name.replace('_', '-')}={value}" for name, value in named.items()]

    def staged(self, cache: Path, data: Path) -> GameFiles:
        """A copy to play on. At turn 1 there is no file yet: the server makes the game."""
        files = GameFiles(data, self.name)
        if self.turn > 1:
            saved = GameFiles(cache, f"{self.name}-{self.seed}-{self.speed.lower()}")
            if not saved.database.exists():
                self._make(saved)
            copy_game(saved.database, files)
            with open_game(name=files.name, data_dir=data) as game:
                game.standings()  # a save of an earlier format is upgraded as it opens
            # The scripted player's standing orders would go on, and the peer has none.
            with closing(sqlite3.connect(files.database, isolation_level=None)) as copy:
                copy.execute("DELETE FROM notebook")
        return files

    def _make(self, saved: GameFiles) -> None:
        print(f"Playing {self.name} once, for the cache", file=sys.stderr)
        with TemporaryDirectory() as data:
            files = GameFiles(Path(data), saved.name)
            command = [*CIVSEAT, "play", f"--turns={self.turn - 1}", *self.arguments(files)]
            subprocess.run(command, check=True, stdout=sys.stderr)
            copy_game(files.database, saved)


def copy_game(source: Path, target: GameFiles) -> None:
    target.database.parent.mkdir(parents=True, exist_ok=True)
    with closing(Store(source, write=False)) as store:
        store.copy_to(target.database)


SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        Scenario("small", 6473, "Standard", 1),
        Scenario("small", 6473, "Standard", LATE),
        Scenario("duel", 8154, "Quick", 1),
        Scenario("duel", 8154, "Quick", LATE),
        Scenario("large", 5387, "Quick", 1),
        Scenario("large", 907, "Quick", LATE),
    )
}
DEFAULT_EARLY = SCENARIOS["small-1"]
MISTAKES = Scenario("duel", 2819, "Quick", 1, Path(__file__).with_name("mistakes.yaml"))
