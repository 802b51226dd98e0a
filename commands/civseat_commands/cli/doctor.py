"""civseat doctor"""

import argparse
import platform
import tempfile

from civseat import __version__
from civseat_commands.cli.common import (
    Commands,
    add_game_options,
    chosen_game,
    command,
    path,
    server_arguments,
    show_examples,
)


def register(commands: Commands) -> None:
    summary = "check the set-up, and print the config for common MCP clients"
    parser = command(commands, "doctor", summary, run)
    parser.add_argument(
        "--config", type=path, metavar="FILE", help="civ5's config.ini, if not found"
    )
    add_game_options(parser)
    show_examples(parser, "", "--name egypt --civ Egypt", "--game civ5")


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat_commands.connection import own_server
    from civseat_commands.doctor import configs, launch, reads
    from civseat_commands.doctor.report import Report

    game, report = chosen_game(options), Report()
    options.data_dir = game.data_dir  # a client's environment may imply another default
    arguments = server_arguments(options)
    serve = own_server(arguments)
    report.ok(f"civseat {__version__}, Python {platform.python_version()}, {platform.platform()}")
    game.data_dir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=game.data_dir, ignore_cleanup_errors=True) as scratch:
        report.ok(f"games and records go to {game.data_dir}")
        if not game.live:
            anyio.run(reads.check, report, [*serve, f"--data-dir={scratch}"], game.kind)
        elif game.diagnose(report, options.config):
            anyio.run(reads.check, report, serve, game.kind)
    lasting = launch.lasting_server(report, arguments)
    print(f"\n{configs.for_clients(lasting)}")
    return int(report.failures > 0)
