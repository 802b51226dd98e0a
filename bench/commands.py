"""Wall times of the commands: python -m bench.commands FILE.sqlite"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.scenarios import CIVSEAT, DEFAULT_EARLY, copy_game
from civseat.store.folder import GameFiles


def show(what: str, *arguments: str, runs: int = 3) -> None:
    taken = []
    for _ in range(runs):
        began = time.perf_counter()
        subprocess.run([*CIVSEAT, *arguments], check=True, stdout=subprocess.DEVNULL)
        taken.append(time.perf_counter() - began)
    print(f"| {what} | {median(taken):.2f} |", flush=True)


def main(saved: Path, data: Path) -> None:
    copy_game(saved, GameFiles(data, "late"))
    folder = f"--data-dir={data}"
    early = DEFAULT_EARLY.arguments(GameFiles(data, "early"))
    print("| command | s |\n| --- | --: |")
    show("`--help`", "--help")
    show("`play`, 30 turns (one run)", "play", "--turns=30", *early, runs=1)
    show("`report`, of those turns", "report", "--name=early", folder)
    show("`games`", "games", folder)
    show("`generate --check`", "generate", "--check")
    show("`diff`", "diff", "HEAD", "spec")
    show(f"`call`, on {saved.stem}", "call", "turn", "--name=late", folder)
    show("`doctor`, on that game", "doctor", "--name=late", folder)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
