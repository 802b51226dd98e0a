"""civseat watch"""

import argparse
import sys

from civseat_commands.cli.common import Commands, add_data_option, command, show_examples


def register(commands: Commands) -> None:
    parser = command(commands, "watch", "follow a game live, in a browser", run)
    which = parser.add_mutually_exclusive_group()
    text = "a game's name, or civ5 for the retail game (default: the one being played)"
    which.add_argument("only", nargs="?", type=str.lower, metavar="GAME", help=text)
    which.add_argument(
        "--name",
        "--game",
        type=str.lower,
        metavar="GAME",
        help="the same, as other commands say it",
    )
    add_data_option(parser)
    parser.add_argument("--port", type=int, default=0, metavar="N", help="default: a free one")
    show_examples(parser, "", "egypt", "--data-dir my-evaluation --port 8765")


def run(options: argparse.Namespace) -> int:
    from civseat.archive import data_folder
    from civseat.surface import Surface
    from civseat_commands.report.live import Watcher, serve

    data, only = data_folder(options.data_dir), options.only or options.name
    print(f"civseat: watching {data}. Open this address; Ctrl+C stops.", file=sys.stderr)
    serve(Watcher(Surface.load("civseat_generated"), data, only), options.port)
    return 0
