"""The calls that act: one order, a batch of answers and orders, and the end of the turn."""

from contextlib import suppress
from functools import partial

import msgspec

from civseat.core.dispatch import refuse
from civseat.core.host import Handler
from civseat.core.paging import encode
from civseat.core.refusal import Refusal
from civseat.core.suggestions import placeholders
from civseat.core.surface import Call, Json
from civseat.seat import orders, rules, waiting, waking
from civseat.seat.receipts import Receipt, Slot, digest
from civseat.seat.seat import Request
from civseat.seat.views.news import summary
from civseat.store.connection import StoreError
from civseat.store.database import Finish
from civseat_generated import records as r
from civseat_generated import refusals as why


async def single(request: Request, call: Call) -> Json:
    """An order or an answer. An answer off my turn goes on to wait for it."""
    until = waiting.deadline(request)
    async with request.seat.acting:
        waits = bool(call.operation.continues)
        resumes = waits and not await _my_turn(request)
        reply = await request.match.step(lambda: _give(request, call))
    if resumes or (waits and "replayed" in reply):
        return reply | dict(msgspec.to_builtins(await waiting.wait(request, until)))
    return reply


async def release(request: Request) -> r.TurnReleaseDone:
    async with request.seat.acting:
        await request.match.step(request.check_claim)
        request.match.claims.release(request.seat.number)
    return r.TurnReleaseDone(ok=True)


async def play(request: Request, handler: Handler, call: Call, batch: r.TurnPlay) -> Json:
    until, step = waiting.deadline(request), request.match.step
    async with request.seat.acting:
        receipt = await step(lambda: _admit_batch(request, call, batch))
        if stored := receipt.stored():
            return stored
        resumes = not await _my_turn(request)
        results = await _run_batch(request, handler, call, receipt, until if resumes else None)

        def reply() -> Json:
            briefing = request.seat.briefing()
            if not resumes:
                briefing.news = []  # the last finish and each result have told it
            return _stay(request, batch, receipt, results, briefing)

        return await step(reply)


async def finish(request: Request, handler: Handler, call: Call, batch: r.TurnFinish) -> Json:
    until, step = waiting.deadline(request), request.match.step
    async with request.seat.acting:
        admitted = await step(lambda: admit(request, call, batch))
        if isinstance(admitted, Finish):
            results = admitted.results
        elif stored := admitted.stored():
            return stored
        else:
            shown = await step(lambda: _left_to_decide(request, call))
            results = await _run_batch(request, handler, call, admitted)
            close = partial(_close, request, call, batch, admitted, results, shown)
            if still_open := await step(close, slow=True):
                return still_open
    briefing = await waiting.wait(request, until)
    ended = rules.has_ended(batch.turn, briefing, request.match.keeper.reopens_turns)
    return _outcome(request, briefing, results, ended)


def admit(request: Request, call: Call, batch: rules.Batch) -> Receipt | Finish:
    """Check a batch. If it is the very call that ended the last turn, return that finish."""
    seat = request.seat
    last = rules.standing_finish(seat.bridge.clock(), request.match.store.last_finish(seat.number))
    if last and last.digest == digest(call):
        return last
    receipt = _admit_batch(request, call, batch)
    if isinstance(batch, r.TurnFinish) and seat.diary_required and not batch.diary:
        reason = why.missing_argument(owner=call.operation.title, name="diary")
        raise Refusal(reason, fix={"diary": placeholders(call.operation.shapes["diary"])})
    return receipt


def _admit_batch(request: Request, call: Call, batch: rules.Batch) -> Receipt:
    seat, receipt = request.seat, request.receipt(call)
    if not receipt.stored():
        clock = seat.bridge.clock()
        early = batch.turn is not None and not (clock.my_turn or clock.game_over)
        if early and (questions := seat.bridge.questions()):
            raise rules.answer_first(call, batch, questions)
        rules.admit_batch(batch, clock, request.match.store.last_finish(seat.number))
        if rules.needs_claim(batch):
            request.check_claim()
    return receipt


async def _my_turn(request: Request) -> bool:
    return (await request.match.step(request.seat.bridge.clock)).my_turn


def _give(request: Request, call: Call, slot: Slot | None = None) -> Json:
    waiting.begin_turn(request)
    end_quiet_turns = partial(request.match.store.end_quiet_turns, request.seat.number)
    if request.seat.bridge.clock().my_turn:
        end_quiet_turns()
    reply = orders.give(request, call, slot)
    if reply.get("outcome") == "accepted":  # off my turn, quiet turns go on after a mere no
        with suppress(StoreError):  # the answer is stored, so this must not read as its refusal
            end_quiet_turns()
    return reply


def _left_to_decide(request: Request, call: Call) -> set[rules.Decision]:
    """The decisions that are open before a batch, but for the idle units that it has orders for."""
    waiting.begin_turn(request)
    ordered = {
        subject for order in call.values.get("orders", ()) for subject in rules.subjects(order)
    }
    return rules.undecided(request.seat.briefing().todo, [id for to, id in ordered if to == "unit"])


