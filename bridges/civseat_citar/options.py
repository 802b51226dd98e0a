"""The command line's game options as an engine configuration.

The engine falls back silently on a value that it does not know, so each is checked here.
"""

import secrets
from collections.abc import Iterable

from citar.engine.rules import get_rules

from civseat.bridge import SetupError, flag, fold, nearest_first
from civseat_generated.records import Json

NUMBERS = ("seed", "civs", "seats")


def checked(options: Json) -> Json:
    """The options that were given, each under the engine's own name for it."""
    rules = get_rules()
    lists: dict[str, Iterable[str]] = {
        "map_size": rules.const["map_sizes"],
        "map_type": rules.const["map_types"],
        "civ": rules.major_nations,
        "difficulty": rules.difficulties,
        "speed": rules.speeds,
        "era": rules.era_list,
    }
    for name, value in options.items():
        if name not in lists and name not in NUMBERS:
            raise SetupError(f"{flag(name)} does not apply to --game citar")
        if name in NUMBERS and type(value) is not int:
            raise SetupError(f"{flag(name)} must be a whole number, not {value!r}")
    most = rules.const["max_players"]
    if not 2 <= options.get("civs", 2) <= most:
        raise SetupError(f"--civs must be from 2 to {most}, not {options['civs']}")
    if not 1 <= options.get("seats", 1) <= (most := options.get("civs", most)):
        raise SetupError(f"--seats must be from 1 to {most}, not {options['seats']}")
    return {
        name: _named(name, str(value), list(lists[name])) if name in lists else value
        for name, value in options.items()
    }


def _named(option: str, value: str, names: list[str]) -> str:
    for name in names:
        if fold(value) in (fold(name), fold(name.removesuffix(" era"))):
            return name
    listed = ", ".join(nearest_first(value, names))
    raise SetupError(f"{flag(option)} cannot be {value!r}; choose from {listed}")


def configuration(options: Json) -> Json:
    size = options.get("map_size", "small")
    seats = options.get("seats", 1)
    civs = options.get("civs", max(seats, get_rules().const["map_sizes"][size]["players"]))
    players = [{"controller": "mcp" if place < seats else "bot"} for place in range(civs)]
    players[0]["nation"] = options.get("civ", "")
    return {
        "seed": options.get("seed", secrets.randbelow(10**9)),
        "map_size": size,
        "map_type": options.get("map_type"),
        "difficulty": options.get("difficulty"),
        "speed": options.get("speed"),
        "starting_era": options.get("era"),
        "players": players,
        "tech_trading": False,  # Civ V has none
    }


def settings(config: Json, seated: list[str]) -> Json:
    """A started game's options, under the command line's names."""
    named = {name: config[name] for name in ("seed", "map_size", "map_type", "difficulty", "speed")}
    players = {"civs": len(config["players"]), "civ": seated[0], "seats": len(seated)}
    return named | players | {"era": config["starting_era"], "seated": seated}
