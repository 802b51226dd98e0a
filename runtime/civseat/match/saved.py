"""Keeps a game that civseat itself saves: its whole state is stored with every change."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from typing import TypeVar

from civseat.bridge import SavedGame
from civseat.core.refusal import Refusal, Unavailable
from civseat.core.surface import Call, Surface
from civseat.errors import SetupError
from civseat.match.keeper import ADVANCE, AUTOPLAY, END_TURN, FORFEIT, Change
from civseat.match.migration import migrate
from civseat.recording.files import deliver
from civseat.store.connection import StoreError
from civseat.store.database import Store
from civseat.store.folder import RECORDS, GameFiles
from civseat_generated import refusals as why
from civseat_generated.records import Json, News

T = TypeVar("T")
log = logging.getLogger(__name__)


class EngineFailure(Unavailable):
    """The engine raised an exception in a step, which is undone."""


class SavedKeeper:
    slow = False
    reopens_turns = False
    store: Store

    def __init__(self, surface: Surface, kind: str, game: SavedGame, files: GameFiles) -> None:
        self.surface = surface
        self.kind = kind
        self.game = game
        self.files = files
        self.settings: Json = {}
        # Fail early, before any client connects, if the options contradict a saved game.
        if files.database.exists():
            with ExitStack() as held:
                self._attach(held, write=False)

    @property
    def turn(self) -> int:
        return self.game.turn()

    def _attach(self, held: ExitStack, write: bool = True) -> Json:
        try:
            self.store = held.enter_context(closing(Store(self.files.database, write)))
            settings = self.store.settings()
            if settings and settings["game"] != self.kind:
                raise SetupError(f"it has --game {settings['game']}, not {self.kind}")
            if settings:
                self.game.check_saved(settings)
        except KeyError as error:
            raise self.store.damaged(f"its settings lack {error.args[0]}") from error
        except SetupError as error:
            raise SetupError(f"cannot resume game '{self.files.name}': {error}") from error
        return settings

    def open(self, held: ExitStack) -> None:
        if not self._attach(held):
            with self.store.transaction():
                self.store.set(game=self.kind, **self.game.start())
                self.store.new_run()
                self._save()
        else:
            if self.store.is_format_1():
                migrate(self.surface, self.kind, self.game, self.store)
            self.recover()
        self.settings = self.store.settings()
        deliver(self.store, self.files.data / RECORDS)  # what a crash left unwritten

    def recover(self) -> None:
        state = self.store.state()
        try:
            self.game.restore(state)
        except Exception as error:
            log.exception("the saved state cannot be loaded")
            raise self.store.damaged_state("holds no game") from error

    def stepping(self) -> AbstractContextManager[None]:
        return nullcontext()

    def prefetch(self, call: Call) -> None:
        pass

    def resume(self, call: Call, memo: Json) -> Callable[[], object]:
        raise AssertionError("an order to a saved game is never left unconfirmed")

    def unsynced(self) -> bool:
        return self.store.unsynced()

    def sync(self) -> None:
        self.store.sync()

    def advance(self, change: Change) -> None:
        """A rival whose move fails twice forfeits it, or else the game could never go on."""
        try:
            with change():
                self.perform(None, ADVANCE, self.game.advance)
        except EngineFailure:
            self.recover()
            moment = [self.settings["run"], self.store.revision()]
            if self.store.settings().get("failed_move") != moment:
                self.store.set(failed_move=moment)  # stored: the retry may reach another process
                raise
            with change():
                self.perform(None, FORFEIT, self.game.forfeit)
            log.warning("a rival forfeited its move, which had failed twice")

    def perform(self, seat: int | None, step: str, work: Callable[[], T]) -> tuple[T, list[News]]:
        turn = self.game.turn()
        try:
            self.game.begin(step)
            result = work()
            news = self.game.settle()
            for hearer, item in news:
                self.store.add_news(hearer, item)
            self._save()
        except (Refusal, Unavailable, StoreError):
            raise
        except Exception as error:
            log.exception("the engine failed in %s", step)
            # Only its type: the exception's text may see through fog.
            cause = f"the engine raised {type(error).__name__} in {self._undone(step, turn)}"
            raise EngineFailure(why.internal_error(cause=cause)) from error
        return result, [item for hearer, item in news if hearer == seat and not item.echo]

    def _save(self) -> None:
        turn = self.game.turn()
        begins_turn = turn != self.store.snapshot_turn() and not self.game.rivals_to_move()
        self.store.save(turn, self.game.snapshot(), begins_turn)

    def _undone(self, step: str, turn: int) -> str:
        if step == ADVANCE:
            return "a rival's move; turn wait tries it once more, and then the rival forfeits it"
        if step in (END_TURN, FORFEIT, AUTOPLAY):
            rewind = f"civseat games rewind {self.files.name} {turn}"
            return f"ending a turn, which stays open; if it recurs, the operator can run {rewind}"
        return f"{self.surface.operations[step].title}, which was undone"
