"""Helpers that the unit modules share."""

from citar.engine import movement, units
from citar.engine.state import Unit

from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


def stand_down(unit: Unit) -> None:
    unit.activity, unit.goto, unit.path, unit.order_wait = None, None, None, 0


def head_for(unit: Unit, path: list[int]) -> None:
    unit.activity, unit.goto, unit.path = "goto", path[-1], path


def wait_out_turn(unit: Unit) -> None:
    """Skip by a move to the unit's own plot. The engine's skip would stop its healing."""
    if unit.activity is None:
        head_for(unit, [unit.idx])


def has_ability(pov: Viewpoint, unit: Unit, ability: str) -> bool:
    return bool(units.unit_has(pov.game, unit, ability))


def flies(pov: Viewpoint, unit: Unit) -> bool:
    return bool(movement.is_air(pov.game.udef(unit)))


def aimed_at(pov: Viewpoint, unit: Unit, mission: r.Mission, index: int) -> r.UnitMissionOffer:
    x, y = pov.xy(index)
    return r.UnitMissionOffer(id=unit.id, mission=mission, x=x, y=y)
