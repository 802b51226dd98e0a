"""Plays games in processes on this machine. Each has its own, so one that dies takes no other."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Protocol

from civseat_commands.evaluation import games
from civseat_commands.evaluation.games import GameRow, Pairing
from civseat_commands.evaluation.suites import Suite
from civseat_commands.playing.table import Terms


class WorkerDied(Exception):
    pass


class Workers(Protocol):
    jobs: int

    async def play(self, suite: Suite, pairing: Pairing, data: Path, terms: Terms) -> GameRow:
        """Play the game on, and leave it in `data`. After WorkerDied it can be tried again."""


def _follow_parent() -> None:
    """A worker that outlived its run would go on spending money."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the run stops its workers itself

    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


class Processes:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._free: list[tuple[ProcessPoolExecutor, int]] = []  # each with its process's id

    async def play(self, suite: Suite, pairing: Pairing, data: Path, terms: Terms) -> GameRow:
        run = asyncio.get_running_loop().run_in_executor
        spawn = multiprocessing.get_context("spawn")
        pool, pid = (
            self._free.pop() if self._free else (ProcessPoolExecutor(1, spawn, _follow_parent), 0)
        )
        try:
            pid = pid or await run(pool, os.getpid)
            row = await run(pool, games.play, suite, pairing, data, terms)
        except BrokenProcessPool:
            pool.shutdown()
            raise WorkerDied from None
        except BaseException:
            if pid:
                with suppress(OSError):
                    os.kill(pid, signal.SIGTERM)  # every call is saved already
            pool.shutdown(cancel_futures=True)
            raise
        self._free.append((pool, pid))
        return row

    def close(self) -> None:
        for pool, _ in self._free:
            pool.shutdown()


@asynccontextmanager
async def processes(jobs: int) -> AsyncIterator[Workers]:
    workers = Processes(jobs)
    try:
        yield workers
    finally:
        workers.close()
