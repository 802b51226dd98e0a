"""Names that would collide in the generated Python, Lua or Markdown."""

import keyword
from collections.abc import Collection, Iterator

from civseat_codegen.errors import Place
from civseat_codegen.model import BAG, Field, Operation, Spec
from civseat_codegen.source import Found, Node

LUA_KEYWORDS = {"do", "elseif", "end", "false", "function", "goto", "local", "nil", "repeat"}
LUA_KEYWORDS |= {"then", "true", "until"}  # the rest are Python's too
# The templates use these, so a field, method or function of the same name would hide them.
IN_ANNOTATIONS = {"bool", "dict", "float", "int", "list", "str", "msgspec", "typing"}
METHODS = IN_ANNOTATIONS | LUA_KEYWORDS | {"names", "fetch", "check", "r"}
FUNCTIONS = IN_ANNOTATIONS | LUA_KEYWORDS | {"object"}
CLASSES = {"Anything", "Json", "Verb"}
PAGES = {"readme", "types", "refusals", "records"}

Named = Iterator[tuple[str, Place]]


def collisions(spec: Spec, source: Node) -> Found:
    yield from _distinct(_classes(spec, source), CLASSES)
    yield from _distinct(_methods(spec), METHODS)
    yield from _distinct(((tool.name, tool.place) for tool in spec.tools), PAGES)
    refusals = source.child("refusals")
    yield from _distinct(((code, refusals.at(code)) for code in refusals), FUNCTIONS)
    for entry in spec.references.values():
        taken = {"self", "r"}
        if isinstance(entry, Operation):
            taken = taken if entry.category == "query" else {"operation"}
            taken |= {BAG, *entry.tool.selectors}
            if entry.offers:
                beside = {"call", "operation", *(arg.name for arg in entry.args)}
                yield from _distinct(_fields(entry.offers, entry.place), beside)
            if entry.reply.kind == "record":
                own = _fields(entry.reply.all_fields, entry.place)
                yield from _distinct(own, {"next", *(field.name for field in entry.tool.adds)})
        yield from _distinct(_fields(entry.args, entry.place), taken)


def _fields(fields: list[Field], place: Place) -> Named:
    return ((field.name, place) for field in fields)


def _classes(spec: Spec, source: Node) -> Named:
    declared = source.child("types")
    yield from ((name, declared.at(name)) for name in declared)
    for entry in spec.references.values():
        if entry.reply.name and entry.reply.name not in declared:
            yield entry.reply.name, entry.place
        if isinstance(entry, Operation) and entry.category != "query":
            yield entry.class_name, entry.place
            if entry.offers is not None:
                yield f"{entry.class_name}Offer", entry.place


def _methods(spec: Spec) -> Named:
    for entry in (*spec.facts, *spec.operations):
        yield entry.name, entry.place
        if isinstance(entry, Operation) and entry.offers is not None:
            yield f"{entry.name}_offers", entry.place


def _distinct(named: Named, reserved: Collection[str]) -> Found:
    first: dict[str, Place] = {}
    for name, place in named:
        if name in reserved or keyword.iskeyword(name) or not name:
            yield place, f"the name '{name}' is reserved in what is generated"
        elif name in first:
            yield place, f"the name '{name}' is also made from {first[name]}"
        first.setdefault(name, place)
