"""The mission verb: checking, offering and carrying out all that a unit's panel holds."""

from typing import get_args

from citar.engine import cities, units, visibility, workers
from citar.engine import unique_types as unique
from citar.engine.state import Unit

from civseat.bridge import Refusal
from civseat_citar.rows import FULL_HEALTH, RESTS, city_row, unit_row
from civseat_citar.units.abilities import ABILITIES, ability_obstacle, do_ability
from civseat_citar.units.aimed import (
    AIMED,
    aim_obstacle,
    aim_plots,
    do_aimed,
    mission_aims,
    why_unready,
)
from civseat_citar.units.base import flies, has_ability, stand_down, wait_out_turn
from civseat_citar.units.exploring import NO_WAY, can_explore
from civseat_citar.units.known import known_world
from civseat_citar.units.moves import after_ruins
from civseat_citar.units.sites import TOO_CLOSE, bar_site, can_found, site_obstacle
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

ORDERS = {"explore": "explore", "automate": "automate", "pillage": "pillage", "set_up": "setup"}
NEED_MOVES = {"found", "pillage", "set_up", *AIMED, *ABILITIES}
# These change only the unit's activity, on which nothing that the engine caches depends.
STAYING = {"wake", "skip", *RESTS}
SERVED = {"build", *STAYING, *ORDERS, *NEED_MOVES}
# Not among the offers, from which a refusal takes its example: too many plots, or too grave.
LISTED_APART: tuple[r.Mission, ...] = ("air_sweep", "paradrop", "nuke")


def unit_mission_offers(pov: Viewpoint, *, id: int) -> list[r.UnitMissionOffer]:
    unit = pov.own_unit(id)
    listed = (name for name in get_args(r.Mission) if name in SERVED and name not in LISTED_APART)
    return [offer for mission in listed for offer in mission_offers(pov, unit, mission)]


def mission_offers(pov: Viewpoint, unit: Unit, mission: r.Mission) -> list[r.UnitMissionOffer]:
    if mission in AIMED:
        return mission_aims(pov, unit, mission)
    if mission == "build":
        return _builds(pov, unit)
    if mission_obstacle(pov, unit, mission):
        return []
    return [r.UnitMissionOffer(id=unit.id, mission=mission)]


def mission_obstacle(pov: Viewpoint, unit: Unit, mission: r.Mission) -> str | None:
    """What keeps the unit from a mission, its plot and its build aside."""
    game = pov.game
    if mission in NEED_MOVES and unit.moves <= 0:
        return f"this {unit.type} has no moves left this turn"
    if mission in AIMED:
        return why_unready(pov, unit, mission)
    if mission in ABILITIES:
        return ability_obstacle(pov, unit, mission)
    if not _has_mission(pov, unit, mission):
        return f"this {unit.type} cannot {mission}"
    match mission:
        case "found":
            return site_obstacle(pov, unit.idx)
        case "pillage":
            reason: str | None = workers.can_pillage(game, unit)
            return reason
        case "wake" if unit.activity is None:
            return reasons.no_standing_order(unit=unit.type)
        case "heal" if unit.hp >= FULL_HEALTH:
            return f"this {unit.type} is at full health"
        case "heal" if not units.heal_amount_here(game, unit):
            return f"this {unit.type} cannot heal on this plot"
        case "set_up" if "Set Up" in unit.status:
            return f"this {unit.type} is set up already"
        case "explore" if not can_explore(known_world(pov), unit):
            return f"this {unit.type} {NO_WAY}"
        case "build" if not _builds(pov, unit):
            return f"this {unit.type} can build nothing on this plot now"
    return None


def _has_mission(pov: Viewpoint, unit: Unit, mission: r.Mission) -> bool:
    match mission:
        case "found":
            return can_found(pov, unit)
        case "fortify" | "explore":
            return pov.game.udef(unit)["_military"] and not flies(pov, unit)
        case "automate":
            return has_ability(pov, unit, unique.BuildImprovements)
        case "set_up":
            return has_ability(pov, unit, unique.MustSetUp)
        case "intercept":
            return flies(pov, unit) and has_ability(pov, unit, unique.ChanceInterceptAirAttacks)
    return True


def _builds(pov: Viewpoint, unit: Unit) -> list[r.UnitMissionOffer]:
    work = pov.game.tile(unit.idx).build
    begun = {work[-1][0]: sum(turns for _, turns in work)} if work else {}
    return [
        r.UnitMissionOffer(
            id=unit.id,
            mission="build",
            build=option["name"],
            turns=None if option.get("instant") else begun.get(option["name"], option["turns"]),
            replaces=option.get("replaces"),
        )
        for option in workers.build_options(pov.game, unit)
        if not option.get("blocked") and (unit.moves > 0 or not option.get("instant"))
    ]


