"""Hands the games to the workers, and keeps the run within its money."""

import sys
from collections import deque
from collections.abc import Sequence
from math import inf

import anyio

from civseat_commands.connection import first_cause
from civseat_commands.evaluation import games
from civseat_commands.evaluation.folder import Folder
from civseat_commands.evaluation.games import GameRow, Pairing
from civseat_commands.evaluation.workers import WorkerDied, Workers
from civseat_commands.playing.show import progress_bar, spent
from civseat_commands.playing.table import Terms
from civseat_commands.playing.usage import FREE, total

MOST_DEATHS = 3  # of workers, in one game


class Run:
    def __init__(self, folder: Folder, todo: Sequence[Pairing], cap: float | None) -> None:
        self._folder = folder
        self._todo = deque(todo)
        self._prices = folder.manifest.prices
        self._unpromised = inf if cap is None else cap - folder.spent()
        self._bar = progress_bar()
        self._task = self._bar.add_task("Games", total=len(todo), figures="")
        self.out_of_money = False

    async def play(self, workers: Workers) -> None:
        try:
            with self._bar:
                async with anyio.create_task_group() as watching:
                    if not self._bar.disable:
                        watching.start_soon(self._show_figures)
                    async with anyio.create_task_group() as jobs:
                        for _ in range(min(workers.jobs, len(self._todo))):
                            jobs.start_soon(self._work, workers)
                    watching.cancel_scope.cancel()
        except BaseExceptionGroup as errors:
            error = first_cause(errors)
            raise error from error.__cause__

    async def _work(self, workers: Workers) -> None:
        while self._todo:
            pairing = self._todo.popleft()
            if row := await self._play(workers, pairing):
                self._folder.keep(row)
                self._bar.advance(self._task)
                scores = ", ".join(f"{seat.player} {seat.score}" for seat in row.seats)
                print(
                    f"{row.game}: {f'FAILED: {row.error}' if row.error else scores}",
                    file=sys.stderr,
                )

    async def _play(self, workers: Workers, pairing: Pairing) -> GameRow | None:
        """In legs, each with a share of the money that is left. None if that runs out."""
        folder, manifest = self._folder, self._folder.manifest
        capped = self._unpromised < inf and any(self._prices[p] != FREE for p in pairing.players)
        deaths = 0
        while deaths < MOST_DEATHS:
            if capped and self._unpromised <= 0:
                self.out_of_money = True
                return None
            share = self._unpromised / workers.jobs if capped else 0
            terms = Terms(manifest.model_options, self._prices, share if capped else inf)
            before = pairing.ledger(folder.path).cost(self._prices)
            self._unpromised -= share
            try:
                row = await workers.play(manifest.suite, pairing, folder.path, terms)
            except WorkerDied:
                deaths += 1
                continue
            finally:
                self._unpromised += share - (
                    pairing.ledger(folder.path).cost(self._prices) - before
                )
            if row.status != "unfinished":
                return row
        return games.unfinished(pairing, folder.path, f"its worker died {MOST_DEATHS} times")

    async def _show_figures(self) -> None:
        while True:
            seats = [seat for row in self._folder.rows() for seat in row.seats]
            known = all(seat.cost is not None for seat in seats)
            cost = sum(seat.cost or 0 for seat in seats) if known else None
            self._bar.update(self._task, figures=spent(total(seat.usage for seat in seats), cost))
            await anyio.sleep(2)
