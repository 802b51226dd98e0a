"""civseat contract"""

import argparse
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from civseat.errors import SetupError
from civseat_commands.cli.common import Commands, command, path, show_examples

if TYPE_CHECKING:
    from civseat.surface import Surface
    from civseat_commands.contract.runner import Progress


def register(commands: Commands) -> None:
    parser = command(commands, "contract", "test a server against the spec, as a black box", run)
    parser.description = (
        f"{parser.description}\nWith no server named, it plays the shipped scenarios on its own."
    )
    show_examples(
        parser,
        "--seed 1 --junit contract.xml",
        "--only unit/move --only city",
        "--url http://127.0.0.1:8000/mcp",
        '--allow-writes -- civseat serve --data-dir "{dir}" --scenario "{scenario}"',
        "--spec spec --allow-writes -- python server.py",
    )
    parser.add_argument("--url", help="a Streamable HTTP server; its token is in CIVSEAT_TOKEN")
    parser.add_argument(
        "server",
        nargs="*",
        metavar="-- COMMAND",
        help="a stdio server; in it, {dir} stands for a new folder, which lets failures be shrunk, "
        "and {scenario} for each staged start",
    )
    parser.add_argument("--allow-writes", action="store_true", help="play the named server's game")
    repeated = partial(parser.add_argument, action="append", default=[])
    repeated("--only", metavar="OPERATION", help="test just this view, verb or group; repeatable")
    repeated("--scenario", metavar="NAME|FILE", help="in place of the shipped ones; repeatable")
    parser.add_argument("--spec", type=path, metavar="DIR", help="default: civseat's own")
    parser.add_argument("--seed", type=int, metavar="N", help="repeats a run (default: random)")
    parser.add_argument("--junit", type=path, metavar="FILE", help="also write JUnit XML")
    parser.add_argument("--game", help="one of the spec's games (default: as the server says)")


def run(options: argparse.Namespace) -> int:
    from platformdirs import user_cache_path

    # Before Hypothesis loads, or it leaves a folder in the working directory.
    cache = user_cache_path("civseat", False) / "hypothesis"
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache))

    from civseat.surface import Surface
    from civseat_commands.cli.spec import generated_package
    from civseat_commands.connection import own_server
    from civseat_commands.contract import reporting, runner
    from civseat_commands.contract.servers import FRESH_FOLDER, SCENARIO, opened

    if options.url and options.server:
        raise SetupError("name a server by --url or by a command, not both")
    own = own_server([f"--data-dir={FRESH_FOLDER}", f"--scenario={SCENARIO}"])
    target = options.url or options.server or own
    if options.spec and target is own:
        raise SetupError("--spec needs a server: --url, or a command after --")
    words = "" if options.url else " ".join(target)
    with ExitStack() as held:
        package = "civseat_generated"
        if options.spec:
            package = held.enter_context(generated_package(options.spec))
        surface = Surface.load(package)
        if options.game and options.game not in surface.instructions:
            raise SetupError(f"--game must be {' or '.join(surface.instructions)}")
        plan = runner.Plan(
            seed=secrets.randbelow(10**6) if options.seed is None else options.seed,
            writes=options.allow_writes or target is own,
            fresh_games=FRESH_FOLDER in words,
            scenarios=_scenarios(options, surface, SCENARIO in words, target is own),
            only=[key for text in options.only for key in named_operations(surface, text)],
            game=options.game,
            package=package,
        )
        server = partial(opened, target, os.environ.get("CIVSEAT_TOKEN"))
        with progress_shown() as progress:
            results = runner.run(server, plan, progress)
    print(reporting.coverage(results))
    for case in results.failed:
        print(f"\nFAILED {reporting.explained(case)}")
    if options.junit:
        reporting.write_junit(results, plan.seed, options.junit)
    if not plan.writes:
        print("\nOnly reads were sent; --allow-writes tests the rest, and plays the game.")
    print(f"\n{reporting.summary(results, plan.seed)}")
    return int(bool(results.failed))


def _scenarios(
    options: argparse.Namespace, surface: "Surface", staged: bool, own: bool
) -> list[str]:
    named: list[str] = options.scenario
    if named and not staged:
        raise SetupError("--scenario needs {scenario} in the server's command")
    if staged and options.spec and not named:
        raise SetupError("name each start that {scenario} stands for with --scenario")
    if not staged or (named and not own):
        return named
    from civseat import games

    game = games.load(games.chosen(surface, None))
    assert issubclass(game, games.SavedGame)
    for name in named:
        # A fault in the file is told now, and not by a server that exits.
        game(surface, {"scenario": name})
    return named or list(game.checked_scenarios())


def named_operations(surface: "Surface", text: str) -> list[str]:
    """The operations that some words name, with or without the tool: unit/move, order unit."""
    from civseat.surface import nearest_first, quoted

    words = "/".join(re.split(r"[/\s]+", text.strip().lower()))
    keys = [key for key in surface.operations if f"/{words}/" in f"/{key}/"]
    if not keys:
        nearest = nearest_first(words, list(surface.operations))[0]
        raise SetupError(f"--only cannot be {quoted(text)}; the nearest is {nearest}")
    return keys


@contextmanager
def progress_shown() -> Iterator["Progress"]:
    """A bar on a terminal, and elsewhere a line for each tenth of the run."""
    from rich.console import Console
    from rich.progress import Progress

    tenths: set[int] = set()
    shown = sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=not shown) as bar:
        task = bar.add_task("Starting")

        def tell(doing: str, done: int, total: int) -> None:
            bar.update(task, description=f"{doing[:40]:40}", completed=done, total=total)
            if not shown and (tenth := 10 * done // total) not in tenths:
                tenths.add(tenth)
                print(f"{10 * tenth}% {doing}", file=sys.stderr)

        yield tell
