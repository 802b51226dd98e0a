"""Exploring, steered by the known map alone.

An explorer heads for known ruins, or for a plot beside an unexplored one, which it is sure to
reveal from there. The offer and the order share one search, so an offered explore has a way.
"""

import heapq
from collections.abc import Iterator
from itertools import islice

from citar.engine import automation, movement, tiles, units
from citar.engine.game import Game
from citar.engine.state import Unit
from citar.engine.unique_types import IgnoresTerrainCost
from citar.engine.uniques import unit_matches

from civseat_citar.plots import CAMP, RUINS
from civseat_citar.units.base import stand_down
from civseat_citar.units.known import known_world
from civseat_citar.units.moves import walk
from civseat_citar.viewpoint import Viewpoint

NO_WAY = "knows no safe way to anything unexplored"
GOALS_WEIGHED = 20  # the nearest ones
SEA_COST = 3  # of a plot of water, to a land unit
DANGER_COST = 10  # of a plot that an enemy could strike, to a wary unit
WARY_BELOW = 60  # hit points; a scout is always wary


def can_explore(known: Game, unit: Unit) -> bool:
    return any(_ways(known, unit))


def explore(pov: Viewpoint, unit: Unit) -> bool:
    """Spend the unit's moves on exploring. Returns False, and wakes it, if it has nowhere to go."""
    standing, goal = unit.activity == "explore", unit.path[-1] if unit.path else None
    while unit.moves > 0:
        if not (route := _best_way(known_world(pov), unit, goal)):
            stand_down(unit)
            if standing:
                text = f"{unit.type} #{unit.id} {NO_WAY}"
                pov.game.emit("orders_interrupted", text, [pov.pid], idx=unit.idx, unit=unit.id)
            return False
        start, goal = unit.idx, route[-1]
        unit, _ = walk(pov, unit, route[:2])
        if unit.idx == start:
            break
    stand_down(unit)
    # It keeps its goal, or what comes into sight and drops out again could turn it to and fro.
    unit.activity, unit.path = "explore", None if goal is None else [goal]
    return True


def _best_way(known: Game, unit: Unit, goal: int | None) -> list[int] | None:
    """The way to the goal if that is still one, else to ruins, else to the most for the least."""
    explored = known.player(unit.owner).explored
    ways = list(islice(_ways(known, unit), GOALS_WEIGHED))

    def worth(way: tuple[int, list[int]]) -> tuple[bool, bool, float]:
        cost, end = way[0], way[1][-1]
        unexplored = sum(not explored[near] for near in known.grid.within(end, 2))
        ruins = known.tile(end).improvement == RUINS
        return end == goal, ruins, (1 + unexplored) / (2 + cost)

    return max(ways, key=worth)[1] if ways else None


def _ways(known: Game, unit: Unit) -> Iterator[tuple[int, list[int]]]:
    """The cost of the way to each goal, and its plots, cheapest first."""
    explored, kind = known.player(unit.owner).explored, known.udef(unit)
    wary = kind["unitType"] == "Scout" or unit.hp < WARY_BELOW
    danger = _danger(known, unit.owner) if wary else set()
    # Units that move alike share their dead ends, or each would search a whole charted continent.
    dead_ends = known._cache.setdefault(("dead ends", wary, *_gait(known, unit)), set())
    ways, queue, found = {unit.idx: [unit.idx]}, [(0, unit.idx)], False
    while queue:
        spent, index = heapq.heappop(queue)
        around = known.grid.neighbors(index)
        edge = not all(explored[near] for near in around)
        lure = (edge and not _at_sea(known, unit, index)) or known.tile(index).improvement == RUINS
        if lure and index != unit.idx and index not in danger:
            found = True
            yield spent, ways[index]
        for near in around:
            if near in ways or near in dead_ends or not explored[near] or _is_camp(known, near):
                continue
            if movement.can_stand(known, unit.owner, kind, near, unit):
                ways[near] = [*ways[index], near]
                cost = _cost(known, unit, near) + DANGER_COST * (near in danger)
                heapq.heappush(queue, (spent + cost, near))
    if not found:
        dead_ends.update(ways)


def _danger(known: Game, pid: int) -> set[int]:
    """The plots in reach of the enemies in sight, and of the guards of remembered camps."""
    camps = (index for index, seen in known.player(pid).memory.items() if seen.get("i") == CAMP)
    guarded = (known.grid.within(camp, 2) for camp in camps if _is_camp(known, camp))
    return set(automation._danger_tiles(known, pid)).union(*guarded)


def _is_camp(known: Game, index: int) -> bool:
    return bool(known.tile(index).improvement == CAMP)


def _at_sea(known: Game, unit: Unit, index: int) -> bool:
    return known.udef(unit)["_domain"] == "Land" and bool(tiles.is_water(known, index))


def _cost(known: Game, unit: Unit, index: int) -> int:
    if _at_sea(known, unit, index):
        return SEA_COST
    if units.unit_has(known, unit, IgnoresTerrainCost):
        return 1
    return int(known.rules.terrains[tiles.last_terrain(known.tile(index))]["movementCost"])


def _gait(known: Game, unit: Unit) -> tuple[object, ...]:
    """All of a unit that decides which plots it can enter."""
    gait = movement.profile(known, unit)
    _, _, seagoing = movement.ocean_permissions(known, unit.owner)
    ways = ("domain", "impassable_ok", "ice_ok", "on_water", "cannot_embark", "no_ocean")
    return *(getattr(gait, way) for way in (*ways, "foreign_ok")), any(
        unit_matches(known, unit, s) for s in seagoing
    )
