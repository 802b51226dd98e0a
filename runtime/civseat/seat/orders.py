"""One seat's single orders: checked, carried out and stored in one step."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from civseat.core.host import Host
from civseat.core.refusal import Refusal
from civseat.core.surface import Call, Json
from civseat.seat.replays import Receipt
from civseat.seat.table import Table
from civseat.seat.views import SeatViews
from civseat.seat.views.briefing import headline
from civseat.store.database import Step
from civseat_generated import refusals as why
from civseat_generated.bridge import Views

T = TypeVar("T")


class Orders(Host):
    def __init__(self, table: Table, number: int) -> None:
        self.table = table
        self.number = number
        self.bridge = table.game.bridge(number)
        self.views: Views = SeatViews(table, number, self.bridge)
        super().__init__(table.surface, table.kind, self.bridge, self.views)

    async def step(self, work: Callable[[], T]) -> T:
        return await self.table.step(work)

    def receipt(self, call: Call) -> Receipt:
        return Receipt(self.table.store, self.number, call, self.table.game.turn())

    def require_my_turn(self) -> int:
        clock = self.bridge.clock()
        if not clock.my_turn:
            raise Refusal(why.game_over() if clock.game_over else why.not_my_turn())
        return clock.turn

    def plan(self, call: Call) -> Callable[[], object]:
        if not call.operation.off_turn or self.bridge.clock().game_over:
            self.require_my_turn()
        return super().plan(call)

    def give(self, call: Call, also_keep: Callable[[Json], None] | None = None) -> Json:
        receipt = self.receipt(call)
        if stored := receipt.stored():
            return stored
        plan = self.plan(call)
        arguments = {
            name: call.values[name] for name in call.operation.passed if name in call.values
        }
        with self.table.change():
            done, news = self.table.perform(Step(self.number, call.operation.key, arguments), plan)
            reply: Json = {"ok": True, **msgspec.to_builtins(done)}
            if news:
                reply["news"] = list(map(headline, news))
            self.table.store.end_quiet_turns(self.number)
            receipt.keep(reply)
            if also_keep:
                also_keep(reply)
        return reply
