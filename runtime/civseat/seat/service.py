"""A seat as the core's dispatcher sees it: each call is routed to the function that serves it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TypeVar, cast

from civseat.core.caller import Exchange
from civseat.core.dispatch import failure
from civseat.core.host import Handler
from civseat.core.refusal import Unavailable, Unconfirmed
from civseat.core.suggestions import bare
from civseat.core.surface import Call, Json, Operation
from civseat.seat import orders, turns, waiting
from civseat.seat.notebook.book import Book
from civseat.seat.seat import Request, Seat
from civseat_generated import records as r
from civseat_generated import refusals as why

T = TypeVar("T")


class SeatService:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.surface = seat.match.surface
        self.game = seat.match.kind

    def names(self, kind: str) -> Mapping[str, str]:
        return self.seat.bridge.names(kind)

    @contextmanager
    def serving(self, exchange: Exchange) -> Iterator[Handler]:
        seat, request = self.seat, Request(self.seat, exchange)
        with seat.match.ownership.in_use():
            try:
                yield SeatHandler(request)
            finally:  # also when the call is cancelled
                seat.match.claims.heard(seat.number, exchange.caller.identity)
                if exchange.changed or not exchange.caller.onlooker:
                    seat.recorder.call_ended(exchange, request.trail, seat.match.turn)


class SeatHandler:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.surface = request.match.surface
        self.game = request.match.kind

    async def step(self, work: Callable[[], T]) -> T:
        return await self.request.match.step(work)

    def look(self, call: Call) -> object:
        seat = self.request.seat
        reply = seat.look(call)
        if call.operation.key == "inspect/units/default":  # a bridge knows nothing of the notebook
            return Book(seat.match.store, seat.number).marked(cast("list[r.Unit]", reply))
        return reply

    def offers(self, operation: Operation, subject: Json) -> list[Json]:
        return self.request.seat.host.offers(operation, subject)

    def check(self, call: Call) -> None:
        request = self.request
        if call.operation.category == "query":
            self.look(call)
        elif call.operation.category == "action":
            if not request.receipt(call).stored():
                orders.plan(request, call)
        elif isinstance(batch := request.seat.host.record(call), r.TurnPlay | r.TurnFinish):
            turns.admit(request, call, batch)

    async def run(self, call: Call) -> object:
        match = self.request.match
        if call.operation.category == "query":
            reply = await self.step(lambda: self.look(call))
            with suppress(Unavailable):  # a read still works on a full disk
                await match.sync()  # the first call makes the game
            return reply
        try:
            reply = await self._act(call)
            await match.sync()
        except Exception as error:
            if not self.request.exchange.changed or isinstance(error, Unconfirmed):
                raise
            # A refusal would promise that nothing happened.
            cause = bare(self, failure(error))["err"]
            what = f"part of this call was done, and then {cause}"
            advice = "turn status tells where the game stands"
            raise Unconfirmed(why.unknown_outcome(what=what, advice=advice)) from error
        return reply

    async def _act(self, call: Call) -> object:
        request = self.request
        if call.operation.category == "action":
            return await turns.single(request, call)
        match request.seat.host.record(call):
            case r.TurnPlay() as batch:
                return await turns.play(request, self, call, batch)
            case r.TurnFinish() as batch:
                return await turns.finish(request, self, call, batch)
            case r.TurnRelease():
                return await turns.release(request)
            case r.TurnWait():
                return await waiting.wait(request, waiting.deadline(request))
        raise NotImplementedError(call.operation.key)
