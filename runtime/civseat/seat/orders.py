"""One seat's single orders: checked, carried out and stored in one step."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec

from civseat.bridge import Sending
from civseat.core.caller import Exchange, exchange
from civseat.core.dispatch import failure
from civseat.core.host import Host
from civseat.core.refusal import Refusal, Unavailable, Unconfirmed
from civseat.core.suggestions import bare
from civseat.core.surface import Call, Json
from civseat.recording.recorder import Recorder
from civseat.seat.claims import Claim
from civseat.seat.policy import with_policy
from civseat.seat.replays import UNCONFIRMED, Receipt, Slot, fresh_action_id
from civseat.seat.table import Table
from civseat.seat.views.briefing import headline
from civseat.seat.views.state import ViewState
from civseat.store.connection import StoreError
from civseat.store.database import Step
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.binding import bind_views

T = TypeVar("T")


class Orders(Host):
    def __init__(self, table: Table, number: int, model: str | None) -> None:
        self.table = table
        self.number = number
        self.bridge = with_policy(table.game.bridge(number))
        state = ViewState(table.surface, table.kind, self.bridge, number, lambda: table.store)
        self.views = bind_views("civseat.seat.views", state)
        run = partial(table.run, number)
        self.recorder = Recorder(table.surface, self.bridge, number, run, model)
        self.claim = Claim(table.surface.limits["claim_idle_seconds"])
        super().__init__(table.surface, table.kind, self.bridge, self.views)

    async def step(self, work: Callable[[], T]) -> T:
        return await self.table.step(work)

    def observe(self, ended: Exchange) -> None:
        self.claim.heard(ended.caller.identity)
        self.recorder.call_ended(ended, self.table.turn)

    def prepare(self, call: Call) -> None:
        self.table.prepare(call)

    def briefing(self) -> r.Briefing:
        briefing = self.look(Call(self.surface.operations["turn/status"], {}))
        assert isinstance(briefing, r.Briefing)
        return briefing

    def receipt(self, call: Call) -> Receipt:
        turn, trail = self.table.game.turn(), self.recorder.trail
        trail.turn = turn if trail.turn is None else trail.turn
        return Receipt(self.table.store, self.number, call, turn)

    def require_my_turn(self) -> None:
        clock = self.bridge.clock()
        if not clock.my_turn:
            raise Refusal(why.game_over() if clock.game_over else why.not_my_turn(), final=True)

    def plan(self, call: Call) -> Callable[[], object]:
        if not call.operation.off_turn or self.bridge.clock().game_over:
            self.require_my_turn()
        self.check_claim()
        return super().plan(call)

    def check_claim(self) -> None:
        self.claim.check(exchange.get().caller.identity, self.table.turn)

    def take_claim(self) -> None:
        self.claim.take(exchange.get().caller.identity, self.table.turn)

    def give(self, call: Call, batch: Slot | None = None) -> Json:
        """The order's reply, kept under its own action_id and in its slot of a batch."""
        turn = self.table.game.turn()
        self.recorder.look_around(turn, only_first=True)
        try:
            reply = self._give(call, batch)
        except (Refusal, Unavailable) as error:
            self.recorder.order_ran(turn, call, bare(self, failure(error)))
            raise
        self.recorder.order_ran(turn, call, reply)
        self.recorder.look_around(turn)
        return reply

    def _give(self, call: Call, batch: Slot | None) -> Json:
        slots = [Slot(self.receipt(call)), *([batch] if batch else [])]
        stored = next(filter(None, (slot.stored() for slot in slots)), None)
        if stored and UNCONFIRMED not in stored:
            return stored
        step = Step(self.number, call.operation.key, call.passed)
        plan = self.table.resume(step, stored[UNCONFIRMED]) if stored else self.plan(call)
        if isinstance(plan, Sending):
            action_id = (stored or call.values).get("action_id") or fresh_action_id()
            named = Call(call.operation, call.values | {"action_id": action_id})
            slots.append(Slot(self.receipt(named)))
            self.take_claim()  # it may act even if it goes unconfirmed
            done = self._sent(plan, slots, action_id)
            try:
                return self._carry_out(step, done, slots)
            except StoreError as error:
                what, advice = f"the order was sent, but {error}", "retry with this action_id"
                raise Unconfirmed(
                    why.unknown_outcome(what=what, advice=advice), action_id
                ) from error
        return self._carry_out(step, plan, slots)

    def _carry_out(self, step: Step, plan: Callable[[], object], slots: list[Slot]) -> Json:
        with self.table.change():
            done, news = self.table.perform(step, plan)
            reply: Json = {"ok": True, **msgspec.to_builtins(done)}
            if news:
                reply["news"] = list(map(headline, news))
            self.table.store.end_quiet_turns(self.number)
            for slot in slots:
                slot.keep(reply)
        self.take_claim()
        return reply

    def _sent(self, sending: Sending, slots: list[Slot], action_id: str) -> Callable[[], object]:
        """Send what cannot be rolled back. It is noted first, so that no retry sends it again."""

        def note(memo: Json) -> None:
            for slot in slots:
                slot.keep({UNCONFIRMED: memo, "action_id": action_id})

        try:
            done = sending.run(note)
        except Unconfirmed as unconfirmed:
            unconfirmed.action_id = action_id
            raise
        except (Refusal, Unavailable):
            for slot in slots:
                slot.drop()
            raise
        return lambda: done
