"""Why quiet turns stop, and the alerts that each turn's news gets."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import TypeVar

import msgspec
from msgspec import Struct, field

from civseat.seat import rules
from civseat.seat.alerts import alerts
from civseat.seat.hexes import distance
from civseat.seat.policy.blows import FULL_HEALTH
from civseat.seat.seat import Request
from civseat.seat.views.threats import BARBARIANS
from civseat_generated import records as r
from civseat_generated.bridge import Bridge

RETOLD_AFTER = 10  # turns in which an alert did not hold
BADLY_HURT = 50
CITY_IN_DANGER = 80  # damage
CAMP_REACH = 2


class Pulse(Struct):
    """The figures whose change between two turns can wake the player."""

    happiness: int = 0
    wars: list[str] = field(default_factory=list)
    units: dict[int, tuple[str, int]] = field(default_factory=dict)  # type and health
    cities: dict[int, tuple[str, int]] = field(default_factory=dict)  # name and damage
    explorers: list[int] = field(default_factory=list)
    by_camps: dict[int, str] = field(default_factory=dict)  # civilians on a long move, and the camp


class Watch(Struct):
    """What the last finish asked for, and how things stood when a turn last ended."""

    wake_on: list[str] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)  # the units that it left idle
    pulse: Pulse = field(default_factory=Pulse)
    woke: tuple[int, list[str]] = (0, [])  # the turn, and why
    happiness: int | None = None  # at that finish, so as the player last saw it


class Alerted(Struct):
    turn: int = -1  # of the last look
    held: dict[str, int] = field(default_factory=dict)  # by key, the last turn on which each held
    urgent: list[str] = field(default_factory=list)  # told at the last look


Kept = TypeVar("Kept", Watch, Alerted)


def _name(request: Request, kind: type[Kept]) -> str:
    return f"{kind.__name__.lower()}_of_seat_{request.seat.number}"


def recall(request: Request, kind: type[Kept]) -> Kept:
    """What was kept in an earlier run, before a rewind, no longer counts."""
    run, kept = request.match.store.settings().get(_name(request, kind), (None, {}))
    return msgspec.convert(kept if run == request.match.settings["run"] else {}, kind, strict=False)


def keep(request: Request, value: Kept) -> None:
    request.match.store.set(**{_name(request, type(value)): (request.match.settings["run"], value)})


def pulse(bridge: Bridge) -> Pulse:
    return Pulse(
        happiness=bridge.standing().happiness,
        wars=[civ.name for civ in bridge.civs() if civ.at_war],
        units={unit.id: (unit.type, unit.hp or FULL_HEALTH) for unit in bridge.units()},
        cities={city.id: (city.name, city.damage or 0) for city in bridge.cities()},
        explorers=[unit.id for unit in bridge.units() if unit.doing == "explore"],
        by_camps=dict(_by_camps(bridge)),
    )


def _by_camps(bridge: Bridge) -> Iterator[tuple[int, str]]:
    marching = [unit for unit in bridge.units() if (unit.doing or "").startswith("move")]
    for unit, camp in product(marching, bridge.atlas().camps if marching else ()):
        near = distance(bridge.geometry(), (unit.x, unit.y), (camp.x, camp.y)) <= CAMP_REACH
        if near and bridge.unit_options(id=unit.id).role not in ("military", "scout"):
            yield unit.id, f"({camp.x},{camp.y})"


def tell_alerts(request: Request, turn: int) -> None:
    """Once a turn, add to the news each alert that has not been told lately."""
    last, store = recall(request, Alerted), request.match.store
    if last.turn == turn:
        return
    lately = {key: at for key, at in last.held.items() if turn - at <= RETOLD_AFTER}
    holding = alerts(request.seat.bridge)
    fresh = [alert for alert in holding if alert.key not in lately]
    held = lately | {alert.key: turn for alert in holding}
    with store.transaction():
        for alert in fresh:
            store.add_news(request.seat.number, r.News(turn=turn, text=alert.text))
        keep(request, Alerted(turn, held, [alert.text for alert in fresh if alert.urgent]))


def reasons(request: Request, briefing: r.Briefing, held: Collection[int] = ()) -> list[str]:
    """Why this turn needs the player. The held units have standing orders that look after them."""
    bridge, watch = request.seat.bridge, recall(request, Watch)
    units = [unit for unit in bridge.units() if unit.id not in held]
    finish = request.match.store.last_finish(request.seat.number)
    items = request.match.store.news(request.seat.number, finish.last_news if finish else 0)
    news = "\n".join(item.text for item in items).casefold()
    pressing = (threat for threat in briefing.threats if _presses(bridge, threat, units))
    return [
        *["todo"] * bool(rules.undecided(briefing.todo, passed=watch.passed)),
        *["threats"] * any(pressing),
        *_changes(watch, pulse(bridge), units, briefing.threats),
        *recall(request, Alerted).urgent,
        *(f"news of {words}" for words in watch.wake_on if words.casefold() in news),
    ]


def _presses(bridge: Bridge, threat: r.Threat, units: list[r.Unit]) -> bool:
    geometry, place = bridge.geometry(), (threat.x, threat.y)
    free = {unit.id for unit in units}
    for blow in threat.hit_by:
        worth = blow.captures or (not blow.via and (blow.deals or 0) > (blow.takes or 0))
        if worth and blow.id in free:
            return True
    foes = [*bridge.enemy_cities(), *bridge.sight()]
    reach = max((foe.reach or 0 for foe in foes if (foe.x, foe.y) == place), default=0)
    towns = {(city.x, city.y) for city in bridge.cities()}
    exposed = {(unit.x, unit.y) for unit in units}
    if threat.owner == BARBARIANS:  # a city that can shoot at one has a todo
        exposed = {(unit.x, unit.y) for unit in units if not _can_bear_a_raid(unit)} - towns
    elif not threat.city:
        exposed, reach = exposed | towns, reach and reach + 1
    return any(distance(geometry, place, own) <= reach for own in exposed)


def _can_bear_a_raid(unit: r.Unit) -> bool:
    sound = (unit.hp or FULL_HEALTH) >= BADLY_HURT
    return unit.doing == "explore" or (unit.doing in ("fortify", "heal") and sound)


def _changes(
    watch: Watch, now: Pulse, units: list[r.Unit], threats: list[r.Threat]
) -> Iterator[str]:
    then = watch.pulse
    yield from (f"war with {civ}" for civ in now.wars if civ not in then.wars)
    yield from (f"no more war with {civ}" for civ in then.wars if civ not in now.wars)
    for before, after in (
        (then.units, {*now.units, *then.explorers}),
        (then.cities, {*now.cities}),
    ):
        yield from (f"{name} lost" for id, (name, _) in before.items() if id not in after)
    for unit in units:
        _, health = then.units.get(unit.id, ("", 0))
        if unit.doing != "explore" and (unit.hp or FULL_HEALTH) < health:
            yield f"{unit.type} hurt"
        if unit.id in now.by_camps.keys() - then.by_camps.keys():
            yield f"{unit.type} near the camp at {now.by_camps[unit.id]}"
    for id, (name, damage) in now.cities.items():
        raided = not now.wars or {t.owner for t in threats if t.near == name} == {BARBARIANS}
        if damage > max(then.cities.get(id, (name, damage))[1], CITY_IN_DANGER * raided):
            yield f"{name} attacked"
    if watch.happiness is not None and now.happiness >= watch.happiness:
        return  # it rose and fell unseen
    fall = then.happiness - now.happiness
    if fall >= (3 if now.happiness < 10 else 5) or now.happiness < 0 <= then.happiness:
        yield f"happiness fell from {then.happiness}"
