"""What the JSON Schema cannot check: that names point at something and examples fit."""

import keyword
from collections.abc import Iterator
from math import prod
from string import Formatter
from typing import Any

from jsonschema import Draft202012Validator

from civseat_codegen.errors import unknown
from civseat_codegen.model import BAG, Listing, Operation, Refusal, Spec, Type
from civseat_codegen.schemas import arguments
from civseat_codegen.shapes import Shapes
from civseat_codegen.source import Found, Node, defaults, explain

TRIES = 1000
SELECTOR_BLANKS = ["owner", "got", "nearest", "owners"]


def references(spec: Spec, source: Node, shapes: Shapes) -> Found:
    yield from _core_entries(spec, source)
    operations = {name: op for name, op in spec.references.items() if isinstance(op, Operation)}
    reads = [name for name, op in operations.items() if op.category == "query"]
    verbs = [name for name, op in operations.items() if op.category == "action"]
    for place, link in shapes.links:
        valid = [tool.name for tool in spec.tools] if link.kind == "call" else verbs
        if link.of not in valid:
            yield place, unknown("tool" if link.kind == "call" else "verb", link.of, valid)
        elif link.kind == "offer" and operations[link.of].offers is None:
            yield place, f"'{link.of}' declares no offers"
    yield from _types(spec, source.child("types"), reads)
    yield from _wiring(spec, source)
    yield from _lacking(spec, source.child("types"))
    for entry in spec.references.values():
        for game in entry.gaps:
            if game not in spec.games:
                yield entry.place, unknown("game", game, spec.games)
        if set(entry.gaps) >= set(spec.games):
            yield entry.place, "no game serves this"
    for operation in spec.operations:
        yield from _operation(spec, operation, reads)


def examples(spec: Spec, nodes: dict[str, Node]) -> Found:
    for operation in spec.operations:
        for place, text in _example(spec, operation, nodes[operation.key]):
            yield place, f"the example of {operation.key}: {text}"


def _example(spec: Spec, operation: Operation, values: Node) -> Found:
    errors = list(Draft202012Validator(arguments(spec, operation)).iter_errors(values))
    yield from (problem for error in errors for problem in explain(error, values))
    for arg in () if errors else operation.all_args:
        for tool, call in _calls(arg.type, values.get(arg.name)):
            yield from _nested_call(spec, tool, call)


def _calls(shape: Type, value: Any) -> Iterator[tuple[str, Node]]:
    """Find the calls nested in a value, each with the name of its tool."""
    if value is None:
        return
    if shape.kind == "call":
        yield shape.of, value
    elif shape.item:
        for item in value.values() if shape.kind == "map" else value:
            yield from _calls(shape.item, item)
    for field in shape.all_fields:
        yield from _calls(field.type, value.get(field.name))


def _nested_call(spec: Spec, name: str, call: Node) -> Found:
    tool = next(tool for tool in spec.tools if tool.name == name)
    operations = {operation.key: operation for operation in tool.operations}
    key = "/".join((name, *(str(call.get(selector)) for selector in tool.selectors)))
    if key not in operations:
        yield call.place, unknown("operation", key, operations)
        return
    values, bag = Node(call.place), call.get(BAG)
    for part in (call, bag) if isinstance(bag, Node) else (call,):
        values.update({k: v for k, v in part.items() if k not in (BAG, *tool.selectors)})
        values.places |= part.places
    problems = list(_example(spec, operations[key], values))
    if not problems and (proper := operations[key].wire(values)) != {
        k: v for k, v in call.items() if k != BAG or v
    }:
        problems.append((call.place, f"this call is laid out as {proper}"))
    yield from problems


def _types(spec: Spec, nodes: Node, reads: list[str]) -> Found:
    lists = [shape.fields for shape in spec.types.values()]
    lists += [entry.args for entry in spec.references.values()]
    fields = sorted({field.name for fields in lists for field in fields})
    for name, node in nodes.items():
        shape = spec.types[name]
        if shape.goes_with and shape.goes_with not in fields:
            yield node.at("goes_with"), unknown("argument", shape.goes_with, fields)
        if shape.listed_by:
            yield from ((node.at("listed_by"), t) for t in _listing(spec, shape.listed_by, reads))


