"""A step is one small check, which can be run again on a fresh game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from civseat_commands.contract.checks import Breach, Sent
from civseat_commands.contract.subject import Subject

T = TypeVar("T", covariant=True)


class Step(Protocol[T]):
    def run(self, subject: Subject) -> T: ...


@dataclass
class Reading(Generic[T]):
    """Any function that reads the game, as a step: a reply to it may be a breach too."""

    function: Callable[[Subject], T]

    def run(self, subject: Subject) -> T:
        return self.function(subject)


@dataclass
class Failure(Exception):
    """A breach, the step that found it, and the calls that had changed the game by then."""

    breach: Breach
    step: Step[object] | None  # None if it was the run as a whole
    before: list[Sent]
    during: list[Sent]
    scenario: str = ""

    def __str__(self) -> str:
        return str(self.breach)


def take(subject: Subject, step: Step[T]) -> T:
    acted, sent = len(subject.acted), len(subject.sent)
    try:
        return step.run(subject)
    except Breach as breach:
        # A breach that names no calls is one of the last reply, which only acts can have led to.
        during = breach.calls or [*subject.acted[acted:], *subject.sent[sent:][-1:]]
        distinct = [call for at, call in enumerate(during) if call not in during[:at]]
        raise Failure(breach, step, subject.acted[:acted], distinct) from None
