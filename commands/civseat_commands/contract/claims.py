"""The spec's effects, touches and agreements, as the generator compiled them into claims.json."""

from typing import Any

from msgspec import Struct, field

from civseat.surface import Json

EVERYTHING = "everything"


class Term(Struct):
    """A path that starts at a name or a read, or else a literal."""

    path: str = ""
    name: str = ""
    read: str = ""
    args: dict[str, "Term"] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)
    before: bool = False
    words: list[Any] | None = None  # any one of them will do
    set: bool | None = None


class Match(Struct):
    steps: list[str]
    value: Term


class Lookup(Struct):
    source: Term
    where: list[Match] = field(default_factory=list)
    one: bool = False
    defaults: Json = field(default_factory=dict)


class Claim(Struct):
    rule: str
    left: Term
    right: Term | None = None
    within: float = 0
    fields: list[str] | None = None  # those by which two kinds of record are compared
    of_state: bool = False
    says: str = ""


class Frame(Struct, kw_only=True):
    """The rows that something runs over, its conditions, and the lookups that it may name."""

    games: list[str] = field(default_factory=list)
    lookups: dict[str, Lookup] = field(default_factory=dict)
    each: dict[str, Lookup] = field(default_factory=dict)
    when: list[Claim] = field(default_factory=list)
    unless: list[Claim] = field(default_factory=list)


class Clause(Frame, kw_only=True):
    claims: list[Claim]
    touches: list[Term]
    needs_offer: bool
    refused: str = ""


class Try(Frame, kw_only=True):
    """Calls that the spec tells the tests to make."""

    operation: str
    args: dict[str, Term]
    given: Json
    outcome: str = ""  # done, a refusal's code, or empty if either will do
    first: "Try | None" = None  # a call that gives it something to work on


class Turns(Frame, kw_only=True):
    number: Term
    mine: Term
    over: Term
    finish: Try
    wait: Try
    answer: Try | None = None


class Repeat(Struct):
    arg: str
    flag: str


class Promises(Struct):
    """All that the spec says of one operation's behaviour."""

    clauses: list[Clause] = field(default_factory=list)
    tries: list[Try] = field(default_factory=list)
    offered_by: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # the arguments for which false is unset
    traceless: bool = False  # no read shows that it was done


class Claims(Struct):
    state: list[str]
    widest: Json
    repeat: Repeat | None
    turns: Turns | None
    operations: dict[str, Promises]
