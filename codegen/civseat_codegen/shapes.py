"""Turns the spec's type texts and definitions into types."""

import keyword
from typing import Any

from civseat_codegen.errors import Place, unknown
from civseat_codegen.model import Field, Listing, Type
from civseat_codegen.source import Node, Problems

PLAIN = ("int", "number", "bool", "flag", "text", "any")
CONTAINERS = {"list of ": "list", "map of ": "map", "one or more ": "some"}
LINKS = {"call of ": "call", "row of ": "row", "offer of ": "offer"}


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
        elif name not in self.definitions:
            self.problems.append((place, unknown("type", name, [*self.definitions, *PLAIN])))
        else:
            self._open.add(name)
            self.types[name] = self._define(name, self.definitions[name])
            return self.types[name]
        return Type("any")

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
        """A reply that lists its own fields becomes a record of this name."""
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
        text = " ".join(entry["type"].split())
        shape = self.parse(text.removeprefix("optional "), place)
        default = entry.get("default")
        if default is not None and shape.values and default not in shape.values:
            self.problems.append((place, unknown("default", default, shape.values)))
        attention = self.attention(entry, place)
        optional = text.startswith("optional ") or shape.kind == "flag" or default is not None
        return Field(name, shape, optional, entry.get("doc", ""), default, attention)

    def _define(self, name: str, node: Node) -> Type:
        place = self.definitions.at(name)
        if sum(key in node for key in ("type", "enum", "fields")) != 1:
            self.problems.append((place, f"'{name}' needs exactly one of type, enum and fields"))
        values = node.get("enum", {})
        listed = node.get("listed_by")
        shape = Type(
            kind=node.get("type", "enum" if values else "record"),
            name=name,
            doc=node["doc"],
            fields=self.fields(node.child("fields")),
            base=self.named(node["extends"], node.at("extends")) if "extends" in node else None,
            values=dict.fromkeys(values, "") if isinstance(values, list) else dict(values),
            least=node.get("min"),
            most=node.get("max"),
            names=node.get("names", ""),
            prefixes=node.get("prefixes", []),
            placeholder=node.get("placeholder", ""),
            names_places=node.get("names_places", False),
            strip=dict(node.child("strip")),
            goes_with=node.get("goes_with", ""),
            listed_by=listed
            and Listing(listed["read"], listed.get("field", "id"), dict(listed.child("where"))),
        )
        if shape.least is not None and shape.most is not None and shape.least > shape.most:
            self.problems.append((node.at("min"), f"min is above max in '{name}'"))
        if shape.base and shape.base.kind not in ("record", "any"):
            self.problems.append((node.at("extends"), f"'{shape.base.name}' is not a record"))
        for inherited in shape.base.all_fields if shape.base else ():
            if inherited.name in node.child("fields"):
                where = node["fields"].at(inherited.name)
                self.problems.append((where, f"'{inherited.name}' is inherited already"))
        return shape
