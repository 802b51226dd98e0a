"""Waiting for the rivals, and going on through quiet turns."""

import time
from functools import partial
from itertools import count

from civseat.core.caller import caller
from civseat.seat.orders import Orders
from civseat.seat.table import END_TURN
from civseat.store.database import Step
from civseat_generated import records as r


class Waiting(Orders):
    def deadline(self) -> float:
        return time.monotonic() + self.surface.limits["wait_seconds"]

    async def wait(self, deadline: float) -> r.Briefing:
        """The briefing, once it is my turn, I am asked something, or the time is up."""
        moves, once = count(1), partial(self._wait_once, deadline)
        while not (briefing := await self.table.step(once, slow=True)):
            await caller.get().progress(next(moves))
        return briefing

    def _wait_once(self, deadline: float) -> r.Briefing | None:
        if self.table.game.rivals_to_move():
            if time.monotonic() >= deadline:
                return self.briefing()
            self.table.advance()
            return None
        briefing, store = self.briefing(), self.table.store
        finish = store.last_finish(self.number)
        if not finish or not finish.quiet_until:
            return briefing
        quiet = briefing.my_turn and not briefing.todo and not briefing.threats
        with self.table.change():
            if quiet and finish.turn < briefing.turn <= finish.quiet_until:
                self.end_turn()
                clock = self.bridge.clock()
                if clock.my_turn and clock.turn == briefing.turn:  # the retail game may refuse
                    store.end_quiet_turns(self.number)
                return None
            store.end_quiet_turns(self.number)
        return briefing

    def end_turn(self) -> None:
        """Inside a change."""
        end = partial(self.table.game.end_turn, self.number)
        self.table.perform(Step(self.number, END_TURN, {}), end)
