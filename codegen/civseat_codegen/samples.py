"""Test input: strategies for valid arguments, and invalid calls with the refusal each earns."""

from collections.abc import Iterator
from typing import Any

from civseat_codegen.model import BAG, Field, Operation, Type
from civseat_codegen.python import bracket, literal
from civseat_codegen.schemas import bounds

Sample = tuple[str, dict[str, Any]]
NONSENSE = "zzyzx"
SLIP = "q"


def strategy(field: Field, indent: int) -> str:
    """Source of a Hypothesis strategy for one argument."""
    return _strategy(field.name, field.type, indent)


def record_strategy(fields: list[Field], indent: int, taken: int = 0) -> str:
    def mapping(optional: bool) -> str:
        chosen = [field for field in fields if field.optional == optional]
        entries = [f'"{field.name}": {strategy(field, indent + 8)}' for field in chosen]
        return bracket("{", entries, "}", indent + 4, len("optional=,") if optional else 1)

    entries = [mapping(optional=False)]
    if any(field.optional for field in fields):
        entries.append("optional=" + mapping(optional=True))
    return bracket("st.fixed_dictionaries(", entries, ")", indent, taken)


def _strategy(name: str, shape: Type, indent: int) -> str:
    taken = len(name) + 5
    if shape.kind == "record":
        return record_strategy(shape.all_fields, indent, taken)
    if shape.kind == "map":
        return "st.just({})"
    if shape.item:
        inner = _strategy(name, shape.item, indent + 4)
        return bracket("st.lists(", [inner, "min_size=1", "max_size=3"], ")", indent, taken)
    if shape.values:
        values = literal(list(shape.values), indent + 4, 1)
        return bracket("st.sampled_from(", [values], ")", indent, taken)
    if shape.kind in ("int", "number"):
        least, most = bounds(shape)
        return f'live.numbers("{name}", {least}, {most})'
    if shape.kind == "call":
        return f'live.calls("{shape.of}")'
    if shape.names:
        return f'live.names("{shape.names}")'
    return "st.booleans()" if shape.kind in ("bool", "flag") else "live.texts()"


def invalid(operation: Operation) -> list[Sample]:
    """The example with one fault at a time: the code that it must earn, and the call."""
    samples = [(code, operation.wire(values)) for code, values in _faults(operation)]
    call = operation.wire(operation.example)
    samples.append(("unknown_argument", call | {NONSENSE: 1}))
    if operation.path:
        selector, code = list(operation.tool.selectors.items())[-1]
        samples.append((code, call | {selector: operation.path[-1] + "x"}))
    if operation.path:
        samples.append(("misplaced_argument", {BAG: call}))
    if BAG in call:
        flat = {name: value for name, value in call.items() if name != BAG}
        samples.append(("misplaced_argument", flat | call[BAG]))
    return samples


def _faults(operation: Operation) -> Iterator[Sample]:
    example = dict(operation.example)
    names = {arg.name for arg in operation.args}
    for arg in operation.args:
        shape, partner = arg.type, arg.type.goes_with
        rest = {name: value for name, value in example.items() if name != arg.name}
        if not arg.optional:
            yield from [("missing_argument", rest)] if arg.name not in operation.implied else ()
        elif partner in names:
            yield "missing_argument", rest | {partner: bounds(shape)[0]}
        if partner in names:
            rest = {partner: bounds(shape)[0]} | rest
        if shape.kind in ("int", "number", "bool", "flag", "record"):
            yield "wrong_type", rest | {arg.name: NONSENSE}
        if shape.least is not None and shape.kind != "text":
            # For an optional argument, a zero that is out of range is a filler.
            below = shape.least - 1 or -int(arg.optional)
            yield "out_of_range", rest | {arg.name: below}
        if shape.most is not None and shape.kind != "text":
            yield "out_of_range", rest | {arg.name: shape.most + 1}
        if shape.values or shape.names:
            yield "unknown_choice", rest | {arg.name: NONSENSE}
            if arg.name in example:
                yield "unknown_choice", example | {arg.name: example[arg.name] + SLIP}
        if shape.item and shape.item.kind == "call" and arg.name in example:
            # Whether or not its last call can be mended, no example may have a shorter batch.
            batch = example[arg.name]
            for stray in (NONSENSE, [NONSENSE]):
                yield "unknown_argument", rest | {arg.name: [*batch, batch[0] | {NONSENSE: stray}]}
