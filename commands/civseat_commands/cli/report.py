"""civseat report"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from civseat.errors import SetupError
from civseat_commands.cli.common import Commands, add_data_option, command, path, show_examples


def register(commands: Commands) -> None:
    parser = command(commands, "report", "write a page that shows a game's records", run)
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--name", type=str.lower, help="as civseat games lists it (default: default)"
    )
    which.add_argument("--run", dest="run_id", metavar="ID", help="any run, by its id")
    parser.add_argument("--game", type=str.lower, help="civ5: its latest run")
    add_data_option(parser)
    parser.add_argument(
        "--civ", metavar="NAME", help="with several seats, whose (default: the first)"
    )
    parser.add_argument("--out", type=path, metavar="FILE", help="default: beside the records")
    show_examples(parser, "", "--name egypt --out egypt.html", "--game civ5")


def run(options: argparse.Namespace) -> int:
    print(build(options, options.run_id, options.out))
    return 0


def build(options: argparse.Namespace, run_id: str | None = None, out: Path | None = None) -> Path:
    """Write the report of the game that the options pick."""
    from civseat import games
    from civseat.archive import GameFiles, data_folder
    from civseat.surface import Surface
    from civseat_commands.report import runs, write_report

    surface, data = Surface.load("civseat_generated"), data_folder(options.data_dir)
    kind = games.chosen(surface, options.game)
    live = options.game is not None and games.is_live(kind)
    if live and options.name:
        raise SetupError(f"--name does not apply to --game {kind}; pick a run with --run")
    if run_id is not None:
        chosen = runs.run_by_id(surface, data, run_id)
    elif live:
        chosen = runs.latest_run(surface, data, kind)
    else:
        chosen = runs.run_of_game(GameFiles(data, options.name or "default"))
    if options.civ:
        chosen = replace(chosen, civ=options.civ)
        if not chosen.file(surface.files["log"]).exists():
            raise SetupError(f"no seat of run {chosen.id} has played {options.civ[:80]!r}")
    page, notes = write_report(surface, chosen, out)
    for note in notes:
        print(f"civseat: {note}", file=sys.stderr)
    return page
