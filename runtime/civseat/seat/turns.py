"""A seat: batches of answers and orders, and ending the turn."""

import asyncio
from functools import partial

import msgspec

from civseat.core.caller import exchange
from civseat.core.dispatch import failure, refuse
from civseat.core.paging import encode
from civseat.core.refusal import Refusal, Unconfirmed
from civseat.core.suggestions import bare, placeholders
from civseat.core.surface import Call, Json
from civseat.seat.replays import Receipt, Slot, digest
from civseat.seat.table import Table
from civseat.seat.waiting import Waiting
from civseat.store.database import Finish
from civseat_generated import records as r
from civseat_generated import refusals as why

PASSED_BY_SKIP_IDLE: tuple[r.Need, ...] = ("orders", "strike")


class Seat(Waiting):
    def __init__(self, table: Table, number: int, diary_required: bool, model: str | None) -> None:
        super().__init__(table, number, model)
        self.diary_required = diary_required
        self._acting = asyncio.Lock()  # reads may come between a batch's orders; other orders not

    async def run(self, call: Call) -> object:
        if call.operation.category == "query":
            return await super().run(call)
        try:
            if call.operation.category == "action":
                return await self._single(call)
            return await getattr(self, call.operation.method)(call)
        except Exception as error:
            untouched = not (exchange.get().changed and call.operation.continues)
            if untouched or isinstance(error, Unconfirmed):
                raise
            # A refusal would promise that nothing happened.
            cause = bare(self, failure(error))["err"]
            what = f"part of this call was done, and then {cause}"
            advice = "turn status tells where the game stands"
            raise Unconfirmed(why.unknown_outcome(what=what, advice=advice)) from error

    def check(self, call: Call) -> None:
        if call.operation.category == "turn":
            self._admit(call)
        elif call.operation.category == "query" or not self.receipt(call).stored():
            super().check(call)

    async def _single(self, call: Call) -> Json:
        deadline = self.deadline()
        async with self._acting:
            resumes = call.operation.off_turn and not await self._my_turn()
            reply = await self.step(lambda: self.give(call))
        if resumes or (call.operation.off_turn and "replayed" in reply):
            return reply | dict(msgspec.to_builtins(await self.wait(deadline)))
        return reply

    async def _my_turn(self) -> bool:
        return (await self.step(self.bridge.clock)).my_turn

    async def turn_wait(self, call: Call) -> object:
        return await self.wait(self.deadline())

    async def turn_release(self, call: Call) -> object:
        async with self._acting:
            await self.step(self.check_claim)
            self.claim.release()
        return r.TurnReleaseDone(ok=True)

    async def turn_play(self, call: Call) -> object:
        deadline = self.deadline()
        async with self._acting:
            receipt = await self.step(lambda: self._admit_batch(call))
            if stored := receipt.stored():
                return stored
            resumes = not await self._my_turn()
            results = await self._batch(call, receipt, deadline if resumes else None)
            return await self.step(lambda: self._stay(call, receipt, results, news=resumes))

    async def turn_finish(self, call: Call) -> object:
        deadline = self.deadline()
        async with self._acting:
            admitted = await self.step(lambda: self._admit(call))
            if isinstance(admitted, Finish):
                results = admitted.results
            elif stored := admitted.stored():
                return stored
            else:
                results = await self._batch(call, admitted)
                close = partial(self._close, call, admitted, results)
                if still_open := await self.table.step(close, slow=True):
                    return still_open
        briefing = await self.wait(deadline)
        handed_back = briefing.my_turn and briefing.turn == call.values["turn"]
        return self._outcome(briefing, results, ended=not handed_back)

    def _admit(self, call: Call) -> Receipt | Finish:
        """Check a call of turn. If it is the very call that ended the last turn, return that."""
        last = self._last_finish()
        if last and last.digest == digest(call):
            return last
        receipt = self._admit_batch(call)
        shape = call.operation.shapes.get("diary")
        if shape and self.diary_required and "diary" not in call.values:
            reason = why.missing_argument(owner=call.operation.title, name="diary")
            raise Refusal(reason, fix={"diary": placeholders(shape)})
        return receipt

    def _last_finish(self) -> Finish | None:
        """None if its turn is open again: the retail game can hand a turn back, or be reloaded."""
        clock, last = self.bridge.clock(), self.table.store.last_finish(self.number)
        return None if last and clock.my_turn and clock.turn == last.turn else last

    def _admit_batch(self, call: Call) -> Receipt:
        receipt, named = self.receipt(call), call.values.get("turn")
        if receipt.stored():
            return receipt
        if named is not None:
            clock, last = self.bridge.clock(), self._last_finish()
            if not clock.game_over and (named != clock.turn or (last and last.turn == named)):
                now = f"turn {clock.turn} is" if clock.my_turn else "turn wait returns the next"
                fix = {"turn": clock.turn} if clock.my_turn else None
                raise Refusal(why.wrong_turn(named=named, instead=now), fix=fix)
        if named is not None or ("orders" in call.values and "answers" not in call.values):
            self.require_my_turn()
        if call.values.keys() & {"turn", "answers", "orders"}:
            self.check_claim()
        return receipt

    async def _batch(
        self, call: Call, receipt: Receipt, resume_until: float | None = None
    ) -> list[Json]:
        """Each reply, up to the first that is not done. Off my turn, orders wait for it."""
        results: list[Json] = []
        for group in ("answers", "orders"):
            if group == "orders" and resume_until:
                await self.wait(resume_until)
            for member in call.values.get(group, ()):
                give = partial(self.give, member, Slot(receipt, len(results)))
                try:
                    results.append(await self.step(give))
                except Exception as error:
                    results.append(await refuse(self, error, member))
                if not results[-1]["ok"]:
                    return results
        return results

    def _close(self, call: Call, receipt: Receipt, results: list[Json]) -> Json | None:
        """Write the diary and end the turn, or else return the reply that says why not."""
        store, turn = self.table.store, call.values["turn"]
        if "diary" in call.values:
            store.add_diary(self.number, turn, call.values["diary"])
            self.take_claim()
        briefing = self.briefing()
        passed = PASSED_BY_SKIP_IDLE if call.values.get("skip_idle") else ()
        undecided = any(entry.need not in passed for entry in briefing.todo)
        if undecided or not briefing.my_turn or not all(reply["ok"] for reply in results):
            return self._stay(call, receipt, results, briefing)
        quiet = call.values.get("quiet_turns", 0)
        with self.ending_turn():
            finish = Finish(turn, digest(call), store.last_news(), quiet and turn + quiet, results)
            store.add_finish(self.number, finish)
            receipt.keep({}, part=len(results))  # so that the action_id counts as used
        return None

    def _stay(
        self,
        call: Call,
        receipt: Receipt,
        results: list[Json],
        briefing: r.Briefing | None = None,
        news: bool = False,
    ) -> Json:
        briefing = briefing or self.briefing()
        if not news:
            briefing.news = []  # the last finish and each result have told it
        sent = sum(len(call.values.get(group, ())) for group in ("answers", "orders"))
        reply = self._outcome(briefing, results, ended=False, skipped=sent - len(results))
        receipt.keep(reply)
        return reply

    def _outcome(
        self, briefing: r.Briefing, results: list[Json], ended: bool, skipped: int = 0
    ) -> Json:
        """A long batch's successes lose their details, which reads can give, to spare the todo."""
        room = self.surface.limits["reply_bytes"] // 2
        for kept in (("ok", "news"), ("ok",)):
            if len(encode(results)) > room:
                results = [
                    {k: v for k, v in x.items() if k in kept or not x["ok"]} for x in results
                ]
        # What the call did comes before where the game now stands.
        did = {"results": results, "skipped": skipped}
        told = {"ok": True, "ended": ended} | {name: value for name, value in did.items() if value}
        return told | dict(msgspec.to_builtins(briefing))
