"""The enemies that the briefing lists, and the attacks that my units have on them."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from civseat.seat.hexes import Place, distance
from civseat.seat.policy.blows import blows
from civseat_generated import records as r
from civseat_generated.bridge import Bridge

BARBARIANS = "Barbarians"
PREY_WITHIN = 3
FREE_TO_MOVE = (None, "fortify", "sleep")


def threats(bridge: Bridge, able: list[r.UnitOptions]) -> Iterator[r.Threat]:
    foes = [*bridge.enemy_cities(), *(other for other in bridge.sight() if other.hostile)]
    if not foes:
        return
    geometry, cities, units = bridge.geometry(), bridge.cities(), bridge.units()
    attacks: dict[Place, list[tuple[r.Unit, r.Blow]]] = defaultdict(list)
    for options in able:
        for place, blow in blows(bridge, options).items():
            attacks[place].append((options.unit, blow))
    soldiers = [options.unit for options in able if options.role == "military"]
    # Of those on one plot, the city or else the soldier is the one that an attack meets.
    for foe in sorted(foes, key=lambda foe: (not foe.city, not foe.reach)):
        place = foe.x, foe.y
        concerned = [unit for unit in units if not _shrugs_off(unit, foe)]
        mine: list[r.City | r.Unit] = [*concerned] if foe.city else [*cities, *concerned]
        gaps = [distance(geometry, place, (own.x, own.y)) for own in mine]
        hit_by = [
            blow
            for unit, blow in attacks.pop(place, ())
            if not _shrugs_off(unit, foe)
            if blow.captures or (foe.reach and (not blow.via or unit.doing in FREE_TO_MOVE))
        ]
        close = foe.reach and gaps and min(gaps) <= foe.reach + 1
        prey = not foe.reach and foe.owner != BARBARIANS
        prey = prey and any(distance(geometry, place, (u.x, u.y)) <= PREY_WITHIN for u in soldiers)
        if close or hit_by or prey:
            threat = msgspec.convert(foe, r.Threat, from_attributes=True)
            threat.near = _named(mine[gaps.index(min(gaps))]) if close else None
            threat.hit_by = sorted(hit_by, key=lambda blow: (blow.takes or 0) - (blow.deals or 0))
            yield threat


def _shrugs_off(unit: r.Unit, foe: r.ForeignUnit) -> bool:
    return unit.doing == "explore" and foe.owner == BARBARIANS


def _named(own: r.City | r.Unit) -> str:
    if isinstance(own, r.City):
        return own.name
    return f"{own.type}, {own.hp} hp" if own.hp else own.type