def _listing(spec: Spec, listing: Listing, reads: list[str]) -> Iterator[str]:
    if listing.read not in reads:
        yield unknown("read", listing.read, reads)
        return
    read = spec.operation(listing.read)
    if required := [arg.name for arg in read.args if not arg.optional]:
        yield f"'{listing.read}' cannot be read without '{required[0]}'"
    rows = [read.reply, *(field.type for field in read.reply.all_fields if field.type.item)]
    fields = [field.name for row in rows for field in (row.item or row).all_fields]
    for name in (listing.field, *listing.where):
        if name not in fields:
            yield unknown("field", name, fields)


def _wiring(spec: Spec, source: Node) -> Found:
    served = {node.get("serves") for node in source["tools"].values()}
    for section in ("objects", "targets"):
        if source.get(section) and section not in served:
            yield source[section].place, f"no tool serves the {section}"
    for name, game in source["games"].items():
        if game.get("lua") and name != spec.lua:
            yield game.at("lua"), f"only one game is written in Lua, and '{spec.lua}' is"
    for tool in spec.tools:
        if not tool.operations:
            yield tool.place, f"'{tool.name}' has nothing to call"
        for shape in tool.lists:
            if shape.kind not in ("enum", "record"):
                yield source["tools"][tool.name].at("lists"), f"'{shape.name}' lists nothing"


def _core_entries(spec: Spec, source: Node) -> Found:
    refusals = source["refusals"]
    # A reworded built-in refusal may use only the blanks that the core fills in.
    wanted = {code: Refusal(**node).blanks for code, node in defaults()["refusals"].items()}
    for tool in spec.tools:
        published = [param.name for param in tool.params]
        for selector, code in tool.selectors.items():
            if selector not in published:
                yield tool.place, unknown("parameter", selector, published)
            if code in spec.refusals:
                wanted[code] = SELECTOR_BLANKS
            else:
                yield tool.place, unknown("refusal", code, spec.refusals)
    for code, refusal in spec.refusals.items():
        try:
            parts = [part[1:] for part in Formatter().parse(refusal.text)]
        except ValueError as error:
            yield refusals[code].at("text"), str(error)
            continue
        for blank, form, conversion in parts:
            if blank is None:
                continue
            if form or conversion or not blank.isidentifier() or keyword.iskeyword(blank):
                yield refusals[code].at("text"), "a blank is a plain {name}, and no Python keyword"
            elif blank not in wanted.get(code, [blank]):
                yield refusals[code].at("text"), unknown("blank", blank, wanted.get(code, ()))


def _operation(spec: Spec, operation: Operation, reads: list[str]) -> Found:
    place, tool = operation.place, operation.tool
    if tool.read_only and operation.category != "query":
        yield place, f"'{tool.name}' is read-only, so its category must be query"
    if operation.bagged and all(param.name != BAG for param in tool.params):
        yield place, f"'{tool.name}' publishes neither '{operation.bagged[0]}' nor '{BAG}'"
    if operation.continues and operation.continues not in reads:
        yield place, unknown("read", operation.continues, reads)
    if operation.category != "action" and operation.offers is not None:
        yield place, "only an action has offers"
    if operation.category == "turn" and operation.needs is not None:
        yield place, "only a query or an action has needs"
    mixes = prod(len(arg.type.values) or 1 for arg in operation.args)
    if operation.category == "action" and operation.offers is None and mixes > TRIES:
        yield place, f"its choices make {mixes:,} calls to try, over {TRIES:,}; give it offers"
    if operation.category == "action" and operation.reply.kind not in ("record", "any"):
        yield place, "a verb's reply is a record"
    for need in (operation.needs or []) + operation.full_needs:
        entry = spec.references.get(need)
        if entry is None:
            yield place, unknown("fact, view or verb", need, spec.references)
        elif isinstance(entry, Operation) and entry.needs is not None:
            yield place, f"'{need}' is itself derived; name what it needs"


def _lacking(spec: Spec, definitions: Node) -> Found:
    for name, shape in spec.types.items():
        for game, words in shape.lacking.items():
            place = definitions[name]["lacking"].at(game)
            if game not in spec.games:
                yield place, unknown("game", game, spec.games)
            for word in words:
                if word not in shape.values:
                    yield place, unknown("word", word, shape.values)
