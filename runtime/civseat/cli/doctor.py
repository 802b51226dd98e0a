"""civseat doctor"""

import argparse
import platform
import tempfile
from pathlib import Path

from civseat import __version__
from civseat.cli.common import Commands, add_game_options, command, server_arguments, setup


def register(commands: Commands) -> None:
    summary = "check the set-up, and print the config for common MCP clients"
    parser = command(commands, "doctor", summary, run)
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="civ5's config.ini, if not found"
    )
    add_game_options(parser)


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat.app import App
    from civseat.clients.connection import own_server
    from civseat.clients.doctor import configs, reads, retail, settings
    from civseat.clients.doctor.report import Report

    chosen, report = setup(options), Report()
    App(chosen)
    serve = own_server(server_arguments(options))
    report.ok(f"civseat {__version__}, Python {platform.python_version()}, {platform.platform()}")
    chosen.files.data.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=chosen.files.data) as scratch:
        report.ok(f"games and records go to {chosen.files.data}")
        if options.game == "citar":
            anyio.run(reads.check, report, [*serve, f"--data-dir={scratch}"], options.game)
        else:
            settings.check(report, options.config)
            if retail.check(report, chosen.tuner):
                anyio.run(reads.check, report, serve, options.game)
    print(f"\n{configs.for_clients(serve)}")
    return int(report.failures > 0)
