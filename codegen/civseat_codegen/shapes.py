"""Turns the spec's type texts and definitions into types."""

import keyword
from itertools import islice
from typing import Any

from civseat_codegen.errors import Place, unknown
from civseat_codegen.model import Field, Listing, Type
from civseat_codegen.names import IN_ANNOTATIONS
from civseat_codegen.schemas import bounds
from civseat_codegen.source import Node, Problems

PLAIN = ("int", "number", "bool", "flag", "text", "any")
CONTAINERS = {"list of ": "list", "map of ": "map", "one or more ": "some"}
LINKS = {"call of ": "call", "row of ": "row", "offer of ": "offer"}
# The kinds of type for which each key means something.
APPLIES_TO = {
    **dict.fromkeys(("min", "goes_with"), ("int", "number")),
    **dict.fromkeys(("names", "placeholder", "names_places"), ("text",)),
    **dict.fromkeys(("extends", "strip"), ("record",)),
    "max": ("int", "number", "text"),
    "listed_by": ("int", "text"),
    "prefixes": ("text", "enum"),
}
DEPTH, PARTS = 20, 5000  # of one type, written out in full


class Shapes:
    def __init__(self, definitions: Node, attentions: Node, problems: Problems) -> None:
        self.attentions = attentions
        self.definitions = definitions
        self.problems = problems
        self.types: dict[str, Type] = {}  # each after the types that it uses
        self.links: list[tuple[Place, Type]] = []  # checked once every operation is known
        self._open: set[str] = set()
        for name in definitions:
            self.named(name, definitions.at(name))

    def named(self, name: str, place: Place) -> Type:
        if name in self.types:
            return self.types[name]
        if name in self._open:
            self.problems.append((place, f"type '{name}' contains itself"))
        elif len(self._open) > DEPTH:
            self.problems.append((place, f"types are nested more than {DEPTH} deep"))
        elif name not in self.definitions:
            self.problems.append((place, unknown("type", name, [*self.definitions, *PLAIN])))
        else:
            self._open.add(name)
            shape = self._define(name, self.definitions[name])
            self._open.remove(name)
            if _depth(shape) > DEPTH or sum(1 for _ in islice(shape.walk(), PARTS + 1)) > PARTS:
                text = f"'{name}' is over {DEPTH} deep or {PARTS:,} parts when written out"
                self.problems.append((self.definitions.at(name), text))
                shape = Type("any")
            self.types[name] = shape
            return shape
        return Type("any")

    def record(self, name: str, place: Place) -> Type:
        shape = self.named(name, place)
        if shape.kind not in ("record", "any"):  # any stands for a fault that is reported already
            self.problems.append((place, f"'{name}' is not a record"))
        return shape

    def arguments(self, node: Node) -> list[Field]:
        """Read fields that are arguments or an offer's figures, which cannot hold offers."""
        fields = self.fields(node)
        for field in fields:
            if any(part.kind in ("row", "offer") for part in field.type.walk()):
                self.problems.append((node.at(field.name), "only a reply holds rows and offers"))
        return fields

    def parse(self, text: str, place: Place) -> Type:
        for words, kind in CONTAINERS.items():
            if text.startswith(words):
                return Type(kind, item=self.parse(text.removeprefix(words), place))
        for words, kind in LINKS.items():
            if text.startswith(words):
                self.links.append((place, Type(kind, of=text.removeprefix(words))))
                return self.links[-1][1]
        return Type(text) if text in PLAIN else self.named(text, place)

    def fields(self, node: Node) -> list[Field]:
        return [self._field(name, entry, node.at(name)) for name, entry in node.items()]

    def reply(self, owner: Node, name: str) -> Type:
        """The type of a reply. One that lists its own fields becomes a record of this name."""
        place = owner.at("reply")
        if isinstance(owner["reply"], str):
            return self.parse(owner["reply"], place)
        if name in self.types:
            self.problems.append((place, f"this reply's record takes the name of type '{name}'"))
        self.types[name] = Type("record", name, owner["doc"], fields=self.fields(owner["reply"]))
        return self.types[name]

    def attention(self, entry: dict[str, Any], place: Place) -> str:
        name: str = entry.get("attention", "")
        if name and name not in self.attentions:
            self.problems.append((place, unknown("attention", name, self.attentions)))
        return name

    def _field(self, name: str, entry: Any, place: Place) -> Field:
        entry = {"type": entry} if isinstance(entry, str) else entry
        if keyword.iskeyword(name):
            self.problems.append((place, f"'{name}' is a Python keyword; try '{name}_'"))
        if name in IN_ANNOTATIONS:
            self.problems.append((place, f"the name '{name}' is reserved in what is generated"))
        text = entry["type"]
        shape = self.parse(text.removeprefix("optional "), place)
        default = entry.get("default")
        if default is not None and not _fits(default, shape):
            misfit = f"the default {default!r} does not fit '{text}'"
            self.problems.append(
                (place, unknown("default", default, shape.values) if shape.values else misfit)
            )
        attention = self.attention(entry, place)
        optional = text.startswith("optional ") or shape.kind == "flag" or default is not None
        return Field(name, shape, optional, entry.get("doc", ""), default, attention)

    def _define(self, name: str, node: Node) -> Type:
        place = self.definitions.at(name)
        if sum(key in node for key in ("type", "enum", "fields")) != 1:
            self.problems.append((place, f"'{name}' needs exactly one of type, enum and fields"))
            return Type("any")
        values = node.get("enum", {})
        listed = node.get("listed_by")
        shape = Type(
            kind=node.get("type", "enum" if values else "record"),
            name=name,
            doc=node["doc"],
            fields=self.fields(node.child("fields")),
            base=self.record(node["extends"], node.at("extends")) if "extends" in node else None,
            values=dict.fromkeys(values, "") if isinstance(values, list) else dict(values),
            lacking=dict(node.child("lacking")),
            least=node.get("min"),
            most=node.get("max"),
            names=node.get("names", ""),
            prefixes=node.get("prefixes", []),
            placeholder=node.get("placeholder", ""),
            names_places=node.get("names_places", False),
            strip=dict(sorted(node.child("strip").items())),
            goes_with=node.get("goes_with", ""),
            listed_by=listed
            and Listing(
                listed["read"],
                listed.get("field", "id"),
                dict(sorted(listed.child("where").items())),
            ),
        )
        if shape.least is not None and shape.most is not None and shape.least > shape.most:
            self.problems.append((node.at("min"), f"min is above max in '{name}'"))
        for key, kinds in APPLIES_TO.items():
            if key in node and shape.kind not in kinds:
                self.problems.append((node.at(key), f"'{key}' is only for {' or '.join(kinds)}"))
        if shape.kind == "text" and node.get("max", 1) < 1:
            self.problems.append((node.at("max"), "no text is this short"))
        texts = [field.name for field in shape.all_fields if field.type.kind == "text"]
        if shape.strip and shape.strip["field"] not in texts:
            missing = unknown("text field", shape.strip["field"], texts)
            self.problems.append((node.at("strip"), missing))
        for inherited in shape.base.all_fields if shape.base else ():
            if inherited.name in node.child("fields"):
                where = node["fields"].at(inherited.name)
                self.problems.append((where, f"'{inherited.name}' is inherited already"))
        return shape


def _depth(shape: Type) -> int:
    inner = [shape.item, shape.base, *(field.type for field in shape.fields)]
    return 1 + max((_depth(part) for part in inner if part), default=0)


def _fits(default: str | int | bool, shape: Type) -> bool:
    if isinstance(default, bool):
        return shape.kind in ("bool", "any")
    if isinstance(default, int):
        least, most = bounds(shape)
        return shape.kind in ("int", "number", "any") and least <= default <= most
    if shape.kind in ("text", "any"):
        return shape.most is None or len(default) <= shape.most
    return default in shape.values
