"""The map as the seat sees or remembers it."""

from collections import Counter
from typing import Any

from citar.engine import tiles, visibility
from citar.engine.state import Tile, Unit

from civseat_citar.rows import hp_if_hurt
from civseat_citar.viewpoint import Viewpoint, yields
from civseat_generated import records as r

CAMP, RUINS = "Barbarian encampment", "Ancient ruins"

# The engine's record of what can change on a plot: f(eatures), i(mprovement), r(oute), o(wner),
# p(illaged) and c(ity: name, size, owner).
Seen = dict[str, Any]


def geometry(pov: Viewpoint) -> r.Geometry:
    grid = pov.game.grid
    return r.Geometry(width=grid.width, height=grid.height, wraps=grid.wrap_x)


def area(
    pov: Viewpoint,
    *,
    x: int | None = None,
    y: int | None = None,
    radius: int,
    detail: r.Detail | None = None,
) -> r.Area:
    grid = pov.game.grid
    centre = _home(pov) if x is None or y is None else pov.index(x, y)
    x, y = pov.xy(centre)
    around = sorted(set(grid.within(centre, radius)), key=lambda i: (grid.distance(centre, i), i))
    plots = [_plot(pov, i, detail == "full") for i in around if pov.me.explored[i]]
    return r.Area(x=x, y=y, plots=plots)


def atlas(pov: Viewpoint) -> r.Atlas:
    atlas = r.Atlas(
        home=pov.spot(_home(pov)),
        looks=[],
        plots=[0] * pov.game.grid.size,
        cities=[],
        camps=[],
        ruins=[],
        natural_wonders=[],
        resources=[],
    )
    codes: dict[tuple[object, ...], int] = {}
    visible, explored = pov.visible, pov.me.explored
    for index, tile in enumerate(pov.game.s.tiles):
        if not explored[index]:
            continue
        seen = _last_seen(pov, index, index in visible)
        key = (tile.terrain, tile.wonder, not tile.river, seen.get("o"), *seen.get("f", ()))
        if key not in codes:
            look = _look(pov, tile, seen)
            atlas.looks.append(look)
            codes[key] = len(atlas.looks)
        atlas.plots[index] = codes[key]
        if tile.resource or tile.wonder or seen.get("i") or "c" in seen:
            _add_sites(pov, atlas, index, tile, seen)
    return atlas


def _home(pov: Viewpoint) -> int:
    capital = pov.game.city(pov.me.capital)
    mine = [capital] if capital else pov.game.player_units(pov.pid)
    home: int = mine[0].idx if mine else pov.me.flags["start"]
    return home


def _last_seen(pov: Viewpoint, index: int, in_sight: bool) -> Seen:
    seen: Seen = visibility.snapshot(pov.game, index) if in_sight else pov.me.memory.get(index, {})
    return seen


def _terrains(pov: Viewpoint, tile: Tile, seen: Seen) -> list[r.Json]:
    """The rules for each layer of a plot, from the ground up."""
    layers = (tile.terrain, tile.wonder, *seen.get("f", ()))
    return [pov.game.rules.terrains[name] for name in layers if name]


def _look(pov: Viewpoint, tile: Tile, seen: Seen) -> r.Look:
    layers = _terrains(pov, tile, seen)
    return r.Look(
        terrain=tile.terrain,
        features=seen.get("f", []),
        river=bool(tile.river),
        water=layers[0]["type"] == "Water",
        impassable=any(layer.get("impassable") for layer in layers),
        mine=seen.get("o") == pov.pid,
        foreign=seen.get("o") not in (None, pov.pid),
        owner=_owner(pov, seen),
    )


def _add_sites(pov: Viewpoint, atlas: r.Atlas, index: int, tile: Tile, seen: Seen) -> None:
    x, y = pov.xy(index)
    mine, improvement = seen.get("o") == pov.pid, seen.get("i")
    place: r.Json = {"x": x, "y": y, "mine": mine, "owner": None if mine else _owner(pov, seen)}
    if "c" in seen:
        atlas.cities.append(r.Site(name=seen["c"][0], pop=seen["c"][1], **place))
    if improvement in (CAMP, RUINS):
        (atlas.camps if improvement == CAMP else atlas.ruins).append(r.Site(**place))
    if tile.wonder:
        atlas.natural_wonders.append(r.Site(name=tile.wonder, **place))
    if resource := pov.known_resource(tile):
        working = improvement and not seen.get("p")
        improved = "c" in seen or bool(
            working and tiles.resource_improved_by(pov.game, resource, improvement)
        )
        site = r.Site(name=resource, amount=_amount(pov, tile), improved=improved, **place)
        atlas.resources.append(site)


def _owner(pov: Viewpoint, seen: Seen) -> str | None:
    return None if seen.get("o") is None else pov.name_of(seen["o"])


def _amount(pov: Viewpoint, tile: Tile) -> int | None:
    rule = pov.game.rules.resources.get(pov.known_resource(tile), {})
    return tile.resource_amount if rule.get("resourceType") == "Strategic" else None


def _plot(pov: Viewpoint, index: int, with_yields: bool) -> r.Plot:
    game, tile, in_sight = pov.game, pov.game.tile(index), index in pov.visible
    seen = _last_seen(pov, index, in_sight)
    city, pop, _ = seen.get("c", (None, None, None))
    x, y = pov.xy(index)
    plot = r.Plot(
        x=x,
        y=y,
        terrain=tile.wonder or tile.terrain,
        features=seen.get("f", []),
        river=bool(tile.river),
        resource=pov.known_resource(tile),
        amount=_amount(pov, tile),
        improvement=None if city else seen.get("i"),
        route=seen.get("r"),
        pillaged=seen.get("p", False) or (in_sight and tile.route_pillaged),
        owner=_owner(pov, seen),
        city=city,
        pop=pop,
        units=[_seen(pov, unit) for unit in game.units_at(index) if pov.sees(unit)],
        fog=not in_sight,
    )
    if with_yields:
        plot.yields = _live_yields(pov, index) if in_sight else _bare_yields(pov, tile, seen)
    return plot


def _live_yields(pov: Viewpoint, index: int) -> r.Yields:
    tile = pov.game.tile(index)
    # Another's city would add the bonuses of buildings that the seat cannot see.
    city = pov.game.city(tile.city) if tile.owner == pov.pid else None
    return yields(tiles.tile_stats(pov.game, index, pov.pid, city))


def _bare_yields(pov: Viewpoint, tile: Tile, seen: Seen) -> r.Yields:
    """Add up a plot's yields from the rules. The engine's would reveal changes in the fog."""
    rules = pov.game.rules
    river = rules.terrains["River"] if tile.river else None
    extras = (river, rules.resources.get(pov.known_resource(tile)))
    total: Counter[str] = Counter()
    for layer in (*_terrains(pov, tile, seen), *filter(None, extras)):
        if layer.get("overrideStats"):
            total.clear()
        total.update(tiles.obj_stats(layer))
    return yields(total)


def _seen(pov: Viewpoint, unit: Unit) -> r.SeenUnit:
    mine = unit.owner == pov.pid
    return r.SeenUnit(
        type=unit.type,
        id=unit.id if mine else None,
        owner=None if mine else pov.name_of(unit.owner),
        hp=hp_if_hurt(unit),
        hostile=pov.game.at_war(pov.pid, unit.owner),
    )
