"""The ids of a seat's units and cities, which count only what that seat has had.

The seats share the small numbers in turn, and everybody else draws from far above them. Things
that exist already, at the start or in a game saved by an earlier release, keep their ids.
"""

from itertools import chain

from citar.engine.game import Game
from citar.engine.state import City

NEXT_ID = "civseat_next_id"  # among a seat's flags
OTHERS_FROM = 1_000_000
ROUND = 100  # a seat's first id is rounded up by this, to hide how many things there are already


def is_seat(game: Game, pid: int) -> bool:
    return bool(game.player(pid).controller == "mcp")


def _seats(game: Game) -> list[int]:
    return [player.id for player in game.s.players if is_seat(game, player.id)]


def separate_counters(game: Game) -> None:
    """Give each seat a counter of its own, unless that has been done."""
    if game.s.next_id < OTHERS_FROM:
        first = (game.s.next_id // ROUND + 1) * ROUND
        for id, seat in enumerate(_seats(game), first + 1):
            game.player(seat).flags[NEXT_ID] = id
        game.s.next_id = OTHERS_FROM


def take_id(game: Game, seat: int) -> int:
    separate_counters(game)
    flags = game.player(seat).flags
    id: int = flags[NEXT_ID]
    flags[NEXT_ID] += len(_seats(game))
    return id


def renumber(game: Game, city: City) -> None:
    """Give a city that a seat has just acquired that seat's next id."""
    state, old, new = game.s, city.id, take_id(game, city.owner)
    city.id = new
    state.cities = {each.id: each for each in state.cities.values()}
    for tile in state.tiles:
        if tile.city == old:
            tile.city = new
    for wonder, id in state.wonders_built.items():
        if id == old:
            state.wonders_built[wonder] = new
    for player in state.players:
        if player.capital == old:
            player.capital = new
        if player.original_capital == old:
            player.original_capital = new
        if str(old) in player.free_buildings:
            player.free_buildings[str(new)] = player.free_buildings.pop(str(old))
        for grant in (*player.free_stat_buildings, *player.free_specific_buildings):
            if grant[1] == old:
                grant[1] = new
    offers = [talk["proposal"] or {} for talk in state.negotiations]
    for sides in (*(deal["terms"] for deal in state.deals), *offers):
        for term in chain.from_iterable(sides.values()):
            if term.get("city_id") == old:
                term["city_id"] = new
    game.clear_static()
