"""The map as the seat sees or remembers it."""

from collections import Counter
from typing import Any

from citar.engine import tiles, visibility
from citar.engine.state import Tile, Unit

from civseat_citar.rows import hp_if_hurt
from civseat_citar.seat import SeatBase, yields
from civseat_generated import records as r

CAMP, RUINS = "Barbarian encampment", "Ancient ruins"

# The engine's record of what can change on a plot: f(eatures), i(mprovement), r(oute), o(wner),
# p(illaged) and c(ity: name, size, owner).
Seen = dict[str, Any]


class Plots(SeatBase):
    def geometry(self) -> r.Geometry:
        grid = self.game.grid
        return r.Geometry(width=grid.width, height=grid.height, wraps=grid.wrap_x)

    def area(
        self,
        *,
        x: int | None = None,
        y: int | None = None,
        radius: int,
        detail: r.Detail | None = None,
    ) -> r.Area:
        grid = self.game.grid
        centre = self._home() if x is None or y is None else self.index(x, y)
        x, y = self.xy(centre)
        around = sorted(
            set(grid.within(centre, radius)), key=lambda i: (grid.distance(centre, i), i)
        )
        plots = [self._plot(i, detail == "full") for i in around if self.me.explored[i]]
        return r.Area(x=x, y=y, plots=plots)

    def atlas(self) -> r.Atlas:
        atlas = r.Atlas(
            home=self.spot(self._home()),
            looks=[],
            plots=[0] * self.game.grid.size,
            cities=[],
            camps=[],
            ruins=[],
            natural_wonders=[],
            resources=[],
        )
        codes: dict[tuple[object, ...], int] = {}
        visible, explored = self.visible, self.me.explored
        for index, tile in enumerate(self.game.s.tiles):
            if not explored[index]:
                continue
            seen = self._last_seen(index, index in visible)
            key = (tile.terrain, tile.wonder, not tile.river, seen.get("o"), *seen.get("f", ()))
            if key not in codes:
                look = self._look(tile, seen)
                atlas.looks.append(look)
                codes[key] = len(atlas.looks)
            atlas.plots[index] = codes[key]
            if tile.resource or tile.wonder or seen.get("i") or "c" in seen:
                self._add_sites(atlas, index, tile, seen)
        return atlas

    def _home(self) -> int:
        capital = self.game.city(self.me.capital)
        mine = [capital] if capital else self.game.player_units(self.pid)
        home: int = mine[0].idx if mine else self.me.flags["start"]
        return home

    def _last_seen(self, index: int, in_sight: bool) -> Seen:
        seen: Seen = (
            visibility.snapshot(self.game, index) if in_sight else self.me.memory.get(index, {})
        )
        return seen

    def _terrains(self, tile: Tile, seen: Seen) -> list[r.Json]:
        """The rules for each layer of a plot, from the ground up."""
        layers = (tile.terrain, tile.wonder, *seen.get("f", ()))
        return [self.game.rules.terrains[name] for name in layers if name]

    def _look(self, tile: Tile, seen: Seen) -> r.Look:
        layers = self._terrains(tile, seen)
        return r.Look(
            terrain=tile.terrain,
            features=seen.get("f", []),
            river=bool(tile.river),
            water=layers[0]["type"] == "Water",
            impassable=any(layer.get("impassable") for layer in layers),
            mine=seen.get("o") == self.pid,
            foreign=seen.get("o") not in (None, self.pid),
            owner=self._owner(seen),
        )

    def _add_sites(self, atlas: r.Atlas, index: int, tile: Tile, seen: Seen) -> None:
        x, y = self.xy(index)
        mine, improvement = seen.get("o") == self.pid, seen.get("i")
        place: r.Json = {"x": x, "y": y, "mine": mine, "owner": None if mine else self._owner(seen)}
        if "c" in seen:
            atlas.cities.append(r.Site(name=seen["c"][0], pop=seen["c"][1], **place))
        if improvement in (CAMP, RUINS):
            (atlas.camps if improvement == CAMP else atlas.ruins).append(r.Site(**place))
        if tile.wonder:
            atlas.natural_wonders.append(r.Site(name=tile.wonder, **place))
        if resource := self.known_resource(tile):
            working = improvement and not seen.get("p")
            improved = "c" in seen or bool(
                working and tiles.resource_improved_by(self.game, resource, improvement)
            )
            site = r.Site(name=resource, amount=self._amount(tile), improved=improved, **place)
            atlas.resources.append(site)

    def _owner(self, seen: Seen) -> str | None:
        return None if seen.get("o") is None else self.name_of(seen["o"])

    def _amount(self, tile: Tile) -> int | None:
        rule = self.game.rules.resources.get(self.known_resource(tile), {})
        return tile.resource_amount if rule.get("resourceType") == "Strategic" else None

    def _plot(self, index: int, with_yields: bool) -> r.Plot:
        game, tile, in_sight = self.game, self.game.tile(index), index in self.visible
        seen = self._last_seen(index, in_sight)
        city, pop, _ = seen.get("c", (None, None, None))
        x, y = self.xy(index)
        plot = r.Plot(
            x=x,
            y=y,
            terrain=tile.wonder or tile.terrain,
            features=seen.get("f", []),
            river=bool(tile.river),
            resource=self.known_resource(tile),
            amount=self._amount(tile),
            improvement=None if city else seen.get("i"),
            route=seen.get("r"),
            pillaged=seen.get("p", False) or (in_sight and tile.route_pillaged),
            owner=self._owner(seen),
            city=city,
            pop=pop,
            units=[self._seen(unit) for unit in game.units_at(index) if self.sees(unit)],
            fog=not in_sight,
        )
        if with_yields:
            plot.yields = self._live_yields(index) if in_sight else self._bare_yields(tile, seen)
        return plot

    def _live_yields(self, index: int) -> r.Yields:
        tile = self.game.tile(index)
        # Another's city would add the bonuses of buildings that the seat cannot see.
        city = self.game.city(tile.city) if tile.owner == self.pid else None
        return yields(tiles.tile_stats(self.game, index, self.pid, city))

    def _bare_yields(self, tile: Tile, seen: Seen) -> r.Yields:
        """The engine can only price a plot as it is now, which in fog would tell what changed."""
        rules = self.game.rules
        river = rules.terrains["River"] if tile.river else None
        extras = (river, rules.resources.get(self.known_resource(tile)))
        total: Counter[str] = Counter()
        for layer in (*self._terrains(tile, seen), *filter(None, extras)):
            if layer.get("overrideStats"):
                total.clear()
            total.update(tiles.obj_stats(layer))
        return yields(total)

    def _seen(self, unit: Unit) -> r.SeenUnit:
        mine = unit.owner == self.pid
        return r.SeenUnit(
            type=unit.type,
            id=unit.id if mine else None,
            owner=None if mine else self.name_of(unit.owner),
            hp=hp_if_hurt(unit),
            hostile=self.game.at_war(self.pid, unit.owner),
        )
