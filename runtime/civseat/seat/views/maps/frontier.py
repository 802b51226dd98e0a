"""Finds the explored plots that border unexplored ones."""

import math

from civseat.seat.hexes import Place, distance, neighbours
from civseat_generated import records as r

SIGHT = 2  # how far a unit usually sees; edges nearer to each other than this show the same plots
COMPASS = ("E", "NE", "N", "NW", "W", "SW", "S", "SE")


def within(geometry: r.Geometry, centre: Place, radius: int) -> set[Place]:
    found, ring = {centre}, {centre}
    for _ in range(radius):
        ring = {near for place in ring for near in neighbours(geometry, place)} - found
        found |= ring
    return found


def edges(geometry: r.Geometry, atlas: r.Atlas, origin: Place, limit: int) -> list[r.Edge]:
    width = geometry.width
    hidden = {(i % width, i // width) for i, code in enumerate(atlas.plots) if not code}
    known = {(i % width, i // width): code for i, code in enumerate(atlas.plots) if code}
    if len(hidden) < len(known):
        border = {near for place in hidden for near in neighbours(geometry, place)} - hidden
    else:
        border = {place for place in known if not hidden.isdisjoint(neighbours(geometry, place))}
    found: list[r.Edge] = []
    # Land and water are thinned apart, since few units can explore both.
    covered: dict[bool, set[Place]] = {False: set(), True: set()}
    for far, place in sorted((distance(geometry, origin, place), place) for place in border):
        look = atlas.looks[known[place] - 1]
        if look.impassable or place in covered[look.water]:
            continue
        around = within(geometry, place, SIGHT)
        covered[look.water] |= around
        edge = r.Edge(
            x=place[0],
            y=place[1],
            distance=far,
            direction=direction(geometry, origin, place) if far else None,
            unrevealed=len(around & hidden),
            water=look.water,
        )
        found.append(edge)
        if len(found) == limit:
            break
    return found


def direction(geometry: r.Geometry, start: Place, end: Place) -> str:
    east = end[0] - start[0] + (end[1] % 2 - start[1] % 2) / 2
    if geometry.wraps:
        east = math.remainder(east, geometry.width)
    north = (end[1] - start[1]) * math.sqrt(3) / 2 * (1 if geometry.y_grows_north else -1)
    return COMPASS[round(math.atan2(north, east) / math.tau * len(COMPASS)) % len(COMPASS)]
