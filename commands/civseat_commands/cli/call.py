"""civseat call"""

import argparse
import json
import sys
from contextlib import closing, suppress
from typing import Any

from civseat import __version__
from civseat.errors import SetupError
from civseat_commands.cli.common import (
    Commands,
    add_diary_option,
    add_game_options,
    add_wait_option,
    chosen_game,
    command,
    show_examples,
)


def register(commands: Commands) -> None:
    parser = command(
        commands, "call", "make one tool call and print the reply; exit 1 if refused", run
    )
    parser.add_argument("tool", metavar="TOOL", help="such as inspect, order or turn")
    parser.add_argument(
        "words",
        metavar="ARGUMENT",
        nargs="*",
        help="NAME=VALUE pairs, which need no quotes in any shell; or one JSON object; "
        "or - to read that from standard input",
    )
    show_examples(
        parser,
        "turn",
        "inspect what=units",
        "order to=unit id=1 action=mission args.mission=found",
        """reference '{"name": "Granary"}'""",
    )
    add_diary_option(parser)
    add_wait_option(parser)
    add_game_options(parser)


def _standard_input() -> object:
    from civseat.surface import Excess, Surface

    most = Surface.load("civseat_generated").limits["message_bytes"]
    data = sys.stdin.buffer.read(most + 1)
    return Excess.message_bytes if len(data) > most else data.decode("utf-8-sig", "replace")


def _arguments(words: list[str]) -> object:
    if words == ["-"]:
        return _standard_input()
    if len(words) == 1 and (words[0].lstrip().startswith("{") or "=" not in words[0]):
        return words[0]  # the server reads it, or refuses it
    arguments: dict[str, Any] = {}
    for word in words:
        name, equals, text = word.partition("=")
        *outer, last = name.split(".")
        place: Any = arguments
        for key in outer:
            place = place.setdefault(key, {}) if isinstance(place, dict) else None
        if not (equals and last and isinstance(place, dict)) or last in place:
            raise SetupError(f"give each argument once, as NAME=VALUE, not as {word[:80]!r}")
        place[last] = text
        with suppress(ValueError, RecursionError):
            place[last] = json.loads(text, parse_constant=str)
    return arguments or None


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat import Caller

    arguments = _arguments(options.words)
    with closing(chosen_game(options)) as game:
        reply = anyio.run(game.send, options.tool, arguments, Caller("civseat-call", __version__))
    sys.stdout.buffer.write(reply.text.encode() + b"\n")
    return int(reply.refused)
