"""civseat eval and civseat results"""

import argparse
import os
import sys
from typing import TYPE_CHECKING

from civseat.errors import SetupError
from civseat_commands.cli.common import Commands, command, folder_path, show_examples
from civseat_commands.cli.play import PLAYERS, add_model_options

if TYPE_CHECKING:
    from civseat_commands.evaluation.folder import Folder
    from civseat_commands.evaluation.games import Pairing

MOST_JOBS = 256


def register(commands: Commands) -> None:
    parser = command(commands, "eval", "play every player on the same seeds, and compare", evaluate)
    parser.add_argument("suite", help="smoke, duel100, full, tactics, versus, or a YAML file")
    parser.add_argument("--player", action="extend", nargs="+", required=True, help=PLAYERS)
    text = "the run's folder; the same command resumes it"
    parser.add_argument("--out", type=folder_path, metavar="DIR", help=text)
    parser.add_argument("--seeds", type=int, metavar="N", help="how many (default: the suite's)")
    text = "games at once (default: the cores of this machine, or the threads of the cluster)"
    parser.add_argument("--jobs", type=int, metavar="N", help=text)
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler to play on")
    parser.add_argument("--dry-run", action="store_true", help="only estimate what it would take")
    parser.add_argument("--yes", action="store_true", help="do not ask before spending money")
    add_model_options(parser, "in all, earlier attempts in this folder included")
    show_examples(
        parser,
        "smoke --player script --player bot --out runs",
        "duel100 --player ollama/qwen3 --dry-run",
    )
    parser = command(
        commands, "results", "print an evaluation's table, and write its page", results
    )
    parser.add_argument("folder", type=folder_path, metavar="DIR", help="the --out of civseat eval")
    show_examples(parser, "runs")


def evaluate(options: argparse.Namespace) -> int:
    from civseat_commands.playing.players import require_extra

    require_extra("civseat eval")
    folder, wanted, seeds = _planned(options)
    todo = [pairing for pairing in wanted if not folder.is_finished(pairing)]
    jobs = options.jobs or os.cpu_count() or 1
    if options.dry_run or _needs_consent(options, folder, todo):
        from civseat_commands.evaluation import estimate

        print(*estimate.describe(folder, todo, seeds, jobs), sep="\n")
        if options.dry_run:
            return 0
        if not (sys.stdin and sys.stdin.isatty()):
            raise SetupError("this run may cost money; pass --max-cost USD, or --yes")
        print("Go on? [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return 1
    _play(options, folder, todo, jobs)
    _show(folder)
    return int(not all(map(folder.is_finished, wanted)))


def _planned(options: argparse.Namespace) -> "tuple[Folder, list[Pairing], int]":
    from tempfile import TemporaryDirectory

    from civseat_commands.evaluation import suites
    from civseat_commands.evaluation.folder import Folder, Manifest
    from civseat_commands.playing import terms
    from civseat_commands.playing.players import BOT, Player

    for name, most in (("seeds", suites.MOST_SEEDS), ("jobs", MOST_JOBS)):
        if (value := getattr(options, name)) is not None and not 1 <= value <= most:
            raise SetupError(f"--{name} must be from 1 to {most:,}, not {value}")
    if not (options.out or options.dry_run):
        raise SetupError("give --out DIR, a folder for the games and their results")
    suite = suites.load(options.suite)
    # With one seat, the bot's score is the measure of every other.
    players = list(dict.fromkeys(map(Player.named, options.player + [BOT] * (suite.seats == 1))))
    if len(players) < suite.seats:
        raise SetupError(
            f"{suite.name} needs two players; {players[0].name}#2 is the same one again"
        )
    seeds, settings = options.seeds or suite.seeds, terms.model_options(options.model_option)
    wanted = Manifest.new(suite, list(map(str, players)), seeds, settings)
    with TemporaryDirectory() as empty:
        folder = Folder(options.out or folder_path(empty), wanted)
    prices = folder.manifest.prices | terms.given_prices(options.price, players)
    # A dry run needs no key, and on a cluster the workers hold the keys.
    reach = not (options.dry_run or options.cluster)
    folder.manifest.prices = terms.with_free(prices, players, settings, must_connect=reach)
    terms.check_cap(options.max_cost, folder.manifest.prices, players)
    return folder, wanted.games, seeds


def _needs_consent(options: argparse.Namespace, folder: "Folder", todo: "list[Pairing]") -> bool:
    from civseat_commands.playing.usage import FREE

    prices = (folder.manifest.prices.get(name) for pairing in todo for name in pairing.players)
    return options.max_cost is None and not options.yes and any(price != FREE for price in prices)


def _play(options: argparse.Namespace, folder: "Folder", todo: "list[Pairing]", jobs: int) -> None:
    import asyncio

    from civseat_commands.evaluation import running, workers

    async def play(run: running.Run) -> None:
        if options.cluster:
            from civseat_commands.evaluation import cluster

            hired = cluster.connected(options.cluster, options.jobs)
        else:
            hired = workers.processes(jobs)
        async with hired as team:
            await run.play(team)

    with folder.writing():
        run = running.Run(folder, todo, options.max_cost)
        try:
            asyncio.run(play(run))
        except KeyboardInterrupt:
            print("civseat: stopped. The same command resumes each game.", file=sys.stderr)
            raise
    if run.out_of_money:
        told = f"stopped at ${folder.spent():,.2f}. Raise --max-cost to go on."
        print(f"civseat: {told}", file=sys.stderr)


def results(options: argparse.Namespace) -> int:
    from civseat_commands.playing.players import require_extra

    require_extra("civseat results")
    from civseat_commands.evaluation.folder import Folder

    _show(Folder(options.folder))
    return 0


def _show(folder: "Folder") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from civseat_commands.evaluation import page
    from civseat_commands.evaluation.results import Results

    found = Results(folder)
    width = None if sys.stdout.isatty() else 200
    console = Console(markup=False, highlight=False, emoji=False, width=width)
    for sheet in found.sheets():
        table = Table(*(Column(name, overflow="fold") for name in sheet.columns), box=None)
        for row in sheet.rows:
            table.add_row(*row)
        console.print(sheet.title, table, "")
    found.write_csv(folder.path / "results.csv")
    print(f"Table: {folder.path / 'results.csv'}")
    print(f"Page: {page.write(found, folder.path)}")
