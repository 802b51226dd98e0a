"""What the commands share: how one is declared, and the options that pick a game."""

import argparse
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from civseat.errors import SetupError, flag

if TYPE_CHECKING:
    from civseat import AsyncGame

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

NEW_GAME_OPTIONS: dict[str, tuple[type, str]] = {
    "seed": (int, "decides the map and the rivals (default: random)"),
    "map_size": (str, "duel, small (default), standard, large, huge or gargantuan"),
    "map_type": (str, "continents (default), pangaea, archipelago, inland_sea or fractal"),
    "civs": (int, "major civilizations, yours included (default: by map size)"),
    "civ": (str, "your civilization, such as Egypt (default: by the seed)"),
    "difficulty": (str, "Settler to Deity (default: Prince)"),
    "speed": (str, "Quick, Standard (default), Epic or Marathon"),
    "era": (str, "the era to start in (default: Ancient)"),
    "scenario": (str, "a staged start: a YAML file, or a name such as midgame, siege or defence"),
}
GAME_OPTIONS = ("game", "name", "data_dir", "tuner", "model", *NEW_GAME_OPTIONS, "seats")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SetupError(f"{message}; see {self.prog} --help")


def command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int]
) -> Parser:
    parser = commands.add_parser(
        name, help=summary, description=summary[0].upper() + summary[1:] + "."
    )
    parser.set_defaults(run=run)
    return parser


def show_examples(parser: Parser, *examples: str) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    lines = (f"  {parser.prog} {example}".rstrip() for example in examples)
    parser.epilog = "\n".join(["examples:", *lines])


def path(text: str) -> Path:
    """Windows shells leave ~ to the program, and so do MCP clients."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for an unknown user)


def folder_path(text: str) -> Path:
    """One that exists or can be made."""
    folder = path(text).absolute()
    nearest = next((each for each in (folder, *folder.parents) if each.exists()), None)
    if nearest and not nearest.is_dir():
        raise argparse.ArgumentTypeError(f"{nearest} is a file, not a folder")
    return folder


def add_data_option(options: "argparse._ActionsContainer", default: object = None) -> None:
    text = "where games and records are kept (default: your user data folder)"
    options.add_argument("--data-dir", type=folder_path, default=default, metavar="DIR", help=text)


def add_game_option(options: "argparse._ActionsContainer") -> None:
    text = "citar, the embedded engine (default), or civ5, the retail game"
    options.add_argument("--game", type=str.lower, help=text)


def add_game_options(parser: argparse.ArgumentParser, default_name: str = "default") -> None:
    game = parser.add_argument_group("which game")
    add_game_option(game)
    game.add_argument(
        "--name", type=str.lower, help=f"resumed if it exists (default: {default_name})"
    )
    add_data_option(game)
    game.add_argument("--model", metavar="NAME", help="the model that plays, for the records")
    game.add_argument(
        "--tuner", metavar="HOST:PORT", help="where civ5 listens (default: its usual port)"
    )
    new = parser.add_argument_group("a new embedded game (a saved one must agree with these)")
    for name, (kind, text) in NEW_GAME_OPTIONS.items():
        new.add_argument(flag(name), type=kind, metavar="N" if kind is int else "NAME", help=text)


def add_diary_option(parser: argparse.ArgumentParser) -> None:
    choices, text = ["required", "optional"], "whether finish needs a diary (default: required)"
    parser.add_argument("--diary", choices=choices, default="required", help=text)


def add_wait_option(parser: argparse.ArgumentParser) -> None:
    text = "how long a call may wait for the turn (default: 45); less than the client's time-out"
    parser.add_argument("--wait", type=float, metavar="SECONDS", help=text)


def given(options: argparse.Namespace, names: Iterable[str] = GAME_OPTIONS) -> dict[str, Any]:
    chosen = {name: getattr(options, name, None) for name in names}
    return {name: value for name, value in chosen.items() if value is not None}


def chosen_game(options: argparse.Namespace) -> "AsyncGame":
    """Raises SetupError for a bad option. The game is not opened until its first call."""
    from civseat import open_game_async

    return open_game_async(**given(options, (*GAME_OPTIONS, "diary", "wait")))


def server_arguments(options: argparse.Namespace) -> list[str]:
    """The same game options again, for a server that a client command starts."""
    return [f"{flag(name)}={value}" for name, value in given(options).items()]
