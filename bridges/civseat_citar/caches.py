"""Keeps what the engine has cached from changing the game, or any answer.

Rules such as "no settlers below -10 happiness" read the happiness that the engine last worked
out, and any question about yields works it out anew. So between steps that memory is frozen, and
it is saved with the game. A step starts with only those caches that a loaded game would rebuild
to the same values.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from citar.engine import economy, religion
from citar.engine.game import Game

# What a player owns and which bonuses apply. Neither happiness nor a unit's place changes these.
STRUCTURAL = {
    *("civ_umaps", "civ_umaps_nores", "civ_index", "local_umaps", "ctiles", "owned"),
    *("resource_umap", "res_supply", "city_res", "civ_res", "follower_umap", "founder_umap"),
}
UNTOUCHED = ("untouched",)  # a key that any invalidation takes out of the general cache


class _Frozen(dict[int, int]):
    def __setitem__(self, player: int, happiness: int) -> None:
        pass

    def __copy__(self) -> "_Frozen":
        return self


class _Everyone(set[int]):
    """The engine uses the remembered happiness of whoever is in its set of busy players."""

    def __contains__(self, player: object) -> bool:
        return True


class ReadCaches(NamedTuple):
    general: dict[Any, Any]
    yields: dict[Any, Any]
    generation: int
    garrisoned: list[bool]  # all of happiness that a move can change


def freeze(game: Game) -> None:
    game._last_hap, game._hap_busy = _Frozen(game._last_hap), _Everyone()


def _thaw(game: Game) -> None:
    game._last_hap, game._hap_busy = dict(game._last_hap), set()


def _structural(game: Game) -> dict[Any, Any]:
    return {key: value for key, value in game._ycache.items() if key[0] in STRUCTURAL}


def _garrisoned(game: Game) -> list[bool]:
    return [bool(game.military_at(city.idx)) for city in game.s.cities.values()]


def set_aside(game: Game) -> ReadCaches:
    """Before a step."""
    aside = ReadCaches(game._cache, game._ycache, game._ygen, _garrisoned(game))
    game._cache, game._ycache, game._jobcache = {UNTOUCHED: True}, _structural(game), {}
    _thaw(game)
    return aside


def renew(game: Game, players: Iterable[int], aside: ReadCaches | None) -> None:
    """After a step: bring these players' happiness up to date, and freeze it.

    Pass `aside` only for an order to a unit, after which the engine drops the right caches. If
    that only rested the unit, the next read finds its caches as it left them.
    """
    if aside and UNTOUCHED in game._cache and game._ygen == aside.generation:
        game._cache, game._ycache = aside.general, aside.yields
        freeze(game)
        return
    if not aside:
        game.invalidate_city()
    elif (game._ygen, _garrisoned(game)) == (aside.generation, aside.garrisoned):
        players = ()
    # A set's order depends on how it was filled, and the engine walks these.
    game._vis = {player: set(sorted(plots)) for player, plots in game._vis.items()}  # noqa: C414
    for city in game.s.cities.values():
        religion._pressures(city)  # or else the first read of a city would write this default
    _thaw(game)
    game._cache, game._ycache = {}, _structural(game)
    before = dict(game._last_hap)
    unknown = (player.id for player in game.majors() if player.id not in before)
    for player in {*players, *unknown}:
        economy.happiness(game, player)
    if game._last_hap != before:
        game._cache, game._ycache = {}, _structural(game)
    freeze(game)
