"""What holds a turn open, and orders to several units."""

import json

import pytest
from citar.engine import combat

from stages import FORTIFY, FOUND, RIVAL, add_unit, capital


def to_units(action, ids, **args):
    return {"to": "units", "action": action, "args": {"ids": ids, **args}}


def produce(city, item):
    return {"to": "city", "id": city, "action": "produce", "args": {"item": item}}


def barbarian(session, near, distance, kind="Warrior", **more):
    def add(game):
        return game.xy(add_unit(game, kind, near(game), game.barbarian_id, distance, **more).idx)

    return session.stage(add)


def threat_at(session, place):
    return next(t for t in session.status()["threats"] if place.items() <= t.items())


@pytest.fixture
def home(start):
    """A capital, a fortified warrior in it, and nothing to decide."""
    start.settle_todo(start.settle_todo(start.status()))
    return start


def test_a_batch_can_go_on_past_a_refusal_without_what_depends_on_it(home):
    lost = {"to": "unit", "id": 2, "action": "move", "args": {"x": 999, "y": 0}}
    city = home.inspect("cities")[0]["id"]
    orders = [lost, produce(city, "Library"), FORTIFY, produce(city, "Scout")]
    reply = home.finish(1, orders=orders, stop_on_refusal=False, quiet_turns=1)
    codes = [result.get("code") for result in reply["results"]]
    assert (codes[0], codes[2:]) == ("off_map", ["depends_on_refused", None])
    assert "orders[0]" in reply["results"][2]["err"]
    assert reply["ended"]
    assert home.inspect("cities")[0]["producing"] == "Scout"


def test_a_city_founded_in_a_batch_takes_orders_as_city_0(start):
    research = {"to": "empire", "action": "research", "args": {"tech": "Mining"}}
    assert start.call("order", produce(0, "Scout"))["code"] == "unknown_id"
    assert start.finish(1, orders=[FOUND, produce(0, "Scout"), research, FORTIFY])["ended"]
    assert start.inspect("cities")[0]["producing"] == "Scout"


def test_a_new_city_without_orders_starts_the_suggestion_and_says_so(start):
    research = {"to": "empire", "action": "research", "args": {"tech": "Mining"}}
    reply = start.finish(1, orders=[FOUND, research, FORTIFY])
    assert reply["ended"]
    assert any(line.endswith("had no orders, and began Monument") for line in reply["news"])
    assert start.inspect("cities")[0]["producing"] == "Monument"


def test_a_promotion_earned_in_the_batch_waits_but_one_that_was_shown_holds(home):
    home.stage(lambda game: setattr(game.unit(2), "xp", 9))
    foe = barbarian(home, lambda game: capital(game).idx, 1, hp=5)
    reply = home.finish(1, orders=[to_units("attack", [2], **foe)], skip_idle=True)
    assert (reply["ended"], reply["results"][0]["fight"]["outcome"]) == (True, "killed")
    assert "promotion" in [entry["need"] for entry in reply["todo"]]
    assert not home.finish(2, skip_idle=True)["ended"]


def test_a_unit_that_was_moved_does_not_hold_the_turn_with_the_moves_it_has_left(home):
    rider = home.stage(lambda game: add_unit(game, "Horseman", capital(game).idx).id)
    assert not home.finish(1)["ended"]
    for row in home.inspect("unit", id=rider)["reach"]:
        with home.trial():
            if home.call("order", row["call"])["moves"]:
                break
    assert home.finish(1, orders=[row["call"]])["results"] == [{"ok": True}]
    assert home.status()["turn"] == 2


def test_a_mission_for_several_leaves_out_those_that_cannot(start):
    assert start.call("order", to_units("mission", [1, 77], mission="fortify"))["ok"] is False
    done = start.call("order", to_units("mission", [1, 2, 77], mission="fortify"))
    assert done["left_out"].keys() == {"1", "77"}
    assert [unit.get("doing") for unit in start.inspect("units")] == [None, "fortify"]


