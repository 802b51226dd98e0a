"""Every verb and mission of a unit, on staged games."""

import pytest
from citar.engine import cities, movement, religion, ruins, tiles, units, visibility

from stages import ME, RIVAL, THIRD, add_unit, apply, capital


def put(session, kind, player=ME, near=None, distance=0, **more):
    def change(game):
        centre = capital(game).idx if near is None else near
        return add_unit(game, kind, centre, player, distance, **more)

    return session.stage(change)


def put_at(session, kind, index, player=ME, **more):
    def change(game):
        unit = game.create_unit(player, kind, index)
        unit.moves = movement.max_moves(game, unit)
        vars(unit).update(more)
        return unit

    return session.stage(change)


def mine(session, kind):
    return [unit for unit in session.game.player_units(ME) if unit.type == kind][-1]


def mission(session, unit, name, **args):
    return session.order("unit", "mission", unit.id, mission=name, **args)


def targets(session, unit, name):
    return session.inspect("unit", "targets", id=unit.id, mission=name)


def send(session, row):
    reply = session.call("order", row["call"])
    assert reply["ok"], reply
    return reply


def end_turn(session):
    """Ends the turn in the engine alone, so that no rival moves."""

    def change(game):
        session.match.game.end_turn(ME)
        while game.s.current != ME:
            game.end_turn(game.s.current)

    session.stage(change)


def refused(session, unit, action, **args):
    """A refusal, which changed nothing and whose example works."""
    reply = session.refused("unit", action, unit.id, **args)
    if "example" in reply:
        assert session.call("order", reply["example"])["ok"]
    return reply


def test_every_row_of_every_panel_succeeds(war):
    before = war.state()
    panels = war.inspect("units", "actions", detail="full")
    assert {panel["id"] for panel in panels} == {u["id"] for u in war.inspect("units")}
    assert war.state() == before
    calls = []
    for panel in panels:
        rows = [*panel.get("missions", ()), panel.get("upgrade"), panel.get("site")]
        calls += [*panel["actions"], *(row["call"] for row in rows if row)]
    assert {"attack", "build", "fortify", "heal"} <= {
        c.get("args", {}).get("mission") for c in calls
    }
    for call in calls:
        assert war.call("order", call)["ok"], call
        war.match.game.restore(before)


def test_actions_of_the_units_named(midgame):
    ids = [mine(midgame, "Scout").id, mine(midgame, "Worker").id]
    assert [panel["id"] for panel in midgame.inspect("units", "actions", id=ids)] == ids
    assert midgame.inspect("units", "actions", id=[99999])["code"] == "unknown_id"


def test_skip_keeps_the_healing_and_lasts_one_turn(midgame):
    unit = mine(midgame, "Pikeman")
    assert mission(midgame, unit, "skip") == {"ok": True, "doing": "skip"}
    end_turn(midgame)
    assert unit.hp > 60
    assert next(row for row in midgame.inspect("units") if row["id"] == unit.id)["idle"]


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("Pikeman", "fortify"),
        ("Pikeman", "heal"),
        ("Worker", "sleep"),
        ("Worker", "automate"),
        ("Scout", "explore"),
    ],
)
def test_a_standing_order_holds_until_woken(midgame, kind, name):
    unit = mine(midgame, kind)
    assert mission(midgame, unit, name)["doing"] == name
    assert mission(midgame, unit, "wake") == {"ok": True}
    assert unit.activity is None


def test_a_long_move_goes_on_even_if_given_with_no_moves(midgame):
    unit = put(midgame, "Warrior", moves=0)
    other = put(midgame, "Scout", distance=3)
    goal = midgame.game.xy(other.idx)
    midgame.order("unit", "disband", other.id)
    reply = midgame.order("unit", "move", unit.id, **goal)
    assert (reply["arrived"], reply["moves"]) == (False, 0)
    for _ in range(1 + reply["turns"]):  # this turn, and the further ones
        end_turn(midgame)
    assert midgame.game.xy(unit.idx) == goal


def test_a_move_with_no_path_leaves_the_unit_fortified(midgame):
    game, unit = midgame.game, mine(midgame, "Pikeman")
    mission(midgame, unit, "fortify")
    peak = next(i for i in game.grid.neighbors(unit.idx) if not game.units_at(i))
    midgame.stage(lambda game: vars(game.tile(peak)).update(terrain="Mountain", features=[]))
    assert midgame.order("unit", "move", unit.id, **game.xy(peak))["code"] == "no_path"
    assert unit.activity == "fortify"


