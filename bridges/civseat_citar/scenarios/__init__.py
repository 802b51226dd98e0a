"""Staged starts of the embedded game, declared in YAML. The shipped ones are in this folder.

The modules are imported on first use, so that a game without a scenario does not wait for them.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from citar.engine.game import Game

if TYPE_CHECKING:
    from civseat_citar.scenarios.loading import Scenario

# Between them, these put every view and verb within reach. The contract plays them.
CHECKED = ("siege", "start", "defence", "religion", "diplomacy", "modern")


def shipped() -> list[str]:
    return sorted(path.stem for path in Path(__file__).parent.glob("*.yaml"))


def load(name_or_file: str | os.PathLike[str]) -> "Scenario":
    from civseat_citar.scenarios import loading

    return loading.load(name_or_file)


def stage(game: Game, scenario: "Scenario") -> None:
    from civseat_citar.scenarios import staging

    staging.stage(game, scenario)
