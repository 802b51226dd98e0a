"""The table of a game that keeps its own saves. The store holds replies, news and sightings."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from civseat.bridge import LiveGame
from civseat.core.spelling import fold
from civseat.core.surface import Call
from civseat.seat.table import Table
from civseat.store.database import Step, Store
from civseat.store.folder import GameFiles
from civseat_generated.records import Json, News

T = TypeVar("T")


class LiveTable(Table):
    game: LiveGame
    _store: Store | None = None
    _fresh: tuple[News, ...] = ()  # heard in this step, and in no order's reply yet

    @property
    def store(self) -> Store:
        """That of whichever game is running now, with its latest news in it."""
        self.game.turn()
        assert self._store
        self._keep_news(self._store)
        return self._store

    def found(self, settings: Json, turn: int) -> None:
        name = f"{self.kind}-{fold(settings['civ'])[:30]}-{settings['seed']}"
        path = GameFiles(self.files.data, name).database
        if self._store is None or self._store.path != path:
            self._close_store()
            self._store = Store(path)
            if not self._store.settings():
                self._store.set(game=self.kind, turn=turn, **settings)
                self._store.new_run()
            self.settings = self._store.settings()
        if turn < self.turn:
            self._store.rewind(turn)
        if turn != self.turn:
            self._store.set(turn=turn)
            self.settings = self._store.settings()

    @property
    def turn(self) -> int:
        turn: int = self.settings.get("turn", 0)
        return turn

    def remember(self, sightings: Json) -> None:
        assert self._store
        self._store.add_sightings(sightings)

    def recall(self) -> Json:
        assert self._store
        return self._store.sightings()

    async def step(self, work: Callable[[], T], slow: bool = False) -> T:
        return await super().step(work, slow=True)  # every step waits on a socket

    def _step(self, work: Callable[[], T]) -> T:
        self.game.forget()
        self._fresh = ()
        try:
            return super()._step(work)
        finally:
            if self._store:
                self._keep_news(self._store)

    def prepare(self, call: Call) -> None:
        self.game.prefetch(call)

    def resume(self, step: Step, memo: Json) -> Callable[[], object]:
        return self.game.resume(step.kind, step.arguments, memo)

    def perform(self, step: Step, work: Callable[[], T]) -> tuple[T, list[News]]:
        result = work()
        assert self._store
        self._keep_news(self._store)
        news, self._fresh = self._fresh, ()
        return result, [item for item in news if not item.echo]

    def _keep_news(self, store: Store) -> None:
        for seat, item in self.game.settle():
            if not store.has_news(seat, item):  # a reloaded game tells its last news again
                store.add_news(seat, item)
                self._fresh += (item,)

    def advance(self) -> None:
        self.game.advance()  # outside a transaction: another game may turn up meanwhile

    def _open(self, held: ExitStack) -> None:
        held.callback(self._close_store)
        held.callback(self.game.close)
        self.game.open(self)

    def _recover(self) -> None:
        """The game is the truth, and nothing in it can be undone."""

    def _close_store(self) -> None:
        if self._store:
            self._store.close()
            self._store = None
