"""civseat contract"""

import argparse
import os
import secrets
import sys
from functools import partial

from civseat.errors import SetupError
from civseat_commands.cli.common import Commands, command, path, show_examples

# A late start on one land mass brings most verbs within a few turns.
OWN_GAME = ["--map-size=duel", "--map-type=pangaea", "--civs=4", "--era=Medieval", "--speed=Quick"]


def register(commands: Commands) -> None:
    parser = command(commands, "contract", "test a server against the spec, as a black box", run)
    parser.description = (
        f"{parser.description}\nWith no server named, it plays a temporary game of its own."
    )
    show_examples(
        parser,
        "--seed 1 --junit contract.xml",
        "--url http://127.0.0.1:8000/mcp",
        '-- civseat serve --map-size duel --data-dir "{dir}"',
    )
    parser.add_argument("--url", help="a Streamable HTTP server; its token is in CIVSEAT_TOKEN")
    parser.add_argument(
        "server",
        nargs="*",
        metavar="-- COMMAND",
        help="a stdio server; {dir} in it stands for a new folder, which lets failures be shrunk",
    )
    parser.add_argument("--allow-writes", action="store_true", help="play the named server's game")
    parser.add_argument("--seed", type=int, metavar="N", help="repeats a run (default: random)")
    parser.add_argument("--junit", type=path, metavar="FILE", help="also write JUnit XML")
    parser.add_argument("--game", choices=["citar", "civ5"], help="default: as the server says")


def run(options: argparse.Namespace) -> int:
    from platformdirs import user_cache_path

    # Before Hypothesis loads, or it leaves a folder in the working directory.
    cache = user_cache_path("civseat", False) / "hypothesis"
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache))

    from rich.console import Console
    from rich.progress import Progress

    from civseat_commands.connection import own_server
    from civseat_commands.contract import reporting, runner
    from civseat_commands.contract.servers import FRESH_FOLDER, opened

    if options.url and options.server:
        raise SetupError("name a server by --url or by a command, not both")
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    own = own_server([f"--data-dir={FRESH_FOLDER}", f"--seed={seed}", *OWN_GAME])
    target = options.url or options.server or own
    plan = runner.Plan(
        seed=seed,
        writes=options.allow_writes or target is own,
        fresh_games=not options.url and any(FRESH_FOLDER in word for word in target),
        game=options.game,
    )
    server = partial(opened, target, os.environ.get("CIVSEAT_TOKEN"))
    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Testing")
        results = runner.run(server, plan, lambda n, of: bar.update(task, completed=n, total=of))
    print(reporting.coverage(results))
    for case in results.failed:
        print(f"\nFAILED {reporting.explained(case)}")
    if options.junit:
        reporting.write_junit(results, seed, options.junit)
    if not plan.writes:
        print("\nOnly reads were sent; --allow-writes tests the rest, and plays the game.")
    failures = len(results.failed)
    print(f"\n{len(results.cases) - failures} tests passed and {failures} failed", end=" ")
    print(f"in {results.calls} calls, with --seed {seed}")
    return int(failures > 0)
