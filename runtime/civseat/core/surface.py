"""The generated tables, and a call that has been read against them."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct, field

Json = dict[str, Any]


class Tool(Struct):
    listing: Json
    selectors: dict[str, str]  # each parameter that picks the operation, and its refusal code


class Phrase(Struct):
    """Arguments that are read as others, or refused, when each has one of these values."""

    said: dict[str, list[Any]]
    means: Json
    refused: str


class Spellings(Struct):
    """What else may be said in one scope: the tools, a tool, a call or a type."""

    names: dict[str, str] = field(default_factory=dict)
    phrases: list[Phrase] = field(default_factory=list)
    ignored: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    implied: list[str] = field(default_factory=list)


class Operation(Struct):
    tool: str
    path: tuple[str, ...]
    method: str
    category: str
    doc: str
    arguments: Json
    accepts: Json
    record: str = ""
    passed: list[str] = field(default_factory=list)  # the arguments that its method takes
    bagged: list[str] = field(default_factory=list)
    example: Json = field(default_factory=dict)
    gaps: dict[str, str] = field(default_factory=dict)
    drastic: bool = False
    substitutes: list[str] = field(default_factory=list)  # what a game may replace in an example
    off_turn: bool = False
    derived: bool = False
    needs: list[Json] = field(default_factory=list)
    full_needs: list[Json] = field(default_factory=list)
    offers: bool = False
    tries: list[Json] = field(default_factory=list)
    continues: str = ""
    attention: str = ""
    places: Json = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    # Filled in when the surface is loaded.
    key: str = ""
    selected: dict[str, str] = field(default_factory=dict)
    bag: str = ""
    params: tuple[str, ...] = ()

    @property
    def shapes(self) -> dict[str, Json]:
        properties: dict[str, Json] = self.arguments["properties"]
        return properties

    @property
    def leaves_game_alone(self) -> bool:
        """Of a verb: it changes only what the server itself keeps."""
        return self.derived and not self.needs

    @property
    def title(self) -> str:
        return " ".join(self.path) if len(self.path) > 1 else self.key.replace("/", " ")


class Surface(Struct):
    name: str
    instructions: dict[str, str]  # by game
    ignored: list[str]
    bag: str
    limits: dict[str, int]
    refusals: dict[str, str]
    files: dict[str, str]  # of records
    tools: dict[str, Tool]
    spellings: dict[str, Spellings]  # by scope
    operations: dict[str, Operation]
    package: str = ""

    def reply_limit(self, detail: object) -> int:
        return self.limits["full_reply_bytes" if detail == "full" else "reply_bytes"]

    @staticmethod
    def load(package: str) -> "Surface":
        surface = msgspec.json.decode((files(package) / "surface.json").read_bytes(), type=Surface)
        surface.package = package
        for key, operation in surface.operations.items():
            tool = surface.tools[operation.tool]
            operation.key, operation.bag = key, surface.bag
            operation.selected = dict(zip(tool.selectors, operation.path, strict=True))
            operation.params = tuple(tool.listing["inputSchema"]["properties"])
        return surface


@dataclass
class Call:
    """An operation and its arguments by name. In a batch, the values hold further calls."""

    operation: Operation
    values: Json
    flawed: bool = False  # it was refused for its form, and this is the nearest that could be read
    mendable: bool = True  # false if that lost part of what the caller meant
    left_out: Sequence[str] = ()  # the arguments that it goes without
    implied: Sequence[str] = ()  # those that were not sent, and were taken from the game

    @property
    def passed(self) -> Json:
        """The arguments that its method takes."""
        return {name: self.values[name] for name in self.operation.passed if name in self.values}

    def as_sent(self) -> "Call":
        """Without what was taken from the game, so that a repeat equals it in a later state."""
        values = {
            name: [v.as_sent() if isinstance(v, Call) else v for v in value]
            if isinstance(value, list)
            else value
            for name, value in self.values.items()
            if name not in self.implied
        }
        return Call(self.operation, values)

    def wire(self) -> Json:
        """The call as a client sends it, without the arguments that are at their defaults."""
        operation = self.operation
        sent: Json = dict(operation.selected)
        for name, shape in operation.shapes.items():
            value = self.values.get(name)
            if value is None or value == shape.get("default"):
                continue
            if isinstance(value, list):
                value = [v.row(shape["items"]) if isinstance(v, Call) else v for v in value]
            (sent.setdefault(operation.bag, {}) if name in operation.bagged else sent)[name] = value
        return {name: sent[name] for name in operation.params if name in sent}

    def row(self, entry: Json) -> Json:
        """The call as an entry of a batch. It names its tool if the list is another tool's."""
        tool = self.operation.tool
        return self.wire() if tool == entry["x-call"] else {"tool": tool, "args": self.wire()}
