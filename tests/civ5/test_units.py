"""The retail game's units: their views, moves, missions and careers."""

import pytest


@pytest.fixture
def game(retail):
    retail.lua("S.me().units = {}; S.look_around()")
    return retail


def add(game, kind, x, y, owner="ME", then=""):
    return game.lua(
        f'local u = S.add_unit(S.{owner}, "UNIT_{kind}", {x}, {y}); {then}; '
        "S.look_around(); return u.id".replace("; ;", ";")
    )


def mission(game, unit, name, **args):
    return game.order("unit", "mission", unit, mission=name, **args)


def refused(game, unit, action, **args):
    return game.refused("unit", action, unit, **args)


def has(reply, **fields):
    assert {name: reply.get(name) for name in fields} == fields, reply


def places(rows):
    return {(row["call"]["args"]["x"], row["call"]["args"]["y"]) for row in rows}


def test_reads_give_a_unit_and_its_attack_and_change_nothing(game):
    unit = add(game, "WARRIOR", 5, 7, then="u.damage = 10")
    before = game.state()
    view = game.inspect("unit", "tactical", id=unit)
    has(view["unit"], type="Warrior", x=5, y=7, moves=2, hp=90, idle=True)
    has(view["foes"][0], owner="Greece", strength=8, reach=2, hostile=True)
    has(view["attacks"][0], target="Warrior", deals=30, takes=30, target_hp=100)
    panel = game.inspect("unit", "actions", id=unit)
    has(panel["upgrade"], into="Spearman", cost=40)
    names = {call["args"]["mission"] for call in panel["actions"]}
    assert names == {"fortify", "skip", "heal", "explore"}
    assert str(unit) in str(game.inspect("units", "actions"))
    assert game.state() == before


def test_a_unit_out_of_reach_is_offered_a_move_and_attack_which_is_one_order(game):
    unit = add(game, "WARRIOR", 5, 7)
    foe = game.inspect("unit", "tactical", id=unit)["foes"][0]
    aim = {"x": foe["x"], "y": foe["y"]}
    game.lua("S.me().units = {}")
    rider = add(game, "WARRIOR", aim["x"] + 2, aim["y"])
    threat = next(t for t in game.status()["threats"] if aim.items() <= t.items())
    (blow,) = threat["hit_by"]
    assert (blow["id"], "via" in blow) == (rider, True)
    done = game.order("units", "attack", ids=[rider], **aim)
    assert done["fight"]["dealt"] == blow["deals"]
    assert done["moved"] == {str(rider): "({x},{y})".format(**blow["via"])}


def test_hidden_units_are_neither_seen_nor_aimed_at(game):
    unit = add(game, "FIGHTER", 5, 6)
    add(game, "SCOUT", 5, 10, "ENEMY")
    add(game, "SCOUT", 6, 6, "ENEMY", "u.invisible = true")
    foes = game.inspect("unit", "tactical", id=unit, radius=12)["foes"]
    assert [(foe["x"], foe["y"]) for foe in foes] == [(5, 8)]
    assert places(game.inspect("unit", "targets", id=unit)["plots"]) == {(5, 8)}
    hidden, empty = (refused(game, unit, "mission", mission="attack", x=x, y=10) for x in (5, 6))
    assert hidden["err"] == empty["err"]


def test_every_offered_move_arrives(game):
    unit = add(game, "WARRIOR", 5, 7, then="S.plot(4, 7).hills = true")
    reach = places(game.inspect("unit", "actions", id=unit)["reach"])
    assert (4, 7) in reach
    assert (3, 7) not in reach
    for x, y in reach:
        with game.trial():
            has(game.order("unit", "move", unit, x=x, y=y), x=x, y=y, arrived=True)


def test_a_long_move_is_done_though_it_ends_short(game):
    unit = add(game, "WORKER", 5, 6)
    has(game.order("unit", "move", unit, x=1, y=6), x=3, y=6, arrived=False, moves=0)
    assert game.inspect("unit", "actions", id=unit)["doing"] == "move to (1,6)"
    has(game.order("unit", "move", unit, x=5, y=6), x=3, arrived=False, turns=1)
    has(mission(game, unit, "wake"), ok=True, doing=None)


def test_a_move_starts_no_fight_swap_or_war(game):
    unit = add(game, "WARRIOR", 5, 7)
    add(game, "SCOUT", 4, 7)
    add(game, "SCOUT", 14, 5)
    assert "attack" in str(refused(game, unit, "move", x=5, y=8))
    assert "of its kind" in refused(game, unit, "move", x=4, y=7)["err"]
    assert "open borders" in refused(game, unit, "move", x=15, y=5)["err"]


