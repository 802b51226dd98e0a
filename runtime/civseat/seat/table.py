"""A game and its store, which change together, one step at a time."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from anyio import to_thread

from civseat.bridge import Game
from civseat.core.caller import exchange
from civseat.core.refusal import Unavailable
from civseat.core.surface import Call, Surface
from civseat.errors import SetupError, in_words
from civseat.store.connection import StoreError
from civseat.store.database import Step, Store
from civseat.store.folder import GameFiles, Run
from civseat_generated import refusals as why
from civseat_generated.records import Json, News

T = TypeVar("T")
END_TURN, ADVANCE = "end_turn", "advance"


class Table(ABC):
    def __init__(self, surface: Surface, kind: str, game: Game, files: GameFiles) -> None:
        self.surface = surface
        self.kind = kind
        self.game = game
        self.files = files
        self.settings: Json = {}  # the store's, once a game is known
        self._held: ExitStack | None = None
        self._stale = False  # a step failed, and the game may be ahead of the store
        self._lock = asyncio.Lock()

    @property
    @abstractmethod
    def store(self) -> Store: ...

    @abstractmethod
    def perform(self, step: Step, work: Callable[[], T]) -> tuple[T, list[News]]:
        """Inside a change: take a step, and return its result and its news for its seat."""

    @abstractmethod
    def _open(self, held: ExitStack) -> None:
        """Start or resume the game, which this process now owns."""

    @abstractmethod
    def _recover(self) -> None:
        """Bring the game and the store into agreement."""

    @property
    @abstractmethod
    def turn(self) -> int:
        """As last known. It may be asked outside a step."""

    def run(self, seat: int) -> Run | None:
        if not self.settings:
            return None
        civ = self.settings["seated"][seat] if seat else self.settings["civ"]
        return Run(self.files.data, civ, self.settings["seed"], self.settings["run"])

    def prepare(self, call: Call) -> None:  # noqa: B027
        """A chance to fetch all that a read needs at once."""

    def resume(self, step: Step, memo: Json) -> Callable[[], object]:
        """The plan that finds out what became of an order that was sent and not confirmed."""
        raise NotImplementedError

    async def step(self, work: Callable[[], T], slow: bool = False) -> T:
        """Run work with the game to itself. Cancelling the caller does not interrupt it."""
        async with self._lock:
            try:
                if slow or self._held is None or self._stale:
                    return await to_thread.run_sync(self._step, work)
                return work()
            except StoreError as error:
                raise Unavailable(why.game_unavailable(reason=error)) from error

    def _step(self, work: Callable[[], T]) -> T:
        try:
            if self._held is None:
                with ExitStack() as held:
                    held.callback(self.files.own().release)
                    self._open(held)
                    self._held = held.pop_all()
            if self._stale:
                self._recover()
                self._stale = False
        except (SetupError, OSError) as error:
            raise Unavailable(why.game_unavailable(reason=in_words(error))) from error
        return work()

    def close(self) -> None:
        if self._held:
            self._held.close()
            self._held = None

    @contextmanager
    def change(self) -> Iterator[None]:
        """Whatever happens inside is stored whole, or else undone before the next step."""
        self._stale = True
        with self.store.transaction():
            yield
        self._stale = False
        if current := exchange.get(None):
            current.changed = True

    def advance(self) -> None:
        with self.change():
            self.perform(Step(None, ADVANCE, {}), self.game.advance)
