"""civseat serve"""

import argparse
from contextlib import closing

from civseat import __version__
from civseat.cli.common import Commands, add_diary_option, add_game_options, command, setup


def register(commands: Commands) -> None:
    parser = command(commands, "serve", "run the MCP server on standard input and output", run)
    add_diary_option(parser)
    add_game_options(parser)


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat.app import App
    from civseat.core.stdio import serve_stdio
    from civseat.core.transport import mcp_server

    with closing(App(setup(options))) as app:
        anyio.run(serve_stdio, mcp_server(app.dispatcher, __version__))
    return 0
