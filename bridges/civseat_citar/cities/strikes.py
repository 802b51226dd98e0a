"""A city's ranged attack."""

from citar.engine import combat
from citar.engine.state import City, Unit

from civseat_citar.rows import AVERAGE_LUCK, LOWEST_ROLL
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated.bridge import Plan


def _strike_range(pov: Viewpoint) -> int:
    return int(pov.game.rules.k["base_city_bombard_range"])


def _strike_targets(pov: Viewpoint, city: City) -> dict[int, Unit]:
    """Find the visible enemy on each plot in range. The engine's list has hidden submarines too."""
    game = pov.game
    return {
        index: unit
        for index in game.grid.within(city.idx, _strike_range(pov))
        for unit in (game.civilian_at(index), game.military_at(index))
        if unit and game.at_war(pov.pid, unit.owner) and pov.sees(unit)
        if not game.city_at(index)
    }


def city_strike_offers(pov: Viewpoint, *, id: int) -> list[r.CityStrikeOffer]:
    city = pov.own_city(id)
    if combat.can_bombard(pov.game, city):
        return []
    return [
        r.CityStrikeOffer(
            id=id,
            x=x,
            y=y,
            target=unit.type,
            owner=pov.name_of(unit.owner),
            hp=unit.hp,
            damage=_strike_damage(pov, city, unit, AVERAGE_LUCK),
            kills=_strike_damage(pov, city, unit, LOWEST_ROLL) == unit.hp,
        )
        for index, unit in _strike_targets(pov, city).items()
        for x, y in [pov.xy(index)]
    ]


def _strike_damage(pov: Viewpoint, city: City, unit: Unit, roll: float) -> int:
    sides = combat.Combatant(city=city), combat.Combatant(unit=unit)
    return int(min(unit.hp, combat.damage_to_defender(pov.game, *sides, city.idx, roll)))


def city_strike(pov: Viewpoint, order: r.CityStrike) -> Plan[r.CityStrikeDone]:
    city, index = pov.own_city(order.id), pov.index(order.x, order.y)
    pov.forbid(combat.can_bombard(pov.game, city))
    targets = _strike_targets(pov, city)
    if index not in targets:
        radius = _strike_range(pov)
        pov.forbid(reasons.no_strike_target(city=city.name, radius=radius, x=order.x, y=order.y))

    def plan() -> r.CityStrikeDone:
        unit, before = targets[index], targets[index].hp
        pov.execute("city_attack", city_id=city.id, x=order.x, y=order.y)
        left = unit.hp if pov.game.unit(unit.id) else 0
        return r.CityStrikeDone(
            target=unit.type, damage=before - left, hp=left or None, killed=not left
        )

    return plan
