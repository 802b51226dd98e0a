"""The map as the seat sees or remembers it."""

from citar.engine import tiles, visibility
from citar.engine.state import Unit

from civseat.games.citar.rows import FULL_HEALTH
from civseat.games.citar.seat import SeatBase
from civseat_generated import records as r


class Plots(SeatBase):
    def geometry(self) -> r.Geometry:
        grid = self.game.grid
        return r.Geometry(width=grid.width, height=grid.height, wraps=grid.wrap_x)

    def area(self, *, x: int | None = None, y: int | None = None, radius: int) -> r.Area:
        centre = self._home() if x is None or y is None else self.index(x, y)
        x, y = self.xy(centre)
        around = self.game.grid.within(centre, radius)
        return r.Area(x=x, y=y, plots=[self._plot(i) for i in around if self.me.explored[i]])

    def _home(self) -> int:
        capital = self.game.city(self.me.capital)
        mine = [capital] if capital else self.game.player_units(self.pid)
        home: int = mine[0].idx if mine else self.me.flags["start"]
        return home

    def _plot(self, index: int) -> r.Plot:
        game, tile, in_sight = self.game, self.game.tile(index), index in self.visible
        seen = visibility.snapshot(game, index) if in_sight else self.me.memory.get(index, {})
        x, y = self.xy(index)
        return r.Plot(
            x=x,
            y=y,
            terrain=tile.wonder or tile.terrain,
            features=seen.get("f", []),
            river=bool(tile.river),
            resource=tile.resource
            if tiles.resource_visible(game, self.pid, tile.resource)
            else None,
            improvement=seen.get("i") if "c" not in seen else None,
            route=seen.get("r"),
            pillaged=seen.get("p", False),
            owner=None if seen.get("o") is None else self.name_of(seen["o"]),
            city=seen["c"][0] if "c" in seen else None,
            units=[self._seen(unit) for unit in game.units_at(index) if self.sees(unit)],
            fog=not in_sight,
        )

    def _seen(self, unit: Unit) -> r.SeenUnit:
        mine = unit.owner == self.pid
        return r.SeenUnit(
            type=unit.type,
            id=unit.id if mine else None,
            owner=None if mine else self.name_of(unit.owner),
            hp=unit.hp if unit.hp < FULL_HEALTH else None,
            hostile=self.game.at_war(self.pid, unit.owner),
        )
