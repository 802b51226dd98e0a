"""A game and its store, which change together, one step at a time."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from anyio import to_thread

from civseat.core.refusal import Unavailable
from civseat.core.surface import Json, Surface
from civseat.errors import SetupError, in_words
from civseat.match.claims import Claims
from civseat.match.keeper import Keeper
from civseat.store.connection import StoreError
from civseat.store.database import Store
from civseat.store.folder import GameFiles, Run
from civseat.store.ownership import Ownership
from civseat_generated import refusals as why

T = TypeVar("T")
LEAST_PATIENCE = 2  # seconds that an idle owner gets to hand the game over, however short the wait


class Match:
    """The game is opened by the first step, so that a server that is only listed owns nothing."""

    def __init__(
        self, surface: Surface, kind: str, keeper: Keeper, files: GameFiles, wait: float | None
    ) -> None:
        self.surface = surface
        self.kind = kind
        self.keeper = keeper
        self.game = keeper.game
        self.files = files
        self.ownership = Ownership(files, self._hand_over)
        self.claims = Claims(self.ownership, surface.limits["claim_idle_seconds"])
        self.closed_with_game: list[Callable[[], None]] = []
        self.wake_turn: int | None = None  # no seat's quiet turns pass it
        self._wait = wait
        self._held: ExitStack | None = None
        self._stale = False  # a change failed, and the game may be ahead of the store
        self._lock = asyncio.Lock()

    @property
    def store(self) -> Store:
        return self.keeper.store

    @property
    def settings(self) -> Json:
        return self.keeper.settings if self._held else {}

    @property
    def turn(self) -> int:
        """As last known. It may be asked outside a step."""
        return self.keeper.turn if self._held else 0

    @property
    def wait_seconds(self) -> float:
        return self.surface.limits["wait_seconds"] if self._wait is None else self._wait

    def run(self, seat: int) -> Run | None:
        if not (settings := self.settings):
            return None
        civ = settings["seated"][seat] if seat else settings["civ"]
        return Run(self.files.data, civ, settings["seed"], settings["run"], settings)

    async def step(self, work: Callable[[], T], slow: bool = False) -> T:
        """Run work with the game to itself. Cancelling the caller does not interrupt it."""
        async with self._lock:
            with self.ownership.in_use():
                if slow or self.keeper.slow or self._held is None or self._stale:
                    return await to_thread.run_sync(self._step, work)
                return self._step(work)

    def _step(self, work: Callable[[], T]) -> T:
        try:
            if self._held is None:
                self._open()
            if self._stale:
                self.keeper.recover()
                self._stale = False
        except (SetupError, OSError) as error:
            raise Unavailable(why.game_unavailable(reason=in_words(error))) from error
        try:
            with self.keeper.stepping():
                return work()
        except StoreError as error:
            raise Unavailable(why.game_unavailable(reason=error)) from error

    @contextmanager
    def change(self) -> Iterator[None]:
        """Whatever happens inside is stored whole, or else undone before the next step."""
        self._stale = True
        with self.store.transaction():
            yield
        self._stale = False

    async def sync(self) -> None:
        """Make all that is stored outlive a power cut."""
        if self._held and self.keeper.unsynced():
            await self.step(self.keeper.sync)

    def _open(self) -> None:
        with ExitStack() as held:
            self.ownership.take(max(self.wait_seconds, LEAST_PATIENCE))
            held.callback(self.ownership.release)
            self.keeper.open(held)
            for close in self.closed_with_game:
                held.callback(close)
            self.claims.take_from_last_owner()
            self._held, self._stale = held.pop_all(), False

    def _hand_over(self) -> None:
        self.claims.leave_for_next_owner()
        self._close_game()

    def _close_game(self) -> None:
        held, self._held = self._held, None
        if held:
            held.close()

    def close(self) -> None:
        with self.ownership.in_use():
            self._close_game()
        self.ownership.close()
