"""Moves among the seat's own units, exploring and automated work, on ground laid out for them."""

import pytest
from citar.engine import cities, movement, visibility, workers

from civseat_citar.units.moves import resume_marches
from civseat_citar.viewpoint import Viewpoint
from stages import ME, RIVAL

ROW = 14


def plot(game, x, y=ROW):
    return game.grid.idx(x, y)


@pytest.fixture
def lane(start):
    """An explored sea with one lane of plains, from x 10 to 24, and the settlers on islets."""

    def lay(game):
        for unit in list(game.s.units.values()):
            if unit.type != "Settler":
                game.remove_unit(unit)
        for number, unit in enumerate(game.s.units.values()):
            game.place_unit(unit, plot(game, 2 + 5 * number, 1 if unit.owner else 26))
        land = {plot(game, x) for x in range(10, 25)} | {u.idx for u in game.s.units.values()}
        for index, tile in enumerate(game.s.tiles):
            terrain = "Plains" if index in land else "Coast"
            vars(tile).update(terrain=terrain, features=[], river=0, wonder=None, improvement=None)
        game.s.camps.clear()
        game.clear_static()
        visibility.reveal_tiles(game, ME, range(game.grid.size))

    start.stage(lay)
    return start


def put(session, kind, x, player=ME, y=ROW):
    def change(game):
        unit = game.create_unit(player, kind, plot(game, x, y))
        unit.moves = movement.max_moves(game, unit)
        return unit

    return session.stage(change)


def unexplore(session, *xs):
    def change(game):
        for x in xs:
            game.player(ME).explored[plot(game, x)] = 0

    session.stage(change)


def move(session, unit, x):
    return session.order("unit", "move", unit.id, x=x, y=ROW)


def column(session, unit):
    return session.game.xy(session.game.unit(unit.id).idx)["x"]


def row(session, unit):
    return next(row for row in session.inspect("units") if row["id"] == unit.id)


def next_turn(session):
    """Begins my next turn, with no move by anybody else. Returns its news."""
    game = session.game
    session.match.game.begin("staging")
    resume_marches(Viewpoint(session.match.game.engine, ME))
    game.s.turn, game.s.turn_started = game.turn + 1, False
    game.begin_turn()
    news = [item.text for seat, item in session.match.game.settle() if seat == ME]
    session.stage(lambda game: None)
    return news


def test_a_move_to_a_friends_plot_says_who_holds_it(lane):
    walker, holder = put(lane, "Warrior", 10), put(lane, "Archer", 12)
    reply = move(lane, walker, 12)
    assert (reply["x"], reply["moves"], "turns" in reply) == (11, 1, False)
    assert reply["stopped"] == f"your Archer #{holder.id} holds (12,14)"
    assert row(lane, walker)["idle"]


def test_a_long_move_to_a_friends_plot_ends_with_news(lane):
    walker, holder = put(lane, "Warrior", 10), put(lane, "Archer", 14)
    assert "stopped" not in move(lane, walker, 14)
    assert next_turn(lane) == []
    assert next_turn(lane) == [
        f"Warrior #{walker.id} stopped short of (14,14): your Archer #{holder.id} holds (14,14)"
    ]
    assert (column(lane, walker), row(lane, walker)["idle"]) == (13, True)


def test_a_move_through_one_friend_to_another_stacks_nobody_and_costs_nothing(lane):
    walker = put(lane, "Warrior", 10)
    put(lane, "Archer", 11), put(lane, "Archer", 12)
    reply = move(lane, walker, 12)
    assert (reply["x"], reply["moves"]) == (10, 2)
    assert "holds (12,14)" in reply["stopped"]


def test_a_rivals_unit_is_not_left_on_its_friends_plot(lane):
    walker = put(lane, "Warrior", 10, RIVAL)
    put(lane, "Archer", 11, RIVAL), put(lane, "Archer", 12, RIVAL)
    lane.stage(lambda game: movement.move_toward(game, walker, plot(game, 12)))
    assert column(lane, walker) == 10


def test_an_enemy_sighted_from_a_friends_plot_halts_the_unit_beyond_it(lane):
    walker, _ = put(lane, "Horseman", 10), put(lane, "Warrior", 11)
    lane.stage(lambda game: walker.promotions.append("Sentry"))
    put(lane, "Warrior", 14, lane.game.barbarian_id)
    assert not lane.status().get("threats")
    reply = lane.order("unit", "move", walker.id, x=13, y=ROW)
    assert (reply["x"], reply["stopped"]) == (12, "an enemy came into sight")


def test_a_column_marches_whichever_unit_is_older(lane):
    rear, front = put(lane, "Warrior", 10), put(lane, "Warrior", 12)
    move(lane, front, 18), move(lane, rear, 16)
    assert next_turn(lane) + next_turn(lane) + next_turn(lane) == []
    assert (column(lane, rear), column(lane, front)) == (16, 18)


def test_a_march_that_a_stranger_blocks_ends_at_once_with_news(lane):
    walker = put(lane, "Warrior", 10)
    move(lane, walker, 18)
    put(lane, "Warrior", 13, RIVAL)
    (line,) = next_turn(lane) + next_turn(lane)
    assert line.endswith("stopped short of (18,14): blocked by a foreign unit")


