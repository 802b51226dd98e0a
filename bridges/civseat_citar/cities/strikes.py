"""A city's ranged attack."""

from citar.engine import combat
from citar.engine.state import City, Unit

from civseat_citar.cities.base import CityBase
from civseat_citar.rows import AVERAGE_LUCK
from civseat_generated import records as r
from civseat_generated.bridge import Plan


class CityStrikes(CityBase):
    def _strike_range(self) -> int:
        return int(self.game.rules.k["base_city_bombard_range"])

    def _strike_targets(self, city: City) -> dict[int, Unit]:
        """The enemy that I see on each plot in range. The engine's list has hidden submarines."""
        game = self.game
        return {
            index: unit
            for index in game.grid.within(city.idx, self._strike_range())
            for unit in (game.civilian_at(index), game.military_at(index))
            if unit and game.at_war(self.pid, unit.owner) and self.sees(unit)
            if not game.city_at(index)
        }

    def city_strike_offers(self, *, id: int) -> list[r.CityStrikeOffer]:
        city = self.own_city(id)
        if combat.can_bombard(self.game, city):
            return []
        return [
            r.CityStrikeOffer(
                id=id,
                x=x,
                y=y,
                target=unit.type,
                owner=self.name_of(unit.owner),
                hp=unit.hp,
                damage=self._strike_damage(city, unit),
            )
            for index, unit in self._strike_targets(city).items()
            for x, y in [self.xy(index)]
        ]

    def _strike_damage(self, city: City, unit: Unit) -> int:
        sides = combat.Combatant(city=city), combat.Combatant(unit=unit)
        return int(
            min(unit.hp, combat.damage_to_defender(self.game, *sides, city.idx, AVERAGE_LUCK))
        )

    def city_strike(self, order: r.CityStrike) -> Plan[r.CityStrikeDone]:
        city, index = self.own_city(order.id), self.index(order.x, order.y)
        self.forbid(combat.can_bombard(self.game, city))
        targets = self._strike_targets(city)
        if index not in targets:
            self.forbid(
                f"{city.name} strikes enemy units in sight within {self._strike_range()} plots, "
                f"and ({order.x},{order.y}) has none"
            )

        def plan() -> r.CityStrikeDone:
            unit, before = targets[index], targets[index].hp
            self.execute("city_attack", city_id=city.id, x=order.x, y=order.y)
            left = unit.hp if self.game.unit(unit.id) else 0
            return r.CityStrikeDone(
                target=unit.type, damage=before - left, hp=left or None, killed=not left
            )

        return plan
