"""What standing orders do in the embedded game, and what they leave alone."""

import json
from itertools import count

import pytest
from citar.bots.basic import BasicBot
from citar.engine import movement, visibility

import stages
from civseat.seat.notebook.book import Book
from notebook.test_notes import notebook
from stages import ME, RIVAL

ROW = 14


@pytest.fixture
def plain(start):
    """Explored plains from x 8 to 29 and y 10 to 18, with everybody else's settler on an islet."""

    def lay(game):
        for unit in list(game.s.units.values()):
            if unit.type != "Settler":
                game.remove_unit(unit)
        for number, unit in enumerate(game.s.units.values()):
            game.place_unit(unit, game.grid.idx(2 + 5 * number, 1 if unit.owner else 26))
        land = {game.grid.idx(x, y) for x in range(8, 30) for y in range(10, 19)}
        land |= {unit.idx for unit in game.s.units.values()}
        for index, tile in enumerate(game.s.tiles):
            terrain = "Plains" if index in land else "Coast"
            vars(tile).update(terrain=terrain, features=[], river=0, wonder=None, improvement=None)
            tile.resource = None
        game.s.camps.clear()
        game.clear_static()
        game.meet(ME, RIVAL)
        visibility.reveal_tiles(game, ME, range(game.grid.size))

    start.stage(lay)
    start.order("unit", "mission", 1, mission="sleep")
    return start


def put(session, kind, x, y=ROW, player=ME, **more):
    def change(game):
        unit = game.create_unit(player, kind, game.grid.idx(x, y))
        unit.moves = movement.max_moves(game, unit)
        vars(unit).update(more)
        return unit.id

    return session.stage(change)


def town(session, x, player=RIVAL, y=ROW):
    operation = {"op": "found_city", "player": player, "x": x, "y": y}
    session.stage(lambda game: stages.apply(game, operation))
    session.stage(lambda game: visibility.reveal_tiles(game, ME, range(game.grid.size)))
    return session.game.city_at(session.game.grid.idx(x, y))


def at_war(session):
    operation = {"op": "set_relation", "a": ME, "b": RIVAL, "state": "war"}
    session.stage(lambda game: stages.apply(game, operation))


def give(session, units, *steps, **more):
    reply = notebook(session, "give_order", unit_id=units, steps=list(steps), **more)
    assert reply["ok"], reply
    return reply["order_id"]


def step(kind, x=None, y=ROW, **more):
    return {"kind": kind} | ({} if x is None else {"x": x, "y": y}) | more


def finish(session, turns=1):
    """End turns, taking the suggestions for all but units. Returns their news as one text."""
    news, last = [], session.game.turn + turns
    for _ in range(3 * turns + 3):
        briefing = session.status()
        if briefing["turn"] >= last or "game_over" in briefing:
            return "\n".join(news)
        briefing["todo"] = [e for e in briefing.get("todo", ()) if e["need"] != "orders"]
        ending = {"action": "finish", "turn": briefing["turn"], "skip_idle": True}
        reply = session.settle_todo(briefing, **ending if briefing["my_turn"] else {})
        news += reply.get("news", ())
    raise AssertionError(f"the turn will not end: {briefing}")


def rivals_stand_still(session, monkeypatch):
    for bot in {type(bot) for bot in session.match.game.engine.bots.values()}:
        monkeypatch.setattr(bot, "play_turn", lambda self, game, pid, *a, **k: None)


def row(session, unit):
    return next((each for each in session.inspect("units") if each["id"] == unit), None)


def place(session, unit):
    return row(session, unit)["x"], row(session, unit)["y"]


def in_todo(session):
    entries = [entry for entry in session.status().get("todo", ()) if entry["need"] == "orders"]
    return {int(id) for entry in entries for id in entry.get("units") or [entry["call"]["id"]]}


def status(session, order):
    rows = notebook(session, "orders", status="all")["orders"]
    return next(each.get("status", "active") for each in rows if each["order_id"] == order)


