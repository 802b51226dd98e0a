"""Helpers that the diplomacy modules share."""

from collections.abc import Iterable
from typing import NamedTuple

from citar.engine.state import Player

from civseat.bridge import Refusal, fold, nearest_first, quoted
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r
from civseat_generated import refusals as why

PREFIXES = ("", "tech", "unit", "resource")


class SeenCity(NamedTuple):
    name: str
    pop: int
    owner: int


def spelled(text: str, options: Iterable[str]) -> str | None:
    """The option that the text names. The retail game calls a Great Artist UNIT_ARTIST."""
    words = {fold(option).removeprefix("great"): option for option in options}
    stems = (fold(text).removeprefix(prefix).removeprefix("great") for prefix in PREFIXES)
    return next((words[stem] for stem in stems if stem in words), None)


def pick(arg: str, text: str, options: list[str]) -> str:
    if found := spelled(text, options):
        return found
    ranked = nearest_first(text, options)
    reason = why.not_on_offer(name=arg, got=quoted(text), nearest=quoted(ranked[0]))
    raise Refusal(reason, arg=arg, choices=ranked)


def acquaintances(pov: Viewpoint) -> list[Player]:
    return [player for player in map(pov.game.player, sorted(pov.me.met)) if player.alive]


def met_civ(pov: Viewpoint, id: int) -> Player:
    return _met(pov, id, "major", "civilization")


def met_city_state(pov: Viewpoint, id: int) -> Player:
    return _met(pov, id, "city_state", "city-state")


def _met(pov: Viewpoint, id: int, kind: str, word: str) -> Player:
    for player in acquaintances(pov):
        if player.id == id and player.kind == kind:
            return player
    raise Refusal(why.unknown_id(kind=word, id=id), arg="id")


def noted(pov: Viewpoint, topic: str) -> r.Json:
    """Read this player's notes on a topic, without creating them."""
    notes: r.Json = pov.engine.notes.get(topic, {}).get(str(pov.pid), {})
    return notes


def note(pov: Viewpoint, topic: str, key: str, value: object) -> None:
    pov.notebook(topic)[key] = value


def city_as_seen(pov: Viewpoint, index: int) -> SeenCity | None:
    if index in pov.visible:
        city = pov.game.city_at(index)
        return SeenCity(city.name, city.pop, city.owner) if city else None
    remembered = pov.me.memory.get(index, {}).get("c")
    return SeenCity(*remembered) if remembered else None
