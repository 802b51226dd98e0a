"""Words a refusal, and finds its choices and an example that works in the live game."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec

from civseat.core.host import Handler, Service, offered
from civseat.core.refusal import Refusal
from civseat.core.spelling import likeness
from civseat.core.surface import Call, Json, Operation

MOST_FIXES = 4
OFFERS_TRIED = 3  # for each subject: an offer is legal, so the first all but always works


def bare(host: Handler | Service, refusal: Refusal) -> Json:
    """A refusal in words, without asking the game anything."""
    err = host.surface.refusals[refusal.code].format_map(refusal.blanks)
    return {"ok": False, "code": refusal.code, "err": err}


def explain(host: Handler, refusal: Refusal, call: Call | None) -> Json:
    reply = bare(host, refusal)
    culprit = refusal.call or call
    shape = culprit.operation.shapes.get(refusal.arg, {}) if culprit else {}
    choices = list(refusal.choices)
    if culprit and shape and not (choices and "enum" in shape):
        choices = _legal_values(host, culprit, refusal.arg) or choices
    if choices:
        reply["choices"] = choices[: host.surface.limits["choices"]]
    else:
        reply["accepts"] = culprit.operation.accepts if culprit else {}
    if listing := shape.get("x-listed-by"):
        read = host.surface.operations[listing["read"]]
        reply["hint"] = " ".join((read.tool, *read.path)).removesuffix(" default") + " lists them"
    with suppress(Refusal):  # a final one
        if call and not refusal.final and (example := _mend(host, call, refusal)):
            reply["example"] = example.wire()
    return reply


def placeholders(shape: Json, value: Any = None) -> Any:
    """The value, with a stand-in for each piece of text that only the caller can write."""
    if value and "properties" in shape.get("items", ()):
        items = [placeholders(shape["items"], item) for item in value]
        return [item for item in items if item is not None] or None
    if "properties" not in shape:
        return shape.get("x-placeholder") if value is None else value
    given = value or {}
    filled = {
        name: placeholders(inner, given.get(name))
        for name, inner in shape["properties"].items()
        if name in given or name in shape.get("required", ())
    }
    return None if None in filled.values() else filled


def _mend(host: Handler, call: Call, refusal: Refusal | None = None) -> Call | None:
    if host.game in call.operation.gaps:
        return None
    values = {name: _mend_batch(host, value) for name, value in call.values.items()}
    if (
        refusal
        and refusal.instead
        and (found := _working(host, offered(host.surface, refusal.instead)[0]))
    ):
        return found
    candidates = (Call(call.operation, v) for v in _candidates(host, call.operation, values))
    return next(filter(None, (_working(host, candidate) for candidate in candidates)), None)


def _mend_batch(host: Handler, value: Any) -> Any:
    if not isinstance(value, list):
        return value
    mended = (_mend(host, v) if isinstance(v, Call) and v.flawed else v for v in value)
    return [item for item in mended if item is not None]


def _working(host: Handler, call: Call) -> Call | None:
    """The call, with the fixes that its refusals propose, if that would succeed."""
    for _ in range(MOST_FIXES):
        values = placeholders(call.operation.arguments, call.values)
        if values is None:
            return None
        call = Call(call.operation, values)
        try:
            host.check(call)
        except Refusal as refusal:
            if refusal.final:
                raise
            if not refusal.fix:
                return None
            call = Call(call.operation, values | refusal.fix)
        else:
            return call
    return None


def _candidates(host: Handler, operation: Operation, values: Json) -> Iterator[Json]:
    """Arguments to try, those that keep the most of the caller's first."""
    yield values
    if operation.drastic:
        return
    name, listed = _subjects(host, operation)
    own = [{name: values[name]}] if values.get(name) in listed else []
    others = [{name: value} for value in listed if {name: value} not in own] if name else [{}]
    for subject in own:
        yield from _alternatives(host, operation, values, subject)
    for subject in others if name else ():
        many = operation.shapes[name]["type"] == "array"
        yield values | ({name: [subject[name]]} if many else subject)
    for subject in others:
        yield from _alternatives(host, operation, values, subject)


def _alternatives(
    host: Handler, operation: Operation, values: Json, subject: Json
) -> Iterator[Json]:
    envelope = {name: value for name, value in values.items() if name not in operation.passed}
    if operation.category == "query":
        required = operation.arguments.get("required", ())
        needed = {name: value for name, value in operation.example.items() if name in required}
        for name in values:
            partners = operation.arguments.get("dependentRequired", {}).get(name, ())
            kept = {k: v for k, v in values.items() if k != name and k not in partners}
            yield needed | kept | subject
        yield needed | envelope | subject
    elif operation.category == "action":
        for offer in islice(_offers(host, operation, values, subject), OFFERS_TRIED):
            yield values | offer
            yield envelope | offer


def _offers(host: Handler, operation: Operation, values: Json, subject: Json) -> list[Json]:
    with suppress(Refusal):
        return sorted(host.offers(operation, subject), key=lambda offer: _distance(values, offer))
    return []


def _distance(sent: Json, offer: Json) -> tuple[float, float]:
    """How far an offer is from what was sent: words first, then numbers."""
    words = numbers = 0.0
    for name, value in sent.items():
        other = offer.get(name)
        if type(value) is int and type(other) is int:
            numbers += (value - other) ** 2
        elif isinstance(value, str) and isinstance(other, str):
            words += 1 - likeness(value, other)
    return words, numbers


def _subjects(host: Handler, operation: Operation) -> tuple[str, list[Any]]:
    """The required argument whose values a read lists, and those values."""
    for name in operation.arguments.get("required", ()):
        shape = operation.shapes[name]
        if listing := listing_of(shape):
            return name, _listed(host, listing)
    return "", []


def _listed(host: Handler, listing: Json) -> list[Any]:
    try:
        reply = msgspec.to_builtins(host.look(Call(host.surface.operations[listing["read"]], {})))
    except Refusal:
        return []
    return listed_in(reply, listing)


def listing_of(shape: Json) -> Json | None:
    """The read that lists an argument's values, or those of its items."""
    listing: Json | None = shape.get("items", shape).get("x-listed-by")
    return listing


def listed_in(reply: Any, listing: Json) -> list[Any]:
    """The values that a type's listing read gives in this reply."""
    if isinstance(reply, dict):
        lists = (value for value in reply.values() if isinstance(value, list))
        reply = [reply] if listing["field"] in reply else [row for rows in lists for row in rows]
    return [
        row[listing["field"]]
        for row in reply
        if isinstance(row, dict) and listing["field"] in row
        if all(row.get(name, False) == value for name, value in listing["where"].items())
    ]


def _legal_values(host: Handler, call: Call, arg: str) -> list[Any]:
    operation = call.operation
    shape = operation.shapes[arg]
    if listing := listing_of(shape):
        sent = {arg: call.values.get(arg)}
        return sorted(_listed(host, listing), key=lambda value: _distance(sent, {arg: value}))
    subject = {name: value for name, value in call.values.items() if name == "id"}
    if operation.category != "action" or ("id" in operation.shapes and not subject):
        return []
    # Without offers, only an enum is tried in full: other text is just the spec's example.
    if shape["type"] != "string" or not (operation.offers or "enum" in shape):
        return []
    offers = _offers(host, operation, call.values, subject)
    return list(dict.fromkeys(offer[arg] for offer in offers if arg in offer))