async def _run_batch(
    request: Request, handler: Handler, call: Call, receipt: Receipt, resume_by: float | None = None
) -> list[Json]:
    """Each reply, up to one that stops the batch. Off my turn, orders wait for it."""
    batch = request.seat.host.record(call)
    results: list[Json] = []
    for group in ("answers", "orders"):
        if group == "orders" and resume_by:
            await waiting.wait(request, resume_by)
        refused: dict[int, Call] = {}
        for row, sent in enumerate(call.values.get(group, ())):
            member = _for_new_city(sent, results)
            cause = next(
                (at for at, other in refused.items() if rules.depends(member, other)), None
            )
            give = partial(_give, request, member, Slot(receipt, len(results)))
            try:
                if cause is not None:
                    raise Refusal(why.depends_on_refused(row=cause), final=True)
                results.append(await request.match.step(give))
            except Exception as error:
                results.append(await refuse(handler, error, member))
                refused[row] = member
            if rules.stops(batch, results[-1]):
                return results
    return results


def _for_new_city(call: Call, results: list[Json]) -> Call:
    new = [done["city"]["id"] for done in results if isinstance(done.get("city"), dict)]
    if new and ("city", rules.NEW_CITY) in rules.subjects(call):
        return Call(call.operation, call.values | {"id": new[-1]})
    return call


def _close(
    request: Request,
    call: Call,
    batch: r.TurnFinish,
    receipt: Receipt,
    results: list[Json],
    shown: set[rules.Decision],
) -> Json | None:
    """Write the diary and end the turn, or else return the reply that says why not."""
    seat, store = request.seat, request.match.store
    if batch.diary:
        store.add_diary(seat.number, batch.turn, call.values["diary"])
        request.take_claim()
    told = store.last_news()  # by the last finish, and by each result

    def may_end(briefing: r.Briefing) -> bool:
        held_by = rules.holding(batch, briefing.todo, shown)
        unseen = {(need, id) for need, id in held_by - shown if need == "production"}
        return rules.may_end(batch, briefing, results, held_by - unseen)

    briefing = seat.briefing()
    if may_end(briefing):
        briefing = waiting.before_ending(request) or briefing
    if briefing.woke or not may_end(briefing):
        briefing.news = summary(store.news(seat.number, told), batch.turn)
        return _stay(request, batch, receipt, results, briefing)
    for entry in briefing.todo:
        if entry.need == "production":
            _start_suggested(request, batch.turn, entry)
    passed = [id for need, id in rules.decisions(briefing.todo) & shown if need == "orders"]
    with waiting.ending_turn(request, waking.Watch(batch.wake_on, sorted(passed))):
        store.add_finish(
            seat.number, Finish(batch.turn, digest(call), told, rules.quiet_until(batch), results)
        )
        receipt.keep({}, part=len(results))  # so that the action_id counts as used
    return None


def _start_suggested(request: Request, turn: int, entry: r.Todo) -> None:
    """A city cannot be left idle, and asking what it should build would cost a call."""
    assert entry.call
    order = r.CityProduce(id=entry.call["id"], item=entry.call["args"]["item"])
    with suppress(Refusal):  # it then stays in the todo
        orders.give_for_seat(request, order)
        text = f"{entry.about} (id {order.id}) had no orders, and began {order.item}"
        request.match.store.add_news(request.seat.number, r.News(turn=turn, text=text))


def _stay(
    request: Request,
    batch: rules.Batch,
    receipt: Receipt,
    results: list[Json],
    briefing: r.Briefing,
) -> Json:
    """The reply of a batch that leaves the turn open, which is kept under its action_id."""
    skipped = len(batch.answers) + len(batch.orders) - len(results)
    reply = _outcome(request, briefing, results, ended=False, skipped=skipped)
    receipt.keep(reply)
    return reply


def _lasting(result: Json) -> Json:
    """A result without what is stale once the turn has ended, or only repeats the order."""
    stale = {"moves", "doing", *(("x", "y", "arrived") if result.get("arrived") else ())}
    return {name: value for name, value in result.items() if name not in stale}


def _outcome(
    request: Request, briefing: r.Briefing, results: list[Json], ended: bool, skipped: int = 0
) -> Json:
    """A long batch's successes lose their details, which reads can give, to spare the todo."""
    results = list(map(_lasting, results)) if ended else results
    room = request.match.surface.limits["reply_bytes"] // 2
    for kept in (("ok", "news"), ("ok",)):
        if len(encode(results)) > room:
            results = [{k: v for k, v in x.items() if k in kept or not x["ok"]} for x in results]
    # What the call did comes before where the game now stands.
    did = {"results": results, "skipped": skipped}
    told = {"ok": True, "ended": ended} | {name: value for name, value in did.items() if value}
    return told | dict(msgspec.to_builtins(briefing))
