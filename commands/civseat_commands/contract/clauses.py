"""Holds one call's reply, and the game after it, to the spec's clauses."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from string import Formatter
from typing import Any

from msgspec import structs

from civseat.surface import Json, Operation
from civseat_commands.contract.checks import Breach, Sent, refused, require
from civseat_commands.contract.claims import EVERYTHING, Claim, Clause, Term
from civseat_commands.contract.scope import Read, Scope, as_list, follow
from civseat_commands.contract.subject import Subject

SHOWN = 300  # characters of a value in a complaint

Mark = tuple[int, str | None]  # an object's identity, and its field or None for all of it


def brief(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text if len(text) <= SHOWN else text[:SHOWN] + "..."


@dataclass
class Hearing:
    """One call. It is opened before the call is sent, so that it knows the game as it was."""

    subject: Subject
    operation: Operation
    sent: Sent
    names: Json  # what clauses may name: args, and later the reply or the refusal
    earlier: Read

    @staticmethod
    def open(subject: Subject, operation: Operation, sent: Sent, **names: Any) -> "Hearing":
        names["args"] = subject.contract.values(operation, sent[1])
        hearing = Hearing(subject, operation, sent, names, subject.remembered())
        if operation.category != "query":
            hearing._read_ahead()
        return hearing

    def _clauses(self) -> Iterator[Clause]:
        for clause in self.subject.contract.claims.operations[self.operation.key].clauses:
            has_offer = not clause.needs_offer or self.names.get("offer") is not None
            if self.subject.game in clause.games and has_offer:
                yield clause

    def _read_ahead(self) -> None:
        for clause in self._clauses():
            scope = Scope(clause, self.names, self.subject.read, self.subject.read)
            if not clause.refused and scope.meets(
                [c for c in clause.when if c.left.name == "args" and _literal(c)]
            ):
                for row in (scope, *scope.rows()):
                    for claim in (*clause.when, *clause.unless, *clause.claims):
                        row.judge(claim)

    def hear(self, reply: Any) -> None:
        """Raises a Breach unless every claim about this reply holds."""
        code = reply["code"] if refused(reply) else ""
        self.names["reply"] = reply
        for clause, scope in self._cases(code, self.subject.read):
            for claim in clause.claims:
                verdict = scope.judge(claim)
                if not verdict.holds:
                    raise self._breach(scope, claim, verdict.left, verdict.right)
                if not verdict.vacuous:
                    self.subject.tally.tested.add((self.operation.key, claim.says))

    def _cases(self, code: str, now: Read) -> Iterator[tuple[Clause, Scope]]:
        for clause in self._clauses():
            if clause.refused == code:
                names = self.names | ({"refusal": self._blanks()} if code else {})
                scope = Scope(clause, names, now, now if code else self.earlier)
                yield from ((clause, case) for case in scope.cases())

    def _blanks(self) -> Json:
        """What a refusal's text was filled in with."""
        refusal = self.names["reply"]
        # The clauses after a semicolon may be left out.
        wording = self.subject.contract.surface.refusals[refusal["code"]]
        first, *rest = map(_pattern, wording.split("; "))
        optional = "".join(f"(?:; {part})?" for part in rest)
        found = re.match(f"{first}{optional}($|[;.] )", refusal["err"])
        require(found, "refusal-text", f"it is not worded as the spec has it: {refusal}", self.sent)
        assert found
        blanks = {name: text for name, text in found.groupdict().items() if text}
        for name, text in blanks.items():
            with suppress(ValueError):
                blanks[name] = int(text)
        return blanks | {"choices": refusal.get("choices")}

    def _breach(self, scope: Scope, claim: Claim, left: Any, right: Any) -> Breach:
        calls = [self.sent]

        def noting(key: str, values: Json) -> Any:
            calls.append(self.subject.contract.read(key, values))
            return self.subject.read(key, values)

        replace(scope, now=noting).judge(claim)
        if claim.fields and isinstance(left, dict) and isinstance(right, dict):
            differing = [name for name in claim.fields if left.get(name) != right.get(name)]
            left, right = ({name: side.get(name) for name in differing} for side in (left, right))
        found = f"{claim.left.path} is {brief(left)}"
        if claim.right and claim.right.path:
            found += f", and {claim.right.path} is {brief(right)}"
        rows = "".join(f"; {name} is {brief(scope.names[name])}" for name in scope.frame.each)
        is_effect = self.operation.category != "query" and not refused(self.names["reply"])
        complaint = f"not so that {claim.says.replace('`', '')}: {found}{rows}"
        return Breach("effect" if is_effect else "agreement", complaint, calls)

    def told_apart(self) -> bool:
        """Whether a server that had done nothing would have failed some claim."""
        cases = self._cases("", self.earlier)
        return any(not s.judge(claim).holds for clause, s in cases for claim in clause.claims)

    def require_rest_unchanged(self, before: Json) -> None:
        """Apart from what the effects name and the verb touches, the state reads as before."""
        marks: set[Mark] = set()
        for clause, scope in self._cases("", self.subject.read):
            for term in (*clause.touches, *(claim.left for claim in clause.claims)):
                if term.path == EVERYTHING:
                    return
                if not term.before:
                    marks |= {*_marks(scope, term), *_marks(scope.before, term)}
        after = self.subject.state()
        for key in before:
            if change := difference(_without(before[key], marks), _without(after[key], marks)):
                complaint = f"it also changed {key}{change}"
                raise Breach("touches", complaint, [self.sent, self.subject.contract.read(key, {})])


