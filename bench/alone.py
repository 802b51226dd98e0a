"""civseat by itself, in this process: quiet turns, and whose CPU time a turn is."""

import asyncio
import time
from contextlib import closing

import msgspec
from citar.bots.basic import BasicBot
from citar.engine.game import Game

from bench.decisions import STATUS, follow_todo
from bench.scenarios import Scenario
from bench.stopwatch import Stopwatch
from bench.tally import Tally
from civseat import open_game_async
from civseat.core.surface import Json
from civseat.store.folder import GameFiles
from civseat_citar.units import automating, exploring

# What the engine does for the seat's own orders and views is charged to us.
ENGINE_WORK = ((BasicBot, "play_turn"), (BasicBot, "respond"), (Game, "end_turn"))
OURS_INSIDE_IT = ((exploring, "explore"), (automating, "work"))


class Alone:
    def __init__(self, scenario: Scenario, files: GameFiles) -> None:
        self._game = open_game_async(name=files.name, data_dir=files.data, **scenario.options)
        self.engine = Stopwatch(ENGINE_WORK, leaving_out=OURS_INSIDE_IT)
        self._loop = asyncio.Runner()
        self._first = self._turn = 0
        self.tally = Tally()
        self.seconds = 0.0

    @property
    def turns(self) -> int:
        return self._turn - self._first

    def run(self, turns: int) -> None:
        with self._loop, closing(self._game):
            briefing = self._loop.run(self._game.call("turn", STATUS))
            self._first = self._turn = briefing["turn"]
            with self.engine.running():
                follow_todo(self._send, briefing, turns, quiet=True)

    def _send(self, call: Json) -> Json:
        began = time.process_time()
        reply = self._loop.run(self._game.send("turn", call))
        self.seconds += time.process_time() - began
        briefing: Json = msgspec.json.decode(reply.text)
        if not briefing["ok"]:
            raise RuntimeError(f"turn {call} was refused: {reply.text}")
        self.tally.round_trip(self._turn, [reply.text])
        self._turn = briefing["turn"]
        return briefing
