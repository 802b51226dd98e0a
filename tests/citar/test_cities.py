"""The cities' views and verbs on the embedded game."""

import pytest
from citar.engine import cities, conquest, research, visibility

from harness import contract
from stages import ME, RIVAL, THIRD, add_city, add_unit, apply, capital


def home(session):
    return capital(session.game)


def tell(session, action, **args):
    return session.order("city", action, home(session).id, **args)


def read(session, view="screen", **more):
    return session.inspect("city", view, id=home(session).id, **more)


def place(session, index):
    return session.game.xy(index)


def refused(session, action, **args):
    return session.refused("city", action, home(session).id, **args)


def capture(session, founder=RIVAL):
    def change(game):
        city = add_city(game, founder, capital(game, founder).idx, pop=4)
        conquest.move_to_civ(game, city, ME)
        city.puppet = True
        return city.id

    return session.stage(change)


def test_the_screen_shows_the_citys_figures(midgame):
    city, screen = home(midgame), read(midgame)
    assert (screen["name"], screen["pop"], screen["capital"]) == (city.name, 8, True)
    assert screen["food"]["need"] == cities.food_to_next_pop(midgame.game, city)
    assert screen["slots"] == {"Merchant": 1, "Scientist": 2}
    assert len(screen["worked"]) + sum(screen.get("specialists", {}).values()) <= 8
    assert len(screen["buy"]) == 3
    assert "sources" not in screen


def test_the_full_screen_holds_what_the_summary_left_out(midgame):
    summary, full = read(midgame), read(midgame, detail="full")
    shown = len(summary.get("work", ())) + len(summary["buy"])
    assert len(full["work"]) + len(full["buy"]) == shown + summary["more_plots"]
    science = sum(source.get("science", 0) for source in full["sources"].values())
    assert science == pytest.approx(full["yields"]["science"], abs=0.3)


def test_build_times_are_the_engines_whatever_the_bonuses(midgame):
    def bonuses(game):
        game.player(ME).policies += ["Tradition", "Aristocracy", "Liberty", "Collective Rule"]
        capital(game).buildings += ["Stable", "Workshop", "Forge"]
        game.invalidate()

    midgame.stage(bonuses)
    game, city = midgame.game, home(midgame)
    rows = {row["call"]["args"]["item"]: row for row in read(midgame, "production")["produce"]}
    assert set(rows) == {
        item for kind in cities.buildable_items(game, city).values() for item in kind
    }
    for item, row in rows.items():
        if row["kind"] != "process":
            assert row["turns"] == cities.turns_to_build(game, city, item), item
    assert rows["Granary"]["gold"] == cities.buy_cost(game, city, "Granary")


def test_an_item_is_priced_even_when_it_is_too_dear(midgame):
    midgame.stage(lambda game: setattr(game.player(ME), "gold", 40))
    cost = cities.buy_cost(midgame.game, home(midgame), "Granary")
    reply = read(midgame, "production", item="granary", yield_type="gold")
    [price] = reply["prices"]
    assert (price["cost"], price["barred"]) == (cost, f"Granary costs {cost} Gold; you have 40")
    assert [row["call"]["args"]["item"] for row in reply["produce"]] == ["Granary"]
    assert "purchase" not in reply
    assert refused(midgame, "purchase", item="Granary")["code"] == "cannot_afford"


def test_produce_replaces_append_queues_and_dequeue_removes(midgame):
    tell(midgame, "produce", item="Granary")
    assert tell(midgame, "produce", item="Worker")["queue"] == ["Worker"]
    assert tell(midgame, "produce", item="Granary", append=True)["queue"] == ["Worker", "Granary"]
    assert refused(midgame, "dequeue", index=5)["choices"] == [1, 0]
    assert tell(midgame, "dequeue", index=0)["queue"] == ["Granary"]