def test_a_move_does_not_fight(war):
    enemy = put(war, "Warrior", RIVAL, distance=2)
    unit = put(war, "Knight", near=enemy.idx)
    refusal = war.refused("unit", "move", unit.id, **war.game.xy(enemy.idx))
    assert (refusal["code"], refusal["example"]["args"]["mission"]) == ("no_path", "attack")
    assert enemy.hp == 100


def test_ruins_that_upgrade_a_unit_leave_it_its_id(start, monkeypatch):
    unit = mine(start, "Warrior")
    row = start.inspect("unit", id=unit.id)["reach"][0]
    index = start.game.grid.idx(**row["call"]["args"])
    start.stage(lambda game: setattr(game.tile(index), "improvement", "Ancient ruins"))
    monkeypatch.setattr(ruins, "enter", lambda game, unit, _: units.free_upgrade(game, unit, True))
    assert send(start, row)["arrived"]
    assert start.inspect("unit", id=unit.id)["type"] == "Spearman"


@pytest.mark.parametrize("kind", ["Longswordsman", "Crossbowman", "Bomber"])
def test_an_attack_does_about_the_damage_foretold(war, kind):
    enemy = put(war, "Musketman", RIVAL, distance=2)
    unit = put(war, kind, near=capital(war.game).idx if kind == "Bomber" else enemy.idx)
    place = war.game.xy(enemy.idx)
    rows = targets(war, unit, "attack")["plots"]
    row = next(row for row in rows if place.items() <= row["call"]["args"].items())
    assert row in war.inspect("unit", "tactical", id=unit.id)["attacks"]
    fight = send(war, row)["fight"]
    assert fight["dealt"] == pytest.approx(row["deals"], rel=0.25, abs=1)
    assert fight["took"] == pytest.approx(row["takes"], rel=0.25, abs=1)
    assert (fight["target_hp"], unit.hp) == (enemy.hp, 100 - fight["took"])
    assert enemy.hp == 100 - fight["dealt"]


def test_a_city_is_captured(war):
    city = capital(war.game, RIVAL)
    war.stage(lambda game: setattr(city, "health", 1))
    unit = mine(war, "Longswordsman")
    row = next(row for row in targets(war, unit, "attack")["plots"] if row["target"] == city.name)
    assert row["captures"]
    reply = send(war, row)
    assert (reply["fight"]["outcome"], reply["city"]["id"], city.owner) == ("captured", city.id, ME)


@pytest.mark.parametrize(("kind", "outcome"), [("Archer", "killed"), ("Pikeman", "captured")])
def test_a_civilian_is_shot_or_taken(war, kind, outcome):
    worker = put(war, "Worker", RIVAL, distance=3, hp=30)
    unit = put(war, kind, near=worker.idx, distance=1)
    reply = mission(war, unit, "attack", **war.game.xy(worker.idx))
    assert reply["fight"]["outcome"] == outcome
    assert war.game.unit(worker.id) is None


def test_no_attack_on_a_civ_at_peace(midgame):
    other = put(midgame, "Warrior", RIVAL, distance=3)
    unit = put(midgame, "Archer", near=other.idx)
    assert targets(midgame, unit, "attack")["plots"] == []
    reply = refused(midgame, unit, "mission", mission="attack", **midgame.game.xy(other.idx))
    assert "not at war" in reply["err"]
    assert not midgame.game.at_war(ME, RIVAL)


def test_a_move_onto_a_foe_has_the_attack_on_it_as_its_example(war):
    unit = mine(war, "Longswordsman")
    aim = targets(war, unit, "attack")["plots"][0]["call"]["args"]
    reply = refused(war, unit, "move", x=aim["x"], y=aim["y"])
    assert reply["example"]["args"] == aim


def test_an_attack_out_of_range_lists_those_in_range_and_picks_none(war):
    reply = refused(war, mine(war, "Archer"), "mission", mission="attack", x=0, y=0)
    assert "example" not in reply
    assert mission(war, mine(war, "Archer"), "attack", **reply["choices"][0])["fight"]["dealt"]


