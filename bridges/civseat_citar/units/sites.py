"""Where a civilian is of most use: city sites, a work boat's jobs, a city for a great person."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from citar.engine import automation, cities, movement, units, workers
from citar.engine import unique_types as unique
from citar.engine.state import Unit
from msgspec.structs import asdict

from civseat_citar.rows import is_idle
from civseat_citar.units.base import has_ability
from civseat_citar.units.known import known_world
from civseat_citar.units.moves import has_room, plan_route
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r

SITE_RADIUS = 7
SITE_COST_PER_PLOT = 2.2  # of a site's score, for each plot that it is away
SITES_TRIED = 6
USED_IN_A_CITY = (unique.MayFoundReligion, unique.MayEnhanceReligion, unique.CanSpeedupConstruction)
JOBS = (unique.CreateWaterImprovements, unique.AddInCapital, *USED_IN_A_CITY)
TOO_CLOSE = "too close to an unseen city"


def can_found(pov: Viewpoint, unit: Unit) -> bool:
    return bool(units.usable_action_uniques(pov.game, unit, unique.FoundCity))


def site_obstacle(pov: Viewpoint, index: int) -> str | None:
    if index in _barred_sites(pov):
        return f"this plot is {TOO_CLOSE}"
    reason: str | None = cities.found_check(known_world(pov), pov.pid, index)
    return reason


def _barred_sites(pov: Viewpoint) -> list[int]:
    """List the plots where founding failed and an unseen city could still be the cause."""
    tried = pov.engine.notes.get("barred_sites", {}).get(str(pov.pid), ())
    return [index for index in tried if not pov.visible.issuperset(_city_gap(pov, index))]


def bar_site(pov: Viewpoint, index: int) -> None:
    barred = [*_barred_sites(pov), index]
    pov.engine.notes.setdefault("barred_sites", {})[str(pov.pid)] = barred


def _city_gap(pov: Viewpoint, index: int) -> list[int]:
    return list(pov.game.grid.within(index, pov.game.rules.k["minimal_city_distance"]))


def _site_score(pov: Viewpoint, index: int) -> float | None:
    known = known_world(pov)
    if ("site", index) not in known._cache:
        known._cache["site", index] = automation.city_site_score(known, pov.pid, index)
    score: float | None = known._cache["site", index]
    return score


def site_worth(pov: Viewpoint, unit: Unit, index: int) -> float:
    away: int = pov.game.grid.distance(unit.idx, index)
    return (_site_score(pov, index) or 0) - SITE_COST_PER_PLOT * away


def _uses(pov: Viewpoint, unit: Unit) -> list[int]:
    """The plots where the unit could do its job, best first."""
    game, grid = pov.game, pov.game.grid
    if game.udef(unit)["_military"] and not can_found(pov, unit):
        return []
    if can_found(pov, unit):
        barred = _barred_sites(pov)
        around = (i for i in grid.within(unit.idx, SITE_RADIUS) if i not in barred)
        legal = [index for index in around if _site_score(pov, index) is not None]
        return sorted(legal, key=lambda index: -site_worth(pov, unit, index))
    mine, plots = game.player_cities(pov.pid), []
    if has_ability(pov, unit, unique.CreateWaterImprovements):
        owned = (index for city in mine for index in cities.city_tiles(game, city))
        plots = [i for i in owned if workers._water_option(game, replace(unit, idx=i))]
    elif has_ability(pov, unit, unique.AddInCapital):
        plots = [city.idx for city in mine if city.id == pov.me.capital]
    elif any(has_ability(pov, unit, ability) for ability in USED_IN_A_CITY):
        plots = [city.idx for city in mine]
    return sorted(plots, key=lambda index: (grid.distance(unit.idx, index), index))


def _ways_to(pov: Viewpoint, unit: Unit, plots: list[int]) -> Iterator[r.UnitMoveOffer | None]:
    """Yield a move to each plot that the unit can reach, or None for the plot that it stands on."""
    for index in islice((i for i in plots if i == unit.idx or has_room(pov, unit, i)), SITES_TRIED):
        if index == unit.idx:
            yield None
        elif not isinstance(route := plan_route(pov, unit, index), str):
            x, y = pov.xy(index)
            score = round(site_worth(pov, unit, index)) if can_found(pov, unit) else None
            turns = movement.path_turns(known_world(pov), unit, route)
            yield r.UnitMoveOffer(id=unit.id, x=x, y=y, turns=turns, score=score)


def city_sites(pov: Viewpoint, unit: Unit) -> list[r.UnitMoveOffer]:
    """The best sites, leaving out those next to a better one."""
    apart: list[int] = []
    for index in _uses(pov, unit) if can_found(pov, unit) else ():
        if all(pov.game.grid.distance(index, better) > 1 for better in apart):
            apart.append(index)
    return [way for way in _ways_to(pov, unit, apart) if way]


def best_site(pov: Viewpoint, unit: Unit, avoid: Iterable[int] = ()) -> r.UnitMoveOffer | None:
    taken = set(avoid)
    if can_found(pov, unit):
        taken = {near for index in taken for near in _city_gap(pov, index)}
    free = [index for index in _uses(pov, unit) if index not in taken]
    return next(_ways_to(pov, unit, free), None)


def unit_site(pov: Viewpoint, *, id: int, avoid: list[r.Spot] | None = None) -> r.UnitSite:
    plots = (pov.index(spot.x, spot.y) for spot in avoid or ())
    return r.UnitSite(site=best_site(pov, pov.own_unit(id), plots))


def travellers(pov: Viewpoint) -> list[r.Traveller]:
    return [
        r.Traveller(
            id=unit.id,
            **asdict(pov.spot(unit.idx)),
            idle=is_idle(unit),
            goal=None if unit.goto in (None, unit.idx) else pov.spot(unit.goto),
            spacing=pov.game.rules.k["minimal_city_distance"] if settles else None,
            can_found=settles and unit.moves > 0 and not site_obstacle(pov, unit.idx),
        )
        for unit in pov.game.player_units(pov.pid)
        if not pov.game.udef(unit)["_military"]
        if (settles := can_found(pov, unit)) or any(has_ability(pov, unit, job) for job in JOBS)
    ]
