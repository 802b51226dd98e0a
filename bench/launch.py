"""From no process at all to the first read of a new default game."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench import ours, peer
from bench.scenarios import DEFAULT_EARLY
from civseat.store.folder import GameFiles
from civseat_citar import options


class Launch(NamedTuple):
    stdio: float
    http: float
    peer: float


def timed(times: int) -> Launch:
    rounds = [(_ours(http=False), _ours(http=True), _peer()) for _ in range(times)]
    return Launch(*map(median, zip(*rounds, strict=True)))


def _ours(http: bool) -> float:
    serve = ours.over_http if http else ours.over_stdio
    with TemporaryDirectory() as data:
        began = time.perf_counter()
        with serve(DEFAULT_EARLY, GameFiles(Path(data), "launch")) as wire:
            wire.must("turn", {"action": "status"})
            return time.perf_counter() - began


def _peer() -> float:
    config = options.configuration(DEFAULT_EARLY.options)
    began = time.perf_counter()
    with peer.running() as server:
        server.new_game(config).must("get_briefing", {})
        return time.perf_counter() - began
