"""Orders to several units, made of the bridge's orders to one."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from civseat.core.refusal import Refusal
from civseat.seat.policy.blows import blows, firing_plots
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Bridge, Plan

Give = Callable[[r.Verb], r.Json]  # carries out one order, and returns its reply


@dataclass
class Group:
    """The plan of such an order. `act` plays one unit's part, or raises why it has none."""

    ids: list[int]
    act: Callable[[int, Give], object]
    done: r.UnitsMissionDone | r.UnitsAttackDone


def _able(ids: list[int], check: Callable[[int], object]) -> list[int]:
    """The ids without repeats. If no unit passes the check, the first one's refusal is raised."""
    refusals = []
    for id in ids:
        try:
            check(id)
        except Refusal as refusal:
            arg = "ids" if refusal.arg == "id" else refusal.arg
            refusals.append(Refusal((refusal.code, refusal.blanks), arg=arg))
        else:
            return list(dict.fromkeys(ids))
    raise refusals[0] if refusals else Refusal(why.not_allowed(reason="ids is empty"), arg="ids")


def unit_mission(bridge: Bridge, order: r.UnitMission) -> Plan[r.UnitMissionDone]:
    """An attack that needs a move first is refused with the order that does both."""
    try:
        return bridge.unit_mission(order)
    except Refusal as refusal:
        if (order.mission, refusal.code) == ("attack", "not_allowed"):
            for way in firing_plots(bridge, bridge.unit_options(id=order.id)):
                if (way.x, way.y) == (order.x, order.y):
                    reason = f"it must move to ({way.via.x},{way.via.y}) first; units attack does"
                    both = r.UnitsAttack(ids=[order.id], x=way.x, y=way.y)
                    raise Refusal(why.not_allowed(reason=reason), instead=both) from refusal
        raise


def units_mission(bridge: Bridge, order: r.UnitsMission) -> Group:
    def mission(id: int) -> r.UnitMission:
        return r.UnitMission(id=id, mission=order.mission)

    ids = _able(order.ids, lambda id: bridge.unit_mission(mission(id)))
    return Group(ids, lambda id, give: give(mission(id)), r.UnitsMissionDone())


def units_mission_offers(bridge: Bridge) -> list[r.UnitsMissionOffer]:
    able = defaultdict(list)
    for unit in bridge.units():
        for offer in bridge.unit_mission_offers(id=unit.id):
            if offer.x is None and offer.build is None:
                able[offer.mission].append(unit.id)
    return [r.UnitsMissionOffer(ids=ids, mission=mission) for mission, ids in able.items()]


def units_attack(bridge: Bridge, order: r.UnitsAttack) -> Group:
    done = r.UnitsAttackDone()

    def attack(id: int) -> r.UnitMission:
        return r.UnitMission(id=id, mission="attack", x=order.x, y=order.y)

    def choose(id: int) -> r.Blow:
        if done.fight and done.fight.outcome:
            raise Refusal(why.not_allowed(reason="not needed"))
        blow = blows(bridge, bridge.unit_options(id=id)).get((order.x, order.y))
        if not blow:
            bridge.unit_mission(attack(id))  # its refusal has the game's reason
            raise Refusal(why.not_allowed(reason="it cannot attack that plot this turn"))
        if blow.dies:
            raise Refusal(why.not_allowed(reason="it would die; its own mission attack goes ahead"))
        return blow

    def ways(id: int) -> list[r.Approach]:
        every = firing_plots(bridge, bridge.unit_options(id=id))
        return [way for way in every if (way.x, way.y) == (order.x, order.y)]

    def firing_plot(id: int, best: r.Blow) -> r.Spot | None:
        """Its best, unless a later unit has no other and this one has, at no greater cost."""
        if not best.via or best.kills or best.captures:
            return best.via
        needed = []
        for later in order.ids[order.ids.index(id) + 1 :]:
            with suppress(Refusal):
                if later != id and choose(later).via and len(only := ways(later)) == 1:
                    needed.append(only[0].via)
        spare = (w.via for w in ways(id) if (w.takes or 0) <= (best.takes or 0))
        return next((via for via in spare if via not in needed), best.via) if needed else best.via

    def act(id: int, give: Give) -> None:
        if via := firing_plot(id, choose(id)):
            moved = give(r.UnitMove(id=id, x=via.x, y=via.y))
            done.moved[str(id)] = f"({moved['x']},{moved['y']})"
            choose(id)  # the move may have stopped short, or shown more enemies
        _add(done, str(id), msgspec.convert(give(attack(id)), r.UnitMissionDone))

    return Group(_able(order.ids, choose), act, done)


def _add(done: r.UnitsAttackDone, id: str, blow: r.UnitMissionDone) -> None:
    if blow.fight is None:
        raise Refusal(why.not_allowed(reason=blow.stopped))
    if done.fight:
        blow.fight.dealt += done.fight.dealt
        blow.fight.took += done.fight.took
    done.fight, done.city = blow.fight, blow.city
    if blow.gone or blow.hp:
        done.hp[id] = blow.hp or 0
    if blow.at:
        done.moved[id] = f"({blow.at.x},{blow.at.y})"


def units_attack_offers(bridge: Bridge) -> list[r.UnitsAttackOffer]:
    able = defaultdict(list)
    for options in bridge.decisions().units:
        for place, blow in blows(bridge, options).items():
            if not blow.dies:
                able[place].append(blow.id)
    return [r.UnitsAttackOffer(ids=ids, x=x, y=y) for (x, y), ids in able.items()]
