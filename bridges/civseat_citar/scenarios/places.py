"""The players and plots that a scenario's words stand for, in one game."""

from collections.abc import Callable, Iterable

from citar.engine.game import ActionError, Game
from citar.engine.state import City

from civseat.bridge import nearest_first, quoted
from civseat_citar.scenarios.format import Placed

SEARCH_RADIUS = 9  # beyond the distance that was asked for


class Places:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._labels: dict[str, int] = {}
        majors, minors = [p.id for p in game.majors()], [p.id for p in game.city_states()]
        self._players = {
            "me": majors[:1],
            **{f"rival{n}": [pid] for n, pid in enumerate(majors[1:], 1)},
            **{f"city_state{n}": [pid] for n, pid in enumerate(minors, 1)},
            "barbarians": [p.id for p in game.s.players if p.kind == "barbarian"],
            "all": majors,
            "rivals": majors[1:],
            "city_states": minors,
        }
        self._starts = {unit.owner: unit.idx for unit in reversed(game.s.units.values())}
        self._starts |= {u.owner: u.idx for u in game.s.units.values() if u.type == "Settler"}

    def players(self, words: Iterable[str]) -> list[int]:
        return [pid for word in words for pid in self._players.get(word) or self._unknown(word)]

    def player(self, word: str) -> int:
        first, *others = self.players([word])
        if others:
            raise ActionError(f"{quoted(word)} is several players; name one")
        return first

    def city(self, word: str) -> City:
        city: City | None = self._game.city_at(self._plot(word))
        if city is None:
            raise ActionError(f"there is no city at {quoted(word)} yet")
        return city

    def find(self, placed: Placed, pid: int, thing: str, fits: Callable[[int], object]) -> int:
        """The nearest plot that fits, at least the asked distance from the place."""
        grid = self._game.grid
        if placed.at and not grid.in_bounds(*placed.at):
            raise ActionError(f"{placed.at} is off the map, which is {grid.width} by {grid.height}")
        if placed.at and placed.near:
            raise ActionError("give either at or near")
        if placed.at:
            centre = grid.idx(*placed.at)
        else:
            centre = self._plot(placed.near) if placed.near else self._home(pid)
        exact = placed.at and not placed.distance
        for index in grid.within(centre, 0 if exact else placed.distance + SEARCH_RADIUS):
            if grid.distance(centre, index) >= placed.distance and fits(index):
                if placed.label:
                    self._labels[placed.label] = index
                return int(index)
        raise ActionError(f"no plot there is fit for {thing}")

    def _plot(self, word: str) -> int:
        return self._labels[word] if word in self._labels else self._home(self.player(word))

    def _home(self, pid: int) -> int:
        player = self._game.player(pid)
        if player.capital is not None:
            return int(self._game.s.cities[player.capital].idx)
        if player.kind == "barbarian":
            raise ActionError("barbarians have no capital; say near or at")
        return int(self._starts[pid])

    def _unknown(self, word: str) -> list[int]:
        known = ", ".join(nearest_first(word, [*self._players, *self._labels]))
        raise ActionError(f"this game has no {quoted(word)}; it has {known}")