def unit_mission(pov: Viewpoint, order: r.UnitMission) -> Plan[r.UnitMissionDone]:
    unit, mission = pov.own_unit(order.id), order.mission
    named = None if order.x is None or order.y is None else pov.index(order.x, order.y)
    if mission not in AIMED and named not in (None, unit.idx):
        x, y = pov.xy(unit.idx)
        raise Refusal(why.wrong_plot(unit=unit.type, at_x=x, at_y=y, x=order.x, y=order.y))
    if order.build and mission != "build":
        pov.forbid(reasons.stray_build(mission=mission), "mission")
    if mission in NEED_MOVES and unit.moves <= 0:
        raise Refusal(why.no_moves(unit=unit.type), arg="mission")
    if mission == "build" and order.build:
        pov.forbid(_build_obstacle(pov, unit, order.build), "build")
    # An explore with no way is told so, not refused: an earlier order of a todo may take its way.
    if mission != "explore" or not _has_mission(pov, unit, mission):
        pov.forbid(mission_obstacle(pov, unit, mission), "mission")
    if mission == "build" and not order.build:
        pov.forbid(reasons.build_unnamed(), "build")
    if mission in AIMED:
        _check_aim(pov, unit, mission, named)

    def plan() -> r.UnitMissionDone:
        before, ids = unit_row(pov, unit), pov.unit_ids()
        done = _do_mission(pov, unit, order, unit.idx if named is None else named)
        now = after_ruins(pov, unit, ids) if mission == "explore" else unit
        if mission not in STAYING:
            pov.game.invalidate()
            visibility.refresh(pov.game)
        if pov.game.unit(now.id) is None:
            done.gone = True
            return done
        after = unit_row(pov, now)
        done.doing = after.doing
        done.at = pov.spot(now.idx) if (after.x, after.y) != (before.x, before.y) else None
        done.moves = after.moves if after.moves != before.moves else None
        done.hp = now.hp if after.hp != before.hp else None
        return done

    return plan


def _check_aim(pov: Viewpoint, unit: Unit, mission: r.Mission, index: int | None) -> None:
    unaimed = f"the mission {mission} needs x and y"
    reason = unaimed if index is None else aim_obstacle(pov, unit, mission, index)
    if not reason:
        return
    plots = aim_plots(pov, unit, mission)
    if not plots:
        pov.forbid(f"{reason.rstrip('.')}; it has no plot for {mission} now", "mission")
    wanted = unit.idx if index is None else index
    plots.sort(key=lambda plot: pov.game.grid.distance(wanted, plot))
    raise Refusal(
        why.not_allowed(reason=pov.clause(reason)), choices=[pov.game.xy(plot) for plot in plots]
    )


def _build_obstacle(pov: Viewpoint, unit: Unit, name: str) -> str | None:
    if any(offer.build == name for offer in _builds(pov, unit)):
        return None
    if name == workers.REPAIR:
        return f"there is nothing here for this {unit.type} to repair"
    if name in pov.game.rules.improvements and workers.unit_can_build(pov.game, unit, name):
        problems = workers.building_problems(pov.game, pov.pid, unit.idx, name, unit)
        if problems:
            return " ".join(problems)
    spent = " with no moves left" if unit.moves <= 0 else ""
    return f"this {unit.type} cannot build {name} here{spent}"


def _do_mission(pov: Viewpoint, unit: Unit, order: r.UnitMission, index: int) -> r.UnitMissionDone:
    mission = order.mission
    if mission == "skip":
        wait_out_turn(unit)
        return r.UnitMissionDone()
    stand_down(unit)
    if mission in AIMED:
        return do_aimed(pov, unit, mission, index)
    if mission in ABILITIES:
        return do_ability(pov, unit, mission)
    if mission == "found":
        return _found(pov, unit)
    if order.build:
        return _start_build(pov, unit, order.build)
    if mission in RESTS:
        unit.activity = RESTS[mission]
    elif mission in ORDERS:
        done = pov.execute("unit_order", unit_id=unit.id, order=ORDERS[mission])
        if done.get("exploring") is False:
            wait_out_turn(pov.own_unit(unit.id))
            return r.UnitMissionDone(stopped=f"it {NO_WAY}")
        return r.UnitMissionDone(gained=done.get("loot", {}))
    return r.UnitMissionDone()


def _found(pov: Viewpoint, unit: Unit) -> r.UnitMissionDone:
    if cities.found_check(pov.game, pov.pid, unit.idx):
        bar_site(pov, unit.idx)
        return r.UnitMissionDone(stopped=TOO_CLOSE)
    city = pov.own_city(pov.execute("found_city", unit_id=unit.id)["city_id"])
    return r.UnitMissionDone(city=city_row(pov, city))


def _start_build(pov: Viewpoint, unit: Unit, name: str) -> r.UnitMissionDone:
    if next(offer for offer in _builds(pov, unit) if offer.build == name).turns is None:
        pov.execute("unit_action", unit_id=unit.id, action=f"create:{name}")
        return r.UnitMissionDone(built=name)
    return r.UnitMissionDone(turns=workers.start_build(pov.game, unit, name)["turns"])
