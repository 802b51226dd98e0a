"""The seat's spies. The engine knows them by name; an id is a place in its list, from 1."""

from functools import partial

from citar.engine import espionage

from civseat.bridge import Refusal, legal
from civseat_citar.diplomacy.base import SeenCity, city_as_seen
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

TASKS: dict[str, r.SpyTask] = {
    espionage.NONE: "idle",
    espionage.MOVING: "traveling",
    espionage.NETWORK: "settling_in",
    espionage.SURVEILLANCE: "watching",
    espionage.STEALING: "stealing",
    espionage.RIGGING: "rigging",
    espionage.COUP: "coup",
    espionage.COUNTER: "counterspy",
    espionage.DEAD: "dead",
}


def agents(pov: Viewpoint) -> list[r.Agent]:
    return [
        r.Agent(spy=spy_row(pov, id), coup=next(iter(spy_coup_offers(pov, id=id)), None))
        for id in range(1, len(pov.me.spies) + 1)
    ]


def _own_spy(pov: Viewpoint, id: int) -> r.Json:
    if not 1 <= id <= len(pov.me.spies):
        raise Refusal(why.unknown_id(kind="spy", id=id), arg="id")
    spy: r.Json = pov.me.spies[id - 1]
    return spy


def spy_row(pov: Viewpoint, id: int) -> r.Spy:
    spy = _own_spy(pov, id)
    row = r.Spy(id=id, name=spy["name"], rank=spy["rank"], doing=TASKS[spy["action"]])
    if spy["turns"] > 0 and row.doing != "counterspy":
        row.turns = spy["turns"]
    if (city := espionage.spy_city(pov.game, spy)) and (seen := city_as_seen(pov, city.idx)):
        row.city, (row.x, row.y) = seen.name, pov.xy(city.idx)
    return row


def spy_move_offers(pov: Viewpoint, *, id: int) -> list[r.SpyMoveOffer]:
    spy = _own_spy(pov, id)
    moves = [
        r.SpyMoveOffer(id=id, x=x, y=y, city=seen.name, owner=pov.name_of(seen.owner))
        for index, seen in _posts(pov, spy).items()
        for x, y in [pov.xy(index)]
    ]
    return moves if spy["city"] is None else [*moves, r.SpyMoveOffer(id=id, recall=True)]


def spy_move(pov: Viewpoint, order: r.SpyMove) -> Plan[r.Spy]:
    spy, destination = _own_spy(pov, order.id), "hideout"
    if spy["action"] == espionage.DEAD:
        pov.forbid(reasons.spy_dead(), "id")
    if order.diplomat:
        reason = why.not_allowed(reason="only the retail game has diplomats")
        raise Refusal(reason, fix={"diplomat": False})
    if order.x is not None and order.y is not None:
        if order.recall:
            reason = why.not_allowed(reason=reasons.plot_or_recall())
            raise Refusal(reason, fix={"recall": False})
        index = pov.index(order.x, order.y)
        city = pov.game.city_at(index)
        if city is None or not city_as_seen(pov, index):
            raise Refusal(why.not_allowed(reason=reasons.no_city()))
        if obstacle := espionage.can_move_to(pov.game, pov.pid, spy, city):
            pov.forbid(obstacle.rstrip("."))
        destination = str(city.id)
    elif not order.recall:
        raise Refusal(why.missing_argument(owner="spy move", name="x and y, or recall"))

    def plan() -> r.Spy:
        espionage.move_spy(pov.game, pov.pid, spy["name"], destination)
        pov.game.invalidate()  # a spy that leaves no longer sees its city
        return spy_row(pov, order.id)

    return plan


def _posts(pov: Viewpoint, spy: r.Json) -> dict[int, SeenCity]:
    """The known cities that the spy could go to, by plot."""
    return {
        city.idx: seen
        for city in sorted(pov.game.s.cities.values(), key=lambda city: city.idx)
        if city.id != spy["city"] and (seen := city_as_seen(pov, city.idx))
        if not espionage.can_move_to(pov.game, pov.pid, spy, city)
    }


def spy_coup_offers(pov: Viewpoint, *, id: int) -> list[r.SpyCoupOffer]:
    possible = legal(partial(spy_coup, pov), [r.SpyCoup(id=id)])
    return [r.SpyCoupOffer(id=id, chance=_coup_chance(pov, id)) for _ in possible]


def spy_coup(pov: Viewpoint, order: r.SpyCoup) -> Plan[r.SpyCoupDone]:
    spy = _own_spy(pov, order.id)
    if spy["action"] == espionage.COUP:
        pov.forbid("the coup is ordered already, and takes place when the turn ends", "id")
    if not espionage.can_coup(pov.game, pov.pid, spy):
        pov.forbid(reasons.no_coup(), "id")

    def plan() -> r.SpyCoupDone:
        pov.execute("stage_coup", spy=spy["name"])
        return r.SpyCoupDone(chance=_coup_chance(pov, order.id))

    return plan


def _coup_chance(pov: Viewpoint, id: int) -> int:
    """Estimate a coup's chance, leaving out any hidden counterspy."""
    spy = _own_spy(pov, id)
    return round(100 * espionage.coup_chance(pov.game, pov.pid, spy, include_unknown=False))