def test_an_attack_moves_into_range_as_forecast_and_stops_at_the_kill(home):
    def riders(game):
        return [add_unit(game, "Knight", capital(game).idx).id for _ in range(2)]

    ids = home.stage(riders)
    foe = barbarian(home, lambda game: capital(game).idx, 3, hp=20)
    blows = [blow for blow in threat_at(home, foe)["hit_by"] if blow["id"] in ids]
    first = next(blow for blow in blows if "via" in blow)
    assert (first["deals"], first["kills"]) == (20, True)
    ways = home.inspect("unit", "tactical", id=first["id"])["firing_plots"]
    assert ways[0]["via"] == first["via"]
    refusal = home.refused("unit", "mission", first["id"], mission="attack", **foe)
    assert "units attack" in refusal["err"]
    (spare,) = set(ids) - {first["id"]}
    order = to_units("attack", [first["id"], spare], **foe) | {"action_id": "charge"}
    done = home.call("order", order)
    assert (done["fight"]["outcome"], done["left_out"]) == ("killed", {str(spare): "not needed"})
    assert done["moved"] == {str(first["id"]): "({x},{y})".format(**foe)}
    after = home.state()
    assert home.call("order", order) == done | {"replayed": True}
    assert home.state() == after


def test_an_attack_that_would_die_is_marked_and_held_back(home):
    home.stage(lambda game: setattr(game.unit(2), "hp", 5))
    foe = barbarian(home, lambda game: capital(game).idx, 1, "Pikeman")
    assert threat_at(home, foe)["hit_by"][0]["dies"]
    assert "would die" in home.refused("units", "attack", ids=[2], **foe)["err"]


def test_an_enemy_city_is_a_threat_and_taking_it_is_suggested(staged):
    siege = staged("siege")
    briefing = siege.status()
    town = next(threat for threat in briefing["threats"] if threat.get("city"))
    true = siege.game.player_cities(RIVAL)[1]
    assert (town["type"], town["hp"]) == (true.name, true.health)
    assert siege.call("order", briefing["todo"][-1]["call"])["city"]["name"] == true.name


def test_defaults_neither_waste_a_heal_nor_shoot_a_civilian(home):
    home.stage(lambda game: setattr(game.unit(2), "xp", 10))
    barbarian(home, lambda game: capital(game).idx, 2, "Worker")
    (entry,) = home.status()["todo"]
    assert "Heal Instantly" not in [entry["call"]["args"]["promotion"], *entry["choices"]]
    assert "+15% Strength" in entry["choices"]["Shock I"]


def test_three_hundred_idle_units_take_two_pages(home):
    def army(game):
        land = [i for i, tile in enumerate(game.s.tiles) if tile.terrain in ("Plains", "Grassland")]
        for index in [i for i in land if not game.units_at(i)][:300]:
            game.create_unit(0, "Crossbowman", index).moves = 2 * game.rules.move_scale

    home.stage(army)
    first = home.status()
    second = json.loads(home.send("turn", first["next"]).text)
    assert "next" not in second
    assert sum(len(entry.get("units", ())) for entry in first["todo"] + second["todo"]) == 300


def test_a_kill_is_promised_only_if_the_worst_roll_makes_it(home):
    archer = home.stage(lambda game: add_unit(game, "Archer", capital(game).idx, distance=1, hp=90))
    foe = barbarian(home, lambda game: archer.idx, 1)
    target = home.game.military_at(home.game.grid.idx(**foe))
    least, _ = combat.preview(home.game, archer, target.idx)["damage_to_defender"]
    for health, kills in ((least + 1, None), (least, True)):
        home.stage(lambda game, hp=health: setattr(target, "hp", hp))
        (blow,) = (b for b in threat_at(home, foe)["hit_by"] if b["id"] == archer.id)
        assert (blow["deals"], blow.get("kills")) == (health, kills)
    assert (blow["at"], blow["hp"]) == (home.game.fmt_xy(archer.idx), 90)


def test_several_ids_for_one_unit_point_to_the_group_order(start):
    order = {"to": "unit", "action": "mission", "args": {"mission": "sleep"}}
    for wrong in ({"id": [1, 2]}, {"args": {"ids": [1, 2], "mission": "sleep"}}):
        assert "units mission" in start.call("order", order | wrong)["err"]
