"""Where a city's citizens work: plots, specialists and the governor."""

from typing import get_args

from citar.engine import cities
from citar.engine.state import City
from msgspec.structs import asdict

from civseat.bridge import Refusal
from civseat_citar.cities.base import governed_city, plot_yields
from civseat_citar.rows import city_row
from civseat_citar.viewpoint import Viewpoint, yields
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

FOCUSES: list[r.CityFocus] = [focus for focus in get_args(r.CityFocus) if focus in cities.FOCUSES]


def plot_workers(city: City) -> int:
    """The citizens who are not held as specialists by the player's order."""
    return int(city.pop - (sum(city.specialists.values()) if city.manual_specialists else 0))


def _citizens(pov: Viewpoint, city: City) -> r.Citizens:
    row = city_row(pov, city)
    return r.Citizens(
        yields=row.yields,
        grows_in=row.grows_in,
        turns=row.turns,
        specialists=dict(city.specialists),
        locked=[pov.spot(index) for index in city.locked],
    )


def _specialist_barred(pov: Viewpoint, city: City, kind: str, add: bool) -> str | None:
    have = city.specialists.get(kind, 0)
    if not add:
        return None if have else reasons.no_specialist(city=city.name, kind=kind)
    if have >= cities.max_specialists(pov.game, city).get(kind, 0):
        return reasons.no_specialist_slot(city=city.name, kind=kind, count=have)
    if sum(city.specialists.values()) >= city.pop:
        return reasons.all_specialists(city=city.name)
    return None


def city_specialist_offers(pov: Viewpoint, *, id: int) -> list[r.CitySpecialistOffer]:
    game, city = pov.game, pov.own_city(id)
    return [
        r.CitySpecialistOffer(
            id=id, item=kind, add=add, yields=yields(cities.specialist_stats(game, city, kind))
        )
        for kind in (() if city.puppet else cities.max_specialists(game, city))
        for add in (True, False)
        if not _specialist_barred(pov, city, kind, add)
    ]


def city_specialist(pov: Viewpoint, order: r.CitySpecialist) -> Plan[r.Citizens]:
    city, kind = governed_city(pov, order.id), order.item
    pov.forbid(_specialist_barred(pov, city, kind, order.add), "item")

    def plan() -> r.Citizens:
        # The engine's action takes "no specialists" to mean "automatic", and refills the slot.
        city.specialists[kind] = city.specialists.get(kind, 0) + (1 if order.add else -1)
        city.manual_specialists = True
        cities.assign_citizens(pov.game, city)
        pov.game.invalidate()
        return _citizens(pov, city)

    return plan


def city_work_plot_offers(pov: Viewpoint, *, id: int) -> list[r.CityWorkPlotOffer]:
    city = pov.own_city(id)
    if city.puppet or not plot_workers(city):
        return []
    return [
        r.CityWorkPlotOffer(
            id=id,
            x=x,
            y=y,
            locked=index not in city.locked,
            yields=plot_yields(pov, city, index),
            resource=pov.known_resource(pov.game.tile(index)),
            worked=index in city.worked,
        )
        for index in cities.workable_tiles(pov.game, city)
        for x, y in [pov.xy(index)]
    ]


def city_work_plot(pov: Viewpoint, order: r.CityWorkPlot) -> Plan[r.Citizens]:
    city, index = governed_city(pov, order.id), pov.index(order.x, order.y)
    place = f"({order.x},{order.y})"
    if not order.locked and index not in city.locked:
        pov.forbid(f"{city.name} has no citizen locked to {place}")
    if order.locked and index not in cities.workable_tiles(pov.game, city):
        radius = cities.work_range(pov.game)
        pov.forbid(reasons.cannot_work(city=city.name, x=order.x, y=order.y, radius=radius))
    if order.locked and not plot_workers(city):
        pov.forbid(reasons.all_specialists(city=city.name))

    def plan() -> r.Citizens:
        if order.locked:
            # With too few citizens the engine may drop the new lock; the oldest should go.
            locks = [other for other in city.locked if other != index] + [index]
            city.locked = locks[-plot_workers(city) :]
        pov.execute("work_tile", city_id=city.id, x=order.x, y=order.y, locked=order.locked)
        return _citizens(pov, city)

    return plan


def city_governor_offers(pov: Viewpoint, *, id: int) -> list[r.CityGovernorOffer]:
    city = pov.own_city(id)
    if city.puppet:
        return []
    focuses = [r.CityGovernorOffer(id=id, focus=f, current=f == city.focus) for f in FOCUSES]
    return [*focuses, r.CityGovernorOffer(id=id, avoid_growth=not city.avoid_growth)]


def city_governor(pov: Viewpoint, order: r.CityGovernor) -> Plan[r.Governed]:
    city = governed_city(pov, order.id)
    if order.focus is None and order.avoid_growth is None:
        pov.forbid(reasons.governor_unset(), "focus")
    if order.focus and order.focus not in FOCUSES:
        reason = why.not_allowed(reason=f"this game's governors have no focus {order.focus}")
        raise Refusal(reason, arg="focus", choices=FOCUSES)

    def plan() -> r.Governed:
        pov.execute(
            "set_city_focus",
            city_id=city.id,
            focus=order.focus,
            avoid_growth=order.avoid_growth,
        )
        citizens = asdict(_citizens(pov, city))
        return r.Governed(**citizens, focus=city.focus, avoid_growth=city.avoid_growth)

    return plan
