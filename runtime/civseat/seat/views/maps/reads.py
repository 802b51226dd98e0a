"""The map's window, grid, index and frontier."""

from typing import get_args

from civseat.bridge import off_map
from civseat.core.refusal import Refusal as Refusal
from civseat.seat import hexes
from civseat.seat.views.maps import frontier, grid
from civseat.seat.views.state import ViewState
from civseat_generated import records as r

GRID_RADIUS = 8


def map_window(
    state: ViewState,
    *,
    x: int | None = None,
    y: int | None = None,
    radius: int = 3,
    detail: r.Detail | None = None,
) -> r.MapWindowView:
    area = state.bridge.area(x=x, y=y, radius=radius, detail=detail)
    layout = _layout(state.bridge.geometry())
    return r.MapWindowView(x=area.x, y=area.y, layout=layout, plots=area.plots)


def map_grid(
    state: ViewState, *, x: int | None = None, y: int | None = None, radius: int | None = None
) -> r.MapGridView:
    geometry, atlas = state.bridge.geometry(), state.bridge.atlas()
    only = None
    if x is not None or radius is not None:
        centre = _origin(geometry, atlas, x, y)
        only = frontier.within(geometry, centre, GRID_RADIUS if radius is None else radius)
    mine = [(unit.x, unit.y) for unit in state.bridge.units()]
    hostile = [(unit.x, unit.y) for unit in state.bridge.sight() if unit.hostile]
    rows = grid.rows(geometry, atlas, mine, hostile, only)
    return r.MapGridView(layout=_layout(geometry), legend=grid.legend(rows), rows=rows)


def map_index(
    state: ViewState,
    *,
    kind: r.SiteKind | None = None,
    resource: str | None = None,
    x: int | None = None,
    y: int | None = None,
) -> r.MapIndexView:
    geometry, atlas = state.bridge.geometry(), state.bridge.atlas()
    origin = _origin(geometry, atlas, x, y)
    lists = {}
    for name in [kind] if kind else get_args(r.SiteKind):
        sites: list[r.Site] = getattr(atlas, name)
        sites = [site for site in sites if resource in (None, site.name)]
        for site in sites:
            site.distance = hexes.distance(geometry, origin, (site.x, site.y))
        lists[name] = sorted(sites, key=lambda site: (site.distance, site.y, site.x))
    return r.MapIndexView(**lists)


def map_frontier(
    state: ViewState, *, x: int | None = None, y: int | None = None, limit: int = 10
) -> r.MapFrontierView:
    geometry, atlas = state.bridge.geometry(), state.bridge.atlas()
    edges = frontier.edges(geometry, atlas, _origin(geometry, atlas, x, y), limit)
    revealed = len(atlas.plots) - atlas.plots.count(0)
    return r.MapFrontierView(explored=100 * revealed // len(atlas.plots), edges=edges)


def _origin(geometry: r.Geometry, atlas: r.Atlas, x: int | None, y: int | None) -> hexes.Place:
    if x is None or y is None:
        return atlas.home.x, atlas.home.y
    if x >= geometry.width or y >= geometry.height:
        raise off_map(x, y, geometry.width, geometry.height)
    return x, y


def _layout(geometry: r.Geometry) -> str:
    return (
        f"{geometry.width}x{geometry.height} hexes, "
        f"y grows {'north' if geometry.y_grows_north else 'south'}"
        f"{', x wraps' if geometry.wraps else ''}. Neighbours: x-1 and x+1; "
        "in rows y-1 and y+1, x-1 and x if y is even, x and x+1 if odd"
    )
