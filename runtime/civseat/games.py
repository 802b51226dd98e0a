"""The games that are installed: each is a class under the entry point civseat.games."""

from functools import cache
from importlib.metadata import entry_points

from civseat.bridge import LiveGame, SavedGame
from civseat.core.spelling import fold, quoted
from civseat.core.surface import Surface
from civseat.errors import SetupError

__all__ = ["SavedGame", "chosen", "is_live", "load", "names"]

GROUP = "civseat.games"


def names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def chosen(surface: Surface, name: str | None) -> str:
    """The game of that name. The spec's first is the default."""
    declared = list(surface.instructions)
    for game in declared:
        if name is None or fold(name) == fold(game):
            return game
    raise SetupError(f"--game cannot be {quoted(name)}; choose from {', '.join(declared)}")


@cache
def load(name: str) -> type[SavedGame] | type[LiveGame]:
    """Only this game is imported."""
    for entry in entry_points(group=GROUP, name=name):
        game: type[SavedGame] | type[LiveGame] = entry.load()
        return game
    raise SetupError(f"no installed package has the game {name} under the entry point {GROUP}")


def is_live(name: str) -> bool:
    """Whether the game runs on its own, and keeps its own saves."""
    return not issubclass(load(name), SavedGame)