@pytest.mark.parametrize("action", ["produce", "purchase"])
def test_a_replaced_item_is_refused_with_the_unique_one_as_example(midgame, action):
    def greek(game):
        game.player(ME).nation = "Greece"
        game.player(ME).techs[:] = ["Agriculture", "Mining", "Bronze Working"]
        for unit in list(game.units_at(capital(game).idx)):
            game.remove_unit(unit)
        game.invalidate()

    midgame.stage(greek)
    example = refused(midgame, action, item="Spearman")["example"]
    assert example["args"]["item"] == "Hoplite"
    assert midgame.call("order", example)["ok"]


def test_buying_a_unit_keeps_the_one_being_built_and_takes_the_room(midgame):
    tell(midgame, "produce", item="Worker")
    midgame.stage(lambda game: capital(game).progress.update(Worker=20))
    gold = midgame.inspect("empire")["gold"]
    bought = tell(midgame, "purchase", item="Worker")
    assert (bought["unit"]["type"], bought["left"]) == ("Worker", gold - bought["cost"])
    screen = read(midgame)
    assert (screen["queue"], screen["built"]["have"]) == (["Worker"], 20)
    assert "Move the unit out" in refused(midgame, "purchase", item="Worker")["err"]
    offered = [row["call"]["args"]["item"] for row in read(midgame, "production")["purchase"]]
    assert "Granary" in offered
    assert "Worker" not in offered


def test_a_plot_is_bought_at_its_listed_cost(midgame):
    row, gold = read(midgame)["buy"][0], midgame.inspect("empire")["gold"]
    assert midgame.call("order", row["call"])["left"] == gold - row["cost"]
    assert midgame.game.s.tiles[midgame.game.grid.idx(**row["call"]["args"])].owner == ME


def test_buying_a_fogged_plot_does_not_tell_whether_it_is_owned(midgame):
    hidden = capital(midgame.game, THIRD).idx
    assert hidden not in visibility.visible_tiles(midgame.game, ME)
    owned = refused(midgame, "buy_plot", **place(midgame, hidden))
    midgame.stage(lambda game: setattr(game.s.tiles[hidden], "owner", None))
    assert refused(midgame, "buy_plot", **place(midgame, hidden)) == owned


def test_specialists_stay_as_set_down_to_none(midgame):
    tell(midgame, "governor", focus="science")
    while home(midgame).specialists.get("Scientist", 0) < 2:
        assert tell(midgame, "specialist", item="Scientist", add=True)["ok"]
    assert "2 of 2" in refused(midgame, "specialist", item="Scientist", add=True)["err"]
    for kind, count in list(home(midgame).specialists.items()):
        for _ in range(count):
            reply = tell(midgame, "specialist", item=kind, add=False)
    assert reply["ok"]
    assert "specialists" not in reply


def test_a_plot_is_locked_and_freed(midgame):
    spot = place(midgame, cities.workable_tiles(midgame.game, home(midgame))[-1])
    assert tell(midgame, "work_plot", **spot)["locked"] == [spot]
    assert spot in read(midgame)["worked"]
    assert "locked" not in tell(midgame, "work_plot", **spot, locked=False)
    assert "no citizen locked" in refused(midgame, "work_plot", **spot, locked=False)["err"]


def test_the_newest_lock_holds_when_citizens_run_out(midgame):
    midgame.stage(lambda game: cities.add_population(game, capital(game), -6))
    tell(midgame, "governor", focus="food")
    tell(midgame, "specialist", item="Scientist", add=True)
    for index in cities.workable_tiles(midgame.game, home(midgame))[:4]:
        assert tell(midgame, "work_plot", **place(midgame, index))["locked"] == [
            place(midgame, index)
        ]


def test_the_governor_keeps_what_is_not_named(midgame):
    assert tell(midgame, "governor", avoid_growth=True)["avoid_growth"]
    reply = tell(midgame, "governor", focus="Production")
    assert (reply["focus"], reply["avoid_growth"]) == ("production", True)
    assert "avoid_growth" not in tell(midgame, "governor", avoid_growth=False)
    assert "great_people" not in refused(midgame, "governor", focus="great_people")["choices"]


