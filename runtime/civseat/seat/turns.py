"""A seat: batches of orders, ending the turn, and waiting for the next."""

import asyncio
import time
from functools import partial

import msgspec

from civseat.core.dispatch import refuse
from civseat.core.mending import placeholders
from civseat.core.refusal import Refusal
from civseat.core.surface import Call, Json
from civseat.seat.orders import Orders
from civseat.seat.replays import Receipt, digest
from civseat.seat.table import END_TURN, Table
from civseat.store.database import Finish, Step
from civseat_generated import records as r
from civseat_generated import refusals as why


class Seat(Orders):
    def __init__(self, table: Table, number: int, diary_required: bool) -> None:
        super().__init__(table, number)
        self.diary_required = diary_required
        self._acting = asyncio.Lock()  # reads may come between a batch's orders; other orders not

    async def run(self, call: Call) -> object:
        if call.operation.category == "query":
            return await super().run(call)
        if call.operation.category == "action":
            async with self._acting:
                return await self.step(lambda: self.give(call))
        return await getattr(self, call.operation.method)(call)

    def check(self, call: Call) -> None:
        if call.operation.category == "turn":
            self._admit(call)
        elif call.operation.category == "query" or not self.receipt(call).stored():
            super().check(call)

    async def turn_finish(self, call: Call) -> object:
        deadline = time.monotonic() + self.surface.limits["wait_seconds"]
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
        while time.monotonic() < deadline and await self.table.step(self.table.advance, slow=True):
            pass
        briefing = await self.step(self.views.turn_status)
        return _outcome(briefing, results, ended=True)

    def _admit(self, call: Call) -> Receipt | Finish:
        """Check a finish. If it is the very call that ended the last turn, return that one."""
        last = self.table.store.last_finish(self.number)
        if last and last.digest == digest(call):
            return last
        receipt = self.receipt(call)
        if receipt.stored():
            return receipt
        clock, named = self.bridge.clock(), call.values["turn"]
        if not clock.game_over and (named != clock.turn or (last and last.turn == named)):
            reason = why.wrong_turn(named=named, turn=clock.turn)
            raise Refusal(reason, fix={"turn": clock.turn} if clock.my_turn else None)
        self.require_my_turn()
        if self.diary_required and "diary" not in call.values:
            blank = placeholders(call.operation.shapes["diary"])
            reason = why.missing_argument(owner=call.operation.title, name="diary")
            raise Refusal(reason, fix={"diary": blank})
        return receipt

    async def _batch(self, call: Call, receipt: Receipt) -> list[Json]:
        """Each order's reply, up to the first that is not done."""
        results = []
        for part, order in enumerate(call.values.get("orders", ())):
            try:
                give = partial(self.give, order, partial(receipt.keep, part=part))
                results.append(receipt.stored(part) or await self.step(give))
            except Exception as error:
                results.append(await refuse(self, error, order))
            if not results[-1]["ok"]:
                break
        return results

    def _close(self, call: Call, receipt: Receipt, results: list[Json]) -> Json | None:
        """Write the diary and end the turn, or else return the reply that says why not."""
        store, turn = self.table.store, call.values["turn"]
        briefing = self.views.turn_status()
        passed = ("orders",) if call.values.get("skip_idle") else ()
        undecided = any(entry.need not in passed for entry in briefing.todo)
        with self.table.change():
            if "diary" in call.values:
                store.add_diary(self.number, turn, call.values["diary"])
            if undecided or not briefing.my_turn or not all(reply["ok"] for reply in results):
                briefing.news = []  # the last finish and each result have told it
                outcome = _outcome(briefing, results, ended=False)
                outcome.skipped = len(call.values.get("orders", ())) - len(results) or None
                reply: Json = msgspec.to_builtins(outcome)
                receipt.keep(reply)
                return reply
            finish = Finish(turn, digest(call), store.last_news(), turn, results)
            store.add_finish(self.number, finish)
            receipt.keep({}, part=len(results))  # so that the action_id counts as used
            end = partial(self.table.game.end_turn, self.number)
            self.table.perform(Step(self.number, END_TURN, {}), end)
        return None


def _outcome(briefing: r.Briefing, results: list[Json], ended: bool) -> r.TurnOutcome:
    return r.TurnOutcome(**msgspec.structs.asdict(briefing), ended=ended, results=results)