def test_a_move_stops_before_a_goal_in_the_fog(game):
    unit = add(game, "WARRIOR", 0, 8, then="u.moves = 240")
    add(game, "SCOUT", 3, 9, "ENEMY")
    reply = game.order("unit", "move", unit, x=3, y=9)
    assert not reply["arrived"]
    assert "out of sight" in reply["stopped"]
    assert game.lua("return S.world.draws") is None


def test_a_dropped_move_stays_unconfirmed_and_a_busy_unit_is_sent_nothing(game):
    unit = add(game, "WARRIOR", 5, 7, then="S.silent = true")
    assert game.order("unit", "move", unit, x=4, y=7)["ok"] is None
    game.lua("S.me().units[1].busy = true")
    assert "busy" in refused(game, unit, "move", x=6, y=7)["err"]


def test_a_stacked_unit_is_shown_a_way_out(game):
    add(game, "WARRIOR", 5, 6)
    unit = add(game, "ARCHER", 5, 6)
    refused(game, unit, "mission", mission="skip")
    assert game.call("order", game.inspect("unit", "actions", id=unit)["site"]["call"])["arrived"]


@pytest.mark.parametrize(
    ("kind", "y", "dealt", "took"),
    [("WARRIOR", 7, 30, 30), ("ARCHER", 6, 26, 0), ("CATAPULT", 6, 30, 0), ("FIGHTER", 6, 100, 10)],
)
def test_an_attack_tells_how_it_went(game, kind, y, dealt, took):
    reply = mission(game, add(game, kind, 5, y), "attack", x=5, y=8)
    has(reply["fight"], dealt=dealt, took=took, outcome="killed" if dealt == 100 else None)


def test_captures(game):
    add(game, "WORKER", 4, 7, "ENEMY")
    reply = mission(game, add(game, "ARCHER", 5, 7), "attack", x=4, y=7)
    assert (reply["fight"]["outcome"], reply["at"]) == ("captured", {"x": 4, "y": 7})
    game.lua("S.world.players[S.ENEMY].cities[1].damage = 199")
    reply = mission(game, add(game, "PARATROOPER", 5, 11), "attack", x=5, y=12)
    assert (reply["fight"]["outcome"], reply["city"]["name"]) == ("captured", "Athens")


def test_a_settler_is_shown_sites_and_founds(game):
    unit = add(game, "SETTLER", 0, 4)
    younger = add(game, "SETTLER", 0, 5)
    assert "'found'" not in str(game.inspect("unit", "actions", id=younger))
    targets = game.inspect("unit", "targets", id=unit)
    scores = [site["score"] for site in targets["sites"]]
    assert scores
    assert scores == sorted(scores, reverse=True)
    assert places(targets["plots"]) == {(0, 4)}
    assert "stands at" in refused(game, unit, "mission", mission="found", x=1, y=4)["err"]
    has(mission(game, unit, "found")["city"], name="Heliopolis", x=0, y=4)


def test_builds(game):
    worker = add(game, "WORKER", 5, 7)
    has(mission(game, worker, "build", build="Farm"), doing="build Farm", turns=5)
    boat = add(game, "WORKBOAT", 9, 2, then="S.plot(9, 1).resource = S.ids.RESOURCE_FISH")
    game.call("order", game.inspect("unit", "actions", id=boat)["site"]["call"])
    has(mission(game, boat, "build", build="Fishing Boats"), gone=True, built="Fishing Boats")


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [
        *(("WARRIOR", name, {"doing": name}) for name in ("fortify", "skip", "heal", "explore")),
        *(("WORKER", name, {"doing": name}) for name in ("sleep", "automate")),
        ("FIGHTER", "intercept", {"doing": "intercept"}),
        ("CATAPULT", "set_up", {"moves": 1}),
        ("SS_BOOSTER", "spaceship", {"gone": True}),
        ("SCIENTIST", "discover", {"gained": {"science": 400}}),
        ("ENGINEER", "hurry", {"gained": {"production": 330}}),
        ("MERCHANT", "trade_mission", {"gained": {"gold": 350, "influence": 30}}),
        ("ARTIST", "golden_age", {"gained": {"golden_age_turns": 8}}),
        ("INQUISITOR", "remove_heresy", {"gone": True}),
        ("WRITER", "great_work", {"gone": True}),
        ("WRITER", "treatise", {"gained": {"culture": 160}}),
        ("MUSICIAN", "concert_tour", {"gained": {"tourism": 100}}),
        ("GREAT_ADMIRAL", "repair_fleet", {"gone": True}),
        ("VENETIAN_MERCHANT", "buy_city_state", {"gone": True}),
        ("PORTUGUESE_NAU", "sell_goods", {"gained": {"gold": 150}}),
    ],
)
def test_a_mission_in_place(game, kind, name, expected):
    has(mission(game, add(game, kind, 5, 6, then="u.damage = 5"), name), ok=True, **expected)


