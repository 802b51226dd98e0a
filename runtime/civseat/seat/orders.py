"""One order or answer: checked, carried out and stored in one step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec

from civseat.bridge import Sending
from civseat.core.dispatch import failure
from civseat.core.host import offered
from civseat.core.refusal import Refusal, Unavailable, Unconfirmed
from civseat.core.suggestions import bare
from civseat.core.surface import Call, Json
from civseat.seat import rules
from civseat.seat.notebook.book import Book
from civseat.seat.policy.groups import Group
from civseat.seat.receipts import UNCONFIRMED, Slot, fresh_action_id
from civseat.seat.seat import Request
from civseat.seat.views.news import headline
from civseat.store.connection import StoreError
from civseat_generated import records as r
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


def give_standing(request: Request, call: Call, order_id: int, keep: Callable[[], None]) -> Json:
    """An order that a standing order gives. What `keep` stores stands or falls with it."""
    seat, match, trail = request.seat, request.match, request.trail
    turn, work, told = match.game.turn(), seat.host.plan(call), match.store.last_news()
    seat.recorder.look_around(trail, turn, only_first=True)
    if isinstance(work, Sending):  # kept first, so that a crash may lose it but never repeats it
        sent = work.run(lambda memo: keep())
        work = lambda: sent  # noqa: E731
    with request.change():
        done, news = match.keeper.perform(seat.number, call.operation.key, work)
        if fought := isinstance(done, r.CityStrikeDone) or getattr(done, "fight", None):
            match.store.drop_news(seat.number, told)  # the order sums up its blows in one line
            for item in news:
                if not match.store.has_news(seat.number, item):
                    match.store.add_news(seat.number, item)
        keep()
    result = done if fought else None
    trail.standing.append(
        r.StandingAct(turn=turn, order_id=order_id, call=call.wire(), result=result)
    )
    seat.recorder.look_around(trail, turn)
    return dict(msgspec.to_builtins(done))


def _give(request: Request, call: Call, batch: Slot | None) -> Json:
    slots = [Slot(request.receipt(call)), *([batch] if batch else [])]
    stored = next(filter(None, (slot.stored() for slot in slots)), None)
    if stored and UNCONFIRMED not in stored:
        return stored
    work = request.match.keeper.resume(call, stored[UNCONFIRMED]) if stored else plan(request, call)
    if isinstance(work, Group):
        return _in_group(request, work, slots)
    if not isinstance(work, Sending):
        return _carry_out(request, call, work, slots)
    action_id = (stored or call.values).get("action_id") or fresh_action_id()
    named = replace(call, values=call.values | {"action_id": action_id})
    slots.append(Slot(request.receipt(named)))
    request.take_claim()  # it may act even if it goes unconfirmed
    done = _send(work, slots, action_id)
    try:
        return _carry_out(request, call, lambda: done, slots)
    except StoreError as error:
        what, advice = f"the order was sent, but {error}", "retry with this action_id"
        raise Unconfirmed(why.unknown_outcome(what=what, advice=advice), action_id) from error


def give_for_seat(request: Request, verb: r.Verb, action_id: str | None = None) -> Json:
    """An order of the seat's own making, which the log does not count among the player's."""
    call, _ = offered(request.match.surface, verb)
    return _give(request, Call(call.operation, call.values | {"action_id": action_id}), None)


def _in_group(request: Request, group: Group, slots: list[Slot]) -> Json:
    """Each unit's orders have action_ids made from the group's, so that no retry repeats one."""
    own, *batch = (slot.receipt.id for slot in slots)
    name = own or (f"{batch[0]}/{slots[1].part}" if any(batch) else fresh_action_id())
    replies: list[Json] = []

    def give_one(id: int, verb: r.Verb) -> Json:
        replies.append(give_for_seat(request, verb, f"{name}/{id}/{verb.operation}"))
        return replies[-1]

    for id in group.ids:
        try:
            group.act(id, partial(give_one, id))
        except Unconfirmed as unconfirmed:
            unconfirmed.action_id = name
            raise
        except Refusal as refusal:
            group.done.left_out[str(id)] = bare(request.seat.host, refusal)["err"]
        except Exception as error:
            if not replies:
                raise
            cause = bare(request.seat.host, failure(error))["err"]
            what, advice = f"some units acted, and then {cause}", "retry with this action_id"
            raise Unconfirmed(why.unknown_outcome(what=what, advice=advice), name) from error
    reply: Json = {"ok": True, **msgspec.to_builtins(group.done)}
    if news := [line for done in replies for line in done.get("news", ())]:
        reply["news"] = news
    with request.change():
        for slot in slots:
            slot.keep(reply)
    return reply


def _carry_out(request: Request, call: Call, work: Plan, slots: list[Slot]) -> Json:
    match, seat = request.match, request.seat.number
    with request.change():
        operation = call.operation
        if operation.leaves_game_alone:  # so the game need not be saved again
            done, news = work(), list[r.News]()
        else:
            done, news = match.keeper.perform(seat, operation.key, work)
        reply: Json = {"ok": True, **msgspec.to_builtins(done)}
        if operation.path[:1] == ("unit",):
            Book(match.store, seat).notice(call, reply, match.turn)
        if news:
            reply["news"] = list(map(headline, news))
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
