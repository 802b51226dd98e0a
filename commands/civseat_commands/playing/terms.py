"""Reads the command line's prices and model options, and checks that each model can be reached."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

import msgspec

from civseat.errors import SetupError
from civseat.surface import Json, quoted
from civseat_commands.playing.players import Player, require_extra
from civseat_commands.playing.table import Terms
from civseat_commands.playing.usage import FREE, Price

PRICE = "MODEL=INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]]"


def model_options(texts: Sequence[str]) -> Json:
    options: Json = {}
    for text in texts:
        require_extra("--model-option")
        from civseat_commands.playing.provider import SECRET

        key, equals, value = text.partition("=")
        if not (key and equals):
            raise SetupError(f"--model-option needs KEY=VALUE, not {quoted(text)}")
        if SECRET.search(key) or key == "base_url":
            raise SetupError(
                f"--model-option {key} would be recorded; put keys and addresses in the provider's"
                " environment variables"
            )
        options[key] = value
        with suppress(ValueError):
            options[key] = msgspec.json.decode(value)
    return options


def given_prices(texts: Sequence[str], players: Sequence[Player]) -> dict[str, Price]:
    """By player. The model's name may be left out if only one plays."""
    models = {player.name for player in players if player.is_model}
    prices: dict[str, Price] = {}
    for text in texts:
        name, _, figures = text.rpartition("=")
        name = name or (next(iter(models)) if len(models) == 1 else "")
        rates = []
        with suppress(ValueError):
            rates = [float(figure.strip().removeprefix("$")) for figure in figures.split(",")]
        if not (2 <= len(rates) <= 4 and all(0 <= rate < inf for rate in rates)):
            raise SetupError(
                f"--price needs {PRICE} in dollars a million tokens, not {quoted(text)}"
            )
        if name not in models:
            raise SetupError(f"--price {quoted(text)} names no model that is a --player")
        price = Price(*(rates + [rates[0]] * 2)[:4])
        prices |= {str(player): price for player in players if player.name == name}
    return prices


def with_free(
    prices: dict[str, Price], players: Sequence[Player], options: Json, must_connect: bool = True
) -> dict[str, Price]:
    """Add the players that cost nothing. Raises SetupError for a model that cannot be set up."""
    free = [player for player in players if not player.is_model]
    for player in players:
        if player.is_model:
            require_extra(f"--player {player}")
            from civseat_commands.playing import provider

            address = provider.address(player, options, must_connect)
            if provider.is_local(player, address):
                free.append(player)
                if must_connect:
                    provider.require_listening(player, address)
    return dict.fromkeys(map(str, free), FREE) | prices


def check_cap(cap: float | None, prices: dict[str, Price], players: Sequence[Player]) -> None:
    if cap is None:
        return
    if not 0 < cap < inf:
        raise SetupError(f"--max-cost must be more than 0 dollars, not {cap}")
    for player in players:
        if str(player) not in prices:
            raise SetupError(
                f"--max-cost needs the price of {player.name}, in dollars a million tokens:"
                f" --price {player.name}=INPUT,OUTPUT"
            )


def for_one_game(
    player: Player, prices: Sequence[str], options: Sequence[str], cap: float | None
) -> Terms:
    settings = model_options(options)
    known = with_free(given_prices(prices, [player]), [player], settings)
    check_cap(cap, known, [player])
    return Terms(settings, known, cap or inf)
