"""Seats the players of one game, and plays until a turn, the game's end or a limit."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import TYPE_CHECKING

import anyio

from civseat import AsyncGame
from civseat.surface import Json
from civseat_commands.connection import first_cause
from civseat_commands.playing import baselines
from civseat_commands.playing.chair import Chair
from civseat_commands.playing.players import BOT, IDLE, SCRIPT, Player
from civseat_commands.playing.usage import Ledger, Price, Usage

if TYPE_CHECKING:
    from inspect_ai.model import Model

PLAY = {SCRIPT: baselines.play_script, BOT: baselines.play_bot, IDLE: baselines.play_idle}


@dataclass(frozen=True)
class Terms:
    """How the models are reached, and when they must pause."""

    options: Json = field(default_factory=dict)
    prices: dict[str, Price] = field(default_factory=dict)
    dollars: float = inf
    seconds: float = inf


class Table:
    def __init__(
        self,
        game: AsyncGame,
        players: Sequence[Player],
        terms: Terms,
        on_progress: Callable[[Ledger], None] = lambda ledger: None,
        models: "dict[str, Model] | None" = None,
    ) -> None:
        """`models` are those that are set up already, by player."""
        self._game = game
        self._players = players
        self._terms = terms
        self._on_progress = on_progress
        self._models = models or {}

    async def play(self, turns: int, from_start: bool) -> bool:
        """Play this many turns, counted from now or from the start. False if it only paused."""
        info = await self._game.info()
        with closing(Ledger(info.save)) as ledger:
            start = ledger.first_turn if from_start and ledger.first_turn is not None else info.turn
            self._game.wake_at(start + turns)
            chairs = []
            for seat, player in enumerate(self._players):
                count = partial(self._count, ledger, seat, str(player))
                count(info.turn, Usage())
                chairs.append(Chair(self._game, seat, player, start + turns, count))
            if info.turn >= start + turns:
                return True
            return await self._play_all(chairs, ledger)

    def _count(self, ledger: Ledger, seat: int, player: str, turn: int, usage: Usage) -> None:
        ledger.add(turn, seat, player, usage)
        self._on_progress(ledger)

    async def _play_all(self, chairs: list[Chair], ledger: Ledger) -> bool:
        terms, finished = self._terms, True
        most, until = ledger.cost(terms.prices) + terms.dollars, time.monotonic() + terms.seconds

        def must_pause(fresh_context: bool) -> bool:
            return ledger.cost(terms.prices) >= most or (fresh_context and time.monotonic() > until)

        async def play(chair: Chair) -> None:
            nonlocal finished
            await self._play_seat(chair, must_pause)
            if "game_over" not in chair.briefing:  # the others would wait for this seat forever
                finished = chair.done
                seats.cancel_scope.cancel()

        try:
            async with anyio.create_task_group() as seats:
                for chair in chairs:
                    seats.start_soon(play, chair)
        except BaseExceptionGroup as errors:
            error = first_cause(errors)
            raise error from error.__cause__
        return finished

    async def _play_seat(self, chair: Chair, must_pause: Callable[[bool], bool]) -> None:
        await chair.referee({"action": "wait"})
        if not chair.player.is_model:
            await PLAY[chair.player.name](chair)
            return
        from civseat_commands.playing import model, provider

        if ready := self._models.get(str(chair.player)):
            await model.ModelPlayer(chair, ready, must_pause).play()
            return
        async with provider.connect(chair.player, self._terms.options) as connected:
            await model.ModelPlayer(chair, connected, must_pause).play()
