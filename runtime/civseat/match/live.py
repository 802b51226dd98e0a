"""Keeps a game that makes its own saves. The store holds replies, news and sightings."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from civseat.bridge import LiveGame
from civseat.core.spelling import fold
from civseat.core.surface import Call
from civseat.match.keeper import Change
from civseat.store.database import Store
from civseat.store.folder import GameFiles
from civseat_generated.records import Json, News

T = TypeVar("T")
LOADED = "The game was loaded from a save of this turn; orders given after that save are undone"


class LiveKeeper:
    slow = True  # every step waits on a socket
    reopens_turns = True

    def __init__(self, kind: str, game: LiveGame, files: GameFiles) -> None:
        self.kind = kind
        self.game = game
        self.files = files
        self.settings: Json = {}
        self._store: Store | None = None
        self._fresh: list[News] = []  # heard in this step, and in no order's reply yet
        self._retelling = False  # a game that had to recall tells its last news again

    @property
    def store(self) -> Store:
        """That of whichever game is running now, with its latest news in it."""
        self.game.turn()
        assert self._store
        self._keep_news(self._store)
        return self._store

    @property
    def turn(self) -> int:
        turn: int = self.settings.get("turn", 0)
        return turn

    def found(self, settings: Json, turn: int, loaded: bool) -> None:
        name = f"{self.kind}-{fold(settings['civ'])[:30]}-{settings['seed']}"
        path = GameFiles(self.files.data, name).database
        if self._store is None or self._store.path != path:
            self._close_store()
            self._store = Store(path)
            self._store.upgrade()
            if not self._store.settings():
                self._store.set(game=self.kind, turn=turn, **settings)
                self._store.new_run()
                loaded = False  # there is nothing that a save could have undone
            self.settings = self._store.settings()
        if turn < self.turn:
            self._store.rewind(turn)
        if turn != self.turn:
            self._store.set(turn=turn)
            self.settings = self._store.settings()
        if loaded:
            self._store.add_news(0, News(turn=turn, text=LOADED))

    def remember(self, sightings: Json) -> None:
        assert self._store
        self._store.add_sightings(sightings)

    def recall(self) -> Json:
        assert self._store
        self._retelling = True
        return self._store.sightings()

    def open(self, held: ExitStack) -> None:
        held.callback(self._close_store)
        held.callback(self.game.close)
        self.game.open(self)

    def recover(self) -> None:
        """The game is the truth, and nothing in it can be undone."""

    @contextmanager
    def stepping(self) -> Iterator[None]:
        self.game.forget()
        self._fresh, self._retelling = [], False
        try:
            yield
        finally:
            if self._store:
                self._keep_news(self._store)

    def prefetch(self, call: Call) -> None:
        self.game.prefetch(call)

    def perform(self, seat: int | None, step: str, work: Callable[[], T]) -> tuple[T, list[News]]:
        result = work()
        assert self._store
        self._keep_news(self._store)
        news, self._fresh = self._fresh, []
        return result, [item for item in news if not item.echo]

    def advance(self, change: Change) -> None:
        self.game.advance()  # outside a change: another game may turn up meanwhile

    def resume(self, call: Call, memo: Json) -> Callable[[], object]:
        return self.game.resume(call.operation.key, call.passed, memo)

    def unsynced(self) -> bool:
        return bool(self._store and self._store.unsynced())

    def sync(self) -> None:
        if self._store:
            self._store.sync()

    def _keep_news(self, store: Store) -> None:
        for seat, item in self.game.settle():
            if not (self._retelling and store.has_news(seat, item)):
                store.add_news(seat, item)
                self._fresh.append(item)

    def _close_store(self) -> None:
        if self._store:
            self._store.close()
        self._store, self.settings = None, {}
