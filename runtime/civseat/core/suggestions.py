"""Words a refusal, and finds its choices and an example that works and means the same."""

from collections.abc import Iterator
from contextlib import suppress
from string import Formatter
from typing import Any

import msgspec

from civseat.core.host import Handler, Service, offered
from civseat.core.intent import keeps_intent
from civseat.core.refusal import Refusal
from civseat.core.spelling import is_near, likeness, nearest, quoted
from civseat.core.surface import Call, Json, Operation
from civseat.core.values import is_prose

MOST_FIXES = 4
MOST_COMBINATIONS = 8  # choices that are several arguments each


def worded(template: str, blanks: Json) -> str:
    """A refusal's text, without the later clauses that have nothing true to say."""
    if isinstance(said := blanks.get("got"), str) and not is_near(said, str(blanks.get("nearest"))):
        blanks = blanks | {"nearest": None}
    first, *clauses = template.split("; ")
    filled = (
        clause
        for clause in clauses
        if all(blanks.get(name) is not None for _, name, _, _ in Formatter().parse(clause) if name)
    )
    return "; ".join((first, *filled)).format_map(blanks)


def bare(host: Handler | Service, refusal: Refusal) -> Json:
    """A refusal in words, without asking the game anything."""
    err = worded(host.surface.refusals[refusal.code], refusal.blanks)
    return {"ok": False, "code": refusal.code, "err": err}


def explain(host: Handler, refusal: Refusal, call: Call | None) -> Json:
    reply, example = bare(host, refusal), None
    with suppress(Refusal):  # a final one
        example = _mend(host, call) if call and call.mendable and not refusal.final else None
    culprit = refusal.call or call
    choices = _choices(host, refusal, culprit, mended=example is not None)
    if choices:
        reply["choices"] = choices[: host.surface.limits["choices"]]
    # With no example to copy, a caller that left an argument out needs to see where it goes.
    if not choices or (culprit and refusal.code == "missing_argument" and not example):
        reply["accepts"] = culprit.operation.accepts if culprit else {}
    shape = culprit.operation.shapes.get(refusal.arg, {}) if culprit else {}
    if listing := shape.get("x-listed-by"):
        read = host.surface.operations[listing["read"]]
        reply["hint"] = " ".join((read.tool, *read.path)).removesuffix(" default") + " lists them"
    if call and example:
        if untold := [quoted(name) for name in call.left_out if name not in reply["err"]]:
            reply["hint"] = f"the example leaves out {', '.join(untold)}"
        reply["example"] = example.wire()
    elif call and call.flawed and call.mendable and (next_fault := _next_fault(host, call)):
        reply["hint"] = f"put right, it would be refused too: {bare(host, next_fault)['err']}"
    return reply


def _choices(host: Handler, refusal: Refusal, culprit: Call | None, mended: bool) -> list[Any]:
    choices = list(refusal.choices)
    if culprit is None:
        return choices
    shape = culprit.operation.shapes.get(refusal.arg)
    if shape and not (choices and "enum" in shape):
        choices = _legal_values(host, culprit, refusal.arg) or choices
    about_values = shape or not culprit.flawed
    if about_values and not (choices or mended or refusal.final):
        return _legal_combinations(host, culprit)
    return choices


def _next_fault(host: Handler, call: Call) -> Refusal | None:
    """What the game has against a call whose form has been put right."""
    try:
        if call.operation.category == "action" and (values := _whole(host, call)) is not None:
            host.check(Call(call.operation, values))
    except Refusal as refusal:
        return refusal
    return None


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


def _mend(host: Handler, call: Call) -> Call | None:
    """The call with only what was wrong put right, if that would succeed."""
    if host.game in call.operation.gaps:
        return None
    values = _with_only_subject(host, call)
    for name, members in call.values.items():
        if isinstance(members, list) and any(isinstance(member, Call) for member in members):
            values[name] = [_mend_member(host, member) for member in members]
            if None in values[name]:
                return None
    meant = Call(call.operation, values)
    candidates = _reads(host, meant) if call.operation.category == "query" else [values]
    found = (_working(host, meant, Call(call.operation, candidate)) for candidate in candidates)
    return next(filter(None, found), None)


def _mend_member(host: Handler, member: Call) -> Call | None:
    """An order that is illegal now stays in its batch, since those before it may make it legal."""
    if not member.flawed:
        return member
    whole = _whole(host, member)
    return _mend(host, member) or (None if whole is None else Call(member.operation, whole))


