"""Moving: routes are planned on the known map, and walked on the real one."""

from citar.engine import movement
from citar.engine.state import Unit

from civseat.bridge import Refusal
from civseat_citar.rows import unit_row
from civseat_citar.units.base import aimed_at, flies, head_for, stand_down
from civseat_citar.units.known import known_world
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

LONGEST_JOURNEY = 200  # turns; the engine's own limit would refuse a walk across a large map
# The engine would go on with its own "goto" by the true map, and give up at the first obstacle.
MARCHING = "march"


def unit_move_offers(pov: Viewpoint, *, id: int) -> list[r.UnitMoveOffer]:
    reach = sorted(movement.reachable_this_turn(known_world(pov), pov.own_unit(id)))
    return [r.UnitMoveOffer(id=id, x=x, y=y) for x, y in map(pov.xy, reach)]


def unit_move(pov: Viewpoint, order: r.UnitMove) -> Plan[r.UnitMoveDone]:
    unit, goal = pov.own_unit(order.id), pov.index(order.x, order.y)
    route = plan_route(pov, unit, goal)
    if isinstance(route, str):
        reason = pov.clause(route)
        raise Refusal(
            why.no_path(unit=unit.type, x=order.x, y=order.y, reason=reason),
            instead=_instead_of_move(pov, unit, goal),
        )

    def plan() -> r.UnitMoveDone:
        first_new_id = pov.game.s.next_id
        stand_down(unit)
        stopped = _march(pov, unit, route)
        now = after_ruins(pov, unit, first_new_id)
        row, turns = unit_row(pov, now), None
        if now.path:
            rest = now.path[now.path.index(now.idx) :]
            turns = max(1, movement.path_turns(known_world(pov), now, rest) - 1)
        return r.UnitMoveDone(
            x=row.x,
            y=row.y,
            arrived=now.idx == goal,
            moves=row.moves,
            turns=turns,
            stopped=None if now.idx == goal else stopped,
        )

    return plan


def resume_marches(pov: Viewpoint) -> None:
    """Go on with the long moves. Only the first call in each of the seat's turns does so."""
    game, now = pov.game, [pov.game.turn, pov.pid]
    if game.s.phase != "playing" or pov.engine.notes.get("marched") == now:
        return
    pov.engine.notes["marched"] = now
    for unit in sorted(game.player_units(pov.pid), key=lambda unit: unit.id):
        if unit.activity != MARCHING or not unit.path:
            continue
        goal, first_new_id = unit.path[-1], game.s.next_id
        on_course = unit.idx in unit.path
        route = unit.path[unit.path.index(unit.idx) :] if on_course else plan_route(pov, unit, goal)
        stopped = route if isinstance(route, str) else _march(pov, unit, route)
        after = after_ruins(pov, unit, first_new_id)
        if stopped:
            stand_down(after)
            text = f"{after.type} #{after.id} stopped short of {game.fmt_xy(goal)}: {stopped}"
            game.emit("orders_interrupted", text, [pov.pid], idx=after.idx, unit=after.id)


def _instead_of_move(pov: Viewpoint, unit: Unit, goal: int) -> r.Verb | None:
    if flies(pov, unit):
        return aimed_at(pov, unit, "rebase", goal)
    for index in pov.game.grid.neighbors(goal) if goal != unit.idx else ():
        # Only a unit or a city in the way makes the plot beside it the next best.
        taken = known_world(pov).units_at(goal) or known_world(pov).city_at(goal)
        if taken and unit.idx not in pov.game.grid.neighbors(goal) and has_room(pov, unit, index):
            x, y = pov.xy(index)
            return r.UnitMove(id=unit.id, x=x, y=y)
    return None


def has_room(pov: Viewpoint, unit: Unit, index: int) -> bool:
    return bool(movement.can_stand(known_world(pov), pov.pid, pov.game.udef(unit), index, unit))


def plan_route(pov: Viewpoint, unit: Unit, goal: int) -> list[int] | str:
    """The plots from the unit's own to the goal, or why it cannot set out."""
    known, kind = known_world(pov), pov.game.udef(unit)
    if flies(pov, unit):
        return "aircraft change base by the rebase mission"
    if goal == unit.idx:
        return "it is there already"
    if pov.me.explored[goal]:
        if reason := movement.pass_reason(known, pov.pid, kind, goal, unit):
            return str(reason)
        if (city := known.city_at(goal)) and city.owner != pov.pid:
            return f"{city.name} is not your city"
        # A friend that holds a distant goal may have left by the time that the unit gets there.
        foreign = any(other.owner != pov.pid for other in known.units_at(goal))
        if (foreign or pov.game.grid.distance(unit.idx, goal) == 1) and (
            reason := movement.stack_reason(known, pov.pid, kind, goal, unit.id)
        ):
            return str(reason)
    return movement.find_path(known, unit, goal, LONGEST_JOURNEY) or "no known way leads there"


def _march(pov: Viewpoint, unit: Unit, path: list[int]) -> str | None:
    """Walk while the moves last, round what turns up. Returns why it gave up, if it did."""
    while True:
        foes = _foes_in_sight(pov)
        head_for(unit, path)
        done = movement.move_toward(pov.game, unit, path[-1], continuing=True)
        if done["arrived"] or done["order_kept"]:
            unit.activity = MARCHING if done["order_kept"] else None
            return None
        if pov.game.unit(unit.id) is None:
            return "it stopped at the ruins"
        if _foes_in_sight(pov) - foes:
            return "an enemy came into sight"
        path = path[path.index(unit.idx) :]
        if done["stopped"] == "enemy spotted":
            continue  # the engine also halts for a submarine that nobody has detected
        detour = plan_route(pov, unit, path[-1])
        if done["gave_up"] or isinstance(detour, str) or detour == path:
            return pov.clause(done["stopped"])
        path = detour


def _foes_in_sight(pov: Viewpoint) -> set[int]:
    return {
        unit.id
        for unit in known_world(pov).s.units.values()
        if pov.game.at_war(pov.pid, unit.owner) and pov.game.udef(unit)["_military"]
    }


def after_ruins(pov: Viewpoint, unit: Unit, first_new_id: int) -> Unit:
    """The unit under its old id, though ruins upgrade one by making another in its place."""
    game = pov.game
    new = [mine for mine in game.player_units(pov.pid) if mine.id >= first_new_id]
    if game.unit(unit.id) is not None or not new:
        return unit
    successor: Unit = game.s.units.pop(new[-1].id)
    successor.id = unit.id
    game.s.units[unit.id] = successor
    game._rebuild_occupancy()
    game.clear_static()
    return successor
