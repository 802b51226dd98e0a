"""A game and its store, which change together, one step at a time."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from anyio import to_thread

from civseat.core.host import Host
from civseat.core.refusal import Refusal
from civseat.core.surface import Call, Surface
from civseat.errors import SetupError
from civseat.games import Game
from civseat.store.database import Step, Store
from civseat.store.folder import GameFiles
from civseat_generated import refusals as why
from civseat_generated.records import Json, News

T = TypeVar("T")
END_TURN, ADVANCE = "end_turn", "advance"


class Table:
    store: Store

    def __init__(self, surface: Surface, kind: str, game: Game, files: GameFiles) -> None:
        self.surface = surface
        self.kind = kind
        self.game = game
        self.files = files
        self._held: ExitStack | None = None
        self._stale = False  # a step failed, and the game may be ahead of the store
        self._lock = asyncio.Lock()
        self.changes = 0

    async def step(self, work: Callable[[], T], slow: bool = False) -> T:
        """Run work with the game to itself. Cancelling the caller does not interrupt it."""
        async with self._lock:
            if slow or self._held is None or self._stale:
                return await to_thread.run_sync(self._step, work)
            return work()

    def _step(self, work: Callable[[], T]) -> T:
        try:
            if self._held is None:
                self._open()
            if self._stale:
                self._reload()
        except (SetupError, OSError, sqlite3.Error) as error:
            raise Refusal(why.game_unavailable(reason=error)) from error
        return work()

    def check_saved(self) -> None:
        """Fail early, before any client connects, if the options contradict a saved game."""
        if self.files.database.exists():
            with ExitStack() as held:
                self._attach(held)

    def _attach(self, held: ExitStack) -> Json:
        try:
            self.store = Store(self.files.database)
            held.callback(self.store.close)
            settings = self.store.settings()
            if settings and settings["game"] != self.kind:
                raise SetupError(f"it has --game {settings['game']}, not {self.kind}")
            if settings:
                self.game.check_saved(settings)
        except (SetupError, sqlite3.Error) as error:
            raise SetupError(f"cannot resume game '{self.files.name}': {error}") from error
        return settings

    def _open(self) -> None:
        with ExitStack() as held:
            held.callback(self.files.own().release)
            if self._attach(held):
                self._reload()
            else:
                with self.store.transaction():
                    self.store.set(game=self.kind, **self.game.start())
                    self.store.add_snapshot(self.game.turn(), self.game.snapshot())
            self._held = held.pop_all()

    def close(self) -> None:
        if self._held:
            self._held.close()
            self._held = None

    def _reload(self) -> None:
        snapshot, steps = self.store.latest()
        self.game.restore(snapshot)
        for step in steps:
            self._replay(step)
            self.game.settle()
        self._stale = False

    def _replay(self, step: Step) -> None:
        if step.seat is None:
            self.game.advance()
        elif step.kind == END_TURN:
            self.game.end_turn(step.seat)
        else:
            host = Host(self.surface, self.kind, self.game.bridge(step.seat))
            host.plan(Call(self.surface.operations[step.kind], step.arguments))()

    @contextmanager
    def change(self) -> Iterator[None]:
        """Whatever happens inside is stored whole, or else undone before the next step."""
        self._stale = True
        with self.store.transaction():
            yield
        self._stale = False
        self.changes += 1

    def perform(self, step: Step, work: Callable[[], T]) -> tuple[T, list[News]]:
        """Inside a change: take a step, and return its result and its news for its seat."""
        self.store.add_step(self.game.turn(), step)
        result = work()
        news = self.game.settle()
        for seat, item in news:
            self.store.add_news(seat, item)
        turn = self.game.turn()
        if not self.game.rivals_to_move() and turn != self.store.snapshot_turn():
            self.store.add_snapshot(turn, self.game.snapshot())
        return result, [item for seat, item in news if seat == step.seat and not item.echo]

    def advance(self) -> None:
        with self.change():
            self.perform(Step(None, ADVANCE, {}), self.game.advance)
