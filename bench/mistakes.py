"""Fifteen common mistakes, made on both servers. Does the reply let the next call succeed?"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from bench import translation
from bench.wire import Call, Wire
from civseat.core.surface import Json

NO_SUCH_ID = 99999


class Mistake(NamedTuple):
    name: str
    ours: Call
    theirs: Call
    legal: Sequence[str]  # patterns, any of which in the peer's error counts as a mend


class Outcome(NamedTuple):
    name: str
    ours: bool
    theirs: bool


def tried(ours: Wire, theirs: Wire) -> list[Outcome]:
    return [
        Outcome(mistake.name, _we_mend(ours, mistake), _peer_mends(theirs, mistake))
        for mistake in _mistakes(ours, theirs)
    ]


def _we_mend(wire: Wire, mistake: Mistake) -> bool:
    reply = wire.call(*mistake.ours)
    if not reply.refused:
        return True
    tool, sent = mistake.ours
    mended = reply.json.get("example") or _with_first_choice(sent, reply.json.get("choices"))
    return mended is not None and not wire.call(tool, mended).refused


def _with_first_choice(sent: Json, choices: list[Any] | None) -> Json | None:
    """In these mistakes a choice is an id, an item or a plot."""
    if not choices:
        return None
    if isinstance(first := choices[0], int):
        return sent | {"id": first}
    return sent | {"args": first if isinstance(first, dict) else {"item": first}}


def _peer_mends(wire: Wire, mistake: Mistake) -> bool:
    reply = wire.call(*mistake.theirs)
    named = (re.search(rf"\b{legal}\b", reply.text, re.IGNORECASE) for legal in mistake.legal)
    return not reply.refused or any(named)


def _order(name: str, call: Json, legal: Sequence[str]) -> Mistake:
    theirs = translation.order(call, {})  # the peer has loaded our game, ids and all
    assert theirs
    return Mistake(name, Call("order", call), theirs[0], legal)


def _mistakes(ours: Wire, theirs: Wire) -> Iterator[Mistake]:
    """Lazy, since each is made after the last one's mend."""

    def read(what: str, **selectors: object) -> Any:
        return ours.must("inspect", {"what": what, **selectors}).json

    units, cities = read("units"), read("cities")
    unit, city = units[0]["id"], cities[0]["id"]
    unit_ids, city_ids = ([str(row["id"]) for row in rows] for rows in (units, cities))
    techs = _offered(read("options", view="research"), "research", "tech")
    items = _offered(read("city", view="production", id=city), "produce", "item")
    research = {"to": "empire", "action": "research"}
    produce = {"to": "city", "id": city, "action": "produce"}
    move = {"to": "unit", "id": unit, "action": "move"}
    sleep = move | {"action": "mission", "args": {"mission": "sleep"}}
    scout = {"args": {"item": "Scout"}}

    yield _order("wrong unit id", sleep | {"id": NO_SUCH_ID}, unit_ids)
    yield _order("wrong city id", produce | scout | {"id": NO_SUCH_ID}, city_ids)
    yield _order("a unit's id for a city", produce | scout | {"id": unit}, city_ids)
    yield _order("misspelled tech", research | {"args": {"tech": techs[0][:-1]}}, techs)
    yield _order("misspelled item", produce | {"args": {"item": "Wroker"}}, items)
    yield Mistake(
        "misspelled mission",
        Call("order", sleep | {"args": {"mission": "slep"}}),
        Call("unit_order", {"unit_id": unit, "order": "slep"}),
        translation.UNIT_ORDERS,
    )
    yield Mistake(
        "misspelled verb",
        Call("order", produce | scout | {"action": "prodcue"}),
        Call("set_prodcution", {"city_id": city, "item": "Scout"}),
        ["set_production"],
    )
    type_name = "TECH_" + techs[0].upper().replace(" ", "_")
    yield _order("Civ V type name", research | {"args": {"tech": type_name}}, techs)
    yield _order("lower case", produce | {"args": {"item": "worker"}}, items)
    as_text = {"id": str(city), "args": msgspec.json.encode(scout["args"]).decode()}
    yield Mistake(
        "stringified arguments",
        Call("order", produce | as_text),
        Call("set_production", {"city_id": str(city), "item": "Scout"}),
        [],
    )
    yield _order("missing argument", produce, [*items, "item"])
    yield _order("locked item", produce | {"args": {"item": "Tank"}}, items)
    another_plot = [r"(?!999\b)\d+ ?[,x] ?\d+"]  # or the map's size
    yield _order("plot off the map", move | {"args": {"x": 999, "y": 999}}, another_plot)
    taken = {"x": cities[0]["x"], "y": cities[0]["y"]}
    not_taken = [rf"(?!{taken['x']}, ?{taken['y']}\b)\d+, ?\d+"]
    yield Mistake(
        "plot that cannot be worked",
        Call("order", produce | {"action": "work_plot", "args": taken}),
        Call("work_tile", {"city_id": city, **taken}),
        not_taken,
    )

    production = read("city", view="production", id=city)
    # A unit could be refused for another reason, the city's garrison.
    buildings = (row for row in production["produce"] if row["kind"] == "building")
    dearest = max(buildings, key=lambda row: row.get("gold", 0))
    affordable = _offered(production, "purchase", "item")
    if dearest["gold"] <= read("empire")["gold"] or not affordable:
        raise RuntimeError("mistakes.yaml must give gold for some items, and not for all")
    yield _order("unaffordable purchase", dearest["call"] | {"action": "purchase"}, affordable)


def _offered(reply: object, action: str, argument: str = "") -> list[Any]:
    """The args, or one of them, of each call of a verb that a reply holds."""
    if isinstance(reply, dict) and reply.get("action") == action:
        return [reply["args"][argument] if argument else reply["args"]]
    parts = reply.values() if isinstance(reply, dict) else reply if isinstance(reply, list) else ()
    return [found for part in parts for found in _offered(part, action, argument)]
