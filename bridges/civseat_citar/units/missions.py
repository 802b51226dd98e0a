"""The mission verb: checking, offering and carrying out all that a unit's panel holds."""

from typing import get_args

from citar.engine import cities, units, visibility, workers
from citar.engine import unique_types as unique
from citar.engine.state import Unit

from civseat.bridge import Refusal
from civseat_citar.rows import FULL_HEALTH, RESTS, city_row, unit_row
from civseat_citar.units.abilities import ABILITIES, Abilities
from civseat_citar.units.aimed import AIMED, Aimed
from civseat_citar.units.base import stand_down, wait_out_turn
from civseat_citar.units.exploring import can_explore
from civseat_citar.units.sites import TOO_CLOSE, Sites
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


class Missions(Sites, Aimed, Abilities):
    def unit_mission_offers(self, *, id: int) -> list[r.UnitMissionOffer]:
        unit = self.own_unit(id)
        listed = (
            name for name in get_args(r.Mission) if name in SERVED and name not in LISTED_APART
        )
        return [offer for mission in listed for offer in self._mission_offers(unit, mission)]

    def _mission_offers(self, unit: Unit, mission: r.Mission) -> list[r.UnitMissionOffer]:
        if mission in AIMED:
            return self._aims(unit, mission)
        if mission == "build":
            return self._builds(unit)
        if self._mission_obstacle(unit, mission):
            return []
        return [r.UnitMissionOffer(id=unit.id, mission=mission)]

    def _mission_obstacle(self, unit: Unit, mission: r.Mission) -> str | None:
        """What keeps the unit from a mission, its plot and its build aside."""
        game = self.game
        if mission in NEED_MOVES and unit.moves <= 0:
            return f"this {unit.type} has no moves left this turn"
        if mission in AIMED:
            return self._unready(unit, mission)
        if mission in ABILITIES:
            return self._ability_obstacle(unit, mission)
        if not self._has_mission(unit, mission):
            return f"this {unit.type} cannot {mission}"
        match mission:
            case "found":
                return self._site_obstacle(unit.idx)
            case "pillage":
                reason: str | None = workers.can_pillage(game, unit)
                return reason
            case "wake" if unit.activity is None:
                return f"this {unit.type} has no standing order"
            case "heal" if unit.hp >= FULL_HEALTH:
                return f"this {unit.type} is at full health"
            case "heal" if not units.heal_amount_here(game, unit):
                return f"this {unit.type} cannot heal on this plot"
            case "set_up" if "Set Up" in unit.status:
                return f"this {unit.type} is set up already"
            case "explore" if not can_explore(self._known, unit):
                return f"this {unit.type} knows no way to anything unexplored"
            case "build" if not self._builds(unit):
                return f"this {unit.type} can build nothing on this plot now"
        return None

    def _has_mission(self, unit: Unit, mission: r.Mission) -> bool:
        match mission:
            case "found":
                return self._founds(unit)
            case "fortify" | "explore":
                return self.game.udef(unit)["_military"] and not self._flies(unit)
            case "automate":
                return self._able(unit, unique.BuildImprovements)
            case "set_up":
                return self._able(unit, unique.MustSetUp)
            case "intercept":
                return self._flies(unit) and self._able(unit, unique.ChanceInterceptAirAttacks)
        return True

    def _builds(self, unit: Unit) -> list[r.UnitMissionOffer]:
        work = self.game.tile(unit.idx).build
        begun = {work[-1][0]: sum(turns for _, turns in work)} if work else {}
        return [
            r.UnitMissionOffer(
                id=unit.id,
                mission="build",
                build=option["name"],
                turns=None if option.get("instant") else begun.get(option["name"], option["turns"]),
                replaces=option.get("replaces"),
            )
            for option in workers.build_options(self.game, unit)
            if not option.get("blocked") and (unit.moves > 0 or not option.get("instant"))
        ]

    def unit_mission(self, order: r.UnitMission) -> Plan[r.UnitMissionDone]:
        unit, mission = self.own_unit(order.id), order.mission
        named = None if order.x is None or order.y is None else self.index(order.x, order.y)
        if mission not in AIMED and named not in (None, unit.idx):
            x, y = self.xy(unit.idx)
            raise Refusal(why.wrong_plot(unit=unit.type, at_x=x, at_y=y, x=order.x, y=order.y))
        if order.build and mission != "build":
            self.forbid(f"build goes only with the mission build, not with {mission}", "mission")
        if mission in NEED_MOVES and unit.moves <= 0:
            raise Refusal(why.no_moves(unit=unit.type), arg="mission")
        if mission == "build" and order.build:
            self.forbid(self._build_obstacle(unit, order.build), "build")
        self.forbid(self._mission_obstacle(unit, mission), "mission")
        if mission == "build" and not order.build:
            self.forbid("the mission build needs build, the name of what to make", "build")
        if mission in AIMED:
            self._check_aim(unit, mission, named)

        def plan() -> r.UnitMissionDone:
            before, first_new_id = unit_row(self, unit), self.game.s.next_id
            done = self._do_mission(unit, order, unit.idx if named is None else named)
            now = self._after_ruins(unit, first_new_id) if mission == "explore" else unit
            if mission not in STAYING:
                self.game.invalidate()
                visibility.refresh(self.game)
            if self.game.unit(now.id) is None:
                done.gone = True
                return done
            after = unit_row(self, now)
            done.doing = after.doing
            done.at = self.spot(now.idx) if (after.x, after.y) != (before.x, before.y) else None
            done.moves = after.moves if after.moves != before.moves else None
            done.hp = now.hp if after.hp != before.hp else None
            return done

        return plan

    def _check_aim(self, unit: Unit, mission: r.Mission, index: int | None) -> None:
        unaimed = f"the mission {mission} needs x and y"
        reason = unaimed if index is None else self._aim_obstacle(unit, mission, index)
        if not reason:
            return
        plots = self._aim_plots(unit, mission)
        if not plots:
            self.forbid(f"{reason.rstrip('.')}; it has no plot for {mission} now", "mission")
        wanted = unit.idx if index is None else index
        plots.sort(key=lambda plot: self.game.grid.distance(wanted, plot))
        raise Refusal(
            why.not_allowed(reason=self.clause(reason)),
            choices=[self.game.xy(plot) for plot in plots],
            instead=self._aimed_at(unit, mission, plots[0]),
        )

    def _build_obstacle(self, unit: Unit, name: str) -> str | None:
        if any(offer.build == name for offer in self._builds(unit)):
            return None
        if name == workers.REPAIR:
            return f"there is nothing here for this {unit.type} to repair"
        if name in self.game.rules.improvements and workers.unit_can_build(self.game, unit, name):
            problems = workers.building_problems(self.game, self.pid, unit.idx, name, unit)
            if problems:
                return " ".join(problems)
        spent = " with no moves left" if unit.moves <= 0 else ""
        return f"this {unit.type} cannot build {name} here{spent}"

    def _do_mission(self, unit: Unit, order: r.UnitMission, index: int) -> r.UnitMissionDone:
        mission = order.mission
        if mission == "skip":
            wait_out_turn(unit)
            return r.UnitMissionDone()
        stand_down(unit)
        if mission in AIMED:
            return self._do_aimed(unit, mission, index)
        if mission in ABILITIES:
            return self._do_ability(unit, mission)
        if mission == "found":
            return self._found(unit)
        if order.build:
            return self._start_build(unit, order.build)
        if mission in RESTS:
            unit.activity = RESTS[mission]
        elif mission in ORDERS:
            done = self.execute("unit_order", unit_id=unit.id, order=ORDERS[mission])
            if done.get("exploring") is False:
                wait_out_turn(unit)
                return r.UnitMissionDone(stopped="it found nowhere safe to explore")
            return r.UnitMissionDone(gained=done.get("loot", {}))
        return r.UnitMissionDone()

    def _found(self, unit: Unit) -> r.UnitMissionDone:
        if cities.found_check(self.game, self.pid, unit.idx):
            self._bar_site(unit.idx)
            return r.UnitMissionDone(stopped=TOO_CLOSE)
        city = self.own_city(self.execute("found_city", unit_id=unit.id)["city_id"])
        return r.UnitMissionDone(city=city_row(self, city))

    def _start_build(self, unit: Unit, name: str) -> r.UnitMissionDone:
        if next(offer for offer in self._builds(unit) if offer.build == name).turns is None:
            self.execute("unit_action", unit_id=unit.id, action=f"create:{name}")
            return r.UnitMissionDone(built=name)
        return r.UnitMissionDone(turns=workers.start_build(self.game, unit, name)["turns"])
