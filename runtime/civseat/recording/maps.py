"""The seat's map, as the changes from turn to turn."""

from pathlib import Path

from civseat.recording import files
from civseat.store.folder import Run
from civseat_generated import records as r

Appearance = tuple[str, tuple[str, ...], str | None]
Known = dict[int, Appearance]  # by plot index


def recorded(map_file: Path) -> Known:
    return {
        plot.y * row.width + plot.x: (plot.terrain, tuple(plot.features), plot.owner)
        for row in files.rows(files.content(map_file), r.MapRow)
        for plot in row.plots
    }


def changes(known: Known, atlas: r.Atlas) -> Known:
    looks = [(look.terrain, tuple(look.features), look.owner) for look in atlas.looks]
    now = ((index, looks[look - 1]) for index, look in enumerate(atlas.plots) if look)
    return {index: look for index, look in now if known.get(index) != look}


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
            r.MapPlot(x=i % width, y=i // width, terrain=terrain, features=list(on), owner=owner)
            for i, (terrain, on, owner) in changed.items()
        ],
    )
