"""Checks of behaviour: reads agree and change nothing, and a verb does just what it says."""

import secrets
from dataclasses import dataclass
from itertools import chain
from typing import Any

from civseat.surface import Json, Operation
from civseat_commands.contract import refusals, survey
from civseat_commands.contract.checks import Sent, refused, require
from civseat_commands.contract.claims import Try
from civseat_commands.contract.clauses import Hearing, brief, difference
from civseat_commands.contract.subject import Subject

DONE = "done"


def _operation(subject: Subject, sent: Sent) -> Operation:
    operation = subject.contract.operation(*sent)
    require(operation, "row-succeeds", f"the spec has no such call: {brief(sent[1])}", sent)
    assert operation
    return operation


def _require_outcome(outcome: str, sent: Sent, reply: Any) -> None:
    got = reply["code"] if refused(reply) else DONE
    complaint = f"the reads show that this must be {outcome}: {brief(reply)}"
    require(outcome in ("", got), "outcome", complaint, sent)


def _require_unchanged(subject: Subject, before: Json, rule: str, *calls: Sent) -> None:
    subject.forget()
    change = difference(before, subject.state())
    require(not change, rule, f"it changed {change.removeprefix('.')}", *calls)


def check_advice(subject: Subject, operation: Operation, call: Json, refusal: Json) -> None:
    """It may change the game, since it sends what the refusal advises."""
    for rule in refusals.RULES:
        rule(subject, operation, call, refusal)
    if "example" in refusal:
        sent, example = (operation.tool, call), (operation.tool, refusal["example"])
        # The examples of one verb are much alike, so two of them are held to its effects.
        subject.tally.kinds[operation.key, "example"] += 1
        few = subject.tally.kinds[operation.key, "example"] <= 2
        if few and _operation(subject, example).category == "action":
            Act(example, example_for=sent).run(subject)
        else:
            _require_example_works(sent, example, subject.call(*example))
    refusals.choices_exist(subject, operation, call, refusal)


def _require_example_works(sent: Sent, example: Sent, reply: Any) -> None:
    require(not refused(reply), "example-works", f"{example[1]} earned {reply}", sent, example)


@dataclass
class Agree:
    """A read's reply keeps the spec's agreements."""

    sent: Sent
    tried: Try | None = None

    def run(self, subject: Subject) -> None:
        read = _operation(subject, self.sent)
        reply = subject.look(*self.sent)
        if self.tried:
            current = survey.tried(subject, self.tried)
            if self.sent in [subject.contract.read(read.key, values) for values in current]:
                _require_outcome(self.tried.outcome, self.sent, reply)
        Hearing.open(subject, read, self.sent).hear(reply)
        if not refused(reply):
            subject.tally.confirmed.add(read.key)


@dataclass
class Still:
    """Reads change nothing."""

    reads: list[Sent]

    def run(self, subject: Subject) -> None:
        subject.forget()
        before = subject.state()
        for sent in self.reads:
            subject.look(*sent)
        _require_unchanged(subject, before, "read-changes-nothing", *self.reads)


@dataclass
class Act:
    """A call has its declared effects and no others, or is refused and changes nothing."""

    sent: Sent
    source: Sent | Try | None = None  # the read that offers it, or the try that calls for it
    example_for: Sent | None = None  # the call whose refusal gave this as its example

    def run(self, subject: Subject) -> Any:
        """Returns the reply, or None if the game has moved on from what called for this."""
        verb = _operation(subject, self.sent)
        if not self.stands(subject):
            return None
        offer = self._offer(subject, verb)
        figures = offer.figures if offer else None
        before = subject.state()
        hearing = Hearing.open(subject, verb, self.sent, offer=figures, offered=offer is not None)
        sent = self._named(subject, verb)
        reply = subject.call(*sent)
        subject.tally.last_sent[verb.key] = self.sent
        if self.example_for:
            _require_example_works(self.example_for, self.sent, reply)
        if offer:
            complaint = f"a read offered it: {brief(reply)}"
            require(not refused(reply), "row-succeeds", complaint, offer.source, self.sent)
        if isinstance(self.source, Try):
            _require_outcome(self.source.outcome, self.sent, reply)
        if reply.get("ok", True) is None:
            return reply  # it may or may not have acted, so nothing can be held against it
        hearing.hear(reply)
        if refused(reply):
            change = difference(before, subject.state())
            require(not change, "refusal-changes-nothing", f"it changed {change[1:]}", self.sent)
            check_advice(subject, verb, sent[1], reply)
            return reply
        if verb.category == "action":
            hearing.require_rest_unchanged(before)
        promises = subject.contract.claims.operations[verb.key]
        if verb.category != "action" or promises.traceless or hearing.told_apart():
            subject.tally.confirmed.add(verb.key)
        if sent != self.sent:
            self._repeat(subject, verb, sent, reply)
        return reply

    @property
    def must_succeed(self) -> bool:
        return self.source.outcome == DONE if isinstance(self.source, Try) else bool(self.source)

    def stands(self, subject: Subject) -> bool:
        verb = _operation(subject, self.sent)
        if isinstance(self.source, Try):
            tried = survey.tried(subject, self.source)
            return self.sent in [subject.contract.wire(verb.key, values) for values in tried]
        return self.source is None or self.sent in subject.contract.offered(
            subject.look(*self.source)
        )

    def _offer(self, subject: Subject, verb: Operation) -> survey.Offer | None:
        """Where it is offered; by choice, in a row with figures."""
        contract = subject.contract
        values = contract.values(verb, self.sent[1])
        nearest = survey.offers_in(subject, verb, self.source) if type(self.source) is tuple else ()
        found = None
        for offer in chain(nearest, survey.offers(subject, verb, values)):
            if contract.values(verb, offer.sent[1]) == values:
                found = offer
                if offer.figures is not None or not contract.claims.operations[verb.key].figures:
                    break
        return found

    def _named(self, subject: Subject, verb: Operation) -> Sent:
        """With a key against acting twice, on about one call in four of a verb."""
        repeat = subject.contract.claims.repeat
        done = subject.tally.outcomes[verb.key][DONE]
        if not repeat or repeat.arg not in verb.shapes or verb.category != "action" or done % 4:
            return self.sent
        return self.sent[0], self.sent[1] | {repeat.arg: secrets.token_hex(6)}

    def _repeat(self, subject: Subject, verb: Operation, sent: Sent, first: Json) -> None:
        repeat, before = subject.contract.claims.repeat, subject.state()
        assert repeat
        again = subject.call(*sent)
        _require_unchanged(subject, before, "never-twice", sent)
        # What a reply adds of the read that continues it is not stored with it.
        added = subject.read(verb.continues, {}) if verb.continues else {}
        kept = all(again.get(name) == first[name] for name in first.keys() - (added or {}).keys())
        require(again.get(repeat.flag) and kept, "replay", f"{first} and then {again}", sent)
