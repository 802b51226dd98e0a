"""How long a city would take over each of many items."""

import math
from collections.abc import Hashable

from citar.engine import cities, unique_types
from citar.engine.game import Game
from citar.engine.state import City
from citar.engine.uniques import base_unit_matches, building_matches


class Pace:
    """Gives the engine's answers, but works out the city's yields once for each set of bonuses."""

    def __init__(self, game: Game, city: City) -> None:
        self._game, self._city = game, city
        self._rates: dict[Hashable, int] = {}
        self._for_units = self._filters(unique_types.PercentProductionUnits)
        self._for_buildings = self._filters(unique_types.PercentProductionBuildings)
        self._for_wonders = self._filters(unique_types.PercentProductionWonders)
        self._capital = game.city(game.player(city.owner).capital)

    def turns(self, item: str, cost: int) -> int:
        bonuses = self._bonuses(item)
        if bonuses not in self._rates:
            rate = cities.city_stats(self._game, self._city, item)["production"]
            self._rates[bonuses] = max(1, round(rate))
        left: float = cost - cities.work_done(self._city, item) - self._city.overflow
        return max(1, math.ceil(left / self._rates[bonuses]))

    def _filters(self, bonus: str) -> list[str]:
        return [unique.p(1) for unique in cities.city_uniques(self._game, self._city, bonus)]

    def _bonuses(self, item: str) -> Hashable:
        rules, eats_food = self._game.rules, cities.can_convert_food(self._game, 1, item)
        if item in rules.units:
            return eats_food, *(base_unit_matches(rules, item, kind) for kind in self._for_units)
        wonder = rules.buildings[item]["_any_wonder"]
        kinds = self._for_wonders if wonder else self._for_buildings
        in_capital = self._capital is not None and item in self._capital.buildings
        matches = tuple(building_matches(rules, item, kind) for kind in kinds)
        return eats_food, wonder, in_capital, matches
