"""What a black box cannot see: reads and refusals leave the whole state as it was."""

import random

import pytest

from civseat.core.surface import Call
from harness import contract
from properties.survey import survey
from stages import STAGES


@pytest.mark.parametrize("stage", STAGES)
def test_reads_change_nothing(staged, stage):
    session = staged(stage)
    before = session.state()
    assert len(survey(session)) > 30
    assert session.state() == before


@pytest.mark.parametrize("stage", STAGES)
def test_a_todos_calls_succeed_together_turn_after_turn(staged, stage):
    session = staged(stage)
    for _ in range(8):
        briefing = session.settle_todo(session.status())
        assert all(result["ok"] for result in briefing.get("results", ())), briefing
        session.next_turn()


@pytest.mark.parametrize("stage", STAGES)
def test_a_refusal_changes_nothing_and_its_example_works(staged, stage):
    session, dice = staged(stage), random.Random(2)
    ids = [row["id"] for what in ("units", "cities", "civs") for row in session.inspect(what)]
    before, refusals = session.state(), 0
    for operation in contract().surface.operations.values():
        for _ in range(3 if operation.category == "action" else 0):
            guess = {"id": dice.choice(ids), "x": dice.randrange(44), "y": dice.randrange(28)}
            values = operation.example | {k: v for k, v in guess.items() if k in operation.example}
            with session.trial():
                reply = session.call(operation.tool, Call(operation, values).wire())
                if reply["ok"]:
                    continue
                refusals += 1
                assert session.state() == before, reply
                if "example" in reply:
                    assert session.call(operation.tool, reply["example"])["ok"], reply
    assert refusals > 50
