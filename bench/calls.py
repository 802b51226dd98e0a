"""Times every view and verb on a copy of a saved game: python -m bench.calls FILE.sqlite

Times are CPU milliseconds in process, recording included. Each read follows a change of the game,
so that it finds the engine's caches empty, as it would after an order. An order's own time leaves
out the engine's action, which any harness pays, and the save. That has a row of its own, in wall
time: the dump of the state, its compression, the commit and the sync to disk.
"""

import asyncio
import gc
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any
from unittest.mock import patch

import msgspec
from citar.engine import cities, movement, tools, visibility

from bench.scenarios import copy_game
from bench.stopwatch import Stopwatch
from civseat import AsyncGame, open_game_async
from civseat.core.surface import Json
from civseat.match.saved import SavedKeeper
from civseat.store.connection import Connection
from civseat.store.folder import GameFiles
from civseat_commands.contract import survey
from civseat_commands.contract.checks import Contract

READ_MS, ORDER_MS, SAVE_MS = 25, 10, 25
SAVE = "one save"
ROWS_A_VERB = 5
ENGINE_ACTIONS = (
    (tools, "execute"),
    (cities, "assign_citizens"),
    (movement, "step"),
    (visibility, "refresh"),
)
SAVING = ((SavedKeeper, "_save"), (SavedKeeper, "sync"))


@contextmanager
def commits_timed(watch: Stopwatch) -> Iterator[None]:
    run, commit = Connection.run, watch.timed(Connection.run)

    def either(connection: Connection, sql: str, *values: object) -> object:
        return (commit if sql == "COMMIT" else run)(connection, sql, *values)

    with patch.object(Connection, "run", either):
        yield


def measure(opened: AsyncGame) -> dict[str, list[float]]:
    contract, loop = Contract("civseat_generated"), asyncio.Runner()
    engine, saving = Stopwatch(ENGINE_ACTIONS), Stopwatch(SAVING)
    game: Any = opened.match.game
    times: dict[str, list[float]] = defaultdict(list)

    def ask(tool: str, call: Json) -> Any:
        return msgspec.json.decode(loop.run(opened.send(tool, call)).text)

    def timed(tool: str, call: Json) -> Any:
        operation = contract.operation(tool, call)
        assert operation
        engine.seconds = saving.seconds = saving.elapsed = 0
        start = process_time()
        reply = ask(tool, call)
        own = process_time() - start - engine.seconds - saving.seconds
        times[operation.key].append(own * 1000)
        return reply

    rows: dict[str, list[tuple[str, Json]]] = defaultdict(list)
    for tool, call in list(survey.reads(contract, ask, opened.kind)):
        game.engine.game.invalidate()
        game.settle()
        usual = {name: value for name, value in call.items() if name != "detail"}
        for row in contract.offered(timed(tool, usual)):
            verb = contract.operation(*row)
            rows[f"{verb and verb.key} {row[1].get('args', {}).get('mission')}"].append(row)
    saved = game.snapshot()
    for offered in rows.values():
        for row in offered[:: max(1, len(offered) // ROWS_A_VERB)][:ROWS_A_VERB]:
            game.restore(saved)
            ask("turn", {})
            gc.collect()  # the game that the restore replaced
            revision = opened.match.store.revision()
            with engine.running(), saving.running(), commits_timed(saving):
                timed(*row)
            if opened.match.store.revision() == revision + 1:
                times[SAVE].append(saving.elapsed * 1000)
    return times


def main(saved: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = GameFiles(Path(folder), "timed")
        copy_game(saved, files)
        with closing(open_game_async(name=files.name, data_dir=files.data)) as opened:
            times = measure(opened)
    print("| call | tried | median ms | worst ms | |\n| --- | --- | --- | --- | --- |")
    for key, taken in sorted(times.items(), key=lambda entry: -max(entry[1])):
        limit = ORDER_MS if key.startswith(("order", "answer")) else READ_MS
        over = max(taken) > (SAVE_MS if key == SAVE else limit)
        figures = f"{len(taken)} | {median(taken):.1f} | {max(taken):.1f}"
        print(f"| {key} | {figures} | {'MISSED' if over else ''} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
