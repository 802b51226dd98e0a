"""The table of a game that civseat itself keeps: a snapshot each turn, and the steps since."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from civseat.bridge import SavedGame
from civseat.core.host import Host
from civseat.core.refusal import Refusal, Unavailable
from civseat.core.surface import Call, Surface
from civseat.errors import SetupError
from civseat.recording.files import deliver
from civseat.seat.table import ADVANCE, END_TURN, Table
from civseat.store.connection import StoreError
from civseat.store.database import Step, Store
from civseat.store.folder import RECORDS, GameFiles
from civseat_generated import refusals as why
from civseat_generated.records import Json, News

T = TypeVar("T")
FORFEIT = "forfeit"  # a step in place of a rival's move that the engine cannot make
log = logging.getLogger(__name__)


class EngineFailure(Unavailable):
    """The engine raised an exception in a step, which is undone."""


class SavedTable(Table):
    game: SavedGame

    def __init__(self, surface: Surface, kind: str, game: SavedGame, files: GameFiles) -> None:
        super().__init__(surface, kind, game, files)
        self.check_saved()

    @property
    def store(self) -> Store:
        return self._store

    @property
    def turn(self) -> int:
        return self.game.turn() if self.settings else 0

    def check_saved(self) -> None:
        """Fail early, before any client connects, if the options contradict a saved game."""
        if self.files.database.exists():
            with ExitStack() as held:
                self._attach(held, write=False)

    def _attach(self, held: ExitStack, write: bool = True) -> Json:
        try:
            self._store = Store(self.files.database, write)
            held.callback(self.store.close)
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

    def _open(self, held: ExitStack) -> None:
        if self._attach(held):
            self._recover()
        else:
            with self.store.transaction():
                self.store.set(game=self.kind, **self.game.start())
                self.store.new_run()
                self.store.add_snapshot(self.game.turn(), self.game.snapshot())
        self.settings = self.store.settings()
        deliver(self.store, self.files.data / RECORDS)  # what a crash left unwritten

    def _recover(self) -> None:
        store = self.store
        if (turn := store.snapshot_turn()) is None:
            raise store.damaged("it has no snapshot")
        snapshot, steps = store.snapshot(turn), store.steps_since(turn)
        fault, rewind_to = f"the snapshot of turn {turn} holds no game", turn - 1
        try:
            self.game.restore(snapshot)
            fault, rewind_to = f"a step of turn {turn} cannot be replayed", turn
            for step in steps:
                self._replay(step)
                self.game.settle()
        except Exception as error:
            log.exception(fault)
            raise store.damaged(fault, rewind_to) from error

    def _replay(self, step: Step) -> None:
        if step.kind == FORFEIT:
            self.game.forfeit()
        elif step.seat is None:
            self.game.advance()
        elif step.kind == END_TURN:
            self.game.end_turn(step.seat)
        else:
            host = Host(self.surface, self.kind, self.game.bridge(step.seat))
            host.plan(Call(self.surface.operations[step.kind], step.arguments))()

    def advance(self) -> None:
        """A rival whose move fails twice forfeits it, or else the game could never go on."""
        try:
            super().advance()
        except EngineFailure:
            self._recover()
            moment = [self.settings["run"], self.store.last_step()]
            if self.store.settings().get("failed_move") != moment:
                self.store.set(failed_move=moment)  # stored: the retry may reach another process
                raise
            with self.change():
                self.perform(Step(None, FORFEIT, {}), self.game.forfeit)
            log.warning("a rival forfeited its move, which had failed twice")

    def perform(self, step: Step, work: Callable[[], T]) -> tuple[T, list[News]]:
        turn = self.game.turn()
        try:
            return self._perform(step, work)
        except (Refusal, Unavailable, StoreError):
            raise
        except Exception as error:
            log.exception("the engine failed in %s", step)
            # Only its type: the exception's text may see through fog.
            cause = f"the engine raised {type(error).__name__} in {self._undone(step, turn)}"
            raise EngineFailure(why.internal_error(cause=cause)) from error

    def _undone(self, step: Step, turn: int) -> str:
        if step.kind == ADVANCE:
            return "a rival's move; turn wait tries it once more, and then the rival forfeits it"
        if step.kind in (END_TURN, FORFEIT):
            rewind = f"civseat games rewind {self.files.name} {turn}"
            return f"ending a turn, which stays open; if it recurs, the operator can run {rewind}"
        return f"{self.surface.operations[step.kind].title}, which was undone"

    def _perform(self, step: Step, work: Callable[[], T]) -> tuple[T, list[News]]:
        self.store.add_step(self.game.turn(), step)
        result = work()
        news = self.game.settle()
        for seat, item in news:
            self.store.add_news(seat, item)
        turn = self.game.turn()
        if not self.game.rivals_to_move() and turn != self.store.snapshot_turn():
            self.store.add_snapshot(turn, self.game.snapshot())
        return result, [item for seat, item in news if seat == step.seat and not item.echo]
