"""civseat serve"""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from civseat import __version__
from civseat.errors import SetupError
from civseat_commands.cli import tokens
from civseat_commands.cli.common import (
    Commands,
    add_diary_option,
    add_game_options,
    add_wait_option,
    chosen_game,
    command,
    show_examples,
)

if TYPE_CHECKING:
    from civseat import AsyncGame


def register(commands: Commands) -> None:
    parser = command(commands, "serve", "run the MCP server, on stdio unless --http", run)
    http = f"listen on 127.0.0.1 at /mcp, for the bearer tokens in {tokens.VARIABLE} or new ones"
    parser.add_argument("--http", type=int, metavar="PORT", help=http)
    parser.add_argument("--seats", type=int, metavar="N", help="how many models play; needs --http")
    add_diary_option(parser)
    add_wait_option(parser)
    add_game_options(parser)
    show_examples(parser, "--name egypt --civ Egypt", "--game civ5", "--http 8000 --seats 2")


def run(options: argparse.Namespace) -> int:
    with _loading():
        game = chosen_game(options)
        import_module("civseat.core.transport")

    with closing(game):
        if options.http is not None:
            _serve_http(game, options.http)
        elif len(game.seats) > 1:
            raise SetupError(f"a game with {len(game.seats)} seats needs --http")
        else:
            _serve_stdio(game)
    return 0


@contextmanager
def _loading() -> Iterator[None]:
    """Imports make many objects and no garbage: scanning them would slow the launch, and calls."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def _serve_stdio(game: "AsyncGame") -> None:
    import anyio

    from civseat.serving import mcp_server, serve_stdio

    # Nothing can wake the thread that reads standard input, and a game survives any stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.stdin.isatty():
        advice = "civseat doctor shows how to set one up, and Ctrl-C stops this"
        print(f"civseat: waiting for an MCP client on standard input; {advice}", file=sys.stderr)
    dispatcher = game.seats[0].dispatcher
    anyio.run(serve_stdio, mcp_server({"": dispatcher}, __version__), dispatcher)


def _serve_http(game: "AsyncGame", port: int) -> None:
    import anyio

    from civseat.serving import Tokens, listen, mcp_server, serve_http

    given = os.environ.pop(tokens.VARIABLE, "").strip()
    seats = tokens.parse(given, len(game.seats)) if given else tokens.made_up(len(game.seats))
    try:
        listener, url = listen(port)
    except (OSError, OverflowError) as error:
        raise SetupError(f"cannot listen on port {port}: {error}") from None
    print(f"civseat is at {url}", file=sys.stderr)
    for token, seat in () if given else seats.items():
        print(f"seat {seat + 1}: Authorization: Bearer {token}", file=sys.stderr)
    identities = {token: f"client {number}" for number, token in enumerate(seats, 1)}
    dispatchers = {identities[token]: game.seats[seat].dispatcher for token, seat in seats.items()}
    anyio.run(serve_http, mcp_server(dispatchers, __version__), listener, Tokens(identities))
