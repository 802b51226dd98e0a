"""Finds the values that a claim's paths name, and judges the claim by them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from civseat.surface import Json
from civseat_commands.contract.claims import Claim, Frame, Lookup, Term, Try

Read = Callable[[str, Json], Any]  # an operation's key and its arguments; None if it is refused
ROUNDING = 1e-6
LIST_WORDS: dict[str, Callable[[list[Any]], Any]] = {
    "#count": len,
    "#sum": sum,
    "#first": lambda rows: rows[0] if rows else None,
    "#last": lambda rows: rows[-1] if rows else None,
    "#least": lambda rows: min(rows, default=None),
    "#most": lambda rows: max(rows, default=None),
}


def is_set(value: Any) -> bool:
    return value is not None and value is not False and value not in ([], {}, "")


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def follow(value: Any, steps: list[str]) -> Any:
    """The value at the end of a path. A field of a list is that field of all its rows."""
    for step in steps:
        if step in LIST_WORDS:
            value = LIST_WORDS[step](as_list(value))
        elif step == "#entries":
            maps = as_list(value)
            value = [{"key": key, "value": item} for held in maps for key, item in held.items()]
        elif isinstance(value, list):
            value = [item for row in value for item in as_list(follow(row, [step]))]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def same(a: Any, b: Any, within: float = 0, fields: list[str] | None = None) -> bool:
    """Equal, where a field that is left out equals zero, false or an empty list."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(
            same(x, y, within, fields) for x, y in zip(a, b, strict=True)
        )
    if isinstance(a, dict) and isinstance(b, dict):
        return all(same(a.get(key), b.get(key), within) for key in fields or a.keys() | b.keys())
    if isinstance(a or 0, int | float) and isinstance(b or 0, int | float):
        return bool(abs((a or 0) - (b or 0)) <= within + ROUNDING)
    return bool(a == b)


@dataclass(frozen=True)
class Verdict:
    holds: bool
    left: Any
    right: Any
    vacuous: bool  # both sides were left out


@dataclass(frozen=True)
class Scope:
    frame: Frame
    names: Json
    now: Read
    earlier: Read

    @property
    def before(self) -> "Scope":
        return replace(self, now=self.earlier)

    def rows(self) -> Iterator["Scope"]:
        """A scope for each combination of the frame's rows, whatever its conditions say."""
        name = next((name for name in self.frame.each if name not in self.names), None)
        if name is None:
            yield self
            return
        for row in as_list(self.found(self.frame.each[name])):
            yield from replace(self, names=self.names | {name: row}).rows()

    def cases(self) -> Iterator["Scope"]:
        """Those of the rows for which the conditions are met."""
        when, unless = self.frame.when, self.frame.unless
        for scope in self.rows():
            if scope.meets(when) and not (unless and scope.meets(unless)):
                yield scope

    def meets(self, conditions: list[Claim]) -> bool:
        return all(self.judge(condition).holds for condition in conditions)

    def arguments(self, tried: Try) -> Json:
        found = {name: self.value(term) for name, term in tried.args.items()}
        return tried.given | {name: value for name, value in found.items() if value is not None}

    def value(self, term: Term) -> Any:
        if term.words is not None or term.set is not None:
            return term.words[0] if term.words else term.set
        return follow(self.root(term), term.steps)

    def root(self, term: Term) -> Any:
        scope = self.before if term.before else self
        if term.read:
            values = {name: self.value(arg) for name, arg in term.args.items()}
            return None if None in values.values() else scope.now(term.read, values)
        if term.name in self.names or term.name not in self.frame.lookups:
            return self.names.get(term.name)
        lookup = self.frame.lookups[term.name]
        found = scope.found(lookup)
        return lookup.defaults | found if lookup.defaults and isinstance(found, dict) else found

    def found(self, lookup: Lookup) -> Any:
        rows = self.value(lookup.source)
        for match in lookup.where:
            fits = self._test(match.value)
            rows = [row for row in as_list(rows) if fits(follow(row, match.steps))]
        return next(iter(rows), None) if lookup.one else rows

    def _test(self, wanted: Term, within: float = 0, fields: Any = None) -> Callable[[Any], bool]:
        if wanted.set is not None:
            return lambda value: is_set(value) == wanted.set
        allowed = wanted.words or [self.value(wanted)]
        return lambda value: any(same(value, one, within, fields) for one in allowed)

    def judge(self, claim: Claim) -> Verdict:
        left = self.value(claim.left)
        right = self.value(claim.right) if claim.right else None
        if claim.rule in ("rises", "falls", "appears", "gone"):
            was = self.before.value(claim.left)
            holds = _changed(claim, was, left, right)
            return Verdict(holds, {"before": was, "after": left}, right, vacuous=False)
        if claim.rule == "shows" and claim.right:
            holds = self._test(claim.right, claim.within, claim.fields)(left)
        else:
            holds = _compares(claim, left, right)
        literal = claim.right is not None and not claim.right.path
        needed = [right] if claim.rule in ("holds", "lacks") else [left, right]
        return Verdict(holds, left, right, vacuous=not (literal or any(map(is_set, needed))))


def _changed(claim: Claim, was: Any, now: Any, by: Any) -> bool:
    if claim.rule in ("appears", "gone"):
        return is_set(was) != is_set(now) and is_set(now) == (claim.rule == "appears")
    change = ((now or 0) - (was or 0)) * (1 if claim.rule == "rises" else -1)
    return bool(change > 0) if by is True else same(change, by, claim.within)


def _compares(claim: Claim, left: Any, right: Any) -> bool:
    def among(rows: Any, member: Any) -> bool:
        if isinstance(rows, str):
            return str(member) in rows
        return any(same(row, member, claim.within, claim.fields) for row in as_list(rows))

    members = claim.right.words if claim.right and claim.right.words else as_list(right)
    match claim.rule:
        case "at_most":
            return bool((left or 0) <= (right or 0) + claim.within + ROUNDING)
        case "at_least":
            return bool((left or 0) >= (right or 0) - claim.within - ROUNDING)
        case "holds":
            return all(among(left, member) for member in members)
        case "lacks":
            return not any(among(left, member) for member in members)
        case "matches":
            held = all(among(left, member) for member in members)
            return held and all(among(members, row) for row in as_list(left))
    return as_list(left) == sorted(as_list(left))
