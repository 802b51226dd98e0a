"""civseat play"""

import argparse
import secrets
import time

from civseat.cli import report
from civseat.cli.common import Commands, add_game_options, command, server_arguments, setup
from civseat.errors import SetupError


def register(commands: Commands) -> None:
    parser = command(commands, "play", "watch a scripted player play, as a real MCP client", run)
    parser.add_argument("--turns", type=int, default=30, metavar="N", help="default: 30")
    add_game_options(parser, default_name="a new game, at Quick speed")


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat.app import App
    from civseat.clients.connection import own_server
    from civseat.clients.player.show import watch

    if options.turns < 1:
        raise SetupError(f"--turns must be 1 or more, not {options.turns}")
    if options.name is None and options.game == "citar":
        options.name = f"play-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
        options.speed = options.speed or "Quick"  # so that a short game has something to show
    App(setup(options))  # a bad option is told here in one line, not as a lost connection
    anyio.run(watch, own_server(server_arguments(options)), options.turns)
    if options.name:
        print(f"Saved as '{options.name}'. Go on with --name {options.name}")
    print(f"Report: {report.build(options)}")
    return 0
