"""Moving: routes are planned on the known map, and walked on the real one."""

from citar.engine import movement
from citar.engine.state import Unit

from civseat.bridge import Refusal
from civseat_citar.rows import is_idle, unit_row
from civseat_citar.units.aimed import aim_plots
from civseat_citar.units.base import aimed_at, flies, head_for, stand_down
from civseat_citar.units.known import heedless_of_friends, known_world
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

LONGEST_JOURNEY = 200  # turns; the engine's own limit would refuse a walk across a large map
# The engine would go on with its own "goto" by the true map, and give up at the first obstacle.
MARCHING = "march"
ENEMY_IN_SIGHT = "an enemy came into sight"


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
        stand_down(unit)
        now, stopped = _march(pov, unit, route)
        row, turns = unit_row(pov, now), None
        if now.path:
            turns = max(1, movement.path_turns(known_world(pov), now, _route_left(now)) - 1)
        return r.UnitMoveDone(
            x=row.x,
            y=row.y,
            arrived=now.idx == goal,
            moves=row.moves,
            turns=turns,
            stopped=None if now.idx == goal else stopped,
        )

    return plan


def resume_marches(pov: Viewpoint) -> bool:
    """Go on with the long moves, once a turn. True if an enemy halts a civilian with moves."""
    game, now = pov.game, [pov.game.turn, pov.pid]
    if game.s.phase != "playing" or pov.engine.notes.get("marched") == now:
        return False
    pov.engine.notes["marched"] = now
    mine = sorted(game.player_units(pov.pid), key=lambda unit: unit.id)
    waiting = [unit for unit in mine if unit.activity == MARCHING and unit.path]
    hands_back = False
    while waiting:
        # One that has another marcher in its way goes after it.
        held = {unit.idx for unit in waiting}
        unit = next((u for u in waiting if not held & set(_route_left(u)[1:])), waiting[0])
        waiting.remove(unit)
        if _resume_march(pov, unit) == ENEMY_IN_SIGHT and is_idle(unit):
            hands_back |= not game.udef(unit)["_military"]
    return hands_back


def _route_left(unit: Unit) -> list[int]:
    """From the unit's plot on. Empty if the unit has been pushed off its route."""
    path = unit.path or []
    return path[path.index(unit.idx) :] if unit.idx in path else []


def _resume_march(pov: Viewpoint, unit: Unit) -> str | None:
    assert unit.path
    goal = unit.path[-1]
    route = _route_left(unit) or plan_route(pov, unit, goal)
    unit, stopped = (unit, route) if isinstance(route, str) else _march(pov, unit, route)
    if stopped:
        stand_down(unit)
        text = f"{unit.type} #{unit.id} stopped short of {pov.game.fmt_xy(goal)}: {stopped}"
        pov.game.emit("orders_interrupted", text, [pov.pid], idx=unit.idx, unit=unit.id)
    return stopped


def _instead_of_move(pov: Viewpoint, unit: Unit, goal: int) -> r.Verb | None:
    if flies(pov, unit):
        return aimed_at(pov, unit, "rebase", goal)
    if goal in aim_plots(pov, unit, "attack"):
        return aimed_at(pov, unit, "attack", goal)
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
        return reasons.moves_by_rebase()
    if goal == unit.idx:
        return reasons.there_already()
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
    path = movement.find_path(known, unit, goal, LONGEST_JOURNEY)
    # The engine finds no way through a narrow place where some turn would end on a friend.
    path = path or movement.find_path(heedless_of_friends(known), unit, goal, LONGEST_JOURNEY)
    return path or "no known way leads there"


def _march(pov: Viewpoint, unit: Unit, path: list[int]) -> tuple[Unit, str | None]:
    """Walk while the moves last, round what turns up. Returns the unit, and why it gave up.

    It never waits: a turn in which it gets no further ends the order.
    """
    start, goal = unit.idx, path[-1]
    while True:
        walker, halt = walk(pov, unit, path)
        if walker is not unit:
            return walker, None if walker.idx == goal else "it stopped at the ruins"
        stand_down(unit)
        if unit.idx == goal:
            return unit, None
        if halt == "enemy spotted":
            return unit, ENEMY_IN_SIGHT
        path = path[path.index(unit.idx) :]
        if halt != "out of moves":
            detour = plan_route(pov, unit, goal)
            if not isinstance(detour, str) and detour != path:
                path = detour
                continue
            friend = _friend_in_the_way(pov, unit, path) if "friendly" in halt else None
            if friend is None:
                return unit, pov.clause(halt)
            # With next turn's moves, it may get past a friend on whose plot it cannot stop now.
            if unit.idx == start or not has_room(pov, unit, goal):
                place = pov.game.fmt_xy(friend.idx)
                return unit, f"your {friend.type} #{friend.id} holds {place}"
        head_for(unit, path)
        unit.activity = MARCHING
        return unit, None


def _friend_in_the_way(pov: Viewpoint, unit: Unit, path: list[int]) -> Unit | None:
    """The one on the goal, or else the first on the way."""
    game = pov.game
    holder = game.military_at if game.udef(unit)["_military"] else game.civilian_at
    holders = map(holder, (path[-1], *path[1:]))
    return next((other for other in holders if other and other.owner == pov.pid), None)


def walk(pov: Viewpoint, unit: Unit, path: list[int]) -> tuple[Unit, str]:
    """Follow a path on the real map. Returns the unit, and the engine's reason if it halted."""
    before = pov.unit_ids()
    head_for(unit, path)
    done = movement.move_toward(pov.game, unit, path[-1], continuing=True)
    return after_ruins(pov, unit, before), done["stopped"] or ""


def after_ruins(pov: Viewpoint, unit: Unit, ids_before: set[int]) -> Unit:
    """Return the unit, restoring its id if ruins upgraded it by replacing it."""
    game, successor = pov.game, pov.new_unit(ids_before)
    if unit.id in game.s.units or successor is None:
        return game.unit(unit.id) or unit
    del game.s.units[successor.id]
    successor.id = unit.id
    game.s.units[unit.id] = successor
    game._rebuild_occupancy()
    game.clear_static()
    return successor
