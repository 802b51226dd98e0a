"""One civilization that clients play, and one call to it while it is being served."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from civseat.core.caller import Exchange
from civseat.core.host import Host
from civseat.core.surface import Call
from civseat.match.match import Match
from civseat.recording.calls import Trail
from civseat.recording.recorder import Recorder
from civseat.seat.policy import with_policy
from civseat.seat.receipts import Receipt
from civseat.seat.views.state import ViewState
from civseat_generated import records as r
from civseat_generated.binding import bind_views


class Seat:
    def __init__(self, match: Match, number: int, diary_required: bool, model: str | None) -> None:
        surface = match.surface
        self.match = match
        self.number = number
        self.diary_required = diary_required
        self.bridge = with_policy(match.game.bridge(number))
        state = ViewState(surface, match.kind, self.bridge, number, lambda: match.store)
        self.host = Host(surface, match.kind, self.bridge, bind_views("civseat.seat.views", state))
        self.recorder = Recorder(surface, self.bridge, number, partial(match.run, number), model)
        match.closed_with_game.append(self.recorder.close)
        self.acting = asyncio.Lock()  # reads may come between a batch's orders; other orders not

    def look(self, call: Call) -> object:
        self.match.keeper.prefetch(call)
        seen = self.host.look(call)
        if isinstance(seen, r.Briefing) and seen.game_over:
            self.recorder.game_ended()
        return seen

    def briefing(self) -> r.Briefing:
        briefing = self.look(Call(self.match.surface.operations["turn/status"], {}))
        assert isinstance(briefing, r.Briefing)
        return briefing


@dataclass
class Request:
    """The context of one call: whose it is, and what it has done so far."""

    seat: Seat
    exchange: Exchange
    trail: Trail = field(default_factory=Trail)

    @property
    def match(self) -> Match:
        return self.seat.match

    def receipt(self, call: Call) -> Receipt:
        turn = self.match.game.turn()
        if self.trail.turn is None:
            self.trail.turn = turn
        return Receipt(self.match.store, self.seat.number, call, turn)

    def check_claim(self) -> None:
        self.match.claims.check(self.seat.number, self.exchange.caller.identity, self.match.turn)

    def take_claim(self) -> None:
        self.match.claims.take(self.seat.number, self.exchange.caller.identity, self.match.turn)

    @contextmanager
    def change(self) -> Iterator[None]:
        """What happens inside is stored whole or not at all. After it, no refusal is possible."""
        with self.match.change():
            yield
        self.exchange.changed = True
