"""Memory, calls and files over a whole game: python -m bench.endurance [TURNS]"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
import psutil

from bench.scenarios import DEFAULT_EARLY
from civseat.store.folder import RECORDS, GameFiles
from civseat_commands.connection import own_server, started
from civseat_commands.player.game import play

TURNS_A_ROW = 50


async def endure(files: GameFiles, turns: int) -> None:
    print("| turns | calls | reply kB | memory, MB | save, MB | records, MB |")
    print("| --: " * 6 + "|")
    async with started(own_server(DEFAULT_EARLY.arguments(files)), "endurance") as server:
        (process,) = psutil.Process().children()
        shown = 0

        def on_turn(played: int) -> None:
            nonlocal shown
            if played // TURNS_A_ROW > shown or played == turns:
                shown = played // TURNS_A_ROW
                talk = f"{played} | {server.calls} | {server.reply_bytes / 1e3:.0f}"
                save, records = _megabytes(files.database.parent), _megabytes(files.data / RECORDS)
                held = f"{process.memory_info().rss / 1e6:.0f} | {save:.1f} | {records:.1f}"
                print(f"| {talk} | {held} |", flush=True)

        await play(server, turns, on_turn)


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.iterdir()) / 1e6


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        anyio.run(endure, GameFiles(Path(data), "long"), int(sys.argv[1]) if sys.argv[1:] else 400)
