"""civseat by itself, in this process: quiet turns, and whose CPU time a turn is."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any
from unittest.mock import patch

import anyio
import msgspec
from citar.bots.basic import BasicBot
from citar.engine.game import Game

from bench.scenarios import Scenario
from bench.tally import Tally
from civseat.app import App, Setup
from civseat.clients.connection import Connection
from civseat.clients.player.game import play
from civseat.core.surface import Json
from civseat.store.folder import GameFiles

# What the engine does for the seat's own orders and views is charged to us.
ENGINE_WORK = ((BasicBot, "play_turn"), (BasicBot, "respond"), (Game, "end_turn"))


class Alone(Connection):
    def __init__(self, scenario: Scenario, files: GameFiles) -> None:
        self._app = App(Setup(files, options=scenario.options))
        self._in_engine = False
        self._first = self._turn = scenario.turn
        self.tally = Tally()
        self.engine_seconds = self.seconds = 0.0

    @property
    def turns(self) -> int:
        return self._turn - self._first

    def run(self, turns: int) -> None:
        with closing(self._app), ExitStack() as patches:
            for owner, name in ENGINE_WORK:
                patches.enter_context(patch.object(owner, name, self._timed(getattr(owner, name))))
            anyio.run(play, self, turns, lambda done: None)

    async def call(self, tool: str, arguments: Json) -> Any:
        began = time.process_time()
        reply = await self._app.dispatcher.call(tool, arguments)
        if arguments["action"] != "status":
            self.seconds += time.process_time() - began
            self.tally.round_trip(self._turn, [reply.text])
        briefing = msgspec.json.decode(reply.text)
        self._turn = briefing.get("turn", self._turn)
        return briefing

    def _timed(self, work: Callable[..., object]) -> Callable[..., object]:
        def timed(*args: object, **named: object) -> object:
            if self._in_engine:
                return work(*args, **named)
            self._in_engine, began = True, time.thread_time()
            try:
                return work(*args, **named)
            finally:
                self._in_engine = False
                self.engine_seconds += time.thread_time() - began

        return timed
