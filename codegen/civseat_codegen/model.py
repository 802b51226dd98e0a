"""The spec as one typed model. Every output is made from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from civseat_codegen.errors import Place

BAG = "args"  # the parameter that carries the arguments a tool does not publish


@dataclass(frozen=True)
class Listing:
    """The read that lists a type's live values."""

    read: str
    field: str
    where: dict[str, bool]


@dataclass
class Type:
    kind: str  # int number bool flag text any, enum record, list some map, call row offer
    name: str = ""
    doc: str = ""
    item: "Type | None" = None
    of: str = ""  # the tool of a call, or the verb of a row or offer
    fields: list["Field"] = field(default_factory=list)
    base: "Type | None" = None
    values: dict[str, str] = field(default_factory=dict)
    lacking: dict[str, list[str]] = field(default_factory=dict)  # by game
    least: int | None = None
    most: int | None = None
    names: str = ""
    prefixes: list[str] = field(default_factory=list)
    placeholder: str = ""
    goes_with: str = ""
    listed_by: Listing | None = None
    names_places: bool = False
    strip: dict[str, Any] = field(default_factory=dict)

    @property
    def all_fields(self) -> list["Field"]:
        return (self.base.all_fields if self.base else []) + self.fields

    def walk(self) -> Iterator["Type"]:
        yield self
        for inner in [self.item] if self.item else [f.type for f in self.all_fields]:
            yield from inner.walk()


@dataclass
class Field:
    name: str
    type: Type
    optional: bool
    doc: str = ""
    default: str | int | bool | None = None
    attention: str = ""


@dataclass
class Fact:
    """A read that a bridge serves, with its arguments and its reply."""

    name: str
    doc: str
    args: list[Field]
    reply: Type
    gaps: dict[str, str]
    place: Place


@dataclass
class Operation(Fact):
    """A view, a verb or another call of a tool. `name` is the method that serves it."""

    tool: "Tool"
    path: tuple[str, ...]
    category: str
    note: str
    attention: str
    example: dict[str, Any]
    needs: list[str] | None
    full_needs: list[str]
    offers: list[Field] | None
    seat_offers: bool
    drastic: bool
    off_turn: bool
    continues: str
    implied: list[str]  # required arguments that may be left out while there is just one value

    @property
    def key(self) -> str:
        return "/".join((self.tool.name, *self.path))

    @property
    def bridge_offers(self) -> bool:
        return self.offers is not None and not self.seat_offers

    @property
    def class_name(self) -> str:
        return camel(self.name)

    @property
    def all_args(self) -> list[Field]:
        own = {arg.name for arg in self.args}
        return self.args + [arg for arg in self.tool.envelope if arg.name not in own]

    @property
    def bagged(self) -> list[str]:
        published = {param.name for param in self.tool.params} - set(self.tool.selectors)
        return [arg.name for arg in self.all_args if arg.name not in published]

    def wire(self, values: dict[str, Any]) -> dict[str, Any]:
        """Lay out arguments as a client sends them, with selectors and the args object."""
        bagged = self.bagged
        bag = {name: value for name, value in values.items() if name in bagged}
        top = {name: value for name, value in values.items() if name not in bagged}
        selected = dict(zip(self.tool.selectors, self.path, strict=True))
        return selected | top | ({BAG: bag} if bag else {})


@dataclass
class Tool:
    name: str
    doc: str
    read_only: bool
    selectors: dict[str, str]
    params: list[Field]
    envelope: list[Field]
    adds: list[Field]
    lists: list[Type]
    attention: str
    place: Place
    groups: dict[str, str] = field(default_factory=dict)  # each object or target, and its doc
    operations: list[Operation] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class Refusal:
    doc: str
    text: str

    @property
    def blanks(self) -> list[str]:
        return list(dict.fromkeys(name for _, name, _, _ in Formatter().parse(self.text) if name))


@dataclass(frozen=True)
class Limit:
    value: int
    doc: str


@dataclass(frozen=True)
class RowFile:
    doc: str
    file: str
    type: Type
    leaner: Type


@dataclass
class Phrase:
    """Arguments that are read as others, or refused, when each has one of these values."""

    said: dict[str, list[Any]]
    means: dict[str, Any]
    refused: str


@dataclass
class Spellings:
    """What else may be said in one scope: the tools, a tool, a call or a type."""

    names: dict[str, str]
    phrases: list[Phrase]
    ignored: dict[str, str]
    refused: dict[str, str]
    implied: list[str]


@dataclass
class Spec:
    name: str
    instructions: str
    ignored: list[str]
    games: dict[str, str]
    lua: str  # the game whose bridge is written in Lua, if any
    limits: dict[str, Limit]
    refusals: dict[str, Refusal]
    reasons: dict[str, Refusal]  # shared words for the blanks of refusals
    types: dict[str, Type]
    attention: dict[str, str]
    rows: dict[str, RowFile]
    facts: list[Fact]
    tools: list[Tool]
    spellings: dict[str, Spellings]
    substitutes: dict[str, dict[str, str]]  # by verb: what a game may replace in an example
    # Operations and facts as the spec refers to them: units, unit/move, turn/status.
    references: dict[str, Fact]
    claims: dict[str, Any] = field(default_factory=dict)  # as claims.json has them

    @property
    def operations(self) -> list[Operation]:
        return [operation for tool in self.tools for operation in tool.operations]

    @property
    def verbs(self) -> list[Operation]:
        return [operation for operation in self.operations if operation.category == "action"]

    @property
    def bridge_verbs(self) -> list[Operation]:
        """A verb with needs is made of other verbs, by whoever serves the spec."""
        return [verb for verb in self.verbs if verb.needs is None]

    @property
    def bridge_reads(self) -> list[Fact]:
        views = [op for op in self.operations if op.category == "query" and op.needs is None]
        return [*self.facts, *views]

    @property
    def derived_reads(self) -> list[Operation]:
        return [op for op in self.operations if op.category == "query" and op.needs is not None]

    def verb_words(self, game: str) -> dict[str, list[str]]:
        """For each enum that a verb takes, the words that this game supports."""
        shapes = (arg.type for verb in self.verbs for arg in verb.args if arg.type.values)
        return {
            shape.name: [word for word in shape.values if word not in shape.lacking.get(game, ())]
            for shape in shapes
        }

    def continuation(self, operation: Operation) -> Operation:
        """The call that fetches the rest of this one's reply, if that is a query."""
        return self.operation(operation.continues) if operation.continues else operation

    def operation(self, reference: str) -> Operation:
        found = self.references[reference]
        assert isinstance(found, Operation)
        return found


def camel(name: str) -> str:
    return name.title().replace("_", "")
