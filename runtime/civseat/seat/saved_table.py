"""The table of a game that civseat itself keeps: a snapshot each turn, and the steps since."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from civseat.core.host import Host
from civseat.core.surface import Call, Surface
from civseat.errors import SetupError
from civseat.games import SavedGame
from civseat.record.files import deliver
from civseat.seat.table import END_TURN, Table
from civseat.store.database import Step, Store
from civseat.store.folder import RECORDS, GameFiles
from civseat_generated.records import Json, News

T = TypeVar("T")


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
                self._attach(held)

    def _attach(self, held: ExitStack) -> Json:
        try:
            self._store = Store(self.files.database)
            held.callback(self.store.close)
            settings = self.store.settings()
            if settings and settings["game"] != self.kind:
                raise SetupError(f"it has --game {settings['game']}, not {self.kind}")
            if settings:
                self.game.check_saved(settings)
        except (SetupError, sqlite3.Error) as error:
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
        snapshot, steps = self.store.latest()
        self.game.restore(snapshot)
        for step in steps:
            self._replay(step)
            self.game.settle()

    def _replay(self, step: Step) -> None:
        if step.seat is None:
            self.game.advance()
        elif step.kind == END_TURN:
            self.game.end_turn(step.seat)
        else:
            host = Host(self.surface, self.kind, self.game.bridge(step.seat))
            host.plan(Call(self.surface.operations[step.kind], step.arguments))()

    def perform(self, step: Step, work: Callable[[], T]) -> tuple[T, list[News]]:
        self.store.add_step(self.game.turn(), step)
        result = work()
        news = self.game.settle()
        for seat, item in news:
            self.store.add_news(seat, item)
        turn = self.game.turn()
        if not self.game.rivals_to_move() and turn != self.store.snapshot_turn():
            self.store.add_snapshot(turn, self.game.snapshot())
        return result, [item for seat, item in news if seat == step.seat and not item.echo]
