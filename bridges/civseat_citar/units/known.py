"""The game as one seat knows it, for the engine's checks and pathfinder to run on.

Those read the true state, so on the real game their answers give away what the fog hides. Only
functions that change nothing may be handed a known world.
"""

import copy
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from citar.engine import visibility
from citar.engine.game import Game
from citar.engine.state import City, Tile

from civseat_citar.viewpoint import Viewpoint

UNEXPLORED = "Grassland"  # routes are planned as if the unknown were open ground


def known_world(pov: Viewpoint) -> Game:
    game, visible = pov.game, pov.visible
    # The engine empties this cache when anything moves, but not when a map is revealed.
    key = ("known world", pov.pid, pov.me.explored.count(1), len(game.s.units))
    if key not in game._cache:
        game._cache[key] = _build(pov, visible)
    known: Game = game._cache[key]
    return known


def heedless_of_friends(known: Game) -> Game:
    """The same world, in which the pathfinder finds none of the seat's own units in its way."""
    world = copy.copy(known)
    vars(world)["player_units"] = lambda pid: []
    return world


def _build(pov: Viewpoint, visible: set[int]) -> Game:
    game, state = pov.game, copy.copy(pov.game.s)
    state.rng_state = None
    state.tiles = cast("list[Tile]", _KnownTiles(pov, visible))
    state.units = {id: unit for id, unit in game.s.units.items() if pov.sees(unit)}
    state.cities = {id: city for id, city in game.s.cities.items() if city.idx in visible}
    for index, seen in sorted(pov.me.memory.items()):
        if "c" in seen and index not in visible:
            (name, _, owner), id = seen["c"], _remembered_id(index)
            state.cities[id] = City(id=id, name=name, owner=owner, idx=index)

    known = _KnownGame(game, pov.pid)
    known.s = state
    known._cache, known._ycache, known._jobcache, known._viewcache = {}, {}, {}, {}
    # What blocks a line of fire shows on screen, even where the plot itself does not.
    known._static = {("vis_heights",): visibility._heights(game)}
    known._vis, known._vis_dirty = {pov.pid: visible}, False
    known._last_hap, known._hap_busy = copy.copy(game._last_hap), copy.copy(game._hap_busy)
    known._rebuild_occupancy()  # type: ignore[no-untyped-call]
    return known


class _KnownGame(Game):
    """A game on the known map that asks the real game for empire-wide bonuses and resources.

    A rival's bonuses, its unhappiness among them, are those that a combat preview lists on screen.
    """

    def __init__(self, real: Game, pid: int) -> None:
        vars(self).update(vars(real))
        self._real, self._pid = real, pid

    def civ_umaps(self, pid: int) -> Any:
        return self._real.civ_umaps(pid)

    def civ_uniques(self, pid: int | None, ph: str, ctx: Any = None) -> Any:
        return self._real.civ_uniques(pid, ph, ctx)

    def civ_has(self, pid: int | None, ph: str, ctx: Any = None) -> bool:
        return self._real.civ_has(pid, ph, ctx)

    def resource_amount(self, pid: int, res: str) -> int:
        return self._real.resource_amount(pid, res) if pid == self._pid else 0


def _remembered_id(index: int) -> int:
    return -1 - index


class _KnownTiles:
    """Stands in for the list of tiles, and makes each when it is first asked for."""

    def __init__(self, pov: Viewpoint, visible: set[int]) -> None:
        self.real, self.me, self.visible = pov.game.s.tiles, pov.me, visible
        self.made: dict[int, Tile] = {}

    def __getitem__(self, index: int) -> Tile:
        if index not in self.made:
            self.made[index] = self._make(index)
        return self.made[index]

    def _make(self, index: int) -> Tile:
        tile: Tile = self.real[index]
        if not self.me.explored[index]:
            tile = Tile(terrain=UNEXPLORED)
        elif index not in self.visible:
            seen = self.me.memory.get(index, {})
            tile = replace(
                tile,
                features=seen.get("f", []),
                improvement=seen.get("i"),
                pillaged=seen.get("p", False),
                route=seen.get("r"),
                route_pillaged=False,
                owner=seen.get("o"),
                city=_remembered_id(index) if "c" in seen else None,
                fallout=False,
                build=None,
            )
        return tile

    def __len__(self) -> int:
        return len(self.real)

    def __iter__(self) -> Iterator[Tile]:
        return (self[index] for index in range(len(self)))
