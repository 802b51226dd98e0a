"""What the parts of the cities' bridge share."""

from collections.abc import Iterator

from citar.engine import cities, tiles
from citar.engine.state import City

from civseat.bridge import Refusal
from civseat_citar.seat import SeatBase, yields
from civseat_generated import records as r
from civseat_generated import refusals as why


class CityBase(SeatBase):
    def governed_city(self, id: int) -> City:
        """One of my cities that takes orders. The engine lets a puppet's citizens be moved."""
        city = self.own_city(id)
        if city.puppet:
            self.forbid(f"{city.name} is a puppet, and chooses for itself until it is annexed")
        return city

    def condition(self, city: City) -> r.CityCondition | None:
        if city.razing:
            return "razing"
        if city.puppet:
            return "puppet"
        return "occupied" if cities.has_annex_unhappiness(self.game, city) else None

    def current_items(self, city: City) -> Iterator[str]:
        """The units and buildings of my age: a cheap sieve before the engine's slow checks."""
        known, nation = {None, *self.me.techs}, self.me.nation
        for name, rule in (*self.game.rules.units.items(), *self.game.rules.buildings.items()):
            obsolete = rule.get("obsoleteTech")
            if (
                (rule.get("requiredTech") or None) in known
                and not (obsolete and obsolete in known)
                and (rule.get("uniqueTo") or nation) == nation
                and name not in city.buildings
            ):
                yield name

    def my_version(self, item: str) -> str:
        """The item as my civilization knows it: its unique replacement, if there is one."""
        find = (
            cities.equivalent_unit if item in self.game.rules.units else cities.equivalent_building
        )
        name: str = find(self.game, self.pid, item)
        return name

    def require_my_version(self, item: str) -> None:
        if (mine := self.my_version(item)) != item:
            reason = why.not_allowed(reason=f"{self.me.name} has {mine} in place of {item}")
            raise Refusal(reason, arg="item", fix={"item": mine})

    def plot_yields(self, city: City, index: int) -> r.Yields:
        return yields(tiles.tile_stats(self.game, index, self.pid, city))