def test_set_up_and_pillage(war):
    unit = mine(war, "Trebuchet")
    assert mission(war, unit, "set_up")["moves"] == 1
    assert "Set Up" in unit.status
    knight = mine(war, "Longswordsman")
    war.stage(lambda game: setattr(game.tile(knight.idx), "improvement", "Farm"))
    assert mission(war, knight, "pillage")["ok"]
    assert war.game.tile(knight.idx).pillaged


def test_a_build_takes_the_turns_foretold_and_a_wreck_is_repaired(midgame):
    unit = mine(midgame, "Worker")
    tile = midgame.game.tile(unit.idx)
    reply = mission(midgame, unit, "build", build="BUILD_ROAD")
    assert reply["doing"] == "build Road"
    for _ in range(reply["turns"]):
        assert tile.route is None
        end_turn(midgame)
    assert tile.route == "Road"
    midgame.stage(lambda game: setattr(tile, "route_pillaged", True))
    assert mission(midgame, unit, "build", build="Repair")["doing"] == "build Repair"


@pytest.mark.parametrize("args", [{}, {"build": "Railroad"}])
def test_a_bad_build_lists_the_good_ones(midgame, args):
    reply = refused(midgame, mine(midgame, "Worker"), "mission", mission="build", **args)
    assert "Road" in reply["choices"]
    assert "example" not in reply


def test_a_work_boat_is_led_to_its_job(midgame):
    game = midgame.game
    first = next(i for i in game.grid.neighbors(capital(game).idx) if not game.units_at(i))
    second = next(
        i for i in game.grid.neighbors(first) if not game.city_at(i) and not game.units_at(i)
    )

    def flood(game):
        for index, resource in ((first, "Fish"), (second, None)):
            vars(game.tile(index)).update(terrain="Coast", features=[], resource=resource)

    midgame.stage(flood)
    boat = put_at(midgame, "Work Boats", second)
    assert send(midgame, midgame.inspect("unit", id=boat.id)["site"])["arrived"]
    reply = mission(midgame, boat, "build", build="Fishing Boats")
    assert (reply["built"], reply["gone"]) == ("Fishing Boats", True)
    assert game.tile(first).improvement == "Fishing Boats"


def test_a_settler_walks_to_its_site_and_founds(midgame):
    unit = mine(midgame, "Settler")
    assert "close" in targets(midgame, unit, "found")["why"]
    scores = [row["score"] for row in targets(midgame, unit, "found")["sites"]]
    assert scores
    assert scores == sorted(scores, reverse=True)
    for _ in range(12):
        if not (site := midgame.inspect("unit", id=unit.id).get("site")):
            break
        send(midgame, site)
        end_turn(midgame)
    reply = send(midgame, targets(midgame, unit, "found")["plots"][0])
    assert midgame.game.city(reply["city"]["id"]).idx == unit.idx


def test_two_settlers_are_not_sent_to_found_side_by_side(start):
    first = mine(start, "Settler")
    second = put(start, "Settler", near=first.idx)
    panels = start.inspect("units", "actions", id=[first.id, second.id])
    found = [any(c["args"] == {"mission": "found"} for c in p["actions"]) for p in panels]
    assert found == [True, False]


def test_found_names_its_plot(start):
    unit = mine(start, "Settler")
    place = start.game.xy(start.game.grid.neighbors(unit.idx)[0])
    assert refused(start, unit, "mission", mission="found", **place)["code"] == "wrong_plot"


def test_promote_upgrade_and_disband(midgame):
    unit = mine(midgame, "Pikeman")
    assert midgame.order("unit", "promote", unit.id, promotion="Shock I")["promotions"] == [
        "Shock I"
    ]
    archer, gold = mine(midgame, "Archer"), midgame.game.player(ME).gold
    row = midgame.inspect("unit", id=archer.id)["upgrade"]
    reply = send(midgame, row)
    assert (reply["unit"]["id"], reply["unit"]["type"]) == (archer.id, row["into"])
    assert reply["gold"] == gold - row["cost"] == midgame.game.player(ME).gold
    refund = midgame.order("unit", "disband", archer.id)["refund"]
    assert midgame.game.unit(archer.id) is None
    assert midgame.game.player(ME).gold == reply["gold"] + refund


def test_an_upgrade_needs_the_gold(midgame):
    midgame.stage(lambda game: setattr(game.player(ME), "gold", 3))
    assert refused(midgame, mine(midgame, "Archer"), "upgrade")["code"] == "cannot_afford"


