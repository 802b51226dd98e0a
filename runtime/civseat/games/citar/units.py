"""The seat's units: what they are, where they can go and what they can do."""

from typing import get_args

from citar.engine import automation, cities, movement, units
from citar.engine import unique_types as unique
from citar.engine.state import Unit

from civseat.core.refusal import Refusal
from civseat.games.citar.rows import FULL_HEALTH, city_row, unit_row
from civseat.games.citar.seat import SeatBase
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


class Units(SeatBase):
    def units(self) -> list[r.Unit]:
        return [unit_row(self, unit) for unit in self.game.player_units(self.pid)]

    def unit_options(self, *, id: int) -> r.UnitOptions:
        unit = self.own_unit(id)
        role = self._role(unit)
        return r.UnitOptions(
            unit=unit_row(self, unit),
            role=role,
            missions=self.unit_mission_offers(id=id),
            promotions=self.unit_promote_offers(id=id),
            site=self._best_site(unit) if role == "settler" and unit.moves else None,
        )

    def _role(self, unit: Unit) -> r.UnitRole:
        kind = self.game.udef(unit)
        if kind["_military"]:
            return "scout" if kind["unitType"] == "Scout" else "military"
        if units.usable_action(self.game, unit, unique.FoundCity):
            return "settler"
        return "worker" if units.unit_has(self.game, unit, unique.BuildImprovements) else "civilian"

    def _best_site(self, unit: Unit) -> r.UnitMoveOffer | None:
        for index, _ in automation.suggest_city_sites(self.game, self.pid, unit.idx):
            if index == unit.idx:
                return None
            if self._way(unit, index) is None:
                x, y = self.xy(index)
                return r.UnitMoveOffer(id=unit.id, x=x, y=y)
        return None

    def _way(self, unit: Unit, index: int) -> str | None:
        """Why the unit cannot set out for a plot, if it cannot."""
        if index == unit.idx:
            return "it is there already"
        path = movement.find_path(self.game, unit, index)
        return None if path else "no known way leads there"

    def unit_move_offers(self, *, id: int) -> list[r.UnitMoveOffer]:
        reach = sorted(movement.reachable_this_turn(self.game, self.own_unit(id)))
        return [r.UnitMoveOffer(id=id, x=x, y=y) for x, y in map(self.xy, reach)]

    def unit_move(self, order: r.UnitMove) -> Plan[r.UnitMoveDone]:
        unit, index = self.own_unit(order.id), self.index(order.x, order.y)
        self._needs_moves(unit)
        if reason := self._way(unit, index):
            raise Refusal(why.no_path(unit=unit.type, x=order.x, y=order.y, reason=reason))

        def plan() -> r.UnitMoveDone:
            unit.activity = None
            done = movement.move_toward(self.game, unit, index)
            row = unit_row(self, unit)
            halted = not done["arrived"] and not done["order_kept"]
            stopped = self.masked(done["stopped"]) if halted else None
            return r.UnitMoveDone(
                x=row.x, y=row.y, arrived=done["arrived"], moves=row.moves, stopped=stopped
            )

        return plan

    def _needs_moves(self, unit: Unit) -> None:
        if unit.moves <= 0:
            raise Refusal(why.no_moves(unit=unit.type))

    def _obstacle(self, unit: Unit, mission: r.Mission) -> str | None:
        role = self._role(unit)
        able = {
            "found": role == "settler",
            "fortify": role in ("military", "scout"),
            "explore": role in ("military", "scout"),
            "automate": role == "worker",
            "heal": unit.hp < FULL_HEALTH,
            "wake": unit.activity is not None,
        }
        if not able.get(mission, True):
            return f"this {unit.type} cannot {mission} now"
        return cities.found_check(self.game, self.pid, unit.idx) if mission == "found" else None

    def unit_mission_offers(self, *, id: int) -> list[r.UnitMissionOffer]:
        unit = self.own_unit(id)
        return [
            r.UnitMissionOffer(id=id, mission=mission)
            for mission in get_args(r.Mission)
            if (unit.moves or mission != "found") and self._obstacle(unit, mission) is None
        ]

    def unit_mission(self, order: r.UnitMission) -> Plan[r.UnitMissionDone]:
        unit = self.own_unit(order.id)
        at_x, at_y = self.xy(unit.idx)
        if order.x is not None and (order.x, order.y) != (at_x, at_y):
            raise Refusal(
                why.wrong_plot(unit=unit.type, at_x=at_x, at_y=at_y, x=order.x, y=order.y)
            )
        self.forbid(self._obstacle(unit, order.mission), "mission")
        if order.mission == "found":
            self._needs_moves(unit)

        def plan() -> r.UnitMissionDone:
            if order.mission == "found":
                city = self.own_city(self.execute("found_city", unit_id=unit.id)["city_id"])
                return r.UnitMissionDone(city=city_row(self, city))
            self.execute("unit_order", unit_id=unit.id, order=order.mission)
            return r.UnitMissionDone(doing=unit.activity)

        return plan

    def unit_promote_offers(self, *, id: int) -> list[r.UnitPromoteOffer]:
        unit = self.own_unit(id)
        if not units.can_promote(self.game, unit):
            return []
        names = units.available_promotions(self.game, unit)
        return [r.UnitPromoteOffer(id=id, promotion=name) for name in names]

    def unit_promote(self, order: r.UnitPromote) -> Plan[r.UnitPromoteDone]:
        unit = self.own_unit(order.id)
        if not units.can_promote(self.game, unit):
            needed = units.xp_for_next(self.game, unit)
            self.forbid(f"this {unit.type} has {unit.xp} of the {needed} XP for a promotion")
        if order.promotion not in units.available_promotions(self.game, unit):
            self.forbid(f"this {unit.type} cannot take {order.promotion}", "promotion")

        def plan() -> r.UnitPromoteDone:
            self.execute("promote_unit", unit_id=unit.id, promotion=order.promotion)
            return r.UnitPromoteDone(promotions=list(unit.promotions))

        return plan
