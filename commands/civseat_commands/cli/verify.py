"""civseat verify"""

import argparse
import math
import secrets
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from civseat.errors import SetupError
from civseat_commands.cli.common import Commands, command, path, show_examples
from civseat_commands.cli.contract import named_operations, progress_shown

WARNING = """This plays the game that is loaded in Civilization V: {civ}, turn {turn}.
It spends gold, disbands units, declares war, ends a turn and overwrites the quick save."""


def register(commands: Commands) -> None:
    summary = (
        "try every view and verb on a throwaway retail game, and write a file for a bug ticket"
    )
    parser = command(commands, "verify", summary, run)
    parser.add_argument(
        "--out",
        type=path,
        default="civseat-verify.txt",
        metavar="FILE",
        help="default: %(default)s",
    )
    parser.add_argument("--tuner", metavar="HOST:PORT", help="default: the game's usual port")
    parser.add_argument(
        "--minutes", type=float, default=10, metavar="N", help="stop after this long (default: 10)"
    )
    parser.add_argument(
        "--only", action="append", default=[], metavar="OPERATION", help="as for contract"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="repeats a run (default: random)")
    parser.add_argument("--yes", action="store_true", help="do not ask before playing")
    show_examples(parser, "", "--minutes 30 --out late-game.txt", "--only unit/move")


def run(options: argparse.Namespace) -> int:
    from civseat import open_game
    from civseat_commands.contract import reporting
    from civseat_commands.verify import findings
    from civseat_commands.verify.trial import Trial

    if not 0 < options.minutes < math.inf:
        raise SetupError("--minutes must be a number above 0")
    if options.out.exists():
        raise SetupError(f"{options.out} exists already; move it, or name another file with --out")
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        open_game(game="civ5", tuner=options.tuner, data_dir=folder, diary="optional") as game,
    ):
        only = [key for text in options.only for key in named_operations(game.match.surface, text)]
        briefing = game.call("turn", {"action": "status", "detail": "full"})
        if not briefing["ok"] and briefing["code"] == "game_unavailable":
            raise SetupError(briefing["err"])
        # A briefing that fails for another reason is for the file to tell.
        turn = briefing.get("turn", game.match.turn)
        print(WARNING.format(civ=game.match.settings["civ"].title(), turn=turn))
        if not (options.yes or _agreed()):
            raise SetupError("no order was given; load a throwaway game and answer yes")
        trial, deadline = Trial(game), time.monotonic() + 60 * options.minutes
        with (
            options.out.open("x", encoding="utf-8") as out,
            _interruption() as interrupted,
            progress_shown() as progress,
        ):
            results = trial.play(
                seed, only, lambda: interrupted.is_set() or time.monotonic() > deadline, progress
            )
            causes = {
                "the game stopped answering": trial.lost,
                "it was interrupted": interrupted.is_set(),
                "the time was up": time.monotonic() > deadline,
            }
            stopped = next((cause for cause, holds in causes.items() if holds), "")
            out.write(findings.text(trial, results, seed, turn, stopped))
    print(reporting.summary(results, seed) + (f"; stopped early: {stopped}" if stopped else ""))
    print(f"Attach {options.out} to a bug ticket.")
    return int(bool(results.failed))


def _agreed() -> bool:
    try:
        return input("Is it a game that you can throw away? Type yes: ").strip().lower() == "yes"
    except EOFError:
        return False


@contextmanager
def _interruption() -> Iterator[Event]:
    """Ctrl-C lets the check in hand finish, so that the file is written. A second does not."""
    interrupted = Event()

    def note(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)
