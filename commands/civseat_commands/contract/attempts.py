"""Chooses the calls with which one operation is put to the test in one game."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from typing import Any, TypeVar

from civseat.surface import Json, Operation
from civseat_commands.contract import survey
from civseat_commands.contract.behaviour import Act, Agree
from civseat_commands.contract.steps import Reading, take
from civseat_commands.contract.subject import Subject

T = TypeVar("T")
MOST_GUESSES = 30


@dataclass(frozen=True)
class Effort:
    """How many calls are made of one operation."""

    of_a_kind: int = 1  # of a verb, in one game
    of_a_kind_in_all: int = 1  # in a whole run, once the verb is confirmed
    near_misses: int = 1  # in one game
    near_misses_in_all: int = 2
    reads: int = 3  # of a view and of each of its tries, in one game


def prove(subject: Subject, operation: Operation, dice: Random, effort: Effort) -> None:
    """Put an operation to the test in this game. Raises the first Failure."""
    if subject.game in operation.gaps:
        return
    if operation.category == "query":
        for step in take(subject, Reading(partial(_reads, operation, dice, effort.reads))):
            take(subject, step)
    elif subject.writes:
        _prove_verb(subject, operation, dice, effort)


def found(subject: Subject, verb: Operation) -> dict[object, list[Act]]:
    """A verb's calls that are offered or tried in the game as it stands, by kind."""
    return take(subject, Reading(partial(_kinds, verb)))


def _prove_verb(subject: Subject, verb: Operation, dice: Random, effort: Effort) -> None:
    for entry in subject.contract.claims.operations[verb.key].tries:
        if entry.first:
            take(subject, Act(subject.contract.wire(entry.first.operation, entry.first.given)))
    kinds, tally = found(subject, verb), subject.tally
    models = [subject.contract.values(verb, acts[0].sent[1]) for acts in kinds.values()]
    misses = take(subject, Reading(partial(_near_misses, verb, models, dice)))
    if _send_each_kind(subject, verb, kinds, dice, effort) and subject.untested(verb):
        # A call may open others: one that undoes it, say.
        opened = {
            kind: acts for kind, acts in found(subject, verb).items() if not tally.kinds[kind]
        }
        _send_each_kind(subject, verb, opened, dice, effort)
    # A verb that no read offers may need many guesses to find an object that it suits.
    searching = not models and not subject.contract.claims.operations[verb.key].offered_by
    for number, act in enumerate(misses):
        spare = effort.near_misses_in_all - tally.kinds[verb.key, "near miss"]
        due = spare > 0 and number < effort.near_misses
        if due or (searching and verb.key not in tally.confirmed):
            take(subject, act)
            tally.kinds[verb.key, "near miss"] += 1


def _send_each_kind(
    subject: Subject, verb: Operation, kinds: dict[object, list[Act]], dice: Random, effort: Effort
) -> int:
    """Returns how many were sent. The rarest go first, before others use up what they need."""
    tally, sent = subject.tally, 0
    for kind, acts in sorted(kinds.items(), key=lambda entry: len(entry[1])):
        count = effort.of_a_kind
        if verb.key in tally.confirmed:
            count = max(0, min(count, effort.of_a_kind_in_all - tally.kinds[kind]))
        shuffled = _some(dice, acts, 3 * count)
        standing = (a for a in shuffled if take(subject, Reading(a.stands)) or subject.rewind())
        for act in islice(standing, count):
            take(subject, act)
            tally.kinds[kind] += 1
            sent += 1
    return sent


def _reads(read: Operation, dice: Random, count: int, subject: Subject) -> list[Agree]:
    steps = [Agree(sent) for sent in _some(dice, survey.plain_reads(subject, read.key), count)]
    for entry in subject.contract.claims.operations[read.key].tries:
        for values in _some(dice, survey.tried(subject, entry), count):
            steps.append(Agree(subject.contract.read(read.key, values), entry))
    return steps


def _kinds(verb: Operation, subject: Subject) -> dict[object, list[Act]]:
    contract = subject.contract
    if subject.game in verb.gaps:
        return {}
    # Of the offers of one call, one with figures is kept.
    offers = sorted(survey.offers(subject, verb), key=lambda offer: offer.figures is not None)
    kinds: dict[object, list[Act]] = defaultdict(list)
    for offer in {repr(offer.sent): offer for offer in offers}.values():
        words = _words(verb.arguments, contract.values(verb, offer.sent[1]))
        kinds[verb.key, words, *sorted(offer.figures or ())].append(Act(offer.sent, offer.source))
    for number, entry in enumerate(contract.claims.operations[verb.key].tries):
        for values in survey.tried(subject, entry):
            act = Act(contract.wire(verb.key, values), entry)
            kinds[verb.key, _words(verb.arguments, values), number].append(act)
    return kinds


def _near_misses(verb: Operation, models: list[Json], dice: Random, subject: Subject) -> list[Act]:
    """Calls that differ in one argument from a legal one, or else from the spec's example."""
    contract = subject.contract
    live = {name: survey.listed(contract, subject.look, verb.shapes[name]) for name in verb.passed}
    if models:
        near = [
            model | {name: other}
            for model in models
            for name in verb.passed
            for other in _some(dice, live[name] or _others(verb, name, model, subject.game), 1)
        ]
    else:
        near = [verb.example | {name: one} for name in live for one in live[name] or ()]
        near = near or [verb.example]
    calls = _some(dice, near, MOST_GUESSES)
    return [Act(contract.wire(verb.key, values)) for values in calls]


def _others(verb: Operation, name: str, model: Json, game: str) -> list[Any]:
    shape, value = verb.shapes[name], model.get(name)
    if "enum" in shape:
        return [w for w in shape["enum"] if w not in shape.get("x-lacking", {}).get(game, ())]
    if shape.get("type") == "boolean":
        return [not value]
    if type(value) is int:
        near = (value + step for step in (-3, -1, 1, 2))
        return [number for number in near if shape["minimum"] <= number <= shape["maximum"]]
    return [verb.example[name]] if name in verb.example else []


def _some(dice: Random, items: list[T], count: int) -> list[T]:
    return dice.sample(items, min(len(items), count))


def _words(shape: Json, value: Any) -> tuple[object, ...]:
    """What makes a call one of a kind: its words and flags, but not its ids, numbers or names."""
    if isinstance(value, dict):
        inner = shape.get("properties", {})
        return tuple((name, _words(inner.get(name, {}), value[name])) for name in value)
    if isinstance(value, list):
        return tuple(dict.fromkeys(_words(shape.get("items", {}), item) for item in value))
    is_word = isinstance(value, bool) or (isinstance(value, str) and "x-names" not in shape)
    return (value,) if is_word else ()
