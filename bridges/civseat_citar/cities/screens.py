"""The list of the seat's cities, and the figures on a city's screen."""

from citar.engine import cities, combat, great_people, religion
from citar.engine.state import City
from msgspec.structs import asdict, replace

from civseat_citar.cities.base import condition
from civseat_citar.rows import city_row
from civseat_citar.viewpoint import Viewpoint, tidy, yields
from civseat_generated import records as r


def listed_city(pov: Viewpoint, city: City) -> r.City:
    return replace(
        city_row(pov, city),
        damage=max(0, cities.max_health(pov.game, city) - city.health) or None,
        status=condition(pov, city),
        resistance=city.resistance or None,
    )


def city_details(pov: Viewpoint, *, id: int) -> r.CityDetails:
    game, city = pov.game, pov.own_city(id)
    item = cities.current_construction(city) or ""
    cost = cities.production_cost(game, pov.pid, item, city)
    sources = cities.city_stats(game, city)["final"]
    return r.CityDetails(
        **asdict(listed_city(pov, city)),
        hp=city.health,
        strength=tidy(combat.city_strength(game, city)),
        food=r.Progress(have=int(city.food), need=cities.food_to_next_pop(game, city)),
        borders=r.Progress(have=int(city.culture), need=cities.culture_to_next_tile(game, city)),
        built=r.Progress(have=int(cities.work_done(city, item)), need=cost) if cost else None,
        queue=list(city.queue),
        buildings=list(city.buildings),
        focus=None if city.focus == "balanced" else city.focus,
        avoid_growth=city.avoid_growth,
        worked=[pov.spot(index) for index in city.worked],
        locked=[pov.spot(index) for index in city.locked],
        specialists=dict(city.specialists),
        slots=cities.max_specialists(game, city),
        great_people=great_people.city_gpp(game, city),
        religion=religion.majority_religion(game, city),
        connected=pov.me.capital != id and cities.connected_to_capital(game, city),
        demands=None if city.wltkd else city.demanded_resource,
        celebrating=city.wltkd or None,
        sources={name: yields(stats) for name, stats in sources.items() if any(stats.values())},
    )
