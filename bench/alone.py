"""civseat by itself, in this process: quiet turns, and whose CPU time a turn is."""

import time
from contextlib import closing
from typing import Any

import anyio
import msgspec
from citar.bots.basic import BasicBot
from citar.engine.game import Game

from bench.scenarios import Scenario
from bench.stopwatch import Stopwatch
from bench.tally import Tally
from civseat import open_game_async
from civseat.core.surface import Json
from civseat.store.folder import GameFiles
from civseat_commands.connection import Connection
from civseat_commands.player.game import play

# What the engine does for the seat's own orders and views is charged to us.
ENGINE_WORK = ((BasicBot, "play_turn"), (BasicBot, "respond"), (Game, "end_turn"))


class Alone(Connection):
    def __init__(self, scenario: Scenario, files: GameFiles) -> None:
        self._game = open_game_async(name=files.name, data_dir=files.data, **scenario.options)
        self.engine = Stopwatch(ENGINE_WORK)
        self._first = self._turn = scenario.turn
        self.tally = Tally()
        self.seconds = 0.0

    @property
    def turns(self) -> int:
        return self._turn - self._first

    def run(self, turns: int) -> None:
        with closing(self._game), self.engine.running():
            anyio.run(play, self, turns, lambda done: None)

    async def call(self, tool: str, arguments: Json) -> Any:
        began = time.process_time()
        reply = await self._game.send(tool, arguments)
        if arguments["action"] != "status":
            self.seconds += time.process_time() - began
            self.tally.round_trip(self._turn, [reply.text])
        briefing = msgspec.json.decode(reply.text)
        self._turn = briefing.get("turn", self._turn)
        return briefing
