"""The retail game's map, and what the seat remembers of it."""

SCOUT = "SCOUT = S.add_unit(S.ME, 'UNIT_SCOUT', 15, 5) S.look_around()"
LEAVE = "S.remove_unit(SCOUT) S.look_around()"


def plot(retail, x, y):
    plots = retail.inspect("map", "window", x=x, y=y, radius=0, detail="full")["plots"]
    return plots[0] if plots else None


def test_the_window_starts_at_the_capital_and_shows_units_in_sight(retail):
    first = retail.inspect("map", "window", radius=1)["plots"][0]
    assert (first["city"], first["pop"], first["owner"]) == ("Thebes", 6, "Egypt")
    assert {"type": "Warrior", "owner": "Greece", "hostile": True} in plot(retail, 5, 8)["units"]
    assert plot(retail, 19, 13) is None
    retail.lua("S.reveal(18, 13)")
    assert "units" not in plot(retail, 18, 13)
    assert "off the map" in retail.inspect("map", "window", x=24, y=0)["err"]


def test_fog_shows_what_was_last_seen_even_after_a_reload(retail):
    retail.lua(f"""
        local plot = S.plot(14, 5)
        plot.feature, plot.improvement = S.ids.FEATURE_FOREST, S.ids.IMPROVEMENT_MINE
        plot.pillaged = true {SCOUT}""")
    retail.inspect("civs")
    retail.lua(f"""{LEAVE}
        local plot = S.plot(14, 5)
        plot.feature, plot.improvement, plot.pillaged, plot.owner = -1, -1, false, S.RIVAL
        S.world.players[S.RIVAL].cities[1].population = 9
        S.add_city(S.RIVAL, 'Antium', 14, 4, 1)""")
    for _ in range(2):
        assert plot(retail, 14, 5) == {
            **{"x": 14, "y": 5, "terrain": "Grass", "features": ["Forest"], "fog": True},
            **{"improvement": "Mine", "pillaged": True, "yields": {"food": 1, "production": 1}},
        }
        assert plot(retail, 16, 5)["pop"] == 5
        assert "city" not in plot(retail, 14, 4)
        retail.lua("S.wipe()")


def test_a_razed_city_stays_until_its_plot_is_seen_again(retail):
    retail.lua(SCOUT)
    retail.inspect("civs")
    retail.lua(f"{LEAVE} S.world.players[S.RIVAL].cities = {{}}")
    assert plot(retail, 16, 5)["city"] == "Rome"
    retail.lua(SCOUT)
    retail.inspect("civs")
    retail.lua(LEAVE)
    assert "city" not in plot(retail, 16, 5)


def test_a_plot_revealed_before_we_looked_shows_only_what_lasts(retail):
    retail.lua("""
        S.reveal(14, 14).feature = S.ids.FEATURE_FOREST
        S.reveal(15, 14).feature = S.ids.FEATURE_FUJI
        S.reveal(21, 8)""")
    assert "features" not in plot(retail, 14, 14)
    assert plot(retail, 15, 14)["terrain"] == "Fuji"
    city = plot(retail, 21, 8)
    assert (city["city"], city.get("pop")) == ("Sidon", None)


def test_the_index_grid_and_frontier(retail):
    retail.lua("""
        for x = 13, 14 do
          S.plot(x, 14).resource = S.ids.RESOURCE_IRON
          S.plot(x, 14).improvement = S.ids.IMPROVEMENT_MINE
          S.reveal(x, 14).amount = 6
        end
        S.plot(13, 14).undiscovered = true
        S.plot(15, 14).improvement = S.ids.IMPROVEMENT_BARBARIAN_CAMP
        S.reveal(15, 14)
        S.reveal(16, 14).improvement = S.ids.IMPROVEMENT_BARBARIAN_CAMP""")
    index = retail.inspect("map", "index", x=14, y=14, detail="full")
    iron = {"name": "Iron", "x": 14, "y": 14, "distance": 0, "amount": 6, "improved": True}
    assert [site for site in index["resources"] if site["y"] == 14] == [iron]
    assert [site["x"] for site in index["camps"] if site["y"] == 14] == [15]
    assert "Sukhothai" not in [city["name"] for city in index["cities"]]
    assert sum(row["text"].count("@") for row in retail.inspect("map", "grid")["rows"]) == 2
    frontier = retail.inspect("map", "frontier")
    assert 0 < frontier["explored"] < 60
    assert all(edge["unrevealed"] for edge in frontier["edges"])
