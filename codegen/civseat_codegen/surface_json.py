"""The tables that the runtime's core serves from."""

from itertools import product
from typing import Any

from civseat_codegen import describe, places, schemas, spellings
from civseat_codegen.listing import listing
from civseat_codegen.model import BAG, Fact, Operation, Spec, Tool


def surface(spec: Spec) -> dict[str, Any]:
    return {
        "name": spec.name,
        "instructions": {game: describe.instructions(spec, game) for game in spec.games},
        "ignored": spec.ignored,
        "bag": BAG,
        "limits": {name: limit.value for name, limit in spec.limits.items()},
        "refusals": {code: refusal.text for code, refusal in spec.refusals.items()},
        "files": {name: rows.file for name, rows in spec.rows.items()},
        "tools": {tool.name: _tool(tool) for tool in spec.tools},
        "spellings": spellings.table(spec),
        "operations": {op.key: _operation(spec, op) for op in spec.operations},
    }


def _tool(tool: Tool) -> dict[str, Any]:
    return {
        "listing": listing(tool),
        "selectors": dict(tool.selectors),
    }


def _operation(spec: Spec, operation: Operation) -> dict[str, Any]:
    continuing = spec.continuation(operation)
    entry = {
        "tool": operation.tool.name,
        "path": operation.path,
        "method": operation.name,
        "category": operation.category,
        "doc": operation.doc,
        "arguments": schemas.arguments(spec, operation),
        "accepts": describe.accepts(operation),
    }
    extras = {
        "record": operation.class_name if operation.category != "query" else "",
        "passed": [arg.name for arg in operation.args],
        "bagged": operation.bagged,
        "example": operation.example,
        "gaps": operation.gaps,
        "drastic": operation.drastic,
        "substitutes": list(spec.substitutes.get(operation.key, ())),
        "off_turn": operation.off_turn,
        "derived": operation.needs is not None,
        "needs": [_need(spec.references[need]) for need in operation.needs or ()],
        "full_needs": [_need(spec.references[need]) for need in operation.full_needs],
        "offers": operation.offers is not None,
        "tries": _tries(operation),
        "continues": continuing.key if continuing.category == "query" else "",
        "attention": operation.attention,
        "places": places.finder(spec, operation),
        "rows": [f.name for f in continuing.reply.all_fields if f.type.kind == "list"],
    }
    return entry | {name: value for name, value in extras.items() if value}


def _need(entry: Fact) -> dict[str, Any]:
    if isinstance(entry, Operation) and entry.category == "action":
        return {"offers": entry.key}
    return {"fact": entry.name, "args": [arg.name for arg in entry.args]}


def _tries(operation: Operation) -> list[dict[str, Any]]:
    """Arguments worth checking, for a verb whose bridge does not list its legal calls."""
    if operation.category != "action" or operation.offers is not None:
        return []
    options = {
        arg.name: list(arg.type.values) or [operation.example[arg.name]]
        for arg in operation.args
        if arg.name != "id" and (arg.name in operation.example or not arg.optional)
    }
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]
