from typing import get_args

import pytest
from citar.engine import tiles, visibility

from civseat.seat.views.maps.frontier import direction, edges
from civseat.seat.views.maps.grid import rows as grid_rows
from civseat_generated.records import Atlas, Geometry, Look, SiteKind, Spot
from harness import Session
from stages import ME, RIVAL, add_unit, capital

VIEWS = ("window", "grid", "index", "frontier")


def reveal(game):
    visibility.reveal_tiles(game, ME, range(game.grid.size))


def pages(session, view, **more):
    found = [session.inspect("map", view, **more)]
    while "next" in found[-1]:
        found.append(session.call("inspect", found[-1]["next"]))
    return found


def rows(session, view, name, **more):
    return [row for page in pages(session, view, **more) for row in page.get(name, ())]


def cells(session, **more):
    return {
        (row["x"] + at // 6, row["y"]): row["text"][at + 2 : at + 5].ljust(3)
        for row in rows(session, "grid", "rows", **more)
        for at in range(0, len(row["text"]), 6)
        if row["text"][at : at + 2] == f"{row['x'] + at // 6:02}"
    }


def explored(game):
    return {game.grid.xy(i) for i in range(game.grid.size) if game.player(ME).explored[i]}


def index_of(game, place):
    return game.grid.idx(place["x"], place["y"])


def test_window_pages_through_every_plot_nearest_first(midgame):
    midgame.stage(reveal)
    game, home = midgame.game, capital(midgame.game)
    assert len(pages(midgame, "window", radius=12)) > 1
    plots = rows(midgame, "window", "plots", radius=12)
    shown = [index_of(game, plot) for plot in plots]
    assert sorted(shown) == sorted(game.grid.within(home.idx, 12))
    distances = [game.grid.distance(home.idx, index) for index in shown]
    assert distances == sorted(distances)
    assert (plots[0]["city"], plots[0]["pop"]) == (home.name, 8)
    assert not any("yields" in plot for plot in plots)


def test_yields_are_the_engines_wherever_nothing_was_built(start):
    start.stage(reveal)
    game = start.game
    plots = rows(start, "window", "plots", x=20, y=14, radius=12, detail="full")
    plots += rows(start, "window", "plots", detail="full")
    assert {plot.get("fog") for plot in plots} == {True, None}
    for plot in plots:
        real = tiles.tile_stats(game, index_of(game, plot), ME)
        assert plot["yields"] == {k: v for k, v in real.items() if v and k != "happiness"}, plot


def test_grid_shows_exactly_the_revealed_plots(war):
    game, grid = war.game, cells(war)
    assert set(grid) == explored(game)
    assert grid[game.grid.xy(capital(game).idx)][1:] == "@+"
    assert grid[game.grid.xy(capital(game, RIVAL).idx)][1:] == "#-"
    assert {"!", "*"} <= {cell[1] for cell in grid.values()}
    legend = war.inspect("map", "grid")["legend"]
    for place, cell in grid.items():
        tile = game.tile(game.grid.idx(*place))
        assert f"{cell[0].lower()} {tile.terrain}" in legend
        assert cell[0].isupper() == ("Hill" in tile.features and tile.terrain != "Mountain")


def test_grid_can_be_cropped(midgame):
    midgame.stage(reveal)
    grid = midgame.game.grid
    near = {grid.xy(index) for index in grid.within(grid.idx(10, 9), 2)}
    assert set(cells(midgame, x=10, y=9, radius=2)) == near


def test_a_large_map_pages_whole(tmp_path):
    session = Session(tmp_path, seed=3, map_size="standard", civs=2)
    session.stage(reveal)
    game = session.game
    assert len(pages(session, "grid")) > 1
    assert len(cells(session)) == game.grid.size
    known = {i for i, t in enumerate(game.s.tiles) if tiles.resource_visible(game, ME, t.resource)}
    listed = [index_of(game, site) for site in rows(session, "index", "resources")]
    assert sorted(listed) == sorted(known)
    assert session.inspect("map", "frontier") == {"explored": 100, "edges": []}
    session.close()


def test_index_lists_sites_nearest_first(midgame):
    midgame.stage(reveal)
    game, home = midgame.game, capital(midgame.game)
    cities = rows(midgame, "index", "cities")
    assert {index_of(game, city) for city in cities} == {c.idx for c in game.s.cities.values()}
    assert cities[0] == {
        "name": home.name,
        **game.xy(home.idx),
        "distance": 0,
        "mine": True,
        "pop": 8,
    }
    assert "an unmet player" in {city.get("owner") for city in cities}
    ruins = midgame.inspect("map", "index", kind="ruins")
    assert list(ruins) == ["ruins"]
    real = [i for i, tile in enumerate(game.s.tiles) if tile.improvement == "Ancient ruins"]
    distances = sorted(game.grid.distance(home.idx, index) for index in real)
    assert [site["distance"] for site in ruins["ruins"]] == distances
    horses = midgame.inspect("map", "index", args={"resource": "RESOURCE_HORSE"})["resources"]
    assert {site["name"] for site in horses} == {"Horses"}
    assert all(site["amount"] == game.tile(index_of(game, site)).resource_amount for site in horses)


def test_a_resource_is_hidden_until_its_tech(start):
    start.stage(reveal)
    assert any(tile.resource == "Iron" for tile in start.game.s.tiles)
    assert start.inspect("map", "index", args={"resource": "Iron"}) == {}
    assert "Iron" not in str(pages(start, "window", radius=12))


def test_frontier_plots_border_the_unexplored(midgame):
    game, found = midgame.game, midgame.inspect("map", "frontier", limit=5)["edges"]
    seen, home = game.player(ME).explored, capital(game).idx
    assert len(found) == 5
    border = [
        index
        for index in range(game.grid.size)
        if seen[index] and not tiles.is_impassable(game, index)
        if not all(seen[near] for near in game.grid.neighbors(index))
    ]
    assert found[0]["distance"] == min(game.grid.distance(home, index) for index in border)
    for edge in found:
        index = index_of(game, edge)
        assert index in border
        assert edge["unrevealed"] == sum(not seen[near] for near in game.grid.within(index, 2))
        assert edge.get("water", False) == tiles.is_water(game, index)


@pytest.mark.parametrize(
    ("shape", "end", "point"),
    [
        ({}, (2, 0), "N"),
        ({"y_grows_north": True}, (2, 0), "S"),
        ({}, (2, 5), "SE"),
        ({}, (19, 4), "E"),
        ({"wraps": True}, (19, 4), "W"),
    ],
)
def test_directions_follow_the_maps_shape(shape, end, point):
    assert direction(Geometry(width=20, height=10, **shape), (2, 4), end) == point


@pytest.mark.parametrize("view", VIEWS)
def test_a_plot_off_the_map_is_mended(start, view):
    refusal = start.inspect("map", view, x=500, y=3)
    assert refusal["code"] == "off_map"
    assert "ok" not in start.call("inspect", refusal["example"])


@pytest.mark.parametrize("revealed", [True, False])
def test_what_changes_out_of_sight_changes_no_read(midgame, revealed):
    if revealed:
        midgame.stage(reveal)
    place = midgame.game.xy(capital(midgame.game, RIVAL).idx)

    def read():
        wide = pages(midgame, "window", **place, radius=12, detail="full")
        return [wide, *(pages(midgame, view) for view in VIEWS)]

    def change(game):
        visible, city = visibility.visible_tiles(game, ME), capital(game, RIVAL)
        assert city.idx not in visible
        city.pop, city.name = 20, "Renamed"
        add_unit(game, "Knight", city.idx, RIVAL)
        for index in set(game.grid.within(city.idx, 3)) - visible - {city.idx}:
            tile = game.tile(index)
            tile.features, tile.improvement, tile.route = [], "Farm", "Road"
            tile.owner, tile.city, tile.route_pillaged = RIVAL, city.id, True
        game.invalidate()

    before = read()
    midgame.stage(change)
    assert read() == before


def test_an_undetected_submarine_is_on_no_map(war):
    def lurk(game):
        index = next(i for i in visibility.visible_tiles(game, ME) if not game.units_at(i))
        game.create_unit(RIVAL, "Submarine", index)
        return game.xy(index)

    before = cells(war)
    place = war.stage(lurk)
    assert "units" not in war.inspect("map", **place, radius=0)["plots"][0]
    assert cells(war) == before


def test_a_map_that_wraps_and_grows_north():
    geometry = Geometry(width=10, height=2, wraps=True, y_grows_north=True)
    atlas = Atlas(
        home=Spot(x=0, y=0),
        looks=[Look(terrain="Plains", features=["Hill", "Flood Plains"])],
        plots=([1] * 9 + [0]) * 2,
        **{kind: [] for kind in get_args(SiteKind)},
    )
    (nearest,) = edges(geometry, atlas, (1, 0), 1)
    assert (nearest.x, nearest.y, nearest.direction) == (0, 0, "W")
    drawn = grid_rows(geometry, atlas, [], [], {(0, 0), (2, 0), (3, 1)})
    assert [(row.y, row.x, row.text) for row in drawn] == [
        (1, 3, "03P="),
        (0, 0, "00P=        02P="),
    ]
