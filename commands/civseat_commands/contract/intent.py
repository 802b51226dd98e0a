"""A refusal's advice keeps the caller's intent. The server's own judgement is not used."""

import re
from collections.abc import Iterator
from typing import Any

from rapidfuzz.distance import OSA

from civseat.surface import Json, Operation, fold
from civseat_commands.contract.checks import Contract, require
from civseat_commands.contract.subject import Subject

NEAREST = re.compile(r"""['"]([^'"]*)['"][^'";]*; the nearest is ['"]([^'"]*)['"]""")
MOST_SLIPS = 2


def example_keeps_intent(subject: Subject, operation: Operation, call: Json, refusal: Json) -> None:
    if "example" in refusal:
        change = next(changes(subject.contract, operation, call, refusal["example"]), None)
        complaint = f"{change}: {refusal.get('example')}"
        require(change is None, "example-intent", complaint, (operation.tool, call))


def nearest_is_near(subject: Subject, operation: Operation, call: Json, refusal: Json) -> None:
    named = NEAREST.search(refusal["err"])
    right = named is None or _near(named[1], named[2])
    require(right, "nearest-is-near", refusal["err"], (operation.tool, call))


def changes(contract: Contract, operation: Operation, call: Json, example: Json) -> Iterator[str]:
    """Each way in which an example means something other than the call."""
    meant = contract.operation(operation.tool, example)
    sent, kept = _flat(call, operation.bag), _flat(example, operation.bag)
    free = operation.substitutes
    if meant is not operation:
        if not (meant and meant.category == operation.category and set(free) & {*meant.selected}):
            yield f"the example is no call of {operation.title}"
        elif any(kept.get(name) != sent.get(name) for name in operation.passed):
            yield "the example has another verb and other arguments too"
        return
    if operation.category == "query":
        return
    for name in operation.passed:
        shape, old, new = operation.shapes[name], sent.get(name), kept.get(name)
        if tool := shape.get("items", {}).get("x-call"):
            yield from _batch_changes(contract, tool, name, old or [], new or [])
        elif operation.category != "action":
            continue
        elif isinstance(old, list):
            lost = [e for e in old if not any(_kept(e, other, name in free) for other in new or ())]
            added = [e for e in new or () if not any(_kept(other, e, False) for other in old)]
            if lost or (added and name not in free):
                yield f"the entries of {name} differ"
        elif old is None:
            if new is not None and not shape.keys() & {"x-listed-by", "x-placeholder"}:
                yield f"the example makes up {name}"
        elif name not in free:
            new = shape.get("default", False) if new is None else new
            if not _kept(old, new, False):
                yield f"{name} was {old!r}"


def _batch_changes(
    contract: Contract, tool: str, name: str, sent: list[Json], kept: list[Json]
) -> Iterator[str]:
    if len(sent) != len(kept):
        yield f"{name} had {len(sent)} calls"
        return
    for call, example in zip(sent, kept, strict=True):
        if member := contract.operation(tool, call):
            yield from changes(contract, member, call, example)


def _flat(call: Json, bag: str) -> Json:
    inner = call.get(bag)
    outer = {name: value for name, value in call.items() if name != bag}
    return outer | (_flat(inner, bag) if isinstance(inner, dict) else {})


def _kept(old: Any, new: Any, may_fall: bool) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return new.keys() <= old.keys() and all(
            _kept(value, new.get(name, 0), may_fall) for name, value in old.items()
        )
    if isinstance(old, str) and isinstance(new, str):
        return _near(old, new)
    return bool(old == new or (may_fall and type(old) is type(new) is int and new < old))


def _near(said: str, word: str) -> bool:
    """A slip of the word or of one of its parts, with or without a prefix."""
    parts = said.split("_")
    stems = [fold("".join(parts[start:])) for start in range(len(parts))]
    wholes = map(fold, (word, *word.split()))
    return any(OSA.distance(stem, whole) <= MOST_SLIPS for whole in wholes for stem in stems)
