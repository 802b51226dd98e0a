"""Waiting for the rivals, and going on through quiet turns."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count

import anyio

from civseat.core.caller import exchange
from civseat.seat.orders import Orders
from civseat.seat.table import END_TURN
from civseat.store.database import Step
from civseat_generated import records as r

PROGRESS_SECONDS = 0.5
OTHER_SEAT_SECONDS = 0.02  # between looks, while another model plays


class Waiting(Orders):
    def deadline(self) -> float:
        return time.monotonic() + self.surface.limits["wait_seconds"]

    async def wait(self, deadline: float) -> r.Briefing:
        """The briefing, once it is my turn, I am asked something, or the time is up."""
        beats, once = count(1), partial(self._wait_once, deadline)
        told = time.monotonic()
        while not isinstance(found := await self.table.step(once, slow=True), r.Briefing):
            await anyio.sleep(found)
            if time.monotonic() >= told + PROGRESS_SECONDS:
                told = time.monotonic()
                await exchange.get().caller.progress(next(beats))
        return found

    def _wait_once(self, deadline: float) -> r.Briefing | float:
        """The briefing, or how long to pause before looking again."""
        moving = self.table.game.rivals_to_move()
        self.recorder.look_around(self.table.turn, only_first=moving)
        clock = self.bridge.clock()
        asked = self.bridge.questions() if not clock.my_turn else []
        waiting = not (clock.my_turn or clock.game_over or asked)
        if waiting and time.monotonic() < deadline:
            if not moving:
                return OTHER_SEAT_SECONDS
            self.table.advance()
            return 0
        briefing, store = self.briefing(), self.table.store
        finish = store.last_finish(self.number)
        if waiting or not finish or not finish.quiet_until:
            return briefing
        quiet = briefing.my_turn and not briefing.todo and not briefing.threats
        if quiet and finish.turn < briefing.turn <= finish.quiet_until:
            with self.ending_turn():
                pass
            clock = self.bridge.clock()
            if not clock.my_turn or clock.turn != briefing.turn:  # the retail game may refuse
                return 0
            briefing = self.briefing()
        store.end_quiet_turns(self.number)
        return briefing

    @contextmanager
    def ending_turn(self) -> Iterator[None]:
        """End the turn and record it, in one change with whatever is stored inside."""
        table = self.table
        with table.change():
            yield
            self.recorder.turn_ends(table.store, table.game.turn())
            end = partial(table.game.end_turn, self.number)
            table.perform(Step(self.number, END_TURN, {}), end)
        self.claim.release()
        self.recorder.turn_ended(table.store)
