"""The spec in words: tool descriptions, server instructions and argument shapes."""

from itertools import groupby

from civseat_codegen.model import Field, Operation, Spec, Tool, Type
from civseat_codegen.shapes import CONTAINERS, LINKS

KIND_WORDS = {kind: words for words, kind in (CONTAINERS | LINKS).items()}


def operation_lines(tool: Tool) -> list[str]:
    """A line for each object, target or named call of a tool."""
    if not tool.groups:
        return [f"{op.path[0]}: {op.note or op.doc}" for op in tool.operations if op.path]
    groups = groupby(tool.operations, key=lambda operation: operation.path[0])
    return [f"{group}: " + ", ".join(map(_signature, members)) for group, members in groups]


def type_lines(tool: Tool) -> list[str]:
    return [f"{shape.name}: {_in_brief(shape)}" for shape in tool.lists]


def fields_in_words(record: Type) -> str:
    fields = record.all_fields
    named = (f.name + "?" * f.optional + (f" ({f.doc})" if f.doc else "") for f in fields)
    lead = "Its fields" if any(field.optional for field in fields) else "Needs all of"
    return f"{lead}: {', '.join(named)}"


def _signature(operation: Operation) -> str:
    # A target's id is said once, by the parameter, and not for each verb.
    shown = [a for a in operation.args if operation.category == "query" or a.name != "id"]
    names = " ".join(arg.name + "?" * arg.optional for arg in shown)
    note = f" {operation.note}" if operation.note else ""
    return operation.path[-1] + (f"({names})" if names else "") + note


def instructions(spec: Spec, game: str) -> str:
    lacking = [op for op in spec.operations if game in op.gaps]
    groups = groupby(lacking, key=lambda op: op.path[0] if op.tool.groups else op.tool.name)
    gaps = "; ".join(
        " ".join([name, *(op.path[-1] for op in members if op.path)]) for name, members in groups
    )
    return spec.instructions + (f" This game lacks: {gaps}." if gaps else "")


def accepts(operation: Operation) -> dict[str, object]:
    """An operation's argument shape, laid out as a client sends it. A ? marks optional."""
    shape = operation.wire({arg.name: _accepted(arg) for arg in operation.args})
    return {name: value for name, value in shape.items() if name not in operation.tool.selectors}


def _accepted(field: Field) -> str:
    return _in_brief(field.type) + "?" * field.optional


def _in_brief(shape: Type) -> str:
    if shape.kind == "record":
        return "{" + ", ".join(f"{f.name}: {_accepted(f)}" for f in shape.all_fields) + "}"
    if shape.item:
        return KIND_WORDS[shape.kind] + _in_brief(shape.item)
    if shape.values:
        return "|".join(shape.values)
    if shape.names:
        return f"{shape.names} name"
    if shape.least is not None and shape.most is not None:
        return f"{shape.kind} {shape.least}..{shape.most}"
    return "bool" if shape.kind == "flag" else KIND_WORDS.get(shape.kind, shape.kind) + shape.of


def linked(shape: Type) -> str:
    """A type as the spec writes it, with a Markdown link for each named type."""
    if shape.name:
        return f"[{shape.name}](types.md#{shape.name.lower()})"
    inner = linked(shape.item) if shape.item else shape.of
    return KIND_WORDS.get(shape.kind, shape.kind) + inner