def test_an_order_acts_at_the_finish_and_keeps_its_unit_out_of_the_todo_until_it_is_done(plain):
    unit = put(plain, "Warrior", 10)
    before = plain.state()
    order = give(plain, unit, step("move", 13), step("move", 13, 12))
    assert (plain.state(), in_todo(plain)) == (before, set())
    finish(plain)
    assert (place(plain, unit), row(plain, unit)["moves"], in_todo(plain)) == ((12, 14), 2, set())
    finish(plain, 2)
    assert (place(plain, unit), status(plain, order)) == ((13, 12), "completed")
    assert in_todo(plain) == {unit}


def test_the_log_tells_a_standing_orders_acts_from_the_models(plain):
    unit = put(plain, "Warrior", 10)
    order = give(plain, unit, step("move", 11), step("hold"))
    plain.finish(1)
    (log,) = (plain.files.data / "records").glob("log_*.jsonl")
    last = json.loads(log.read_text("utf-8").splitlines()[-1])
    assert not last["orders"]
    assert [
        (act["turn"], act["order_id"], act["call"]["args"]) for act in last["standing_orders"]
    ] == [
        (1, order, {"x": 11, "y": 14}),
        (1, order, {"mission": "fortify"}),
    ]


def test_a_soldier_escorts_its_settler_and_the_new_city_takes_the_shared_list(plain):
    settler, guard = put(plain, "Settler", 10), put(plain, "Warrior", 10)
    notebook(plain, "plan", build=["Library", "Worker"], research=["Pottery"])
    give(plain, [guard, settler], step("found", 15), step("guard"))
    finish(plain, 2)
    assert place(plain, settler) == place(plain, guard) == (14, 14)
    assert "lost" not in finish(plain, 2)
    (city,) = plain.inspect("cities")
    assert (city["x"], city["producing"]) == (15, "Worker")  # a library needs Writing
    assert (place(plain, guard), row(plain, guard)["doing"]) == ((15, 14), "fortify")


def test_an_escort_keeps_up_with_a_direct_long_move(plain):
    worker, guard = put(plain, "Worker", 10), put(plain, "Warrior", 10)
    plain.order("unit", "move", worker, x=20, y=ROW)
    give(plain, guard, step("escort", unit_id=worker))
    finish(plain, 3)
    assert place(plain, worker) == place(plain, guard) == (16, 14)


def test_a_worker_walks_to_its_plot_builds_and_then_asks_again(plain):
    town(plain, 12, ME)
    worker = put(plain, "Worker", 10)
    order = give(plain, worker, step("build", 13, build="Farm"))
    while status(plain, order) == "active":
        assert worker not in in_todo(plain) and plain.game.turn < 10
        finish(plain)
    assert plain.game.tile(plain.game.grid.idx(13, ROW)).improvement == "Farm"
    assert (status(plain, order), in_todo(plain)) == ("completed", {worker})


def test_a_dozen_units_gather_without_jamming(plain):
    units = [put(plain, "Warrior", x, y) for x in (9, 10, 11) for y in (12, 13, 14, 15)]
    order = give(plain, units, step("gather", 18), step("hold"))
    finish(plain, 6)
    grid = plain.game.grid
    assert status(plain, order) == "completed"
    assert max(grid.distance(plain.game.unit(id).idx, grid.idx(18, ROW)) for id in units) <= 2


@pytest.mark.parametrize(("risk", "pauses"), [("medium", True), ("high", False)])
def test_a_foe_pauses_a_march_unless_the_risk_is_accepted(plain, monkeypatch, risk, pauses):
    rivals_stand_still(plain, monkeypatch)
    at_war(plain)
    unit, _ = put(plain, "Warrior", 10), put(plain, "Warrior", 15, 12, RIVAL)
    order = give(plain, unit, step("move", 20), risk=risk)
    news = finish(plain, 3)
    assert ("Warrior at (15,12)" in news, unit in in_todo(plain)) == (pauses, pauses)
    if pauses:
        halted = place(plain, unit)
        finish(plain)
        assert (place(plain, unit), status(plain, order)) == (halted, "paused")
        notebook(plain, "resume_order", order_id=order, risk="high")
    finish(plain, 4)
    assert place(plain, unit) == (20, 14)