def test_aircraft_rebase_intercept_and_sweep(war):
    fighter = put(war, "Fighter")
    assert mission(war, fighter, "intercept")["doing"] == "intercept"
    row = war.inspect("unit", "home", id=fighter.id)["bases"][0]
    assert send(war, row)["at"] == war.game.xy(fighter.idx)
    assert war.game.city_at(fighter.idx).name == row["target"]
    sweeper = put(war, "Fighter")
    enemy = put_at(war, "Triplane", mine(war, "Scout").idx, RIVAL)
    reply = send(war, targets(war, sweeper, "air_sweep")["plots"][0])
    assert reply["fight"]["dealt"] == 100 - enemy.hp > 0


def test_a_move_by_an_aircraft_is_mended_to_a_rebase(midgame):
    place = midgame.game.xy(midgame.game.player_cities(ME)[1].idx)
    reply = refused(midgame, put(midgame, "Fighter"), "move", **place)
    assert reply["example"]["args"] == {"mission": "rebase", **place}


def test_paradrop(midgame):
    unit = put(midgame, "Paratrooper")
    assert midgame.inspect("unit", id=unit.id)["aimed"] == ["paradrop"]
    row = targets(midgame, unit, "paradrop")["plots"][-1]
    assert {"mission": "paradrop", **send(midgame, row)["at"]} == row["call"]["args"]


def test_an_admiral_changes_port(midgame):
    def shore(game):
        for city in game.player_cities(ME):
            beside = next(i for i in game.grid.neighbors(city.idx) if not game.units_at(i))
            vars(game.tile(beside)).update(terrain="Coast", features=[])

    midgame.stage(shore)
    unit = put_at(midgame, "Great Admiral", capital(midgame.game).idx)
    send(midgame, midgame.inspect("unit", "home", id=unit.id)["bases"][0])
    assert unit.idx == midgame.game.player_cities(ME)[1].idx


def test_a_nuke_hits_only_those_at_war(war):
    bomb = put(war, "Nuclear Missile")
    enemy = put(war, "Warrior", RIVAL, distance=3)
    put(war, "Scout", near=enemy.idx)
    bystander = put(war, "Warrior", THIRD, near=enemy.idx)
    place = war.game.xy(enemy.idx)
    assert "at peace" in war.order("unit", "mission", bomb.id, mission="nuke", **place)["err"]
    war.stage(lambda game: game.remove_unit(bystander))
    assert "nuke" not in str(war.inspect("unit", id=bomb.id)["actions"])
    rows = targets(war, bomb, "nuke")["plots"]
    row = next(row for row in rows if place.items() <= row["call"]["args"].items())
    assert send(war, row)["gone"]
    assert war.game.unit(enemy.id) is None
    assert not war.game.at_war(ME, THIRD)


def test_a_scientist_discovers(midgame):
    unit = put(midgame, "Great Scientist")
    end_turn(midgame)
    assert midgame.order("empire", "research", tech="Radio")["ok"]
    reply = mission(midgame, unit, "discover")
    assert reply["gone"]
    assert reply["gained"]["science"] > 0


def test_an_engineer_is_led_to_a_city_and_hurries(midgame):
    unit = put(midgame, "Great Engineer", distance=1)
    send(midgame, midgame.inspect("unit", id=unit.id)["site"])
    end_turn(midgame)
    city = midgame.game.city_at(unit.idx)
    midgame.stage(lambda game: setattr(city, "queue", ["Warrior"]))
    assert "not producing a building" in mission(midgame, unit, "hurry")["err"]
    midgame.stage(lambda game: setattr(city, "queue", ["Workshop"]))
    assert mission(midgame, unit, "hurry")["gained"]["production"] > 0


def test_a_merchant_trades(midgame):
    end_turn(midgame)
    minor = next(minor for minor in midgame.game.city_states() if minor.capital is not None)
    unit = put(midgame, "Great Merchant", near=capital(midgame.game, minor.id).idx)
    gold = midgame.game.player(ME).gold
    gained = mission(midgame, unit, "trade_mission")["gained"]
    assert (gained["influence"], gold + gained["gold"]) == (30, midgame.game.player(ME).gold)


