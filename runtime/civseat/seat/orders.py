"""One order or answer: checked, carried out and stored in one step."""

from collections.abc import Callable

import msgspec

from civseat.bridge import Sending
from civseat.core.dispatch import failure
from civseat.core.refusal import Refusal, Unavailable, Unconfirmed
from civseat.core.suggestions import bare
from civseat.core.surface import Call, Json
from civseat.seat import rules
from civseat.seat.receipts import UNCONFIRMED, Slot, fresh_action_id
from civseat.seat.seat import Request
from civseat.seat.views.briefing import headline
from civseat.store.connection import StoreError
from civseat_generated import refusals as why

Plan = Callable[[], object]


def plan(request: Request, call: Call) -> Plan:
    """Check the order against the turn, the claim and the game. Nothing changes."""
    rules.admit_order(request.seat.bridge.clock(), call.operation.off_turn)
    request.check_claim()
    return request.seat.host.plan(call)


def give(request: Request, call: Call, batch: Slot | None = None) -> Json:
    """The order's reply, kept under its own action_id and in its slot of a batch."""
    recorder, trail, turn = request.seat.recorder, request.trail, request.match.game.turn()
    recorder.look_around(trail, turn, only_first=True)
    try:
        reply = _give(request, call, batch)
    except (Refusal, Unavailable) as error:
        recorder.order_ran(trail, turn, call, bare(request.seat.host, failure(error)))
        raise
    recorder.order_ran(trail, turn, call, reply)
    recorder.look_around(trail, turn)
    return reply


def _give(request: Request, call: Call, batch: Slot | None) -> Json:
    slots = [Slot(request.receipt(call)), *([batch] if batch else [])]
    stored = next(filter(None, (slot.stored() for slot in slots)), None)
    if stored and UNCONFIRMED not in stored:
        return stored
    work = request.match.keeper.resume(call, stored[UNCONFIRMED]) if stored else plan(request, call)
    if not isinstance(work, Sending):
        return _carry_out(request, call, work, slots)
    action_id = (stored or call.values).get("action_id") or fresh_action_id()
    named = Call(call.operation, call.values | {"action_id": action_id})
    slots.append(Slot(request.receipt(named)))
    request.take_claim()  # it may act even if it goes unconfirmed
    done = _send(work, slots, action_id)
    try:
        return _carry_out(request, call, lambda: done, slots)
    except StoreError as error:
        what, advice = f"the order was sent, but {error}", "retry with this action_id"
        raise Unconfirmed(why.unknown_outcome(what=what, advice=advice), action_id) from error


def _carry_out(request: Request, call: Call, work: Plan, slots: list[Slot]) -> Json:
    match, seat = request.match, request.seat.number
    with request.change():
        done, news = match.keeper.perform(seat, call.operation.key, work)
        reply: Json = {"ok": True, **msgspec.to_builtins(done)}
        if news:
            reply["news"] = list(map(headline, news))
        match.store.end_quiet_turns(seat)
        for slot in slots:
            slot.keep(reply)
    request.take_claim()
    return reply


def _send(sending: Sending, slots: list[Slot], action_id: str) -> object:
    """Send what cannot be rolled back. It is noted first, so that no retry sends it again."""

    def note(memo: Json) -> None:
        for slot in slots:
            slot.keep({UNCONFIRMED: memo, "action_id": action_id})

    try:
        return sending.run(note)
    except Unconfirmed as unconfirmed:
        unconfirmed.action_id = action_id
        raise
    except (Refusal, Unavailable):
        for slot in slots:
            slot.drop()
        raise