def _whole(host: Handler, call: Call) -> Json | None:
    """The values, if no required one is missing."""
    values: Json | None = placeholders(call.operation.arguments, _with_only_subject(host, call))
    return values


def _with_only_subject(host: Handler, call: Call) -> Json:
    """The values, and for one that is missing, the only one that there is."""
    name, listing = _subject(call.operation)
    if not listing or name in call.values or call.operation.drastic:
        return dict(call.values)
    live = live_values(host, listing)
    return call.values | (_as_subject(call.operation, name, live[0]) if len(live) == 1 else {})


def _working(host: Handler, meant: Call, call: Call) -> Call | None:
    """The call, with the fixes that its refusals propose, while those keep what was meant."""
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
            proposed = _proposed(host, call, refusal)
            if not proposed or not keeps_intent(meant, proposed):
                return None
            call = proposed
        else:
            return call
    return None


def _proposed(host: Handler, call: Call, refusal: Refusal) -> Call | None:
    if refusal.instead:
        other = offered(host.surface, refusal.instead)[0]
        envelope = {k: v for k, v in call.values.items() if k not in call.operation.passed}
        return Call(other.operation, envelope | other.values | (refusal.fix or {}))
    if refusal.fix:
        return Call(call.operation, call.values | refusal.fix)
    # Only the game knows the words that such an argument takes, so only it can find the slip.
    if is_prose(call.operation.shapes.get(refusal.arg, {})):
        said = str(call.values.get(refusal.arg, ""))
        words = {word: word for word in refusal.choices if isinstance(word, str)}
        if meant := nearest(said, words):
            return Call(call.operation, call.values | {refusal.arg: meant})
    return None


def _reads(host: Handler, call: Call) -> Iterator[Json]:
    """Arguments to try for a read, those that keep the most of the caller's first."""
    operation, values = call.operation, call.values
    yield values
    name, listing = _subject(operation)
    live = live_values(host, listing) if listing else []
    subjects: list[Json] = [{}]
    if listing and values.get(name) not in live:
        subjects = [_as_subject(operation, name, value) for value in live]
        yield from (values | subject for subject in subjects)
    required = operation.arguments.get("required", ())
    partners = operation.arguments.get("dependentRequired", {})
    plain = {k: v for k, v in values.items() if k in required or k not in operation.passed}
    for subject in subjects:
        for dropped in (name for name in values if name not in plain):
            gone = (dropped, *partners.get(dropped, ()))
            yield {k: v for k, v in values.items() if k not in gone} | subject
        yield {k: v for k, v in operation.example.items() if k in required} | plain | subject


def _subject(operation: Operation) -> tuple[str, Json | None]:
    """The required argument whose values a read lists, and that listing."""
    for name in operation.arguments.get("required", ()):
        if listing := listing_of(operation.shapes[name]):
            return name, listing
    return "", None


def _as_subject(operation: Operation, name: str, value: object) -> Json:
    return {name: [value] if operation.shapes[name]["type"] == "array" else value}


def _offers(host: Handler, call: Call) -> list[Json]:
    """The legal arguments of an order's verb for its subject, nearest first."""
    operation = call.operation
    subject = {name: value for name, value in call.values.items() if name == "id"}
    if operation.category != "action" or ("id" in operation.shapes and not subject):
        return []
    if host.game not in operation.gaps:
        with suppress(Refusal):
            offers = host.offers(operation, subject)
            return sorted(offers, key=lambda offer: _distance(call.values, offer))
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
        elif other is None:
            words += 1
    return words, numbers


def live_values(host: Handler, listing: Json) -> list[Any]:
    """What a type's listing read gives now."""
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
        return sorted(live_values(host, listing), key=lambda value: _distance(sent, {arg: value}))
    # Without offers, only an enum is tried in full: other text is just the spec's example.
    if shape.get("type") != "string" or not (operation.offers or "enum" in shape):
        return []
    return list(dict.fromkeys(offer[arg] for offer in _offers(host, call) if arg in offer))


def _legal_combinations(host: Handler, call: Call) -> list[Json]:
    """Arguments with which the verb would succeed, for a refusal that no one word mends."""
    offers = _offers(host, call) if call.operation.offers else []
    short = [
        {name: value for name, value in offer.items() if name != "id"}
        for offer in offers
        if not any(isinstance(value, list) for value in offer.values())
    ]
    return list(filter(None, short))[:MOST_COMBINATIONS]