def test_an_artist_starts_a_golden_age_and_a_general_builds(midgame):
    reply = mission(midgame, put(midgame, "Great Artist"), "golden_age")
    assert reply["gained"]["golden_age_turns"] == midgame.game.player(ME).golden_age_turns > 0
    general = put(midgame, "Great General", distance=1)
    assert tiles.is_land(midgame.game, general.idx)
    assert mission(midgame, general, "build", build="Citadel")["gone"]
    assert midgame.game.tile(general.idx).improvement == "Citadel"


def test_a_missionary_preaches_and_an_inquisitor_purges(midgame):
    city = capital(midgame.game)

    def two_faiths(game):
        for name, player in (("Buddhism", ME), ("Islam", RIVAL)):
            faith = religion._new_religion(game, name, player, display=name)
            founders = religion.beliefs_available(game, "Founder")
            religion._add_beliefs(game, faith, founders[:1])
        religion.add_pressure(game, city, "Islam", 5000)

    midgame.stage(two_faiths)
    missionary = put(midgame, "Missionary", religion="Buddhism")
    assert mission(midgame, missionary, "spread_religion")["ok"]
    assert city.pressures["Buddhism"] > 0
    assert mission(midgame, put(midgame, "Inquisitor", religion="Buddhism"), "remove_heresy")[
        "gone"
    ]
    assert "Islam" not in city.pressures


def test_a_spaceship_part_is_added(midgame):
    assert mission(midgame, put(midgame, "SS Engine"), "spaceship")["gone"]
    assert midgame.game.s.spaceship[ME] == {"SS Engine": 1}


@pytest.mark.parametrize(
    ("action", "args"),
    [("mission", {"mission": "great_work"}), ("plunder", {}), ("trade_route", {"x": 1, "y": 1})],
)
def test_brave_new_world_is_unsupported(start, action, args):
    assert refused(start, mine(start, "Warrior"), action, **args)["code"] == "unsupported"


def test_tactical_sorts_friends_from_foes(war):
    unit = mine(war, "Knight")
    reply = war.inspect("unit", "tactical", id=unit.id, radius=4)
    assert reply["foes"]
    assert all(foe["hostile"] for foe in reply["foes"])
    assert mine(war, "Trebuchet").id in [friend["id"] for friend in reply["friends"]]
    home = war.game.xy(capital(war.game).idx)
    elsewhere = war.inspect("unit", "tactical", id=unit.id, radius=1, **home)
    assert mine(war, "Worker").id in [friend["id"] for friend in elsewhere["friends"]]
    assert mine(war, "Trebuchet").id not in [friend["id"] for friend in elsewhere["friends"]]


# Fog of war


def all_reads(session):
    reads = [session.inspect("units", "actions", detail="full")]
    for unit in session.inspect("units"):
        reads += [session.inspect("unit", view, id=unit["id"]) for view in ("actions", "targets")]
    return reads


def hidden(game):
    visible = visibility.visible_tiles(game, ME)
    return [index for index in range(game.grid.size) if index not in visible]


def enemies_everywhere(game):
    for index in hidden(game):
        if tiles.is_land(game, index) and not game.units_at(index) and not game.city_at(index):
            game.create_unit(RIVAL, "Great General" if index % 5 == 0 else "Warrior", index)


def roads_and_borders_everywhere(game):
    for index in hidden(game):
        if game.tile(index).owner is None:
            vars(game.tile(index)).update(route="Road", owner=THIRD, improvement="Farm")


def cities_everywhere(game):
    fog = set(hidden(game))
    for index in sorted(fog):
        unseen = fog.issuperset(game.grid.within(index, 1)) and not game.units_at(index)
        if unseen and not cities.found_check(game, THIRD, index):
            cities.found_city(game, THIRD, index)


def other_land_where_unexplored(game):
    for index in hidden(game):
        if not game.player(ME).explored[index] and not game.city_at(index):
            vars(game.tile(index)).update(terrain="Desert", resource="Wheat", river=0)


@pytest.mark.parametrize(
    "change",
    [
        enemies_everywhere,
        roads_and_borders_everywhere,
        cities_everywhere,
        other_land_where_unexplored,
    ],
)
def test_what_the_fog_hides_changes_no_read(war, change):
    war.stage(
        lambda game: visibility.reveal_tiles(game, ME, game.grid.within(capital(game).idx, 6))
    )
    put(war, "Knight", distance=2)
    before, visible = all_reads(war), hidden(war.game)
    war.stage(change)
    assert hidden(war.game) == visible
    assert all_reads(war) == before


