"""civseat play"""

import argparse
import secrets
import sys
import time

from civseat.errors import SetupError
from civseat_commands.cli import report
from civseat_commands.cli.common import (
    Commands,
    add_game_options,
    chosen_game,
    command,
    server_arguments,
    show_examples,
)

PLAYERS = "script, bot (the game's own AI), idle, or a model of Inspect AI, such as ollama/qwen3"


def add_model_options(parser: argparse.ArgumentParser, counted: str) -> None:
    models = parser.add_argument_group("models")
    text = f"stop, resumably, when this much is spent {counted}"
    models.add_argument("--max-cost", type=float, metavar="USD", help=text)
    text = "dollars for a million tokens; the rates to read and to write a cache may follow"
    models.add_argument("--price", action="append", default=[], metavar="MODEL=IN,OUT", help=text)
    text = "a setting for Inspect AI, such as temperature=0.5 or emulate_tools=true"
    models.add_argument(
        "--model-option", action="append", default=[], metavar="KEY=VALUE", help=text
    )


def register(commands: Commands) -> None:
    parser = command(commands, "play", "watch a model or a scripted player play", run)
    parser.add_argument("--player", default="script", help=f"{PLAYERS} (default: script)")
    parser.add_argument(
        "--turns", type=int, default=30, metavar="N", help="how many to play (default: 30)"
    )
    add_game_options(parser, default_name="a new game, at Quick speed")
    add_model_options(parser, "by this command")
    show_examples(
        parser,
        "--turns 10 --map-size duel",
        "--player ollama/qwen3 --turns 5",
        "--name egypt --civ Egypt --seed 7",
    )


def run(options: argparse.Namespace) -> int:
    import anyio

    from civseat_commands.connection import own_server
    from civseat_commands.player.show import watch
    from civseat_commands.playing import show, terms
    from civseat_commands.playing.players import SCRIPT, Player

    if options.turns < 1:
        raise SetupError(f"--turns must be 1 or more, not {options.turns}")
    player = Player.named(options.player)
    agreed = terms.for_one_game(player, options.price, options.model_option, options.max_cost)
    if player.name != SCRIPT:
        options.model = options.model or str(player)
    if options.name is None and not chosen_game(argparse.Namespace(game=options.game)).live:
        options.name = f"play-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
        options.speed = options.speed or "Quick"  # so that a short game has something to show
    game = chosen_game(options)  # a bad option is told here in one line, not as a lost connection
    finished = True
    try:
        if player.name == SCRIPT:  # as a real MCP client, so that it shows the server at work
            anyio.run(watch, own_server(server_arguments(options)), options.turns, game)
        else:
            finished = anyio.run(show.watch, game, player, options.turns, agreed)
    except KeyboardInterrupt:
        if options.name:
            print(f"civseat: stopped. Go on with --name {options.name}", file=sys.stderr)
        raise
    except SetupError as error:
        if player.is_model and options.name:
            raise SetupError(f"{error}\nThe game is saved as --name {options.name}") from error
        raise
    if not finished:
        print(f"civseat: stopped at --max-cost {options.max_cost:g}", file=sys.stderr)
    if options.name:
        print(f"Saved as '{options.name}'. Go on with --name {options.name}")
    print(f"Report: {report.build(options)}")
    return int(not finished)
