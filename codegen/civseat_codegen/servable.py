"""Rejects a spec that is consistent, but that the runtime could not serve as it says."""

import json
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from unicodedata import normalize

from civseat_codegen.errors import unknown
from civseat_codegen.model import BAG, Field, Operation, Spec, Tool, Type
from civseat_codegen.source import Found, Node, defaults

MOST_NESTING = 100  # the MCP SDK parses no deeper than about 200 levels
LEAST_REPLY_BYTES = 5000  # a refusal's text alone may have 4,000 characters
UNSET = ("", "null", "undefined")  # the input reader takes these for no value
# What a client sends for each kind of type, as far as a published parameter must agree.
SENT_AS = {"enum": "text", "flag": "bool", "record": "map", "call": "map", "some": "list"}


def problems(spec: Spec, source: Node) -> Found:
    yield from _limits(spec, source["limits"])
    yield from _types(spec, source)
    for tool in spec.tools:
        node = source["tools"][tool.name]
        yield from ((node["params"].at(name), text) for name, text in _params(spec, tool))
        yield from ((tool.place, text) for text in _added(tool))
        for words in _selector_words(tool):
            yield from ((tool.place, text) for text in _unreadable(words, UNSET))
    for operation in spec.operations:
        yield from ((operation.place, text) for text in _operation(spec, operation))
    names = {tool.name: tool.place for tool in spec.tools}
    yield from ((source["tools"].place, text) for text in _unreadable(names, ()))


def _limits(spec: Spec, nodes: Node) -> Found:
    built_in = defaults()["limits"]
    for name in spec.limits.keys() - built_in.keys():
        if meant := get_close_matches(name, built_in, 1, 0.85):
            yield nodes.at(name), f"nothing reads the limit '{name}'; did you mean '{meant[0]}'?"
    value = {name: limit.value for name, limit in spec.limits.items()}
    examples = [operation.wire(operation.example) for operation in spec.operations]
    least = {
        "nesting": max(map(_depth, examples)),
        "message_bytes": max(1000, *(len(json.dumps(example)) for example in examples)),
        "text_length": max(len(word) for op in spec.operations for word in op.key.split("/")),
        "full_reply_bytes": max(value["reply_bytes"], LEAST_REPLY_BYTES),
    }
    for name, needed in least.items():
        if value[name] < needed:
            yield nodes.at(name), f"this spec needs '{name}' to be at least {needed}"
    if value["nesting"] > MOST_NESTING:
        yield nodes.at("nesting"), f"'nesting' can be at most {MOST_NESTING}"


def _depth(value: object) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _types(spec: Spec, source: Node) -> Found:
    lists = source.child("names")
    sent = {part.name for op in spec.operations for a in op.all_args for part in a.type.walk()}
    for name, node in source.child("types").items():
        shape = spec.types[name]
        if shape.names and shape.names not in lists:
            advice = "declare each in the section 'names'"
            yield node.at("names"), f"{unknown('list of names', shape.names, lists)} ({advice})"
        if name in sent:
            words = [*shape.values, *(field.name for field in shape.all_fields)]
            unset = UNSET if shape.values else ()
            yield from ((node.place, text) for text in _unreadable(words, unset))


def _params(spec: Spec, tool: Tool) -> Iterator[tuple[str, str]]:
    """Each published parameter that a client could not send as it is published."""
    taken = {arg.name: arg for op in tool.operations for arg in op.all_args}
    for param in tool.params:
        name = param.name
        takers = [(op, arg) for op in tool.operations for arg in op.all_args if arg.name == name]
        if name in tool.selectors:
            if _sent_as(param.type) != "text":
                yield name, f"'{name}' picks the operation, so it is text"
        elif name == BAG:
            if param.type.kind != "map" or not param.optional:
                yield name, f"'{BAG}' carries the other arguments; write 'optional map of any'"
        elif not takers:
            yield name, f"no operation takes it: {unknown('argument', name, taken)}"
        elif not param.optional and len(takers) < len(tool.operations):
            yield name, f"some operations do not take '{name}'; make it optional"
        elif misfits := [op.key for op, arg in takers if not _carries(param.type, arg.type)]:
            yield name, f"'{name}' is published with another type than {misfits[0]} takes"
        if name in spec.ignored:
            yield name, f"'{name}' is among the server's ignored parameters"


def _added(tool: Tool) -> Iterator[str]:
    """The core adds ok to the reply of every verb, and nothing else to any reply."""
    categories = {operation.category for operation in tool.operations}
    if "action" in categories and not any(
        f.name == "ok" and f.type.kind == "bool" for f in tool.adds
    ):
        yield f"a verb's reply gets ok; give '{tool.name}' adds: {{ok: bool}}"
    for field in tool.adds:
        if not field.optional and (field.name != "ok" or "query" in categories):
            yield f"not every reply of '{tool.name}' gets '{field.name}'; make it optional in adds"


def _sent_as(shape: Type) -> str:
    return SENT_AS.get(shape.kind, shape.kind)


def _carries(published: Type, taken: Type) -> bool:
    if published.kind == "some" and published.item and not taken.item:
        published = published.item
    kinds = _sent_as(published), _sent_as(taken)
    return kinds[0] == kinds[1] or kinds[1] == "any" or kinds == ("number", "int")


def _selector_words(tool: Tool) -> Iterator[list[str]]:
    """The words among which a selector chooses, after each choice of the one before it."""
    heads = {op.path[:depth] for op in tool.operations for depth in range(len(op.path))}
    for head in sorted(heads):
        yield [op.path[len(head)] for op in tool.operations if op.path[: len(head)] == head]


def _operation(spec: Spec, operation: Operation) -> Iterator[str]:
    args = {arg.name: arg for arg in operation.all_args}
    yield from _unreadable([*args, *operation.tool.selectors], ())
    if operation.category == "query" and _has_rows(operation.reply):
        offset = args.get("offset")
        if not offset or offset.type.kind != "int" or not offset.optional:
            yield (
                "a long list is sent in pages, so this read needs 'offset: optional int' in its "
                f"tool's envelope, and in params too unless they have '{BAG}'"
            )
    if operation.category == "action" and _lacks_listing(args.get("id")):
        yield "the id's type needs listed_by, so that the server can find this verb's legal calls"


def _has_rows(reply: Type) -> bool:
    return any(shape.kind == "list" for shape in (reply, *(f.type for f in reply.all_fields)))


def _lacks_listing(subject: Field | None) -> bool:
    return subject is not None and not subject.optional and not subject.type.listed_by


def _unreadable(words: Iterable[str], unset: Iterable[str]) -> Iterator[str]:
    """Words that the input reader, which ignores case and punctuation, would not tell apart."""
    first: dict[str, str] = {}
    for word in words:
        folded = "".join(filter(str.isalnum, normalize("NFKD", word))).casefold()
        if word.lower() in unset:
            yield f"a caller's '{word}' is read as no value; use another word"
        elif first.setdefault(folded, word) != word:
            yield f"'{first[folded]}' and '{word}' are read alike; use other letters"
