"""What becomes of a captured city. The engine checks these orders only by carrying them out."""

from typing import get_args

from citar.engine import conquest, economy
from citar.engine.state import City

from civseat_citar.cities.base import CityBase
from civseat_generated import records as r
from civseat_generated.bridge import Plan


class CapturedCities(CityBase):
    def _fate_barred(self, city: City, fate: r.CityFate) -> str | None:
        if fate == "annex":
            return None if city.puppet else f"{city.name} is not a puppet"
        if fate == "stop_razing":
            return None if city.razing else f"{city.name} is not being razed"
        if city.founder == self.pid:
            return f"you founded {city.name}; {fate} is for captured cities"
        if fate == "liberate":
            lost = city.previous_owner is None or self.game.is_barbarian(city.founder)
            return f"{city.name} has no founder to go back to" if lost else None
        if city.razing:
            return f"{city.name} is being razed"
        if fate == "puppet":
            return f"{city.name} is a puppet already" if city.puppet else None
        if not conquest.can_be_destroyed(self.game, city, just_captured=True):
            return f"{city.name} is an original capital or a holy city, which cannot be razed"
        return None

    def city_status_offers(self, *, id: int) -> list[r.CityStatusOffer]:
        city = self.own_city(id)
        founder = self.name_of(city.founder)
        return [
            r.CityStatusOffer(
                id=id, status=fate, returns_to=founder if fate == "liberate" else None
            )
            for fate in get_args(r.CityFate)
            if not self._fate_barred(city, fate)
        ]

    def city_status(self, order: r.CityStatus) -> Plan[r.CityStatusDone]:
        city = self.own_city(order.id)
        self.forbid(self._fate_barred(city, order.status), "status")

        def plan() -> r.CityStatusDone:
            self.execute("city_status", city_id=city.id, status=order.status)
            self.game.invalidate()  # razing leaves the engine's cached happiness as it was
            return r.CityStatusDone(
                owner=self.name_of(city.owner),
                status=self.condition(city) if city.owner == self.pid else None,
                happiness=int(economy.happiness(self.game, self.pid)["total"]),
            )

        return plan
