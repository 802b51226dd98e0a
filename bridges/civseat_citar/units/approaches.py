"""The attacks that a unit can make this turn if it moves first."""

from dataclasses import replace

import msgspec
from citar.engine import movement, units
from citar.engine.state import Unit

from civseat_citar.units.aimed import aim_obstacle, aim_offer, why_unready
from civseat_citar.units.known import known_world
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


def targets_near(pov: Viewpoint, unit: Unit) -> list[int]:
    """The plots with an enemy in sight that the unit might reach, if roads halve its steps."""
    game = pov.game
    if not unit.moves or not units.is_military(game, unit):
        return []
    reach = units.attack_range(game, unit) + 2 * unit.moves / game.rules.move_scale
    return [index for index in _enemy_plots(pov) if game.grid.distance(unit.idx, index) <= reach]


def _enemy_plots(pov: Viewpoint) -> list[int]:
    known = known_world(pov)
    if "enemy plots" not in known._cache:
        things = (*known.s.units.values(), *known.s.cities.values())
        hostile = {thing.idx for thing in things if known.at_war(pov.pid, thing.owner)}
        known._cache["enemy plots"] = sorted(hostile & pov.visible)
    plots: list[int] = known._cache["enemy plots"]
    return plots


def approaches(pov: Viewpoint, unit: Unit) -> list[r.Approach]:
    near = targets_near(pov, unit)
    if not near or why_unready(pov, unit, "attack"):
        return []
    targets = [index for index in near if aim_obstacle(pov, unit, "attack", index)]
    known, found = known_world(pov), []
    steps = movement.reachable_this_turn(known, unit) if targets else {}
    for plot, moves in sorted(steps.items()):
        if not moves or plot in near:
            continue
        status = [state for state in unit.status if state != "Set Up"]
        moved = replace(unit, idx=plot, moves=moves, status=status)
        x, y = pov.xy(plot)
        for index in targets:
            if not aim_obstacle(pov, moved, "attack", index):
                forecast = msgspec.to_builtins(aim_offer(pov, moved, "attack", index))
                found.append(msgspec.convert(forecast | {"via": {"x": x, "y": y}}, r.Approach))
    return found
