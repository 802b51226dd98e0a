"""Puts a game, its store and a seat together behind the core."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import entry_points

from civseat.core.dispatch import Dispatcher
from civseat.core.surface import Json, Surface
from civseat.seat.table import Table
from civseat.seat.turns import Seat
from civseat.store.folder import GameFiles


@dataclass(frozen=True)
class Setup:
    files: GameFiles
    game: str = "citar"
    options: Json = field(default_factory=dict)  # only those that were given
    diary_required: bool = True
    tuner: tuple[str, int] = ("", 0)
    model: str | None = None


def _table(surface: Surface, setup: Setup) -> Table:
    """Only the chosen game is imported."""
    kind = entry_points(group="civseat.games")[setup.game].load()
    if setup.game == "civ5":
        from civseat.seat.live_table import LiveTable

        return LiveTable(surface, setup.game, kind(surface, setup.tuner), setup.files)
    from civseat.seat.saved_table import SavedTable

    return SavedTable(surface, setup.game, kind(setup.options), setup.files)


class App:
    """The game is opened by the first call, so that a server that is only listed owns nothing."""

    def __init__(self, setup: Setup) -> None:
        surface = Surface.load("civseat_generated")
        self.table = _table(surface, setup)
        count = self.table.game.seats()
        named = (setup.model or "").split(",")
        models: Sequence[str | None] = named if 1 < count == len(named) else [setup.model] * count
        self.seats = [Seat(self.table, n, setup.diary_required, m) for n, m in enumerate(models)]
        self.dispatchers = [Dispatcher(seat) for seat in self.seats]
        self.dispatcher = self.dispatchers[0]

    def close(self) -> None:
        for seat in self.seats:
            seat.recorder.close()
        self.table.close()
