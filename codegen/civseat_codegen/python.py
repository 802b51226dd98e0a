"""The model as pieces of Python source."""

import json
from textwrap import fill, wrap

from civseat_codegen.model import Field, Refusal, Spec, Type

WIDTH = 100
ANNOTATIONS = {"int": "int", "number": "int | float", "bool": "bool", "flag": "bool"}
ANNOTATIONS |= {"text": "str", "any": "Anything", "call": "Json", "row": "Json"}


class Python:
    """Writes declarations for templates. `prefix` goes before each record's name, as in r."""

    def __init__(self, spec: Spec, prefix: str) -> None:
        self.spec = spec
        self.prefix = prefix

    def annotation(self, shape: Type) -> str:
        if shape.item:
            inner = self.annotation(shape.item)
            return f"dict[str, {inner}]" if shape.kind == "map" else f"list[{inner}]"
        if shape.kind == "offer":
            return f"{self.prefix}{self.spec.operation(shape.of).class_name}Offer"
        plain = ANNOTATIONS.get(shape.kind, shape.name)
        return plain if plain[0].islower() else self.prefix + plain

    def attribute(self, field: Field) -> str:
        """A record's field. Optional lists and maps default to empty, and so are left out."""
        if field.optional and field.type.item:
            factory = "dict" if field.type.kind == "map" else "list"
            default = f"msgspec.field(default_factory={factory})"
            return f"{field.name}: {self.annotation(field.type)} = {default}"
        return self.parameter(field)

    def parameter(self, field: Field) -> str:
        declared = f"{field.name}: {self.annotation(field.type)}"
        if field.default is not None:
            return f"{declared} = {literal(field.default)}"
        if field.type.kind == "flag":
            return f"{declared} = False"
        return f"{declared} | None = None" if field.optional else declared

    def parameters(self, fields: list[Field]) -> list[str]:
        return ["self", *(["*"] if fields else []), *map(self.parameter, fields)]


def gaps(spec: Spec) -> dict[str, list[str]]:
    """The methods of the Bridge protocol that each game lacks."""
    methods = {entry.name: entry.gaps for entry in spec.bridge_reads}
    for op in spec.bridge_verbs:
        methods[op.name] = op.gaps
        if op.bridge_offers:
            methods[f"{op.name}_offers"] = op.gaps
    return {game: [name for name in methods if game in methods[name]] for game in spec.games}


def literal(value: object, indent: int = 0, taken: int = 0) -> str:
    """A Python literal, broken over lines as ruff would leave it."""
    if isinstance(value, dict):
        entries = [
            f"{literal(key)}: {literal(item, indent + 4, len(key) + 5)}"
            for key, item in value.items()
        ]
        return bracket("{", entries, "}", indent, taken)
    if isinstance(value, list):
        return bracket("[", [literal(item, indent + 4, 1) for item in value], "]", indent, taken)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def f_string(wording: Refusal, indent: int) -> str:
    """What follows `return` to give the text with its blanks filled."""
    margin = " " * indent
    pieces = wrap(wording.text, WIDTH - indent - 7, drop_whitespace=False, break_long_words=False)
    quoted = [("f" if "{" in piece else "") + literal(piece) for piece in pieces]
    if len(quoted) == 1 and len(f"{margin}return {quoted[0]}") <= WIDTH:
        return quoted[0]
    return "(\n" + "".join(f"{margin}    {piece}\n" for piece in quoted) + f"{margin})"


def bracket(opening: str, entries: list[str], closing: str, indent: int = 0, taken: int = 0) -> str:
    """Join entries between brackets, on one line if they fit and else one to a line."""
    line = opening + ", ".join(entries) + closing
    if "\n" not in line and indent + taken + len(line) <= WIDTH:
        return line
    margin = " " * indent
    body = "".join(f"{margin}    {entry},\n" for entry in entries)
    return f"{opening}\n{body}{margin}{closing}"


def docstring(text: str, indent: int) -> str:
    text = " ".join(text.replace("\\", "\\\\").replace('"', "'").split())
    margin = " " * indent
    if indent + len(text) + 6 <= WIDTH:
        return f'"""{text}"""'
    body = fill(text, WIDTH, initial_indent=margin, subsequent_indent=margin)
    return f'"""\n{body}\n{margin}"""'
