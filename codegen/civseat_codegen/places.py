"""Where in an operation's reply places are shown, and with what type of attention."""

from typing import Any

from civseat_codegen.model import BAG, Field, Operation, Spec, Type

# A tree that follows the reply's own. "at" marks a place: its own x and y, a strip, or text.
Finder = dict[str, Any]


def finder(spec: Spec, operation: Operation) -> Finder:
    reply = operation.reply
    if reply.kind == "record":
        return _record(spec, operation.tool.adds + reply.all_fields, operation.attention)
    return _find(spec, reply, operation.attention)


def _find(spec: Spec, shape: Type, attention: str) -> Finder:
    if shape.item:
        inner = _find(spec, shape.item, attention)
        return inner and {"values" if shape.kind == "map" else "each": inner}
    if shape.kind == "record":
        found = _record(spec, shape.all_fields, attention)
        return found | {"at": "strip", **shape.strip} if found and shape.strip else found
    if not attention:
        return {}
    call = {"fields": {BAG: {"at": "pair", "type": attention}}}
    if shape.kind == "row":
        verb = spec.operation(shape.of)
        return {"fields": {"call": call}} if _has_place(verb.args) else {}
    if shape.kind == "call":
        verbs = (op for op in spec.verbs if op.tool.name == shape.of)
        return call if any(_has_place(verb.args) for verb in verbs) else {}
    return {"at": "text", "type": attention} if shape.names_places else {}


def _record(spec: Spec, fields: list[Field], attention: str) -> Finder:
    inner = {f.name: _find(spec, f.type, f.attention or attention) for f in fields}
    found: Finder = {"at": "pair", "type": attention} if attention and _has_place(fields) else {}
    within = {name: tree for name, tree in inner.items() if tree}
    return found | ({"fields": within} if within else {})


def _has_place(fields: list[Field]) -> bool:
    names = {field.name for field in fields}
    return any(field.type.goes_with in names for field in fields)
