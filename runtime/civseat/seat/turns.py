"""The calls that act: one order, a batch of answers and orders, and the end of the turn."""

from functools import partial

import msgspec

from civseat.core.dispatch import refuse
from civseat.core.host import Handler
from civseat.core.paging import encode
from civseat.core.refusal import Refusal
from civseat.core.suggestions import placeholders
from civseat.core.surface import Call, Json
from civseat.seat import orders, rules, waiting
from civseat.seat.receipts import Receipt, Slot, digest
from civseat.seat.seat import Request
from civseat.store.database import Finish
from civseat_generated import records as r
from civseat_generated import refusals as why


async def single(request: Request, call: Call) -> Json:
    """An order or an answer. An answer off my turn goes on to wait for it."""
    until = waiting.deadline(request)
    async with request.seat.acting:
        resumes = call.operation.off_turn and not await _my_turn(request)
        reply = await request.match.step(lambda: _give(request, call))
    if resumes or (call.operation.off_turn and "replayed" in reply):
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
            return _stay(request, batch, receipt, results, request.seat.briefing(), news=resumes)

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
            results = await _run_batch(request, handler, call, admitted)
            close = partial(_close, request, call, batch, admitted, results)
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
        rules.admit_batch(batch, seat.bridge.clock(), request.match.store.last_finish(seat.number))
        if rules.needs_claim(batch):
            request.check_claim()
    return receipt


async def _my_turn(request: Request) -> bool:
    return (await request.match.step(request.seat.bridge.clock)).my_turn


def _give(request: Request, call: Call, slot: Slot | None = None) -> Json:
    waiting.begin_turn(request)
    return orders.give(request, call, slot)


async def _run_batch(
    request: Request, handler: Handler, call: Call, receipt: Receipt, resume_by: float | None = None
) -> list[Json]:
    """Each reply, up to the first that is not done. Off my turn, orders wait for it."""
    results: list[Json] = []
    for group in ("answers", "orders"):
        if group == "orders" and resume_by:
            await waiting.wait(request, resume_by)
        for member in call.values.get(group, ()):
            give = partial(_give, request, member, Slot(receipt, len(results)))
            try:
                results.append(await request.match.step(give))
            except Exception as error:
                results.append(await refuse(handler, error, member))
            if not results[-1]["ok"]:
                return results
    return results


def _close(
    request: Request, call: Call, batch: r.TurnFinish, receipt: Receipt, results: list[Json]
) -> Json | None:
    """Write the diary and end the turn, or else return the reply that says why not."""
    seat, store = request.seat, request.match.store
    waiting.begin_turn(request)
    if batch.diary:
        store.add_diary(seat.number, batch.turn, call.values["diary"])
        request.take_claim()
    briefing = seat.briefing()
    if rules.may_end(batch, briefing, results):
        briefing = waiting.before_ending(request) or briefing
    if not rules.may_end(batch, briefing, results):
        return _stay(request, batch, receipt, results, briefing)
    with waiting.ending_turn(request):
        ended = Finish(
            batch.turn, digest(call), store.last_news(), rules.quiet_until(batch), results
        )
        store.add_finish(seat.number, ended)
        receipt.keep({}, part=len(results))  # so that the action_id counts as used
    return None


def _stay(
    request: Request,
    batch: rules.Batch,
    receipt: Receipt,
    results: list[Json],
    briefing: r.Briefing,
    news: bool = False,
) -> Json:
    """The reply of a batch that leaves the turn open, which is kept under its action_id."""
    if not news:
        briefing.news = []  # the last finish and each result have told it
    skipped = len(batch.answers) + len(batch.orders) - len(results)
    reply = _outcome(request, briefing, results, ended=False, skipped=skipped)
    receipt.keep(reply)
    return reply


def _outcome(
    request: Request, briefing: r.Briefing, results: list[Json], ended: bool, skipped: int = 0
) -> Json:
    """A long batch's successes lose their details, which reads can give, to spare the todo."""
    room = request.match.surface.limits["reply_bytes"] // 2
    for kept in (("ok", "news"), ("ok",)):
        if len(encode(results)) > room:
            results = [{k: v for k, v in x.items() if k in kept or not x["ok"]} for x in results]
    # What the call did comes before where the game now stands.
    did = {"results": results, "skipped": skipped}
    told = {"ok": True, "ended": ended} | {name: value for name, value in did.items() if value}
    return told | dict(msgspec.to_builtins(briefing))
