"""civseat play"""

import argparse
import secrets
import sys
import time

from civseat.errors import SetupError
from civseat_commands.cli import report
from civseat_commands.cli.common import (
    Commands,
    add_game_options,
    chosen_game,
    command,
    server_arguments,
    show_examples,
)


def register(commands: Commands) -> None:
    parser = command(commands, "play", "watch a scripted player play, as a real MCP client", run)
    parser.add_argument(
        "--turns", type=int, default=30, metavar="N", help="how many to play (default: 30)"
    )
    add_game_options(parser, default_name="a new game, at Quick speed")
    show_examples(parser, "--turns 10 --map-size duel", "--name egypt --civ Egypt --seed 7")


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat_commands.connection import own_server
    from civseat_commands.player.show import watch

    if options.turns < 1:
        raise SetupError(f"--turns must be 1 or more, not {options.turns}")
    if options.name is None and not chosen_game(argparse.Namespace(game=options.game)).live:
        options.name = f"play-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
        options.speed = options.speed or "Quick"  # so that a short game has something to show
    game = chosen_game(options)  # a bad option is told here in one line, not as a lost connection
    try:
        anyio.run(watch, own_server(server_arguments(options)), options.turns, game)
    except KeyboardInterrupt:
        if options.name:
            print(f"civseat: stopped. Go on with --name {options.name}", file=sys.stderr)
        raise
    if options.name:
        print(f"Saved as '{options.name}'. Go on with --name {options.name}")
    print(f"Report: {report.build(options)}")
    return 0