def _pattern(wording: str) -> str:
    parts = Formatter().parse(wording)
    return "".join(
        re.escape(text) + (f"(?P<{name}>.+?)" if name else "") for text, name, *_ in parts
    )


def _literal(claim: Claim) -> bool:
    return claim.right is not None and not claim.right.path


def _marks(scope: Scope, term: Term) -> Iterator[Mark]:
    """The parts of the replies at hand that a path leads to."""
    steps = term.steps
    lookup = scope.frame.lookups.get(term.name)
    if lookup and ("#entries" in lookup.source.steps or not lookup.where):
        source = lookup.source
        yield from _marks(scope, structs.replace(source, steps=[*source.steps, *steps]))
        return
    root = scope.found(lookup) if lookup else scope.root(term)
    steps = steps[: next((at for at, step in enumerate(steps) if step[0] == "#"), len(steps))]
    if steps:
        yield from ((id(holder), steps[-1]) for holder in as_list(follow(root, steps[:-1])))
    else:
        yield from (
            (id(part), None) for part in (root, *as_list(root)) if isinstance(part, dict | list)
        )


def _without(value: Any, marks: set[Mark]) -> Any:
    if (id(value), None) in marks:
        return None
    if isinstance(value, list):
        return [_without(row, marks) for row in value if (id(row), None) not in marks]
    if isinstance(value, dict):
        kept = {k: _without(v, marks) for k, v in value.items() if (id(value), k) not in marks}
        return {name: inner for name, inner in kept.items() if inner not in (None, [], {})}
    return value


def difference(before: Any, after: Any) -> str:
    """The first place at which two replies differ and how, or nothing if they are equal."""
    if before == after:
        return ""
    if isinstance(before, dict) and isinstance(after, dict):
        name = next(k for k in (*before, *after) if before.get(k, ...) != after.get(k, ...))
        return f".{name}{difference(before.get(name), after.get(name))}"
    if isinstance(before, list) and isinstance(after, list):
        if len(before) != len(after):
            before, after = (
                [r for r in before if r not in after],
                [r for r in after if r not in before],
            )
        else:
            at = next(at for at, row in enumerate(before) if row != after[at])
            return f"[{at}]{difference(before[at], after[at])}"
    return f", from {brief(before)} to {brief(after)}"
