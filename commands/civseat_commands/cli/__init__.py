"""The command line: parsing and printing. Each command imports what it needs when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from civseat import __version__
from civseat.core.pipes import make_blocking
from civseat.errors import SetupError, in_words
from civseat_commands.cli import (
    call,
    contract,
    doctor,
    evaluation,
    games,
    play,
    report,
    serve,
    spec,
    verify,
    watch,
)
from civseat_commands.cli.common import Parser, show_examples

# What a shell reports for a program that these end.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    make_blocking()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe has a legacy code page, which lacks letters of cities and folders.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        options = _options(arguments)
        status: int = options.run(options)
        if not sys.stdout.closed:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (SetupError, OSError) as error:
        print(f"civseat: {in_words(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    # argparse ends a list of words at the first option.
    if "words" in options and not any(word.startswith("--") for word in rest):
        options.words = [*options.words, *rest]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return options


def _parser() -> Parser:
    parser = Parser(
        prog="civseat",
        description="Let a language model play one seat of Civilization V, over MCP.",
    )
    parser.add_argument("--version", action="version", version=f"civseat {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (
        serve,
        play,
        games,
        watch,
        report,
        evaluation,
        call,
        doctor,
        spec,
        contract,
        verify,
    ):
        module.register(commands)
    show_examples(parser, "play", "doctor", "serve --help")

    def no_command(options: object) -> int:
        parser.print_help(sys.stderr)
        return 2

    parser.set_defaults(run=no_command)
    return parser
