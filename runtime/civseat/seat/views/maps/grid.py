"""The known world as text. A plot is its column and three signs: ground, what is on it, whose."""

from collections.abc import Iterator

from civseat.seat.hexes import Place
from civseat_generated import records as r

CELL = 6  # two digits, three signs and a space
BLANK = " " * CELL
HILL = "Hill"
GROUND = {
    "Grassland": "g",
    "Plains": "p",
    "Desert": "d",
    "Tundra": "t",
    "Snow": "s",
    "Mountain": "^",
    "Coast": "c",
    "Ocean": "o",
    "Lakes": "l",
    "other": "x",
}
# A plot shows only the first of these that it has.
THINGS = {
    "my city": "@",
    "city": "#",
    "camp": "B",
    "enemy": "!",
    "my unit": "*",
    "ruins": "?",
    "natural wonder": "W",
    "resource": "$",
    "Fallout": "%",
    "Forest": "f",
    "Jungle": "j",
    "Marsh": "m",
    "Oasis": "O",
    "Flood plains": "=",
    "Ice": "i",
    "Atoll": "a",
    "river": "r",
    "bare": ".",
}
MINE, FOREIGN = "+", "-"


def rows(
    geometry: r.Geometry,
    atlas: r.Atlas,
    my_units: list[Place],
    enemies: list[Place],
    only: set[Place] | None,
) -> list[r.GridRow]:
    """Each row that has something to show, from the north."""
    width = geometry.width
    by_code = [BLANK, *map(_cell, atlas.looks)]
    cells = [by_code[code] for code in atlas.plots]
    for thing, places in reversed(list(_things(atlas, my_units, enemies))):
        for x, y in places:
            cell = cells[y * width + x]
            cells[y * width + x] = cell[0] + THINGS[thing] + cell[2]
    if only is not None:
        cells = [c if (i % width, i // width) in only else BLANK for i, c in enumerate(cells)]
    cells = [c if c == BLANK else f"{i % width % 100:02}{c} " for i, c in enumerate(cells)]
    found = []
    for y in range(geometry.height):
        line = "".join(cells[y * width : (y + 1) * width]).rstrip()
        if text := line.lstrip():
            found.append(r.GridRow(y=y, x=(len(line) - len(text)) // CELL, text=text))
    return found[::-1] if geometry.y_grows_north else found


def legend(shown: list[r.GridRow]) -> str:
    def explain(signs: dict[str, str], column: int) -> str:
        used = {sign for row in shown for sign in row.text[column::CELL]}
        used |= {sign.lower() for sign in used if signs is GROUND}
        return ", ".join(f"{sign} {name}" for name, sign in signs.items() if sign in used)

    return (
        "A plot is the last two digits of its x, then signs; blank is unrevealed or cropped. "
        "Odd rows lie half a plot further east. "
        f"1st, a capital on hills: {explain(GROUND, 2)}. "
        f"2nd, the first that applies: {explain(THINGS, 3)}. "
        f"3rd: {MINE} my land, {FOREIGN} another's"
    )


def _cell(look: r.Look) -> str:
    ground = GROUND.get(look.terrain, GROUND["other"])
    has = {name.casefold() for name in (*look.features, "bare", *["river"] * look.river)}
    thing = next(sign for name, sign in THINGS.items() if name.casefold() in has)
    owner = MINE if look.mine else FOREIGN if look.foreign else " "
    return (ground.upper() if HILL in look.features else ground) + thing + owner


def _things(
    atlas: r.Atlas, my_units: list[Place], enemies: list[Place]
) -> Iterator[tuple[str, list[Place]]]:
    def places(sites: list[r.Site]) -> list[Place]:
        return [(site.x, site.y) for site in sites]

    yield "my city", places([city for city in atlas.cities if city.mine])
    yield "city", places(atlas.cities)
    yield "camp", places(atlas.camps)
    yield "enemy", enemies
    yield "my unit", my_units
    yield "ruins", places(atlas.ruins)
    yield "natural wonder", places(atlas.natural_wonders)
    yield "resource", places(atlas.resources)