def test_an_undetected_submarine_is_no_target(war):
    archer = put(war, "Crossbowman", distance=3)
    game = war.game
    sea = next(
        index
        for index in game.grid.ring(archer.idx, 2)
        if index not in hidden(game) and not any(map(game.units_at, game.grid.within(index, 1)))
    )
    war.stage(lambda game: vars(game.tile(sea)).update(terrain="Coast", features=[]))

    def seen():
        return all_reads(war), mission(war, archer, "attack", **game.xy(sea))

    before = seen()
    put_at(war, "Submarine", sea, RIVAL)
    assert seen() == before


def test_an_unseen_city_shows_only_on_trying_to_found(start):
    game, unit = start.game, mine(start, "Settler")
    start.order("unit", "disband", mine(start, "Warrior").id)

    def wall_in(game):
        for index in game.grid.neighbors(unit.idx):
            vars(game.tile(index)).update(terrain="Mountain", features=[])

    start.stage(wall_in)
    fog = set(hidden(game))
    site = next(
        index
        for index in game.grid.ring(unit.idx, 3)
        if fog.issuperset(game.grid.within(index, 1)) and not tiles.is_impassable(game, index)
        if game.continent(index) == game.continent(unit.idx)
    )
    before = all_reads(start)
    start.stage(lambda game: apply(game, {"op": "found_city", "player": RIVAL, **game.xy(site)}))
    assert all_reads(start) == before
    assert mission(start, unit, "found") == {"ok": True, "stopped": "too close to an unseen city"}
    assert targets(start, unit, "found")["plots"] == []


def test_a_sleeper_is_not_woken_by_an_unseen_enemy(war):
    unit = put(war, "Missionary", distance=5)
    index = next(i for i in war.game.grid.ring(unit.idx, 2) if i in hidden(war.game))
    put_at(war, "Warrior", index, RIVAL)
    mission(war, unit, "sleep")
    end_turn(war)
    assert war.inspect("unit", id=unit.id)["doing"] == "sleep"


@pytest.fixture
def corridor(start):
    """A warrior with no moves, and the seven plots of open ground in a line from it."""
    unit = mine(start, "Warrior")
    game = start.game
    x, y = game.grid.xy(unit.idx)
    step = 1 if x < game.grid.width // 2 else -1
    line = [game.grid.idx(x + step * away, y) for away in range(1, 8)]

    def level(game):
        for other in list(game.s.units.values()):
            if other is not unit and other.type != "Settler":
                game.remove_unit(other)
        for index in {near for plot in line for near in game.grid.within(plot, 2)}:
            vars(game.tile(index)).update(
                terrain="Plains", features=[], river=0, improvement=None, wonder=None
            )
        unit.moves = 0

    start.stage(level)
    return unit, line


def test_a_long_move_goes_round_what_turns_up(start, corridor):
    unit, line = corridor
    peak = line[4]
    assert not start.game.player(ME).explored[peak]
    start.stage(lambda game: setattr(game.tile(peak), "terrain", "Mountain"))
    start.order("unit", "move", unit.id, **start.game.xy(line[-1]))
    assert peak in unit.path
    for _ in range(6):
        end_turn(start)
    assert unit.idx == line[-1]


@pytest.mark.parametrize(("kind", "halts"), [("Submarine", False), ("Trireme", True)])
def test_a_long_move_halts_only_for_an_enemy_in_sight(start, corridor, kind, halts):
    unit, line = corridor
    game = start.game
    lake = next(
        i
        for i in game.grid.ring(line[4], 2)
        if i not in line and i in hidden(game)
        if min(game.grid.distance(i, plot) for plot in line) == 2
    )
    start.stage(lambda game: setattr(game.tile(lake), "terrain", "Coast"))
    start.stage(lambda game: game.meet(ME, RIVAL))
    start.stage(
        lambda game: apply(game, {"op": "set_relation", "a": ME, "b": RIVAL, "state": "war"})
    )
    put_at(start, kind, lake, RIVAL)
    start.order("unit", "move", unit.id, **game.xy(line[-1]))
    for _ in range(5):
        end_turn(start)
    assert (unit.idx != line[-1]) == halts
