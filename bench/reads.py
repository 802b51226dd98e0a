"""Times the same mix of reads on either server."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from statistics import median
from typing import NamedTuple

from bench.wire import Call, Wire


class Mix(NamedTuple):
    reads: list[Call]
    orders: list[Call]  # one goes before each round, and empties the engine's caches


class Timing(NamedTuple):
    read: float
    ping: float


def mixes(ours: Wire, ids: Mapping[int, int]) -> tuple[Mix, Mix]:
    """Ours and the peer's, for the game as it stands. `ids` has the peer's id for each of ours."""
    unit = ours.must("inspect", {"what": "units"}).json[0]["id"]
    city = ours.must("inspect", {"what": "cities"}).json[0]
    around = {"x": city["x"], "y": city["y"], "radius": 3}
    views = [
        ({"what": "empire"}, Call("get_empire", {})),
        ({"what": "units"}, Call("get_units", {})),
        ({"what": "unit", "id": unit}, Call("get_unit", {"unit_id": ids[unit]})),
        ({"what": "cities"}, Call("get_cities", {})),
        ({"what": "city", "id": city["id"]}, Call("get_city", {"city_id": ids[city["id"]]})),
        ({"what": "civs"}, Call("get_players", {})),
        ({"what": "map", **around}, Call("get_map", around)),
        ({"what": "options", "view": "research"}, Call("get_tech_tree", {})),
    ]
    foci, governor = ("food", "production"), {"to": "city", "id": city["id"], "action": "governor"}
    return Mix(
        [*(Call("inspect", read) for read, _ in views), Call("turn", {"action": "status"})],
        [Call("order", governor | {"args": {"focus": focus}}) for focus in foci],
    ), Mix(
        [*(read for _, read in views), Call("get_briefing", {})],
        [Call("set_city_focus", {"city_id": ids[city["id"]], "focus": focus}) for focus in foci],
    )


def timed(wire: Wire, mix: Mix, rounds: int) -> Timing:
    reads, pings = [], []
    for number in range(rounds):
        wire.must(*mix.orders[number % len(mix.orders)])
        for read in mix.reads:
            reads.append(_milliseconds(partial(wire.must, *read)))
            pings.append(_milliseconds(partial(wire.request, "ping", {})))
    return Timing(median(reads), median(pings))


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000
