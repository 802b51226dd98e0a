"""What becomes of a captured city. The engine checks these orders only by carrying them out."""

from typing import get_args

from citar.engine import conquest, economy
from citar.engine.state import City

from civseat_citar.cities.base import condition
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated.bridge import Plan


def _fate_barred(pov: Viewpoint, city: City, fate: r.CityFate) -> str | None:
    if fate == "annex":
        return None if city.puppet else reasons.not_puppet(city=city.name)
    if fate == "stop_razing":
        return None if city.razing else reasons.not_razing(city=city.name)
    if city.founder == pov.pid:
        if fate == "raze":
            return reasons.cannot_raze(city=city.name)
        return f"you founded {city.name}; {fate} is for captured cities"
    if fate == "liberate":
        lost = city.previous_owner is None or pov.game.is_barbarian(city.founder)
        return f"{city.name} has no founder to go back to" if lost else None
    if city.razing:
        return reasons.razing(city=city.name)
    if fate == "puppet":
        return f"{city.name} is a puppet already" if city.puppet else None
    if not conquest.can_be_destroyed(pov.game, city, just_captured=True):
        return reasons.cannot_raze(city=city.name)
    return None


def city_status_offers(pov: Viewpoint, *, id: int) -> list[r.CityStatusOffer]:
    city = pov.own_city(id)
    founder = pov.name_of(city.founder)
    return [
        r.CityStatusOffer(id=id, status=fate, returns_to=founder if fate == "liberate" else None)
        for fate in get_args(r.CityFate)
        if not _fate_barred(pov, city, fate)
    ]


def city_status(pov: Viewpoint, order: r.CityStatus) -> Plan[r.CityStatusDone]:
    city = pov.own_city(order.id)
    pov.forbid(_fate_barred(pov, city, order.status), "status")

    def plan() -> r.CityStatusDone:
        pov.execute("city_status", city_id=city.id, status=order.status)
        pov.game.invalidate()  # razing leaves the engine's cached happiness as it was
        return r.CityStatusDone(
            owner=pov.name_of(city.owner),
            status=condition(pov, city) if city.owner == pov.pid else None,
            happiness=int(economy.happiness(pov.game, pov.pid)["total"]),
        )

    return plan
