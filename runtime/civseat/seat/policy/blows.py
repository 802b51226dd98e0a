"""The best attack that a unit has on each plot this turn, from where it stands or after a move."""

from civseat.seat.hexes import Place, distance
from civseat_generated import records as r
from civseat_generated.bridge import Bridge

FULL_HEALTH = 100


def firing_plots(bridge: Bridge, options: r.UnitOptions) -> list[r.Approach]:
    """The unit's approaches: the best trade first, then the safest plot, then the nearest."""
    if not options.approaches:
        return []
    geometry, unit = bridge.geometry(), options.unit

    def rank(way: r.Approach) -> tuple[int, ...]:
        via = way.via.x, way.via.y
        gain = (way.deals or 0) - (way.takes or 0)
        gap = distance(geometry, via, (way.x, way.y))
        return not way.captures, -gain, -gap, distance(geometry, via, (unit.x, unit.y))

    return sorted(options.approaches, key=rank)


def blows(bridge: Bridge, options: r.UnitOptions) -> dict[Place, r.Blow]:
    direct = [offer for offer in options.missions if offer.mission == "attack"]
    attacks: list[r.UnitMissionOffer | r.Approach] = [*direct, *firing_plots(bridge, options)]
    best: dict[Place, r.Blow] = {}
    for attack in attacks:
        assert attack.x is not None and attack.y is not None
        blow = r.Blow(
            id=options.unit.id,
            at=f"({options.unit.x},{options.unit.y})",
            hp=options.unit.hp,
            deals=attack.deals,
            takes=attack.takes or None,
            kills=attack.kills,
            dies=(attack.takes or 0) >= (options.unit.hp or FULL_HEALTH),
            captures=attack.captures,
            via=attack.via if isinstance(attack, r.Approach) else None,
        )
        best.setdefault((attack.x, attack.y), blow)
    return best
