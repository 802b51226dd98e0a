"""Helpers that the city modules share."""

from collections.abc import Iterator

from citar.engine import cities, tiles
from citar.engine.state import City

from civseat.bridge import Refusal
from civseat_citar.viewpoint import Viewpoint, yields
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why


def governed_city(pov: Viewpoint, id: int) -> City:
    """One of my cities that takes orders. The engine lets a puppet's citizens be moved."""
    city = pov.own_city(id)
    if city.puppet:
        pov.forbid(reasons.puppet(city=city.name))
    return city


def condition(pov: Viewpoint, city: City) -> r.CityCondition | None:
    if city.razing:
        return "razing"
    if city.puppet:
        return "puppet"
    return "occupied" if cities.has_annex_unhappiness(pov.game, city) else None


def current_items(pov: Viewpoint, city: City) -> Iterator[str]:
    """List the units and buildings that my technology allows, before the engine's slow checks."""
    known, nation = {None, *pov.me.techs}, pov.me.nation
    for name, rule in (*pov.game.rules.units.items(), *pov.game.rules.buildings.items()):
        obsolete = rule.get("obsoleteTech")
        if (
            (rule.get("requiredTech") or None) in known
            and not (obsolete and obsolete in known)
            and (rule.get("uniqueTo") or nation) == nation
            and name not in city.buildings
        ):
            yield name


def my_version(pov: Viewpoint, item: str) -> str:
    """The item as my civilization knows it: its unique replacement, if there is one."""
    find = cities.equivalent_unit if item in pov.game.rules.units else cities.equivalent_building
    name: str = find(pov.game, pov.pid, item)
    return name


def require_my_version(pov: Viewpoint, item: str) -> None:
    if (mine := my_version(pov, item)) != item:
        reason = why.not_allowed(reason=f"{pov.me.name} has {mine} in place of {item}")
        raise Refusal(reason, arg="item", fix={"item": mine})


def plot_yields(pov: Viewpoint, city: City, index: int) -> r.Yields:
    return yields(tiles.tile_stats(pov.game, index, pov.pid, city))
