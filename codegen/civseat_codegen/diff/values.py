"""Compares types by shape. What a client sends may only widen; what it gets may only narrow."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from civseat_codegen.describe import KIND_WORDS
from civseat_codegen.diff.changes import Change, Found, became, lacking, quoted, shared, wording
from civseat_codegen.diff.rules import Rule
from civseat_codegen.model import Field, Operation, Spec, Type
from civseat_codegen.schemas import bounds

Members = dict[str, tuple[str, Field]]  # each field by name, after the subject that it goes under


def title(operation: Operation) -> str:
    return " ".join((operation.tool.name, *operation.path))


def under(prefix: str, fields: Iterable[Field]) -> Members:
    return {field.name: (prefix + field.name, field) for field in fields}


def declared(record: Type) -> Members:
    """A record's fields, each under the type that declares it."""
    inherited = declared(record.base) if record.base else {}
    return inherited | under(f"{record.name}.", record.fields)


@dataclass
class Direction(ABC):
    """Walks an old and a new type together, for arguments and replies alike."""

    old: Spec
    new: Spec

    def is_one_type(self, old: Type, new: Type) -> bool:
        """Whether a difference is the named type's own, and not that of the place that uses it."""
        renamed = old.name not in self.new.types and new.name not in self.old.types
        return bool(old.name and new.name) and (old.name == new.name or renamed)

    def record_members(self, old: Type, new: Type, prefix: str) -> tuple[Members, Members]:
        if self.is_one_type(old, new):
            return declared(old), declared(new)
        return under(prefix, old.all_fields), under(prefix, new.all_fields)

    def fields(self, old: Members, new: Members) -> Found:
        yield from (self.removed(old[name][0]) for name in lacking(old, new))
        yield from (self.added(*new[name]) for name in lacking(new, old))
        for _, (_, before), (subject, after) in shared(old, new):
            if before.optional != after.optional:
                yield self.presence(subject, after.optional)
            elif before.optional and before.default != after.default:
                text = became("the default", before.default, after.default)
                yield Change(Rule.DEFAULT_CHANGED, subject, text)
            yield from wording(subject, before.doc, after.doc)
            yield from self.types(subject, before.type, after.type)

    def types(self, subject: str, old: Type, new: Type) -> Found:
        if self.is_one_type(old, new):
            subject = new.name
            yield from wording(subject, old.doc, new.doc)
            for _, before, after in shared(old.values, new.values):
                yield from wording(subject, before, after, "description of a word")
        if (self.kind(old), old.of) != (self.kind(new), new.of):
            yield from self.retyped(subject, old, new)
        elif old.item and new.item:
            yield from self.types(subject, old.item, new.item)
        elif old.kind == "record":
            yield from self.fields(*self.record_members(old, new, f"{subject}."))
        else:
            yield from self.constraints(subject, old, new)

    def kind(self, shape: Type) -> str:
        return "bool" if shape.kind == "flag" else shape.kind

    @abstractmethod
    def removed(self, subject: str) -> Change: ...

    @abstractmethod
    def added(self, subject: str, field: Field) -> Change: ...

    @abstractmethod
    def presence(self, subject: str, optional: bool) -> Change: ...

    @abstractmethod
    def retyped(self, subject: str, old: Type, new: Type) -> Found: ...

    @abstractmethod
    def constraints(self, subject: str, old: Type, new: Type) -> Found: ...


class Sent(Direction):
    """Compares the types of arguments, which may only widen."""

    def removed(self, subject: str) -> Change:
        return Change(Rule.ARGUMENT_REMOVED, subject, "the argument is gone")

    def added(self, subject: str, field: Field) -> Change:
        if field.optional:
            return Change(Rule.ARGUMENT_ADDED, subject, "the argument is new and optional")
        return Change(Rule.ARGUMENT_REQUIRED, subject, "the argument is new and required")

    def presence(self, subject: str, optional: bool) -> Change:
        if optional:
            return Change(Rule.ARGUMENT_WIDENED, subject, "it may now be left out")
        return Change(Rule.ARGUMENT_REQUIRED, subject, "it is now required")

    def fields(self, old: Members, new: Members) -> Found:
        yield from super().fields(old, new)
        for name, _, (subject, _) in shared(old, new):
            before, after = _partner(name, old), _partner(name, new)
            if after and after != before and (after not in old or old[after][1].optional):
                yield Change(Rule.ARGUMENT_REQUIRED, subject, f"it now needs `{after}` beside it")
            elif before and not after and before in new and new[before][1].optional:
                yield Change(Rule.ARGUMENT_WIDENED, subject, f"it no longer needs `{before}`")

    def retyped(self, subject: str, old: Type, new: Type) -> Found:
        text = _retyping(old, new)
        if new.kind == "some" and new.item and old.kind != "map":
            yield Change(Rule.ARGUMENT_WIDENED, subject, text)
            yield from self.types(subject, old.item or old, new.item)
        elif new.kind == "any":
            yield Change(Rule.ARGUMENT_WIDENED, subject, text)
        elif (old.kind, new.kind) == ("int", "number"):
            yield Change(Rule.ARGUMENT_WIDENED, subject, text)
            yield from self.constraints(subject, old, new)
        elif (old.kind, new.kind) == ("enum", "text") and self._holds(new, old.values):
            yield Change(Rule.ARGUMENT_WIDENED, subject, text)
            yield from _prefixes(subject, old, new)
        elif {old.kind, new.kind} == {"enum", "text"}:
            yield Change(Rule.CHOICES_NARROWED, subject, text)
        else:
            yield Change(Rule.ARGUMENT_TYPE_CHANGED, subject, text)

    def constraints(self, subject: str, old: Type, new: Type) -> Found:
        if gone := lacking(old.values, new.values):
            yield Change(Rule.CHOICES_NARROWED, subject, f"it no longer takes {quoted(gone)}")
        if fresh := lacking(new.values, old.values):
            yield Change(Rule.ARGUMENT_WIDENED, subject, f"it now takes {quoted(fresh)}")
        for game in dict.fromkeys([*old.lacking, *new.lacking]):
            had, has = old.lacking.get(game, []), new.lacking.get(game, [])
            if gone := [word for word in has if word in old.values and word not in had]:
                yield Change(Rule.GAP_ADDED, subject, f"`{game}` no longer serves {quoted(gone)}")
            if fresh := [word for word in had if word in new.values and word not in has]:
                yield Change(Rule.GAP_CLOSED, subject, f"`{game}` now serves {quoted(fresh)}")
        if old.names != new.names:
            rule = Rule.CHOICES_NARROWED if new.names else Rule.ARGUMENT_WIDENED
            yield Change(rule, subject, became("its list of names", old.names, new.names))
        if old.listed_by and new.listed_by and old.listed_by != new.listed_by:
            yield Change(Rule.ARGUMENT_TYPE_CHANGED, subject, "its values come from another list")
        yield from _prefixes(subject, old, new)
        if old.kind in ("int", "number"):
            yield from _range(subject, bounds(old), bounds(new))
        elif old.kind == "text" and old.most != new.most:  # or else only the limit can differ
            before, after = _length(self.old, old), _length(self.new, new)
            rule = Rule.LENGTH_NARROWED if after < before else Rule.ARGUMENT_WIDENED
            if before != after:
                yield Change(rule, subject, became("the longest text", before, after))

    def _holds(self, text: Type, words: Iterable[str]) -> bool:
        return not text.names and max(map(len, words)) <= _length(self.new, text)