def test_fortifying_takes_moves_and_a_unit_that_is_awake(game):
    spent = add(game, "WARRIOR", 5, 6, then="u.moves = 0")
    assert "no moves" in refused(game, spent, "mission", mission="fortify")["err"]
    unit = add(game, "WARRIOR", 5, 7)
    mission(game, unit, "skip")
    assert "woken" in refused(game, unit, "mission", mission="fortify")["err"]
    mission(game, unit, "wake")
    for _ in range(2):
        has(mission(game, unit, "fortify"), doing="fortify")


def test_every_offer_of_the_usual_units_succeeds(retail):
    for unit in retail.lua(
        "local ids = {}; for i, u in ipairs(S.me().units) do ids[i] = u.id end; "
        "return table.concat(ids, ' ')"
    ).split():
        panel = retail.inspect("unit", "actions", id=int(unit))
        rows = [*panel.get("missions", ()), *filter(None, map(panel.get, ("site", "upgrade")))]
        for call in [*panel["actions"], *(row["call"] for row in rows)]:
            with retail.trial():
                assert retail.call("order", call)["ok"], call


def test_preaching_and_pillage(game):
    unit = add(game, "MISSIONARY", 5, 6, then="u.spreads, u.religion, S.me().religion = 2, 1, 1")
    assert game.inspect("unit", "actions", id=unit)["sheet"] == {"religion": "Buddhism"}
    has(mission(game, unit, "spread_religion"), ok=True, moves=0)
    farm = "S.plot(u.x, u.y).improvement = S.ids.IMPROVEMENT_FARM"
    has(mission(game, add(game, "SCOUT", 5, 11, then=farm), "pillage"), gained={"gold": 12})
    refused(game, add(game, "SCOUT", 15, 5, then=farm), "mission", mission="pillage")


@pytest.mark.parametrize("kind", ["FIGHTER", "CARAVAN", "GREAT_ADMIRAL"])
def test_rebase(game, kind):
    unit = add(game, kind, 5, 6)
    assert places(game.inspect("unit", "home", id=unit)["bases"]) == {(9, 2)}
    refused(game, unit, "mission", mission="rebase", x=16, y=5)
    has(mission(game, unit, "rebase", x=9, y=2), at={"x": 9, "y": 2})


@pytest.mark.parametrize(("kind", "name"), [("PARATROOPER", "paradrop"), ("FIGHTER", "air_sweep")])
def test_missions_with_many_plots(game, kind, name):
    unit = add(game, kind, 5, 6)
    assert game.inspect("unit", "actions", id=unit)["aimed"] == [name]
    plots = game.inspect("unit", "targets", id=unit, mission=name)["plots"]
    has(game.call("order", plots[-1]["call"]), ok=True, moves=0)


def test_a_nuke_starts_no_war(game):
    unit = add(game, "ATOMIC_BOMB", 5, 6)
    add(game, "SCOUT", 9, 8)
    assert "at peace" in refused(game, unit, "mission", mission="nuke", x=9, y=8)["err"]
    has(mission(game, unit, "nuke", x=5, y=8), gone=True)


def test_a_career(game):
    unit = add(game, "WARRIOR", 5, 7)
    refused(game, unit, "promote", promotion="Shock I")
    game.lua("S.me().units[1].promotion_ready = true; S.me().gold = 39")
    has(game.order("unit", "promote", unit, promotion="Shock I"), promotions=["Shock I"])
    assert "40 gold" in refused(game, unit, "upgrade")["err"]
    game.lua("S.me().gold = 50")
    reply = game.order("unit", "upgrade", unit)
    assert (reply["unit"]["type"], reply["cost"], reply["gold"]) == ("Spearman", 40, 10)
    refused(game, reply["unit"]["id"], "disband")
    has(game.order("unit", "disband", add(game, "SCOUT", 5, 6)), refund=5)


def test_trade_routes_and_plunder(game):
    unit = add(game, "CARAVAN", 5, 6)
    refused(game, unit, "trade_route", x=19, y=13)
    refused(game, unit, "trade_route", x=9, y=2, kind="gold")
    reply = game.order("unit", "trade_route", unit, x=9, y=2)
    has(reply, city="Memphis", kind="food", yields={"food": 3}, turns=30)
    soldier = add(game, "WARRIOR", 5, 7)
    has(game.order("unit", "plunder", soldier), loot=100)
    refused(game, soldier, "plunder")
