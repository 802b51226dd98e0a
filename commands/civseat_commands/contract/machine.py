"""A Hypothesis state machine that reads, sends what the server offers, and ends turns."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from hypothesis import HealthCheck, Phase, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from civseat.surface import Operation
from civseat_commands.contract import attempts
from civseat_commands.contract.steps import Failure, take
from civseat_commands.contract.subject import Subject
from civseat_commands.contract.turns import Finish

# Calls change the game, so Hypothesis cannot replay or shrink them; the runner does that.
DRAW_ONLY = settings(
    phases=[Phase.generate], database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
STEPS_A_WALK = 8
PICK = st.integers(0, 999)  # rules draw places in lists, so the draws owe nothing to the game


class Play:
    """One game, which all of Hypothesis's walks go on playing. It stops at its first failure."""

    def __init__(self, subject: Subject, operations: list[Operation], seed: int) -> None:
        self.subject = subject
        self.failure: Failure | None = None
        self._dice = Random(seed)
        self._reads = [op for op in operations if op.category == "query"]
        self._verbs = [op for op in operations if op.category == "action"]

    def attempt(self, move: Callable[[], object]) -> None:
        if self.failure is None:
            try:
                move()
            except Failure as failure:
                self.failure = failure

    def look(self, pick: int) -> None:
        if self._reads:
            self.look_at(self._reads[pick % len(self._reads)])

    def look_at(self, read: Operation) -> None:
        attempts.prove(self.subject, read, self._dice, attempts.Effort(reads=2))

    def look_at_everything(self) -> None:
        for read in self._reads:
            self.look_at(read)

    def order(self, pick: int) -> None:
        """One call of a verb that has any."""
        for verb in self._dice.sample(self._verbs, len(self._verbs)):
            if kinds := list(attempts.found(self.subject, verb).values()):
                take(self.subject, self._dice.choice(kinds[pick % len(kinds)]))
                return

    def finish(self) -> None:
        if turns := self.subject.contract.claims.turns:
            take(self.subject, Finish(turns))


class Machine(RuleBasedStateMachine):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play

    @rule(pick=PICK)
    def look(self, pick: int) -> None:
        self.play.attempt(partial(self.play.look, pick))

    @rule(pick=PICK)
    def order(self, pick: int) -> None:
        self.play.attempt(partial(self.play.order, pick))

    @rule(pick=PICK)
    def order_and_finish(self, pick: int) -> None:
        self.play.attempt(partial(self.play.order, pick))
        self.play.attempt(self.play.finish)


def walk(subject: Subject, operations: list[Operation], seed: int, walks: int) -> None:
    """End a turn. With any walks, play on at random, and then hold every read to its agreements."""
    play = Play(subject, [op for op in operations if subject.game not in op.gaps], seed)
    play.attempt(play.finish)  # Hypothesis leaves rules out of a walk
    if walks:
        machine: Any = seeded(seed)(partial(Machine, play))
        limits = settings(DRAW_ONLY, max_examples=walks, stateful_step_count=STEPS_A_WALK)
        run_state_machine_as_test(machine, settings=limits)
        play.attempt(play.look_at_everything)
    if play.failure:
        raise play.failure
