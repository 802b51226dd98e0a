"""civseat games"""

import argparse
import sys
from datetime import datetime
from typing import TYPE_CHECKING

from civseat.errors import SetupError
from civseat_commands.cli.common import Commands, add_data_option, command, show_examples

if TYPE_CHECKING:
    from civseat.archive import Save

COLUMNS = ("NAME", "GAME", "CIV", "TURN", "SIZE", "LAST PLAYED", "OPEN")


def register(commands: Commands) -> None:
    parser = command(
        commands, "games", "list the saved games, or rewind, repair or delete one", run_list
    )
    parser.set_defaults(data_dir=None)
    actions = parser.add_subparsers(metavar="[ACTION]")
    rewind = command(actions, "rewind", "go back to the start of a turn", run_rewind)
    repair = command(actions, "repair", "drop the rows that a bad byte has spoilt", run_repair)
    delete = command(actions, "delete", "delete a game, but not its records", run_delete)
    for action in (rewind, repair, delete):
        action.add_argument(
            "name", type=str.lower, metavar="NAME", help="as civseat games lists it"
        )
    rewind.add_argument("turn", type=int, metavar="TURN", help="any turn that the game has reached")
    rewind.add_argument("--no-copy", action="store_true", help="keep no copy of the game as it is")
    delete.add_argument("--yes", action="store_true", help="do not ask first")
    for each in (parser, rewind, repair, delete):
        add_data_option(each, argparse.SUPPRESS)  # an action's default would replace the command's
    show_examples(parser, "", "rewind default 40", "delete default")
    show_examples(rewind, "default 40")
    show_examples(repair, "default")
    show_examples(delete, "default --yes")


def _row(save: "Save") -> tuple[str, ...]:
    settings = save.settings
    return (
        save.name,
        "unreadable" if save.trouble else settings.get("game", "-"),
        ", ".join(settings.get("seated", [settings.get("civ", "-")])),
        "-" if save.turn is None else str(save.turn),
        f"{save.size / 1e6:.1f} MB",
        f"{datetime.fromtimestamp(save.played):%Y-%m-%d %H:%M}",
        f"process {save.process}" if save.process else "no",
    )


def run_list(options: argparse.Namespace) -> int:
    from civseat import saves
    from civseat.archive import data_folder

    data = data_folder(options.data_dir)
    if not (found := saves.listed(data)):
        print(f"No game is saved in {data}")
        return 0
    rows = [COLUMNS, *map(_row, found)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    for save in found:
        if save.trouble:
            print(f"civseat: {save.trouble}", file=sys.stderr)
    return 0


def run_rewind(options: argparse.Namespace) -> int:
    from civseat import saves
    from civseat.archive import GameFiles, data_folder

    files = GameFiles(data_folder(options.data_dir), options.name)
    copy = saves.rewind(files, options.turn, keep_copy=not options.no_copy)
    print(f"Game '{files.name}' is at the start of turn {options.turn}, in a new run.")
    if copy:
        print(f"The game as it was is kept as '{copy.name}'.")
    return 0


def run_repair(options: argparse.Namespace) -> int:
    from civseat import saves
    from civseat.archive import GameFiles, data_folder

    dropped = saves.repair(GameFiles(data_folder(options.data_dir), options.name))
    for table, text in dropped:
        print(f"Dropped from its {table}: {text!a}")
    print(f"Game '{options.name}' has no {'other ' if dropped else ''}row that cannot be read.")
    return 0


def run_delete(options: argparse.Namespace) -> int:
    from civseat import saves
    from civseat.archive import RECORDS, GameFiles, data_folder

    files = GameFiles(data_folder(options.data_dir), options.name)
    saves.require(files)
    with saves.owning(files):
        if not (options.yes or _confirmed(f"Delete game '{files.name}' for good?")):
            print("Nothing was deleted.")
            return 1
        saves.delete(files)
    print(f"Game '{files.name}' is deleted. Its records stay in {files.data / RECORDS}")
    return 0


def _confirmed(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        raise SetupError("nothing was deleted: confirm, or pass --yes") from None
