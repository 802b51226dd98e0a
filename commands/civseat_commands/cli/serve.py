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
    command,
    setup,
    show_examples,
)

if TYPE_CHECKING:
    from civseat.app import App


def register(commands: Commands) -> None:
    parser = command(commands, "serve", "run the MCP server, on stdio unless --http", run)
    http = f"listen on 127.0.0.1 at /mcp, for the bearer tokens in {tokens.VARIABLE} or new ones"
    parser.add_argument("--http", type=int, metavar="PORT", help=http)
    parser.add_argument("--seats", type=int, metavar="N", help="how many models play; needs --http")
    add_diary_option(parser)
    add_game_options(parser)
    show_examples(parser, "--name egypt --civ Egypt", "--game civ5", "--http 8000 --seats 2")


def run(options: argparse.Namespace) -> int:
    with _loading():
        from civseat.app import App

        app = App(setup(options))
        import_module("civseat.core.transport")

    with closing(app):
        if options.http is not None:
            _serve_http(app, options.http)
        elif len(app.seats) > 1:
            raise SetupError(f"a game with {len(app.seats)} seats needs --http")
        else:
            _serve_stdio(app)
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


def _serve_stdio(app: "App") -> None:
    import anyio

    from civseat.core.stdio import serve_stdio
    from civseat.core.transport import mcp_server

    # Nothing can wake the thread that reads standard input, and a game survives any stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.stdin.isatty():
        advice = "civseat doctor shows how to set one up, and Ctrl-C stops this"
        print(f"civseat: waiting for an MCP client on standard input; {advice}", file=sys.stderr)
    anyio.run(serve_stdio, mcp_server({"": app.dispatcher}, __version__), app.dispatcher)


def _serve_http(app: "App", port: int) -> None:
    import anyio

    from civseat.core.http import Tokens, listen, serve_http
    from civseat.core.transport import mcp_server

    given = os.environ.pop(tokens.VARIABLE, "").strip()
    seats = tokens.parse(given, len(app.seats)) if given else tokens.made_up(len(app.seats))
    try:
        listener, url = listen(port)
    except (OSError, OverflowError) as error:
        raise SetupError(f"cannot listen on port {port}: {error}") from None
    print(f"civseat is at {url}", file=sys.stderr)
    for token, seat in () if given else seats.items():
        print(f"seat {seat + 1}: Authorization: Bearer {token}", file=sys.stderr)
    identities = {token: f"client {number}" for number, token in enumerate(seats, 1)}
    dispatchers = {identities[token]: app.dispatchers[seat] for token, seat in seats.items()}
    anyio.run(serve_http, mcp_server(dispatchers, __version__), listener, Tokens(identities))
