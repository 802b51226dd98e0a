"""Missions aimed at another plot: attacks, air missions, drops and nuclear strikes."""

from citar.engine import actions, combat, movement, units
from citar.engine import unique_types as unique
from citar.engine.game import ActionError, Game
from citar.engine.state import Unit

from civseat_citar.rows import AVERAGE_LUCK, HIGHEST_ROLL, LOWEST_ROLL, city_row
from civseat_citar.units.base import aimed_at, flies, has_ability
from civseat_citar.units.known import known_world
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r

AIMED: tuple[r.Mission, ...] = ("attack", "rebase", "air_sweep", "paradrop", "nuke")
USUAL_BLAST_RADIUS = 2


def _aim_range(pov: Viewpoint, unit: Unit, mission: r.Mission) -> int:
    """How far the unit can aim this mission; 0 if it is not one of the unit's."""
    game, kind = pov.game, pov.game.udef(unit)
    # The engine moves an admiral between ports by a paradrop.
    jump = "rebase" if kind["_domain"] == "Water" else "paradrop"
    if mission == jump:
        drop = units.usable_action_uniques(game, unit, unique.MayParadrop)
        return int(drop[0].n(1)) if drop else 0
    nuclear = has_ability(pov, unit, unique.NuclearWeapon)
    able = {
        "attack": kind["_military"] and not nuclear,
        "nuke": nuclear and game.nukes_enabled,
        "air_sweep": has_ability(pov, unit, unique.CanAirsweep),
        "rebase": flies(pov, unit),
    }
    if not able.get(mission):
        return 0
    return int(units.attack_range(game, unit)) * (2 if mission == "rebase" else 1)


def why_unready(pov: Viewpoint, unit: Unit, mission: r.Mission) -> str | None:
    """What keeps the unit from this mission, wherever it aims."""
    if not _aim_range(pov, unit, mission):
        where = " from here" if mission in ("rebase", "paradrop") else ""
        return f"this {unit.type} cannot {mission}{where}"
    if mission not in ("rebase", "paradrop"):
        reason: str | None = combat.can_attack_now(pov.game, unit)
        return reason
    if unit.attacks or unit.moves < movement.max_moves(pov.game, unit):
        return f"{mission} needs all of this {unit.type}'s moves"
    return None


def aim_obstacle(pov: Viewpoint, unit: Unit, mission: r.Mission, index: int) -> str | None:
    known, reach = known_world(pov), _aim_range(pov, unit, mission)
    away, place = known.grid.distance(unit.idx, index), known.fmt_xy(index)
    if not away:
        return f"{mission} needs a plot other than the unit's own"
    if away > reach:
        x, y = pov.xy(index)
        return reasons.out_of_range(
            x=x, y=y, away=away, unit=unit.type, mission=mission, radius=reach
        )
    if mission == "air_sweep":
        return None
    if mission == "nuke":
        if not pov.me.explored[index]:
            return f"{place} is unexplored"
        return _bystander(pov, known, unit, index)
    if index not in pov.visible:
        return f"{place} is not in sight"
    reason: str | None
    if mission == "attack":
        reason = _attack_obstacle(pov, known, unit, index)
    elif flies(pov, unit):
        reason = movement.stack_reason(known, pov.pid, known.udef(unit), index, unit.id)
    else:
        reason = actions.paradrop_problem(known, unit, index)
    return reason


def _attack_obstacle(pov: Viewpoint, world: Game, unit: Unit, index: int) -> str | None:
    if flies(pov, unit):
        reason: str | None = combat.contains_attackable_enemy(
            world, index, combat.Combatant(unit=unit)
        )
        return reason
    try:
        combat.validate_attack(world, unit, index)
    except ActionError as error:
        return str(error)
    return None


def _blast(pov: Viewpoint, unit: Unit, index: int) -> list[int]:
    given = units.unit_uniques(pov.game, unit, unique.BlastRadius)
    return list(pov.game.grid.within(index, int(given[0].n(0)) if given else USUAL_BLAST_RADIUS))


def _bystander(pov: Viewpoint, world: Game, unit: Unit, index: int) -> str | None:
    """Say whom at peace the blast would hit, since the engine would declare war on them."""
    for plot in _blast(pov, unit, index):
        for owner in (world.tile(plot).owner, *(hit.owner for hit in world.units_at(plot))):
            if owner not in (None, pov.pid) and not world.at_war(pov.pid, owner):
                return f"the blast would hit {pov.name_of(owner)}, who is at peace with you"
    return None


def mission_aims(pov: Viewpoint, unit: Unit, mission: r.Mission) -> list[r.UnitMissionOffer]:
    return [aim_offer(pov, unit, mission, index) for index in aim_plots(pov, unit, mission)]