def test_a_foe_in_the_fog_changes_nothing(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    at_war(plain)
    unit, _ = put(plain, "Warrior", 10), put(plain, "Warrior", 14, 10, RIVAL)
    order = give(plain, unit, step("move", 18), interrupt={"hostile_within": 9})
    finish(plain, 4)
    assert (place(plain, unit), status(plain, order)) == ((18, 14), "completed")


def test_a_direct_move_pauses_the_order_and_a_cancel_stops_the_march(plain):
    first, second = put(plain, "Warrior", 10), put(plain, "Warrior", 10, 12)
    moved, cancelled = (
        give(plain, first, step("move", 20)),
        give(plain, second, step("move", 20, 12)),
    )
    finish(plain)
    plain.order("unit", "move", first, x=11, y=ROW)
    notebook(plain, "cancel_order", order_id=cancelled)
    finish(plain, 2)
    assert (place(plain, first), status(plain, moved)) == ((11, 14), "paused")
    assert place(plain, second) == (12, 12)


@pytest.mark.parametrize(("risk", "attacks"), [("low", False), ("medium", True)])
def test_a_guard_attacks_enemy_soldiers_within_its_risk(plain, monkeypatch, risk, attacks):
    rivals_stand_still(plain, monkeypatch)
    archer, spearman = put(plain, "Archer", 10), put(plain, "Spearman", 20)
    near, beside = put(plain, "Warrior", 12, player=RIVAL), put(plain, "Warrior", 21, player=RIVAL)
    worker = put(plain, "Worker", 9, player=RIVAL)
    give(plain, [archer, spearman], step("guard"), risk=risk)
    finish(plain)
    assert [plain.game.unit(id).hp for id in (near, beside, worker)] == [100, 100, 100]
    at_war(plain)
    finish(plain)
    assert plain.game.unit(near).hp < 100
    assert (plain.game.unit(beside).hp < 100, plain.game.unit(worker).hp) == (attacks, 100)


def test_an_assault_waits_for_war_and_then_takes_the_city(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    town(plain, 9, ME)
    city = town(plain, 20)
    kinds = ("Catapult", "Composite Bowman", "Composite Bowman", "Swordsman", "Swordsman")
    army = [put(plain, kind, 14, 12 + n) for n, kind in enumerate(kinds)]
    order = give(plain, army, step("assault", 20))
    assert "not at war" in finish(plain)
    assert not plain.game.at_war(ME, RIVAL) and status(plain, order) == "paused"
    at_war(plain)
    notebook(plain, "resume_order", order_id=order)
    assert "the assault on (20,14) is over" in finish(plain, 8)
    assert plain.game.city_at(city.idx).owner == ME
    assert all(map(plain.game.unit, army))


def test_a_worker_flees_and_goes_back_to_work(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    town(plain, 12, ME)
    at_war(plain)
    worker, foe = put(plain, "Worker", 13), put(plain, "Warrior", 15, player=RIVAL)
    order = give(plain, worker, step("work"))
    finish(plain)
    assert place(plain, worker) == (12, 14)
    plain.stage(lambda game: game.remove_unit(game.unit(foe)))
    finish(plain, 6)
    assert (row(plain, worker)["doing"], status(plain, order)) == ("automate", "active")


def test_a_step_that_the_game_refuses_pauses_with_the_games_reason(plain):
    town(plain, 12, ME)
    settler = put(plain, "Settler", 13)
    give(plain, settler, step("found", 13))
    assert "Order 1: paused Settler" in finish(plain)
    assert "Too close" in notebook(plain, "orders")["orders"][0]["paused"][0]
    assert settler in in_todo(plain)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([step("move")], "needs x and y"),
        ([step("move", 500)], "off the map"),
        ([step("found")], "needs a settler"),
        ([step("guard"), step("heal")], "after guard"),
        ([step("heal", 3)], "takes no x"),
        ([step("heal")] * 7, "at most 6"),
        ([step("assault", 20)], "no foreign city or camp"),
        ([step("escort", unit_id=77)], "no other unit 77"),
    ],
)
def test_an_order_that_cannot_be_meant_is_refused(start, steps, words):
    assert words in notebook(start, "give_order", unit_id=2, steps=steps)["err"]
    assert notebook(start, "orders", status="all") == {"orders": []}


def test_a_build_list_waits_for_prerequisites_and_starts_each_entry_once(plain):
    city = town(plain, 12, ME)
    notebook(
        plain, "plan", city_id=city.id, build=["Granary", "Scout", "Scout"], research=["Pottery"]
    )
    assert not plain.status().get("todo")
    started = []
    for learns in ("Mining", "Pottery", "Archery"):
        finish(plain)
        started.append(plain.inspect("cities")[0]["producing"])
        plain.order("city", "dequeue", city.id, index=0)
        plain.stage(lambda game, tech=learns: game.player(ME).techs.append(tech))
    assert started == ["Scout", "Scout", "Granary"]
    assert notebook(plain, "orders") == {"orders": []}


def test_lists_take_policies_and_promotions_and_leave_the_rest_to_the_model(midgame):
    def needs():
        return {entry["need"] for entry in midgame.status()["todo"]}

    notebook(midgame, "plan", policies=["Monarchy"], promotions=["Accuracy I"])
    assert {"policy", "promotion"} <= needs()
    wanted = ["Monarchy", "Legalism", "Tradition"]
    notebook(midgame, "plan", policies=wanted, promotions=["Drill I", "Shock I"])
    assert not {"policy", "promotion"} & needs()
    finish(midgame)
    assert set(wanted) <= set(midgame.game.player(ME).policies)
    pikeman = next(unit for unit in midgame.game.player_units(ME) if unit.type == "Pikeman")
    assert "Drill I" in pikeman.promotions


def test_cities_strike_soldiers_and_spare_civilians(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    town(plain, 12, ME), town(plain, 22, ME)
    at_war(plain)
    soldier, worker = (
        put(plain, "Warrior", 14, player=RIVAL),
        put(plain, "Worker", 23, player=RIVAL),
    )
    notebook(plain, "plan", strikes=True)
    news = [line for line in finish(plain).splitlines() if "Warrior" in line]
    assert plain.game.unit(soldier).hp < 100 == plain.game.unit(worker).hp
    assert [line.rpartition(" ")[0] for line in news] == [
        f"{plain.inspect('cities')[0]['name']} hit Warrior for"
    ]
    notebook(plain, "plan", strikes=False)
    assert "strike" in {entry["need"] for entry in plain.status()["todo"]}


@pytest.mark.parametrize("dies_at", [1, 2, 3])
def test_a_failure_while_storing_loses_no_entry_and_repeats_none(plain, monkeypatch, dies_at):
    first, second = town(plain, 12, ME), town(plain, 22, ME)
    notebook(plain, "plan", build=["Scout", "Monument"], research=["Pottery"])
    store, writes = plain.match.store, count(1)
    write = store.write_notebook

    def failing(seat, part, turn, value):
        if any(o.get("started") for o in value["orders"]) and next(writes) == dies_at:
            raise SystemError
        write(seat, part, turn, value)

    monkeypatch.setattr(store, "write_notebook", failing)
    assert not json.loads(plain.send("turn", {"action": "finish", "turn": 1}).text)["ok"]
    plain.restart()
    assert plain.finish(1)["ended"]
    assert [city["producing"] for city in plain.inspect("cities")] == ["Scout", "Scout"]
    (builds,) = Book(plain.match.store, 0).lists("build")
    assert builds.started == {first.id: ["Scout"], second.id: ["Scout"]}


def test_a_settler_that_meets_a_foe_with_moves_left_keeps_the_turn_open(plain):
    at_war(plain)
    settler, _ = put(plain, "Settler", 10), put(plain, "Warrior", 13, player=RIVAL)
    order = give(plain, settler, step("found", 20))
    reply = plain.finish(1, skip_idle=True)
    assert (reply["ended"], reply["woke"]) == (False, [f"order {order}"])
    assert plain.order("unit", "move", settler, x=10, y=ROW)["arrived"]
    assert plain.finish(1, skip_idle=True)["ended"]


def test_a_process_in_a_list_fills_the_time_until_an_entry_can_be_built(plain):
    def learn(tech):
        plain.stage(lambda game: game.player(ME).techs.append(tech))
        finish(plain)
        return plain.inspect("cities")[0]["producing"]

    town(plain, 12, ME)
    notebook(plain, "plan", build=["Library", "Gold"])
    assert [learn("Guilds"), learn("Writing")] == ["Gold", "Library"]


def camp(session, x, y=ROW):
    place = session.game.grid.idx(x, y)

    def pitch(game):
        game.tile(place).improvement = "Barbarian encampment"
        visibility.reveal_tiles(game, ME, [place])

    session.stage(pitch)


def test_a_settler_waits_for_an_escort_that_starts_behind_it(plain):
    settler, guard = put(plain, "Settler", 12), put(plain, "Warrior", 10, moves=0)
    give(plain, settler, step("found", 20), risk="high")
    order = give(plain, guard, step("escort", unit_id=settler))
    assert (row(plain, guard)["order"], row(plain, settler).get("idle")) == (
        f"{order} escort",
        None,
    )
    finish(plain, 3)
    assert place(plain, settler) == place(plain, guard) == (14, 14)


def test_a_lone_settler_keeps_away_from_a_camp_and_pauses_when_hit_at_any_risk(plain, monkeypatch):
    settler = put(plain, "Settler", 12)
    camp(plain, 16)
    order = give(plain, settler, step("found", 17))
    assert "its way passes the camp at (16,14)" in finish(plain, 3)
    grid = plain.game.grid
    assert grid.distance(plain.game.unit(settler).idx, grid.idx(16, ROW)) == 3
    notebook(plain, "resume_order", order_id=order, risk="high")
    monkeypatch.setattr(
        BasicBot, "play_turn", lambda bot, game, *a, **k: setattr(game.unit(settler), "hp", 60)
    )
    assert "it was hit, and has 60 hp" in finish(plain)


def test_a_guard_on_its_way_does_not_stop_to_duel(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    at_war(plain)
    archer, foe = put(plain, "Archer", 10), put(plain, "Warrior", 10, 12, RIVAL)
    give(plain, archer, step("guard", 20))
    finish(plain)
    assert (place(plain, archer), plain.game.unit(foe).hp) == ((12, 14), 100)


def test_a_guard_makes_no_sally_that_other_foes_would_punish(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    at_war(plain)
    warrior, foe = put(plain, "Warrior", 10, hp=65), put(plain, "Archer", 11, player=RIVAL)
    put(plain, "Archer", 12, player=RIVAL)
    give(plain, warrior, step("guard"))
    finish(plain)
    assert plain.game.unit(foe).hp == 100


def test_an_assault_waits_for_its_rear_and_goes_in_together(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    town(plain, 20), at_war(plain)
    army = [put(plain, "Archer", x, y) for x, y in ((17, 14), (14, 13), (14, 15))]
    give(plain, army, step("assault", 20))
    assert " hit " not in finish(plain)
    assert place(plain, army[0]) == (17, 14)


def test_a_besieger_withdraws_before_the_blows_that_would_kill_it(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    town(plain, 20), at_war(plain)
    archer = put(plain, "Archer", 19, hp=52)
    put(plain, "Warrior", 20, player=RIVAL)
    give(plain, archer, step("assault", 20))
    finish(plain)
    assert place(plain, archer)[0] < 19


def test_new_units_take_the_step_for_their_kind_and_old_ones_are_left_alone(plain):
    town(plain, 12, ME)
    old = put(plain, "Warrior", 10)
    assert "takes the steps" in notebook(plain, "plan", new_units=[step("found")])["err"]
    notebook(plain, "plan", new_units=[step("work"), step("guard", 18)])
    new = [put(plain, kind, 12, y) for kind, y in (("Worker", 14), ("Archer", 14), ("Archer", 13))]
    finish(plain)
    assert [row(plain, id)["order"] for id in new] == ["2 work", *["3 guard (18,14)"] * 2]
    assert in_todo(plain) == {old}


def test_a_camp_beside_a_civilian_on_a_long_move_wakes(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    worker = put(plain, "Worker", 10)
    camp(plain, 15, 12)
    plain.order("unit", "move", worker, x=24, y=ROW)
    assert plain.finish(1, quiet_turns=4)["woke"] == ["Worker near the camp at (15,12)"]


@pytest.mark.parametrize(
    ("kind", "task"), [("Worker", step("work")), ("Warrior", step("assault", 28))]
)
def test_the_first_hit_on_a_worker_or_on_the_way_to_an_assault_wakes(
    plain, monkeypatch, kind, task
):
    town(plain, 12, ME), town(plain, 28), at_war(plain)
    unit = put(plain, kind, 13)
    order = give(plain, unit, task)
    for bot in {type(bot) for bot in plain.match.game.engine.bots.values()}:
        monkeypatch.setattr(bot, "play_turn", lambda _, g, *a, **k: setattr(g.unit(unit), "hp", 60))
    assert f"{kind} #{unit}" in (news := finish(plain)) and "was hit" in news
    assert Book(plain.match.store, ME).wake_reasons(2) == [f"order {order}"]


def test_a_civilian_that_a_planned_policy_grants_in_danger_keeps_the_turn_open(plain, monkeypatch):
    rivals_stand_still(plain, monkeypatch)
    town(plain, 12, ME), at_war(plain)
    plain.order("unit", "mission", put(plain, "Worker", 12), mission="sleep")
    put(plain, "Horseman", 14, player=RIVAL)
    plain.stage(lambda game: game.player(ME).policies.append("Liberty"))
    plain.stage(lambda game: (setattr(game.player(ME), "culture", 20), game.invalidate()))
    notebook(plain, "plan", policies=["Citizenship"], research=["Writing"], build=["Monument"])
    reply = plain.finish(1, skip_idle=True)
    assert not reply["ended"] and "has arrived in reach of" in str(reply["news"]), reply
    again = plain.finish(1, skip_idle=True)
    assert again["ended"], again


def test_a_unit_that_came_just_before_the_plan_was_replaced_is_still_new(plain):
    notebook(plain, "plan", new_units=[step("guard", 18)])
    finish(plain)
    unit = put(plain, "Archer", 12)
    notebook(plain, "plan", new_units=[step("guard", 20)])
    finish(plain)
    assert row(plain, unit)["order"].endswith("guard (20,14)")


def test_the_news_of_a_founding_has_the_citys_id(plain):
    give(plain, put(plain, "Settler", 12), step("found", 12))
    news, (city,) = finish(plain), plain.inspect("cities")
    assert f"founded {city['name']} (id {city['id']})" in news


def test_a_group_attack_leaves_a_unit_the_only_firing_plot_that_it_has(plain):
    at_war(plain)
    put(plain, "Pikeman", 20, player=RIVAL), put(plain, "Worker", 21)
    first, second = put(plain, "Archer", 17, 15), put(plain, "Archer", 17)
    attack = {
        "to": "units",
        "action": "attack",
        "args": {"ids": [first, second], "x": 20, "y": ROW},
    }
    (result,) = plain.call("turn", {"action": "play", "orders": [attack]})["results"]
    assert "left_out" not in result and result["moved"][str(second)] == "(18,14)", result
