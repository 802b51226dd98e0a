"""The rule for examples: one changes only what was wrong, whoever proposed it."""

from typing import Any

from civseat.core.spelling import is_near
from civseat.core.surface import Call, Json
from civseat.core.values import is_prose


def keeps_intent(sent: Call, example: Call) -> bool:
    before, after = sent.operation, example.operation
    if before.category == "query":
        return after.category == "query" and _same_read(sent, example)
    if before.category != "action":
        return after.tool == before.tool and all(
            example.values.get(name) == value
            for name, value in sent.values.items()
            if isinstance(value, list)
        )
    if after is not before:
        may_change = list(before.selected)[-1] in before.substitutes if before.path else False
        kin = after.path[:-1] == before.path[:-1] and not after.drastic
        return may_change and kin and sent.passed.items() <= example.passed.items()
    return all(
        _kept(shape, sent.values.get(name), example.values.get(name), name in before.substitutes)
        for name, shape in before.shapes.items()
        if name in before.passed
    )


def _same_read(sent: Call, example: Call) -> bool:
    """A read may lose a filter or get a live id, but it asks for no other thing by name."""
    for name, new in example.values.items():
        old = sent.values.get(name)
        asked = [v for v in (old if isinstance(old, list) else [old]) if isinstance(v, str)]
        words = new if isinstance(new, list) else [new]
        if asked and not all(any(is_near(said, str(word)) for said in asked) for word in words):
            return False
    return True


def _kept(shape: Json, old: Any, new: Any, free: bool) -> bool:
    """Whether a value still says the same. A free one may differ, unless it is a list."""
    if shape.get("type") != "array":
        return free or _same(shape, old, new)
    # Every entry stays, though a repeated one may go. Only a free list may get new ones.
    old, new = old or [], new or []
    alike = [[_same(shape["items"], entry, other, free) for other in new] for entry in old]
    known = all(any(row[at] for row in alike) for at in range(len(new)))
    return all(map(any, alike)) and (free or known)


def _same(shape: Json, old: Any, new: Any, may_fall: bool = False) -> bool:
    if old == new:
        return True
    if "properties" in shape and old and new:
        inner = shape["properties"]
        return all(_same(inner[name], old.get(name), new.get(name), may_fall) for name in inner)
    if old is None:
        return new in (shape.get("default", False), shape.get("x-placeholder"))
    if shape.get("type") == "integer":
        return may_fall and (new or 0) < old
    return is_prose(shape) and isinstance(new, str) and is_near(old, new)
