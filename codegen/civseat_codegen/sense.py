"""What the JSON Schema cannot check: that names point at something and examples fit."""

from jsonschema import Draft202012Validator

from civseat_codegen.errors import unknown
from civseat_codegen.model import BAG, Operation, Spec
from civseat_codegen.schemas import arguments
from civseat_codegen.shapes import Shapes
from civseat_codegen.source import Found, Node, explain

# The core reads these, so every spec declares them. Each refusal may use the blanks given.
CORE_LIMITS = (
    *("reply_bytes", "full_reply_bytes", "choices"),
    *("text_length", "list_length", "batch_length"),
)
SELECTOR_BLANKS = ("owner", "got", "nearest")
CORE_REFUSALS = {
    "unknown_tool": ("got", "nearest"),
    "unknown_argument": ("owner", "got"),
    "misplaced_argument": ("name",),
    "repeated_argument": ("name",),
    "missing_argument": ("owner", "name"),
    "wrong_type": ("name", "wanted", "got"),
    "out_of_range": ("name", "least", "most", "got"),
    "too_large": ("name", "size", "unit", "most"),
    "unknown_choice": ("name", "got", "nearest"),
    "unsupported": ("game", "owner", "reason", "others"),
    "internal_error": ("cause",),
}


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
    for name, shape in spec.types.items():
        if shape.listed_by and shape.listed_by.read not in reads:
            yield (
                source["types"][name].at("listed_by"),
                unknown("read", shape.listed_by.read, reads),
            )
    for entry in spec.references.values():
        yield from ((entry.place, unknown("game", g, spec.games)) for g in entry.gaps
                    if g not in spec.games)  # fmt: skip
        if set(entry.gaps) >= set(spec.games):
            yield entry.place, "no game serves this"
    for operation in spec.operations:
        yield from _operation(spec, operation, reads)


def examples(spec: Spec, nodes: dict[str, Node]) -> Found:
    for operation in spec.operations:
        example = nodes[operation.key]
        for error in Draft202012Validator(arguments(spec, operation)).iter_errors(example):
            for place, text in explain(error, example):
                yield place, f"the example of {operation.key}: {text}"


def _core_entries(spec: Spec, source: Node) -> Found:
    for name in CORE_LIMITS:
        if name not in spec.limits:
            yield source.child("limits").place, f"the limit '{name}' is missing"
    refusals = source.child("refusals")
    wanted = dict(CORE_REFUSALS)
    for tool in spec.tools:
        published = [param.name for param in tool.params]
        for selector, code in tool.selectors.items():
            if selector not in published:
                yield tool.place, unknown("parameter", selector, published)
            if code in spec.refusals:
                wanted[code] = SELECTOR_BLANKS
            else:
                yield tool.place, unknown("refusal", code, spec.refusals)
    for code in wanted.keys() - spec.refusals.keys():
        yield refusals.place, f"the refusal '{code}' is missing"
    for code, refusal in spec.refusals.items():
        try:
            blanks = refusal.blanks
        except ValueError as error:
            yield refusals[code].at("text"), str(error)
            continue
        for blank in blanks:
            if not blank.isidentifier() or blank not in wanted.get(code, blanks):
                yield refusals[code].at("text"), unknown("blank", blank, wanted.get(code, ()))


def _operation(spec: Spec, operation: Operation, reads: list[str]) -> Found:
    place, tool = operation.place, operation.tool
    if tool.read_only and operation.category != "query":
        yield place, f"'{tool.name}' is read-only, so its category must be query"
    if operation.bagged and all(param.name != BAG for param in tool.params):
        yield place, f"'{tool.name}' publishes neither '{operation.bagged[0]}' nor '{BAG}'"
    if operation.continues and operation.continues not in reads:
        yield place, unknown("read", operation.continues, reads)
    if operation.category != "query" and operation.class_name in spec.types:
        yield place, f"its record takes the name of type '{operation.class_name}'"
    if operation.category == "action" and operation.reply.kind not in ("record", "any"):
        yield place, "a verb's reply is a record"
    names = [field.name for field in operation.args + (operation.offers or [])]
    for name in {name for name in names if names.count(name) > 1}:
        yield place, f"'{name}' is declared twice"
    for need in (operation.needs or []) + operation.full_needs:
        entry = spec.references.get(need)
        if entry is None:
            yield place, unknown("fact, view or verb", need, spec.references)
        elif isinstance(entry, Operation) and entry.needs is not None:
            yield place, f"'{need}' is itself derived; name what it needs"
