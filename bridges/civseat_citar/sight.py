"""The other players' units that the seat can see."""

from citar.engine import combat
from citar.engine.state import City, Unit

from civseat_citar.rows import hp_if_hurt
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


def foreign_units(pov: Viewpoint) -> list[Unit]:
    here = (unit for index in sorted(pov.visible) for unit in pov.game.units_at(index))
    return [unit for unit in here if unit.owner != pov.pid and pov.sees(unit)]


def sight(pov: Viewpoint) -> list[r.ForeignUnit]:
    return [_foreign(pov, unit) for unit in foreign_units(pov)]


def hostile_cities(pov: Viewpoint) -> list[City]:
    seen = (city for city in pov.game.s.cities.values() if city.idx in pov.visible)
    return [city for city in seen if pov.game.at_war(pov.pid, city.owner)]


def enemy_cities(pov: Viewpoint) -> list[r.ForeignUnit]:
    return [
        r.ForeignUnit(
            type=city.name,
            owner=pov.name_of(city.owner),
            x=x,
            y=y,
            city=True,
            hp=city.health,
            strength=combat.city_strength(pov.game, city),
            reach=int(pov.game.rules.k["base_city_bombard_range"]),
            hostile=True,
        )
        for city in hostile_cities(pov)
        for x, y in [pov.xy(city.idx)]
    ]


def _foreign(pov: Viewpoint, unit: Unit) -> r.ForeignUnit:
    kind = pov.game.udef(unit)
    x, y = pov.xy(unit.idx)
    reach = kind["movement"] + (kind["range"] - 1 if kind["_ranged"] else 0)
    return r.ForeignUnit(
        type=unit.type,
        owner=pov.name_of(unit.owner),
        x=x,
        y=y,
        hp=hp_if_hurt(unit),
        strength=kind["strength"] or None,
        ranged=kind["rangedStrength"] or None,
        reach=reach if kind["_military"] else None,
        hostile=pov.game.at_war(pov.pid, unit.owner),
    )
