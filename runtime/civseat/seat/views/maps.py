"""Views of the map."""

from civseat.seat.views.base import ViewBase
from civseat_generated import records as r


class MapViews(ViewBase):
    def map_window(
        self, *, x: int | None = None, y: int | None = None, radius: int = 3
    ) -> r.MapWindowView:
        area = self.bridge.area(x=x, y=y, radius=radius)
        layout = _layout(self.bridge.geometry())
        return r.MapWindowView(x=area.x, y=area.y, layout=layout, plots=area.plots)


def _layout(geometry: r.Geometry) -> str:
    return (
        f"{geometry.width}x{geometry.height} hexes, "
        f"y grows {'north' if geometry.y_grows_north else 'south'}"
        f"{', x wraps' if geometry.wraps else ''}. Neighbours: x-1 and x+1; "
        "in rows y-1 and y+1, x-1 and x if y is even, x and x+1 if odd"
    )