def aim_plots(pov: Viewpoint, unit: Unit, mission: r.Mission) -> list[int]:
    """The legal plots, nearest first. Sweeps and nukes are listed only over known enemies."""
    if why_unready(pov, unit, mission):
        return []
    known, grid = known_world(pov), pov.game.grid
    plots = grid.within(unit.idx, _aim_range(pov, unit, mission))
    if mission != "paradrop":
        held = {thing.idx: thing.owner for thing in known.s.units.values()}
        held |= {city.idx: city.owner for city in known.s.cities.values()}
        owners = {
            owner
            for owner in held.values()
            if (owner == pov.pid if mission == "rebase" else known.at_war(pov.pid, owner))
        }
        plots = [index for index in plots if held.get(index) in owners]
    return [index for index in plots if not aim_obstacle(pov, unit, mission, index)]


def _may_withdraw(pov: Viewpoint, unit: Unit | None) -> bool:
    return bool(unit and has_ability(pov, unit, unique.WithdrawsBeforeMeleeCombat))


def aim_offer(pov: Viewpoint, unit: Unit, mission: r.Mission, index: int) -> r.UnitMissionOffer:
    known, offer = known_world(pov), aimed_at(pov, unit, mission, index)
    target = combat.combatant_at(known, index)
    offer.target = target.name(known) if target else None
    if mission != "attack" or target is None:
        return offer
    attacker = combat.Combatant(unit=unit)
    fight = (known, attacker, target, unit.idx, AVERAGE_LUCK)
    offer.target_hp = health = target.hp(known)
    melee = attacker.is_melee(known)
    if melee and target.is_civilian(known):
        offer.captures = True
        return offer
    most = health - 1 if target.is_city() else health  # a city never falls below 1
    offer.deals = min(most, combat.damage_to_defender(*fight))
    offer.takes = min(unit.hp, combat.damage_to_attacker(*fight))
    sides = fight[:-1]
    evades = attacker.is_air(known) or (melee and _may_withdraw(pov, target.unit))
    offer.kills = (
        not (target.is_city() or evades)
        and combat.damage_to_defender(*sides, LOWEST_ROLL) >= health
        and combat.damage_to_attacker(*sides, HIGHEST_ROLL) < unit.hp
    )
    offer.captures = (
        melee
        and target.is_city()
        and offer.deals == most
        and offer.takes < unit.hp
        and not units.unit_has(pov.game, unit, unique.CannotCaptureCities, with_civ=True)
    )
    return offer


def do_aimed(pov: Viewpoint, unit: Unit, mission: r.Mission, index: int) -> r.UnitMissionDone:
    game = pov.game
    if mission == "attack":
        return _attack(pov, unit, index)
    if mission == "air_sweep":
        return r.UnitMissionDone(fight=_sweep(pov, unit, index))
    if mission == "nuke":
        if _bystander(pov, game, unit, index):
            return r.UnitMissionDone(stopped="the blast would hit a player at peace with you")
        combat.nuke(game, unit, index)
    elif flies(pov, unit):
        combat.rebase(game, unit, index)
    else:
        actions.paradrop(game, unit, index)
    return r.UnitMissionDone()


def _attack(pov: Viewpoint, unit: Unit, index: int) -> r.UnitMissionDone:
    game = pov.game
    if _attack_obstacle(pov, game, unit, index):
        return r.UnitMissionDone(stopped="an undetected unit shields the target")
    target, health = combat.combatant_at(game, index), unit.hp
    assert target is not None
    name = target.name(game)
    done = (combat.air_strike if flies(pov, unit) else combat.attack)(game, unit, index)
    fight = r.Fight(
        target=name,
        dealt=done.get("damage_to_defender", 0),
        took=max(health - unit.hp, done.get("damage_to_attacker", 0)),
    )
    victim = target.unit
    if target.city and target.city.owner == pov.pid:
        fight.outcome = "captured"
        taken = game.city(target.city.id)
        return r.UnitMissionDone(fight=fight, city=city_row(pov, taken) if taken else None)
    if victim and not game.unit(victim.id):
        prize = game.civilian_at(index) if victim.hp > 0 else None
        fight.outcome = "captured" if prize and prize.owner == pov.pid else "killed"
    else:
        fight.target_hp = target.hp(game)
        fight.outcome = "withdrew" if done.get("withdrew") else None
    return r.UnitMissionDone(fight=fight)


def _sweep(pov: Viewpoint, unit: Unit, index: int) -> r.Fight | None:
    done = combat.air_sweep(pov.game, unit, index)
    if "damage_to_interceptor" not in done:
        return None
    return r.Fight(
        target=done["air_sweep"],
        dealt=done["damage_to_interceptor"],
        took=done["damage_to_attacker"],
        outcome="killed" if done.get("interceptor_killed") else None,
    )