def test_a_long_move_waits_for_the_finish_so_that_the_unit_can_still_be_used(lane):
    walker = put(lane, "Warrior", 10)
    move(lane, walker, 18)
    next_turn(lane)
    assert (column(lane, walker), row(lane, walker)["moves"]) == (12, 2)
    next_turn(lane)
    assert column(lane, walker) == 14


def test_a_civilian_that_sights_an_enemy_on_a_long_move_hands_the_turn_back(lane):
    worker = put(lane, "Worker", 10)
    move(lane, worker, 20)
    next_turn(lane)
    barbarians = next(p.id for p in lane.game.s.players if p.name == "Barbarians")
    put(lane, "Brute", 15, barbarians)
    turn = lane.game.turn
    reply = lane.finish(turn, skip_idle=True)
    assert (reply["ended"], reply["turn"], column(lane, worker)) == (False, turn, 13)
    assert any("an enemy came into sight" in line for line in reply["news"])
    assert lane.finish(turn, skip_idle=True)["ended"]


def explores(session, unit):
    """Whether the unit's panel or the todo offers it to explore."""
    todo = [entry for entry in session.status()["todo"] if entry["call"].get("id") == unit.id]
    return "explore" in str([session.inspect("unit", id=unit.id), todo])


def test_an_explorer_goes_on_until_all_is_known_and_is_then_offered_no_more(lane):
    scout = put(lane, "Scout", 16)
    unexplore(lane, 10, 11, 23, 24)
    assert explores(lane, scout)
    assert lane.order("unit", "mission", scout.id, mission="explore")["doing"] == "explore"
    news = [line for _ in range(8) for line in next_turn(lane)]
    assert all(lane.game.player(ME).explored)
    assert news == [f"Scout #{scout.id} knows no safe way to anything unexplored"]
    assert not explores(lane, scout)


@pytest.mark.parametrize("obstacle", ["a stranger", "an enemy at the edge", "a remembered camp"])
def test_explore_is_not_offered_when_the_scout_would_find_nowhere_to_go(lane, obstacle):
    scout = put(lane, "Scout", 19)
    unexplore(lane, 23, 24)
    assert explores(lane, scout)
    if obstacle == "a remembered camp":
        camp = {"i": "Barbarian encampment"}
        lane.stage(lambda game: game.player(ME).memory[plot(game, 23, ROW + 1)].update(camp))
    elif obstacle == "a stranger":
        put(lane, "Warrior", 20, RIVAL)
    else:
        put(lane, "Galley", 20, lane.game.barbarian_id, y=ROW + 1)
    assert not explores(lane, scout)
    reply = lane.order("unit", "mission", scout.id, mission="explore")
    assert reply["stopped"] == "it knows no safe way to anything unexplored"
    assert column(lane, scout) == 19


def test_an_explorer_does_not_steer_by_borders_in_the_fog(lane):
    scout = put(lane, "Scout", 18)
    unexplore(lane, 10, 11)
    lane.stage(lambda game: setattr(game.tile(plot(game, 12)), "owner", RIVAL))
    assert lane.order("unit", "mission", scout.id, mission="explore")["at"]["x"] == 16


def test_on_a_later_turn_an_explorer_does_not_steer_by_ruins_in_the_fog(lane):
    scout = put(lane, "Scout", 18)
    unexplore(lane, 10, 24)
    lane.stage(lambda game: setattr(scout, "activity", "explore"))
    lane.stage(lambda game: setattr(game.tile(plot(game, 12)), "improvement", "Ancient ruins"))
    next_turn(lane)
    assert column(lane, scout) == 20  # towards the nearer edge


@pytest.mark.parametrize("later", [False, True])
def test_a_worker_does_not_steer_by_a_road_that_was_built_in_the_fog(lane, later):
    def settle(game):
        game.player(ME).techs.append("The Wheel")
        for x in (10, 24):
            cities.found_city(game, ME, plot(game, x))
        for x in (11, 12, 22, 23):
            vars(game.tile(plot(game, x))).update(improvement="Farm", route="Road", resource=None)

    def pave(game):
        for x in range(17, 22):
            game.tile(plot(game, x)).route = "Road"

    lane.stage(settle)
    worker = put(lane, "Worker", 14)
    lane.stage(pave)
    if later:
        lane.stage(lambda game: setattr(worker, "activity", "automate"))
        next_turn(lane)
    else:
        lane.order("unit", "mission", worker.id, mission="automate")
    # It sets out for (21,14), though it would find its own plot next by the true map.
    assert column(lane, worker) == 16


def test_an_automated_worker_improves_its_land(midgame):
    (worker,) = (unit for unit in midgame.game.player_units(ME) if unit.type == "Worker")

    def works():
        return sum(bool(t.improvement or t.route) for t in midgame.game.s.tiles if t.owner == ME)

    before = works()
    midgame.order("unit", "mission", worker.id, mission="automate")
    for _ in range(8):
        midgame.stage(lambda game: workers.progress_builds(game, ME))
        next_turn(midgame)
    assert works() > before
    assert row(midgame, worker)["doing"] == "automate"
