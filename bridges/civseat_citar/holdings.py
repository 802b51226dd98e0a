"""The lists of the player's own cities and units."""

from civseat_citar.cities.screens import listed_city
from civseat_citar.rows import unit_row
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


def cities(pov: Viewpoint) -> list[r.City]:
    return [listed_city(pov, city) for city in pov.game.player_cities(pov.pid)]


def units(pov: Viewpoint) -> list[r.Unit]:
    return [unit_row(pov, unit) for unit in pov.game.player_units(pov.pid)]
