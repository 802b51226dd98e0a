"""A Hypothesis state machine that plays turns from the rows that the server offers."""

from collections import Counter
from functools import partial
from itertools import count
from typing import Any

from hypothesis import seed as seeded
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from civseat.core.surface import Call
from civseat_commands.contract import survey
from civseat_commands.contract.probe import DRAW_ONLY
from civseat_commands.contract.steps import Failure, Finish, InSight, Row, Step, Still, take
from civseat_commands.contract.subject import Sent, Subject

STEPS_A_WALK = 12
PICK = st.integers(0, 999)  # rules draw places in lists, so the draws owe nothing to the game


class Play:
    """One game, which all of Hypothesis's walks go on playing. It stops at its first failure."""

    def __init__(self, subject: Subject, run_id: str) -> None:
        self.subject = subject
        self.failure: Failure | None = None
        self._action_ids = (f"{run_id}-{number}" for number in count())
        self._reads: list[Sent] = []
        self._rows: dict[str, list[tuple[Sent, Sent]]] = {}  # by operation: each read and its row
        self._tried: Counter[str] = Counter()

    def take(self, step: Step) -> None:
        if self.failure is None:
            try:
                take(self.subject, step)
            except Failure as failure:
                self.failure = failure

    def run(self, subject: Subject) -> None:
        """The step that makes every read, and gathers the rows."""
        contract, self._rows = subject.contract, {}
        self._reads = list(survey.reads(contract, subject.call, subject.game))
        for read in self._reads:
            for row in contract.offered(subject.call(*read)):
                operation = contract.operation(*row)
                self._rows.setdefault(operation.key if operation else "", []).append((read, row))

    def look(self, pick: int) -> None:
        if self._reads:
            self.take(Still(self._reads[pick % len(self._reads)]))

    def check_everything_in_sight(self) -> None:
        self.take(self)
        for read in self._reads:
            self.take(InSight(read))

    def order(self, pick: int) -> None:
        """A row of the verb that has been tried least."""
        if self._rows:
            key = min(self._rows, key=self._tried.__getitem__)
            self._tried[key] += 1
            read, row = self._rows[key][pick % len(self._rows[key])]
            self.take(Row(read, row, next(self._action_ids)))

    def order_each_verb(self, pick: int) -> None:
        for rows in self._rows.values():
            self.take(Row(*rows[pick % len(rows)], next(self._action_ids)))

    def guess(self, pick: int, other: int) -> None:
        """A verb's example on somebody's id, which is most often refused."""
        operations = self.subject.contract.surface.operations.values()
        verbs = [op for op in operations if op.category == "action" and not op.drastic]
        verb, ids = verbs[pick % len(verbs)], [r["id"] for _, r in self._reads if "id" in r]
        subject = {"id": ids[other % len(ids)]} if ids and "id" in verb.shapes else {}
        self.take(Still((verb.tool, Call(verb, verb.example | subject).wire())))

    def finish(self) -> None:
        self.take(Finish())
        self.take(self)


class Machine(RuleBasedStateMachine):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play

    @rule(pick=PICK)
    def look(self, pick: int) -> None:
        self.play.look(pick)

    @rule(pick=PICK)
    def order(self, pick: int) -> None:
        self.play.order(pick)

    @rule(pick=PICK, other=PICK)
    def guess(self, pick: int, other: int) -> None:
        self.play.guess(pick, other)

    @rule(pick=PICK)
    def order_and_finish(self, pick: int) -> None:
        self.play.order(pick)
        self.play.finish()


def play_turns(subject: Subject, seed: int, walks: int, run_id: str) -> None:
    """Raises the first Failure."""
    play = Play(subject, run_id)
    play.check_everything_in_sight()
    if subject.writes:
        play.finish()  # Hypothesis leaves rules out of a walk, and most verbs need a city
        machine: Any = seeded(seed)(partial(Machine, play))
        limits = settings(DRAW_ONLY, max_examples=walks, stateful_step_count=STEPS_A_WALK)
        run_state_machine_as_test(machine, settings=limits)
        play.take(play)
        play.order_each_verb(seed)
        for pick in range(walks * 3):
            play.guess(pick * 7, pick)
        play.check_everything_in_sight()
    for pick in range(0, walks * 70, 7):
        play.look(pick)
    if play.failure:
        raise play.failure