class Received(Direction):
    """Compares the types of replies, offers and rows, which may only narrow."""

    def kind(self, shape: Type) -> str:
        return "list" if shape.kind == "some" else super().kind(shape)

    def removed(self, subject: str) -> Change:
        return Change(Rule.FIELD_REMOVED, subject, "the field is gone")

    def added(self, subject: str, field: Field) -> Change:
        return Change(Rule.FIELD_ADDED, subject, "the field is new")

    def presence(self, subject: str, optional: bool) -> Change:
        if optional:
            return Change(Rule.FIELD_OPTIONAL, subject, "it may now be missing")
        return Change(Rule.FIELD_NARROWED, subject, "it is now always there")

    def retyped(self, subject: str, old: Type, new: Type) -> Found:
        narrower = old.kind == "any" or (old.kind, new.kind) in (
            ("number", "int"),
            ("text", "enum"),
        )
        rule = Rule.FIELD_NARROWED if narrower else Rule.FIELD_TYPE_CHANGED
        yield Change(rule, subject, _retyping(old, new))

    def constraints(self, subject: str, old: Type, new: Type) -> Found:
        if fresh := lacking(new.values, old.values):
            yield Change(Rule.FIELD_WIDENED, subject, f"it may now hold {quoted(fresh)}")
        if gone := lacking(old.values, new.values):
            yield Change(Rule.FIELD_NARROWED, subject, f"it no longer holds {quoted(gone)}")
        if old.kind in ("int", "number") and (was := bounds(old)) != (now := bounds(new)):
            rule = Rule.FIELD_WIDENED if _reaches_past(now, was) else Rule.FIELD_NARROWED
            yield Change(rule, subject, _range_became(was, now))
        if old.kind in ("row", "offer"):
            yield from self.fields(_figures(self.old, old), _figures(self.new, new))


def _figures(spec: Spec, link: Type) -> Members:
    verb = spec.operation(link.of)
    own = verb.args if link.kind == "offer" else []
    return under(f"{title(verb)} offer.", own + (verb.offers or []))


def _partner(name: str, fields: Members) -> str:
    field = fields[name][1]
    return field.type.goes_with if field.optional and field.type.goes_with in fields else ""


def _length(spec: Spec, text: Type) -> int:
    return text.most or spec.limits["text_length"].value


def _range(subject: str, old: tuple[int, int], new: tuple[int, int]) -> Found:
    if old != new:
        rule = Rule.RANGE_NARROWED if _reaches_past(old, new) else Rule.ARGUMENT_WIDENED
        yield Change(rule, subject, _range_became(old, new))


def _reaches_past(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[0] or one[1] > other[1]


def _range_became(old: tuple[int, int], new: tuple[int, int]) -> str:
    return became("the range", f"{old[0]}..{old[1]}", f"{new[0]}..{new[1]}")


def _prefixes(subject: str, old: Type, new: Type) -> Found:
    if gone := lacking(old.prefixes, new.prefixes):
        yield Change(Rule.PREFIX_REMOVED, subject, f"it no longer takes the prefix {quoted(gone)}")
    if fresh := lacking(new.prefixes, old.prefixes):
        yield Change(Rule.ARGUMENT_WIDENED, subject, f"it now takes the prefix {quoted(fresh)}")


def _retyping(old: Type, new: Type) -> str:
    return became("the type", _words(old), _words(new))


def _words(shape: Type) -> str:
    return KIND_WORDS.get(shape.kind, shape.kind) + (_words(shape.item) if shape.item else shape.of)
