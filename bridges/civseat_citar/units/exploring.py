"""Whether a unit knows a way to anything unexplored."""

from citar.engine import automation, movement, tiles
from citar.engine.game import Game
from citar.engine.state import Unit
from citar.engine.uniques import unit_matches


def can_explore(known: Game, unit: Unit) -> bool:
    """Units that move alike share answers, or each would search all of a charted continent."""
    explored, land_unit = known.player(unit.owner).explored, known.udef(unit)["_domain"] == "Land"
    answers: dict[int, bool] = known._cache.setdefault(("explorable", *_gait(known, unit)), {})
    reached, tried, found = [unit.idx], {unit.idx}, None
    for index in reached:
        found = answers.get(index)
        edge = not all(explored[near] for near in known.grid.neighbors(index))
        if found is None and edge and (not land_unit or tiles.is_land(known, index)):
            found = True
        if found is not None:
            break
        fresh = [n for n in known.grid.neighbors(index) if n not in tried and explored[n]]
        tried.update(fresh)
        reached += (n for n in fresh if _open_to(known, unit, n))
    answers.update(dict.fromkeys(reached, bool(found)))
    return bool(found)


def _open_to(known: Game, unit: Unit, index: int) -> bool:
    return automation._passable(known, unit, index) and not automation._off_limits(
        known, unit, index
    )


def _gait(known: Game, unit: Unit) -> tuple[object, ...]:
    """All of a unit that decides which plots it can enter."""
    gait = movement.profile(known, unit)
    _, _, seagoing = movement.ocean_permissions(known, unit.owner)
    ways = ("domain", "impassable_ok", "ice_ok", "on_water", "cannot_embark", "no_ocean")
    return *(getattr(gait, way) for way in ways), any(
        unit_matches(known, unit, s) for s in seagoing
    )
