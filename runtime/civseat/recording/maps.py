"""The seat's map, as the changes from turn to turn."""

from pathlib import Path

from civseat.recording import files
from civseat.store.folder import Run
from civseat_generated import records as r

# Terrain, features, owner, and a city's name and size.
Appearance = tuple[str, tuple[str, ...], str | None, str | None, int | None]
Known = dict[int, Appearance]  # by plot index


def known_from(*rows: r.MapRow) -> Known:
    return {
        p.y * row.width + p.x: (p.terrain, tuple(p.features), p.owner, p.city, p.pop)
        for row in rows
        for p in row.plots
    }


def recorded(map_file: Path) -> Known:
    return known_from(*files.rows(files.content(map_file), r.MapRow))


def changes(known: Known, atlas: r.Atlas, width: int) -> Known:
    looks = [(look.terrain, tuple(look.features), look.owner, None, None) for look in atlas.looks]
    now: Known = {index: looks[look - 1] for index, look in enumerate(atlas.plots) if look}
    for city in atlas.cities:
        if land := now.get(index := city.y * width + city.x):
            now[index] = (*land[:3], city.name, city.pop)
    return {index: look for index, look in now.items() if known.get(index) != look}


def row(run: Run, turn: int, geometry: r.Geometry, changed: Known) -> r.MapRow:
    width = geometry.width
    return r.MapRow(
        game=run.game,
        run=run.id,
        turn=turn,
        width=width,
        height=geometry.height,
        y_grows_north=geometry.y_grows_north,
        plots=[
            r.MapPlot(
                x=i % width,
                y=i // width,
                terrain=terrain,
                features=list(on),
                owner=owner,
                city=city,
                pop=pop,
            )
            for i, (terrain, on, owner, city, pop) in changed.items()
        ],
    )
