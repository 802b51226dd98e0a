"""Missions aimed at another plot: attacks, air missions, drops and nuclear strikes."""

from citar.engine import actions, combat, movement, units
from citar.engine import unique_types as unique
from citar.engine.game import ActionError, Game
from citar.engine.state import Unit

from civseat_citar.rows import AVERAGE_LUCK, city_row
from civseat_citar.units.base import UnitBase
from civseat_generated import records as r

AIMED: tuple[r.Mission, ...] = ("attack", "rebase", "air_sweep", "paradrop", "nuke")
USUAL_BLAST_RADIUS = 2


class Aimed(UnitBase):
    def _aim_range(self, unit: Unit, mission: r.Mission) -> int:
        """How far the unit can aim this mission; 0 if it is not one of the unit's."""
        game, kind = self.game, self.game.udef(unit)
        # The engine moves an admiral between ports by a paradrop.
        jump = "rebase" if kind["_domain"] == "Water" else "paradrop"
        if mission == jump:
            drop = units.usable_action_uniques(game, unit, unique.MayParadrop)
            return int(drop[0].n(1)) if drop else 0
        nuclear = self._able(unit, unique.NuclearWeapon)
        able = {
            "attack": kind["_military"] and not nuclear,
            "nuke": nuclear and game.nukes_enabled,
            "air_sweep": self._able(unit, unique.CanAirsweep),
            "rebase": self._flies(unit),
        }
        if not able.get(mission):
            return 0
        return int(units.attack_range(game, unit)) * (2 if mission == "rebase" else 1)

    def _unready(self, unit: Unit, mission: r.Mission) -> str | None:
        """What keeps the unit from this mission, wherever it aims."""
        if not self._aim_range(unit, mission):
            where = " from here" if mission in ("rebase", "paradrop") else ""
            return f"this {unit.type} cannot {mission}{where}"
        if mission not in ("rebase", "paradrop"):
            reason: str | None = combat.can_attack_now(self.game, unit)
            return reason
        if unit.attacks or unit.moves < movement.max_moves(self.game, unit):
            return f"{mission} needs all of this {unit.type}'s moves"
        return None

    def _aim_obstacle(self, unit: Unit, mission: r.Mission, index: int) -> str | None:
        known, reach = self._known, self._aim_range(unit, mission)
        away, place = known.grid.distance(unit.idx, index), known.fmt_xy(index)
        if not away:
            return f"{mission} needs a plot other than the unit's own"
        if away > reach:
            return f"{place} is {away} plots away; this {unit.type} can {mission} within {reach}"
        if mission == "air_sweep":
            return None
        if mission == "nuke":
            if not self.me.explored[index]:
                return f"{place} is unexplored"
            return self._bystander(known, unit, index)
        if index not in self.visible:
            return f"{place} is not in sight"
        reason: str | None
        if mission == "attack":
            reason = self._attack_obstacle(known, unit, index)
        elif self._flies(unit):
            reason = movement.stack_reason(known, self.pid, known.udef(unit), index, unit.id)
        else:
            reason = actions.paradrop_problem(known, unit, index)
        return reason

    def _attack_obstacle(self, world: Game, unit: Unit, index: int) -> str | None:
        if self._flies(unit):
            reason: str | None = combat.contains_attackable_enemy(
                world, index, combat.Combatant(unit=unit)
            )
            return reason
        try:
            combat.validate_attack(world, unit, index)
        except ActionError as error:
            return str(error)
        return None

    def _blast(self, unit: Unit, index: int) -> list[int]:
        given = units.unit_uniques(self.game, unit, unique.BlastRadius)
        return list(
            self.game.grid.within(index, int(given[0].n(0)) if given else USUAL_BLAST_RADIUS)
        )

    def _bystander(self, world: Game, unit: Unit, index: int) -> str | None:
        """The engine would declare war on whoever has land or units in the blast."""
        for plot in self._blast(unit, index):
            for owner in (world.tile(plot).owner, *(hit.owner for hit in world.units_at(plot))):
                if owner not in (None, self.pid) and not world.at_war(self.pid, owner):
                    return f"the blast would hit {self.name_of(owner)}, who is at peace with you"
        return None

    def _aims(self, unit: Unit, mission: r.Mission) -> list[r.UnitMissionOffer]:
        return [self._aim_offer(unit, mission, index) for index in self._aim_plots(unit, mission)]

    def _aim_plots(self, unit: Unit, mission: r.Mission) -> list[int]:
        """The legal plots, nearest first. Sweeps and nukes are listed only over known enemies."""
        if self._unready(unit, mission):
            return []
        known, grid = self._known, self.game.grid
        plots = grid.within(unit.idx, self._aim_range(unit, mission))
        if mission != "paradrop":
            held = {thing.idx: thing.owner for thing in known.s.units.values()}
            held |= {city.idx: city.owner for city in known.s.cities.values()}
            owners = {
                owner
                for owner in held.values()
                if (owner == self.pid if mission == "rebase" else known.at_war(self.pid, owner))
            }
            plots = [index for index in plots if held.get(index) in owners]
        return [index for index in plots if not self._aim_obstacle(unit, mission, index)]

    def _aim_offer(self, unit: Unit, mission: r.Mission, index: int) -> r.UnitMissionOffer:
        known, offer = self._known, self._aimed_at(unit, mission, index)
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
        offer.captures = (
            melee
            and target.is_city()
            and offer.deals == most
            and offer.takes < unit.hp
            and not units.unit_has(self.game, unit, unique.CannotCaptureCities, with_civ=True)
        )
        return offer

    def _do_aimed(self, unit: Unit, mission: r.Mission, index: int) -> r.UnitMissionDone:
        game = self.game
        if mission == "attack":
            return self._attack(unit, index)
        if mission == "air_sweep":
            return r.UnitMissionDone(fight=self._sweep(unit, index))
        if mission == "nuke":
            if self._bystander(game, unit, index):
                return r.UnitMissionDone(stopped="the blast would hit a player at peace with you")
            combat.nuke(game, unit, index)
        elif self._flies(unit):
            combat.rebase(game, unit, index)
        else:
            actions.paradrop(game, unit, index)
        return r.UnitMissionDone()

    def _attack(self, unit: Unit, index: int) -> r.UnitMissionDone:
        game = self.game
        if self._attack_obstacle(game, unit, index):
            return r.UnitMissionDone(stopped="an undetected unit shields the target")
        target, health = combat.combatant_at(game, index), unit.hp
        assert target is not None
        name = target.name(game)
        done = (combat.air_strike if self._flies(unit) else combat.attack)(game, unit, index)
        fight = r.Fight(
            target=name,
            dealt=done.get("damage_to_defender", 0),
            took=max(health - unit.hp, done.get("damage_to_attacker", 0)),
        )
        victim = target.unit
        if victim and victim.hp <= 0 and game.unit(victim.id):
            # The engine leaves a civilian that was shot down standing, with no health.
            text = f"{self.me.name}'s {unit.type} destroyed a {name} at {game.fmt_xy(index)}."
            combat._kill_unit(game, victim, self.pid, text)
        if target.city and target.city.owner == self.pid:
            fight.outcome = "captured"
            taken = game.city(target.city.id)
            return r.UnitMissionDone(fight=fight, city=city_row(self, taken) if taken else None)
        if victim and not game.unit(victim.id):
            prize = game.civilian_at(index) if victim.hp > 0 else None
            fight.outcome = "captured" if prize and prize.owner == self.pid else "killed"
        else:
            fight.target_hp = target.hp(game)
            fight.outcome = "withdrew" if done.get("withdrew") else None
        return r.UnitMissionDone(fight=fight)

    def _sweep(self, unit: Unit, index: int) -> r.Fight | None:
        done = combat.air_sweep(self.game, unit, index)
        if "damage_to_interceptor" not in done:
            return None
        return r.Fight(
            target=done["air_sweep"],
            dealt=done["damage_to_interceptor"],
            took=done["damage_to_attacker"],
            outcome="killed" if done.get("interceptor_killed") else None,
        )
