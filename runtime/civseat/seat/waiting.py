"""From one of the seat's turns to the next: ending it, the rivals' moves, and quiet turns."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count

import anyio
from msgspec.structs import replace

from civseat.bridge import SavedGame
from civseat.match.keeper import AUTOPLAY, END_TURN
from civseat.seat import rules, waking
from civseat.seat.notebook import running
from civseat.seat.notebook.book import Book
from civseat.seat.seat import Request
from civseat_generated import records as r

PROGRESS_SECONDS = 0.5
OTHER_SEAT_SECONDS = 0.02  # between looks, while another model plays


def deadline(request: Request) -> float:
    return time.monotonic() + request.match.wait_seconds


async def wait(request: Request, until: float) -> r.Briefing:
    """The briefing, once it is my turn, I am asked something, or the time is up."""
    beats, told = count(1), time.monotonic()
    # However short the wait, a rival moves, so that waiting again and again gets somewhere.
    once = partial(_wait_once, request, until, first=True)
    while not isinstance(found := await request.match.step(once, slow=True), r.Briefing):
        once = partial(_wait_once, request, until, first=False)
        await anyio.sleep(found)
        if time.monotonic() >= told + PROGRESS_SECONDS:
            told = time.monotonic()
            await request.exchange.caller.progress(next(beats))
    return found


def _wait_once(request: Request, until: float, first: bool) -> r.Briefing | float:
    """The briefing, or how long to pause before looking again."""
    seat, match = request.seat, request.match
    moving = match.game.rivals_to_move()
    seat.recorder.look_around(request.trail, match.turn, only_first=moving)
    clock = seat.bridge.clock()
    if not rules.must_wait(clock, asked=not clock.my_turn and bool(seat.bridge.questions())):
        return _wake_or_pass(request)
    in_time = time.monotonic() < until
    if moving and (first or in_time):
        match.keeper.advance(request.change)
        return 0
    return OTHER_SEAT_SECONDS if in_time else seat.briefing()


def _wake_or_pass(request: Request) -> r.Briefing | float:
    """The briefing, or 0 if this was a quiet turn and has been ended."""
    seat, store = request.seat, request.match.store
    begin_turn(request)
    clock, finish = seat.bridge.clock(), store.last_finish(seat.number)
    if clock.my_turn and finish and finish.turn < clock.turn:
        waking.tell_alerts(request, clock.turn)
    briefing = seat.briefing()
    if not briefing.my_turn and not briefing.game_over:
        briefing.news, briefing.threats = [], []  # the answer's briefing will have them
        return briefing
    watch = waking.recall(request, waking.Watch)
    if finish and rules.may_pass(briefing, finish) and clock.turn != request.match.wake_turn:
        book = Book(store, seat.number)
        reasons = waking.reasons(request, briefing, book.held()) + book.wake_reasons(briefing.turn)
        if not reasons and (after := before_ending(request)):
            briefing = after
            reasons = after.woke + sorted(
                {need for need, _ in rules.decisions(after.todo)} - {*rules.CAN_WAIT_A_TURN}
            )
        if not reasons:
            with ending_turn(request, watch):
                pass
            if not rules.is_open(briefing.turn, seat.bridge.clock()):
                return 0
            briefing, reasons = seat.briefing(), ["the game kept the turn open"]
        watch.woke = briefing.turn, list(dict.fromkeys(reasons))
        waking.keep(request, watch)
    store.end_quiet_turns(seat.number)
    briefing.woke = watch.woke[1] if watch.woke[0] == briefing.turn else []
    return briefing


def begin_turn(request: Request) -> None:
    """Before the seat is briefed or acts. It does its work once a turn."""
    running.turn_began(request)


def before_ending(request: Request) -> r.Briefing | None:
    """Carry out the standing orders. If they did anything, returns the briefing that they leave."""
    urgent = running.turn_ending(request)
    return None if urgent is None else replace(request.seat.briefing(), woke=urgent)


def autoplay(request: Request, game: SavedGame, dice: int) -> None:
    """The game's own AI answers what the seat is asked, and on its turn plays and ends it."""
    seat = request.seat
    my_turn = seat.bridge.clock().my_turn
    with ending_turn(request, waking.Watch()) if my_turn else request.change():
        play = partial(game.autoplay, seat.number, dice)
        request.match.keeper.perform(seat.number, AUTOPLAY, play)


@contextmanager
def ending_turn(request: Request, watch: waking.Watch) -> Iterator[None]:
    """End the turn and record it, in one change with whatever is stored inside."""
    seat, match = request.seat, request.match
    with request.change():
        yield
        watch.pulse = waking.pulse(seat.bridge)
        if watch.happiness is None:
            watch.happiness = watch.pulse.happiness
        waking.keep(request, watch)
        seat.recorder.turn_ends(match.store, match.game.turn(), request.exchange.caller)
        match.keeper.perform(seat.number, END_TURN, partial(match.game.end_turn, seat.number))
    match.claims.release(seat.number)
    seat.recorder.turn_ended(match.store)