def test_a_captured_city_goes_through_every_fate(midgame):
    id = capture(midgame)
    assert midgame.inspect("cities")[-1]["status"] == "puppet"
    assert "puppet" in midgame.order("city", "governor", id, focus="food")["err"]
    fates = {"annex": "occupied", "raze": "razing", "stop_razing": "occupied", "puppet": "puppet"}
    for fate, condition in fates.items():
        assert midgame.order("city", "status", id, status=fate)["status"] == condition
    freed = midgame.order("city", "status", id, status="liberate")
    assert freed["owner"] == midgame.game.player(RIVAL).name
    assert midgame.game.city(id).owner == RIVAL


def test_a_city_that_i_founded_cannot_be_razed(midgame):
    assert "example" not in refused(midgame, "status", status="raze")


def test_a_city_strikes_once_for_about_the_expected_damage(war):
    row = read(war, "strikes")["targets"][0]
    done = war.call("order", row["call"])
    assert done["damage"] == pytest.approx(row["damage"], rel=0.3)
    assert (done["target"], done["hp"]) == (row["target"], row["hp"] - done["damage"])
    assert read(war, "strikes")["targets"] == []
    assert "already attacked" in refused(war, "strike", **row["call"]["args"])["err"]


def test_a_hidden_submarine_is_no_target(midgame):
    def at_war(game):
        apply(game, {"op": "set_relation", "a": ME, "b": RIVAL, "state": "war"})
        return add_unit(game, "Warrior", capital(game).idx, RIVAL, distance=2).id

    id = midgame.stage(at_war)
    spot = place(midgame, midgame.game.unit(id).idx)
    assert len(read(midgame, "strikes")["targets"]) == 1

    def submerge(game):
        index = game.unit(id).idx
        for unit in [game.unit(id), *game.player_units(ME)]:  # a neighbour would detect it
            game.remove_unit(unit)
        return game.create_unit(RIVAL, "Submarine", index)

    submarine = midgame.stage(submerge)
    assert not visibility.unit_visible_to(midgame.game, ME, submarine)
    hidden = read(midgame, "strikes"), refused(midgame, "strike", **spot)
    midgame.stage(lambda game: game.remove_unit(game.unit(submarine.id)))
    assert (read(midgame, "strikes"), refused(midgame, "strike", **spot)) == hidden


def test_what_the_engine_lacks_is_unsupported(midgame):
    assert refused(midgame, "sell_building", item="Library")["code"] == "unsupported"


def test_a_unit_is_not_sold_where_it_cannot_stand(midgame):
    def blocked(game):
        for unit in list(game.units_at(capital(game).idx)):
            game.remove_unit(unit)
        game.create_unit(RIVAL, "Worker", capital(game).idx)

    midgame.stage(blocked)
    assert "no room" in refused(midgame, "purchase", item="Pikeman")["err"]


@pytest.mark.parametrize("view", ["screen", "production", "strikes"])
def test_every_offered_row_succeeds(war, view):
    tell(war, "produce", item="Granary")
    calls = [call for _, call in contract().offered(read(war, view, detail="full"))]
    assert calls
    saved = war.state()
    for call in calls:
        assert war.call("order", call)["ok"], call
        war.match.game.restore(saved)


def test_what_a_rival_does_in_the_fog_changes_no_read(midgame):
    def reads():
        screens = ("tech_tree", "religion", "culture", "great_people", "domination", "wonders")
        return [
            midgame.inspect("cities"),
            midgame.inspect("empire", detail="full"),
            *(read(midgame, view, detail="full") for view in ("screen", "production", "strikes")),
            *(midgame.inspect("screen", view) for view in screens),
            *(midgame.inspect("options", view) for view in ("research", "policies", "beliefs")),
        ]

    def in_secret(game):
        for player in (RIVAL, THIRD):
            city = capital(game, player)
            city.name, city.queue = f"Secret {player}", ["Stonehenge"]
            cities.add_population(game, city, 3)
            game.player(player).gold += 500
            game.player(player).gp_points["Great Scientist"] = 50
        game.player(THIRD).techs += research.available_techs(game, THIRD)
        game.invalidate()

    before = reads()
    midgame.stage(in_secret)
    assert reads() == before
