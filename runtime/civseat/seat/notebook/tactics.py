"""The moves and attacks that the steps of standing orders are made of."""

from typing import NamedTuple

from civseat.seat.hexes import Place
from civseat.seat.notebook.book import FULL_HEALTH, Member
from civseat.seat.notebook.field import Field, at
from civseat.seat.waking import CAMP_REACH
from civseat_generated import records as r

GOALS_TRIED = 6
RESTED = 80  # hit points with which a unit that withdrew comes back
BLOW = 25  # about what one enemy takes off a unit in a turn


class Nerve(NamedTuple):
    """The figures behind the spec's Risk."""

    withdraws_below: int
    keeps: int  # the least health that an attack may leave
    pauses_within: int


NERVE: dict[r.Risk, Nerve] = {
    "low": Nerve(70, 30, 3),
    "medium": Nerve(45, 25, 2),
    "high": Nerve(20, 15, 0),
}


def health(unit: r.Unit) -> int:
    return unit.hp or FULL_HEALTH


def worth(offer: r.UnitMissionOffer, unit: r.Unit, risk: r.Risk, strikers: int) -> int:
    """0 for an attack that the risk rules out. The strikers can hit the unit afterwards."""
    deals, takes = offer.deals or 0, offer.takes or 0
    decisive = offer.captures or deals >= (offer.target_hp or FULL_HEALTH)
    bold = {"low": not takes, "medium": deals > takes, "high": True}[risk]
    nerve = "high" if offer.captures else risk
    others = 0 if nerve == "high" else max(0, strikers - 1)
    if takes and health(unit) - takes - BLOW * others < NERVE[nerve].keeps:
        return 0
    return 1000 * decisive + (FULL_HEALTH + deals - takes if decisive or (bold and deals) else 0)


def attack(
    field: Field, unit: r.Unit, risk: r.Risk, city: Place | None = None, in_passing: bool = False
) -> bool:
    """Make the best attack on an enemy soldier, or on this city, that the risk allows.

    In passing, only a sure kill at no cost is worth the halt.
    """
    targets = {*map(at, field.foes), *filter(None, [city])}
    if not field.fights(unit) or not any(
        field.gap(at(unit), target) <= (field.range(unit) or 1) for target in targets
    ):
        return False
    # A soldier in sight may stand in a city that the order does not name.
    targets -= {at(other) for other in field.atlas.cities} - {city}
    strikers = field.exposure(unit, at(unit))
    scored = [
        (value + FULL_HEALTH * ((offer.x, offer.y) == city), offer)
        for offer in field.bridge.unit_mission_offers(id=unit.id)
        if offer.mission == "attack" and (offer.x, offer.y) in targets
        if not in_passing or (offer.kills and not offer.takes)
        if (value := worth(offer, unit, risk, strikers))
    ]
    if scored:
        best = max(scored, key=lambda pair: pair[0])[1]
        field.do(r.UnitMission(id=unit.id, mission="attack", x=best.x, y=best.y))
    return bool(scored)


def go(field: Field, unit: r.Unit, goals: list[Place]) -> bool:
    """Set out for the first goal to which the game knows a way. True if the unit has moved."""
    for x, y in goals[:GOALS_TRIED]:
        if (x, y) == at(unit):
            break
        reply = field.attempt(r.UnitMove(id=unit.id, x=x, y=y))
        if reply and (reply["x"], reply["y"]) != at(unit):
            return True
    return False


def room(field: Field, unit: r.Unit, centre: Place, radius: int) -> list[Place]:
    """The free plots near the centre: of water for a ship or a centre at sea, else of land."""
    look = field.look(centre)
    afloat = bool(look and look.water) or field.sails(unit)
    return field.free(unit, field.around(centre, radius), afloat)


def approach(field: Field, unit: r.Unit, centre: Place, radius: int, least: int = 0) -> bool:
    """Head for a free plot near the centre, on the unit's own side of it."""
    plots = [p for p in room(field, unit, centre, radius) if field.gap(p, centre) >= least]
    plots.sort(key=lambda p: (field.gap(p, centre) + field.gap(p, at(unit)), field.gap(p, centre)))
    return go(field, unit, plots)


def reach(field: Field, unit: r.Unit) -> list[Place]:
    """Where it can go this turn without embarking."""
    plots = map(at, field.bridge.unit_move_offers(id=unit.id))
    return field.free(unit, plots, field.sails(unit))


def flee(field: Field, unit: r.Unit) -> bool:
    """Move to the safest plot in reach, if that is safer than this one."""
    homes = [at(city) for city in field.atlas.cities if city.mine]

    def danger(place: Place) -> tuple[int, int]:
        home = min((field.gap(place, home) for home in homes), default=0)
        return field.exposure(unit, place), home

    if not field.exposure(unit, at(unit)):
        return False
    return go(field, unit, sorted([at(unit), *reach(field, unit)], key=danger))


def danger_at(field: Field, plot: Place) -> str:
    """What could take a lone civilian there, if anything that the seat knows of."""
    if any(city.mine and at(city) == plot for city in field.atlas.cities):
        return ""
    known = [(f"{foe.owner} {foe.type}", at(foe), foe.reach or 0) for foe in field.foes]
    known += [("the camp", at(camp), CAMP_REACH) for camp in field.atlas.camps]
    near = (f"{name} at ({x},{y})" for name, (x, y), far in known if field.gap(plot, (x, y)) <= far)
    return next(near, "")


def rest(field: Field, unit: r.Unit, *missions: r.Mission) -> bool:
    """Take up the first of these missions that the unit has. False if it has none."""
    if unit.doing in missions:
        return True
    if any(field.attempt(r.UnitMission(id=unit.id, mission=mission)) for mission in missions):
        return True
    field.halt(unit)
    return False


def fit(field: Field, member: Member, unit: r.Unit, risk: r.Risk) -> bool:
    """Whether it is well enough to stay, given how many enemies can strike it where it is."""
    blows = 0 if risk == "high" else BLOW * field.exposure(unit, at(unit))
    least = max(NERVE[risk].withdraws_below, min(blows + BLOW // 2, NERVE["low"].withdraws_below))
    return health(unit) >= (RESTED if member.resting else least)


def clear_shot(field: Field, plot: Place, target: Place) -> bool:
    """A guess: a hill or woods between block a shot; from a hill, only both together do."""

    def height(place: Place, cover: set[str]) -> int:
        look = field.look(place)
        return len(cover.intersection(look.features)) + 2 * look.impassable if look else 0

    gap = field.gap(plot, target)
    between = (p for p in field.around(plot, 1) if field.gap(p, target) < gap)
    lowest = min(height(p, {"Hill", "Forest", "Jungle"}) for p in between)
    return gap == 1 or lowest <= height(plot, {"Hill"})


def recovers(field: Field, member: Member, unit: r.Unit, risk: r.Risk) -> bool:
    """Whether the unit is out of action for its wounds. If so, it withdraws and heals."""
    member.resting = not fit(field, member, unit, risk)
    if member.resting and ((unit.moves and flee(field, unit)) or rest(field, unit, "heal")):
        member.progress = field.turn
    return member.resting
