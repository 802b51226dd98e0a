"""What may happen when in a turn. These functions only look at their arguments."""

from collections.abc import Collection, Sequence

from civseat.core.refusal import Refusal
from civseat.core.surface import Call, Json
from civseat.store.database import Finish
from civseat_generated import records as r
from civseat_generated import refusals as why

Batch = r.TurnPlay | r.TurnFinish
PASSED_BY_SKIP_IDLE: tuple[r.Need, ...] = ("orders", "strike")
CAN_WAIT_A_TURN: tuple[r.Need, ...] = (*PASSED_BY_SKIP_IDLE, "promotion")
Decision = tuple[r.Need, int]  # and the id of its unit or city, or 0
NEW_CITY = 0  # in a batch, the id of the city that it has just founded or taken


def require_my_turn(clock: r.Clock) -> None:
    if not clock.my_turn:
        raise Refusal(why.game_over() if clock.game_over else why.not_my_turn(), final=True)


def admit_order(clock: r.Clock, off_turn: bool) -> None:
    """An order needs my turn. One that may be given off it, an answer, needs a running game."""
    if not off_turn or clock.game_over:
        require_my_turn(clock)


def standing_finish(clock: r.Clock, last: Finish | None) -> Finish | None:
    """The last finish, unless its turn is open again: a live game can hand a turn back."""
    return None if last and clock.my_turn and clock.turn == last.turn else last


def admit_batch(batch: Batch, clock: r.Clock, last: Finish | None) -> None:
    """A batch that names a turn needs that turn to be open. Orders behind answers may wait."""
    if batch.turn is not None and not clock.game_over:
        finish = standing_finish(clock, last)
        if batch.turn != clock.turn or (finish and finish.turn == batch.turn):
            now = f"turn {clock.turn} is" if clock.my_turn else "turn wait returns the next"
            fix = {"turn": clock.turn} if clock.my_turn else None
            raise Refusal(why.wrong_turn(named=batch.turn, instead=now), fix=fix)
    if batch.turn is not None or (batch.orders and not batch.answers):
        require_my_turn(clock)


def answer_first(call: Call, batch: Batch, questions: Sequence[r.Asked]) -> Refusal:
    """For a batch that names a turn while a rival's question holds the round up."""
    now = "a question is open, and the next turn begins once it is answered"
    only_answers = batch.answers and not batch.orders
    return Refusal(
        why.wrong_turn(named=batch.turn, instead=now),
        choices=[{"question": question.id} for question in questions],
        instead=r.TurnPlay() if only_answers else None,
        fix={"answers": call.values["answers"]} if only_answers else None,
    )


def needs_claim(batch: Batch) -> bool:
    """An empty play is only a briefing."""
    return batch.turn is not None or bool(batch.answers or batch.orders)


def stops(batch: Batch, reply: Json) -> bool:
    """Whether this reply ends the batch. An unknown outcome always does."""
    return reply["ok"] is None or (not reply["ok"] and batch.stop_on_refusal is not False)


def subjects(call: Call) -> set[tuple[str, int]]:
    """The units, the city or the player that an order is given to."""
    target = call.operation.selected.get("to", "").removesuffix("s")
    ids = call.values.get("ids") or [call.values.get("id")]
    return {(target, id) for id in ids if target and id is not None}


def depends(call: Call, refused: Call) -> bool:
    """A group looks at each unit afresh, and of a city's orders only dequeue counts on another."""
    stands_alone = call.operation.selected.get("to") in ("units", "city")
    if stands_alone and call.operation.path[-1] != "dequeue":
        return False
    return bool(subjects(call) & subjects(refused))


def decisions(todo: Sequence[r.Todo]) -> set[Decision]:
    return {
        (entry.need, int(id))
        for entry in todo
        for id in entry.units or [(entry.call or {}).get("id", 0)]
    }


def undecided(todo: Sequence[r.Todo], passed: Collection[int]) -> set[Decision]:
    """The decisions that stop quiet turns."""
    return decisions(todo) - {("orders", id) for id in passed}


def holding(finish: r.TurnFinish, todo: Sequence[r.Todo], shown: set[Decision]) -> set[Decision]:
    """The decisions that keep the turn open. `shown` are those that the batch could have made."""
    passed = PASSED_BY_SKIP_IDLE if finish.skip_idle else ()
    return {
        (need, id)
        for need, id in decisions(todo)
        if need not in passed and (need not in CAN_WAIT_A_TURN or (need, id) in shown)
    }


def may_end(
    finish: r.TurnFinish, briefing: r.Briefing, results: Sequence[Json], held_by: set[Decision]
) -> bool:
    stopped = any(stops(finish, reply) for reply in results)
    return is_open(finish.turn, briefing) and not held_by and not stopped


def quiet_until(finish: r.TurnFinish) -> int:
    """The last turn that may be ended unseen, or 0."""
    return finish.turn + finish.quiet_turns if finish.quiet_turns else 0


def may_pass(briefing: r.Briefing, finish: Finish) -> bool:
    """Whether this turn is one that the last finish asked to pass, if nothing needs the player."""
    return briefing.my_turn and finish.turn < briefing.turn <= finish.quiet_until


def must_wait(clock: r.Clock, asked: bool) -> bool:
    return not (clock.my_turn or clock.game_over or asked)


def is_open(turn: int, now: r.Clock | r.Briefing) -> bool:
    """Whether I am still to play this turn."""
    return now.my_turn and now.turn == turn


def has_ended(turn: int, now: r.Briefing, reopens_turns: bool) -> bool:
    """Where a turn can come back, it has ended only once the number has risen."""
    passed = now.turn == turn and not now.my_turn and not reopens_turns
    return now.turn > turn or bool(now.game_over) or passed
