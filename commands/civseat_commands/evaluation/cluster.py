"""Plays games on a Dask cluster. A game's files travel with its task, so no disk is shared."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import distributed

from civseat import __version__
from civseat.archive import RECORDS, GameFiles, Store, companion
from civseat.errors import SetupError
from civseat_commands.evaluation import games
from civseat_commands.evaluation.folder import replace_file
from civseat_commands.evaluation.games import GameRow, Pairing
from civseat_commands.evaluation.suites import Suite
from civseat_commands.evaluation.workers import WorkerDied, Workers
from civseat_commands.playing.table import Terms

Bundle = dict[str, bytes]  # by path inside the data folder
LEG_SECONDS = 60  # a model's game comes home this often, which is all that a dead worker loses
CONNECT_SECONDS = 20


def _pack(data: Path, pairing: Pairing) -> Bundle:
    """The save comes last: if unpacking is cut short, no turn is without its records."""
    save = GameFiles(data, pairing.name).database
    if not save.exists():
        return {}
    with closing(Store(save, write=False)) as store, TemporaryDirectory() as scratch:
        run = store.settings().get("run")
        store.copy_to(Path(scratch, "copy"))
        whole = Path(scratch, "copy").read_bytes()
    paths = [pairing.ledger(data).path, *(data / RECORDS).glob(f"*_{run}*.jsonl")]
    contents = {path: path.read_bytes() for path in paths if path.exists()} | {save: whole}
    return {path.relative_to(data).as_posix(): content for path, content in contents.items()}


def _unpack(data: Path, bundle: Bundle) -> None:
    for name, content in bundle.items():
        folder, _, file = name.partition("/")
        path = data / Path(folder).name / Path(file).name
        for kind in ("wal", "shm"):  # SQLite would apply an older save's log to this one
            companion(path, kind).unlink(missing_ok=True)
        replace_file(path, content)


def play_leg(
    suite: Suite, pairing: Pairing, terms: Terms, bundle: Bundle, version: str
) -> tuple[GameRow, Bundle]:
    if version != __version__:
        raise SetupError(f"a worker has civseat {__version__}, and this machine {version}")
    with TemporaryDirectory(prefix="civseat-") as folder:
        _unpack(Path(folder), bundle)
        return games.play(suite, pairing, Path(folder), terms), _pack(Path(folder), pairing)


class Cluster:
    def __init__(self, client: Any, jobs: int) -> None:
        self._client = client
        self.jobs = jobs

    async def play(self, suite: Suite, pairing: Pairing, data: Path, terms: Terms) -> GameRow:
        if any(scenario.file for scenario in suite.scenarios):
            async with games.open_pairing(suite, pairing, data) as game:
                await game.info()  # starts it here, where the scenario's file is
        leg = replace(terms, seconds=LEG_SECONDS)
        future = self._client.submit(
            play_leg,
            *(suite, pairing, leg, _pack(data, pairing), __version__),
            key=f"{pairing.name}-{time.time_ns()}",
        )
        try:
            played: tuple[GameRow, Bundle] = await future
        except distributed.KilledWorker:
            raise WorkerDied from None
        except distributed.client.FutureCancelledError as error:
            raise SetupError(
                f"the cluster dropped the work ({error.reason}); run this again"
            ) from None
        finally:
            future.release()
        row, bundle = played
        _unpack(data, bundle)
        return row


@asynccontextmanager
async def connected(address: str, jobs: int | None) -> AsyncIterator[Workers]:
    """By default, as many games at once as the cluster has threads."""
    connect: Any = distributed.Client
    try:
        client = await connect(address, timeout=CONNECT_SECONDS, asynchronous=True)
    except (OSError, ValueError) as error:
        raise SetupError(f"--cluster {address}: no Dask scheduler answers ({error})") from None
    try:
        try:
            await client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise SetupError(f"--cluster {address} has no workers") from None
        yield Cluster(client, jobs or sum((await client.nthreads()).values()))
    finally:
        await client.close()
