"""The command line: parsing and printing. Each command imports what it needs when it runs."""

import argparse
import sys
from collections.abc import Sequence

from civseat import __version__
from civseat.cli import call, contract, doctor, games, play, report, serve, spec
from civseat.errors import SetupError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="civseat",
        description="Let a language model play one seat of Civilization V, over MCP.",
    )
    parser.add_argument("--version", action="version", version=f"civseat {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (serve, play, games, report, call, doctor, spec, contract):
        module.register(commands)
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
    except (SetupError, OSError) as error:
        print(f"civseat: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
