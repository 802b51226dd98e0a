"""Times every view and verb on a copy of a saved game: python -m bench.calls FILE.sqlite

Times are CPU milliseconds in process, recording included. Each read follows a change of the game,
so that it finds the engine's caches empty, as it would after an order. An order's own time leaves
out the engine's action, which any harness pays.
"""

import asyncio
import gc
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

import msgspec
from citar.engine import cities, movement, tools, visibility

from bench.scenarios import copy_game
from bench.stopwatch import Stopwatch
from civseat import AsyncGame, open_game_async
from civseat.core.surface import Json
from civseat.store.folder import GameFiles
from civseat_commands.contract import survey
from civseat_commands.contract.checks import Contract

READ_MS, ORDER_MS = 25, 10
ROWS_A_VERB = 5
ENGINE_ACTIONS = (
    (tools, "execute"),
    (cities, "assign_citizens"),
    (movement, "step"),
    (visibility, "refresh"),
)


def measure(opened: AsyncGame) -> dict[str, list[float]]:
    contract, loop = Contract("civseat_generated"), asyncio.Runner()
    engine = Stopwatch(ENGINE_ACTIONS)
    game: Any = opened.match.game
    times: dict[str, list[float]] = defaultdict(list)

    def ask(tool: str, call: Json) -> Any:
        return msgspec.json.decode(loop.run(opened.send(tool, call)).text)

    def timed(tool: str, call: Json) -> Any:
        operation = contract.operation(tool, call)
        assert operation
        engine.seconds, start = 0, process_time()
        reply = ask(tool, call)
        times[operation.key].append((process_time() - start - engine.seconds) * 1000)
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
            with engine.running():
                timed(*row)
    return times


def main(saved: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = GameFiles(Path(folder), "timed")
        copy_game(saved, files)
        with closing(open_game_async(name=files.name, data_dir=files.data)) as opened:
            times = measure(opened)
    print("| call | tried | median ms | worst ms | |\n| --- | --- | --- | --- | --- |")
    for key, taken in sorted(times.items(), key=lambda entry: -max(entry[1])):
        over = max(taken) > (ORDER_MS if key.startswith(("order", "answer")) else READ_MS)
        figures = f"{len(taken)} | {median(taken):.1f} | {max(taken):.1f}"
        print(f"| {key} | {figures} | {'MISSED' if over else ''} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
