"""civseat call"""

import argparse
import sys
from contextlib import closing

from civseat import __version__
from civseat.cli.common import Commands, add_diary_option, add_game_options, command, setup


def register(commands: Commands) -> None:
    parser = command(
        commands, "call", "make one tool call and print the reply; exit 1 if refused", run
    )
    parser.add_argument("tool", metavar="TOOL", help="such as inspect, order or turn")
    parser.add_argument(
        "json", metavar="JSON", nargs="?", help="its arguments; - reads standard input"
    )
    add_diary_option(parser)
    add_game_options(parser)


def _standard_input() -> object:
    from civseat.core.bounds import Excess
    from civseat.core.surface import Surface

    most = Surface.load("civseat_generated").limits["message_bytes"]
    data = sys.stdin.buffer.read(most + 1)
    return Excess.message_bytes if len(data) > most else data.decode("utf-8-sig", "replace")


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat.app import App
    from civseat.core.caller import Caller

    arguments = _standard_input() if options.json == "-" else options.json
    with closing(App(setup(options))) as app:
        reply = anyio.run(
            app.dispatcher.call, options.tool, arguments, Caller("civseat-call", __version__)
        )
    sys.stdout.buffer.write(reply.text.encode() + b"\n")
    return int(reply.refused)
