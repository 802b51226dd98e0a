"""What the commands share: how one is declared, and the options that pick a game."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from civseat.errors import SetupError

if TYPE_CHECKING:
    from civseat.app import Setup

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

DEFAULT_TUNER = "127.0.0.1:4318"
NEW_GAME_OPTIONS: dict[str, tuple[type, str]] = {
    "seed": (int, "decides the map and the rivals (default: random)"),
    "map_size": (str, "duel, small (default), standard, large, huge or gargantuan"),
    "map_type": (str, "continents (default), pangaea, archipelago, inland_sea or fractal"),
    "civs": (int, "major civilizations, yours included (default: by map size)"),
    "civ": (str, "your civilization, such as Egypt (default: by the seed)"),
    "difficulty": (str, "Settler to Deity (default: Prince)"),
    "speed": (str, "Quick, Standard (default), Epic or Marathon"),
    "era": (str, "the era to start in (default: Ancient)"),
}


def command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        name, help=summary, description=summary[0].upper() + summary[1:] + "."
    )
    parser.set_defaults(run=run)
    return parser


def add_game_options(parser: argparse.ArgumentParser, default_name: str = "default") -> None:
    game = parser.add_argument_group("which game")
    game.add_argument(
        "--game", choices=["citar", "civ5"], default="citar", help="default: citar, embedded"
    )
    game.add_argument(
        "--name", type=str.lower, help=f"resumed if it exists (default: {default_name})"
    )
    game.add_argument("--data-dir", type=Path, metavar="DIR", help="default: your user data folder")
    game.add_argument("--model", metavar="NAME", help="the model that plays, for the records")
    game.add_argument(
        "--tuner", metavar="HOST:PORT", help=f"where civ5 listens (default: {DEFAULT_TUNER})"
    )
    new = parser.add_argument_group("a new embedded game (a saved one must agree with these)")
    for name, (kind, text) in NEW_GAME_OPTIONS.items():
        new.add_argument(flag(name), type=kind, metavar="N" if kind is int else "NAME", help=text)


def add_diary_option(parser: argparse.ArgumentParser) -> None:
    choices, text = ["required", "optional"], "whether finish needs a diary (default: required)"
    parser.add_argument("--diary", choices=choices, default="required", help=text)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def given(options: argparse.Namespace) -> dict[str, Any]:
    chosen = {name: getattr(options, name, None) for name in (*NEW_GAME_OPTIONS, "seats")}
    return {name: value for name, value in chosen.items() if value is not None}


def setup(options: argparse.Namespace) -> "Setup":
    from civseat.app import Setup
    from civseat.store.folder import GameFiles, data_folder

    retail = options.game == "civ5"
    foreign = [*given(options), "name"] if retail else ["tuner"]
    if misfit := next((name for name in foreign if getattr(options, name) is not None), None):
        raise SetupError(f"{flag(misfit)} does not apply to --game {options.game}")
    tuner = _address(options.tuner or DEFAULT_TUNER)
    # The retail game names its own saves; this name only keeps two servers off one tuner.
    name = f"civ5-tuner-{tuner[1]}" if retail else options.name or "default"
    return Setup(
        files=GameFiles(data_folder(options.data_dir), name),
        tuner=tuner,
        model=options.model,
        game=options.game,
        options=given(options),
        diary_required=getattr(options, "diary", "required") == "required",
    )


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (host and port.isdecimal() and 0 < int(port) < 2**16):
        raise SetupError(f"--tuner must be HOST:PORT, such as {DEFAULT_TUNER}, not {text!r}")
    return host.strip("[]"), int(port)


def server_arguments(options: argparse.Namespace) -> list[str]:
    """The same game options again, for a server that a client command starts."""
    chosen = {
        name: getattr(options, name) for name in ("game", "name", "data_dir", "tuner", "model")
    } | given(options)
    chosen["data_dir"] = options.data_dir and options.data_dir.expanduser().absolute()
    return [f"{flag(name)}={value}" for name, value in chosen.items() if value is not None]
