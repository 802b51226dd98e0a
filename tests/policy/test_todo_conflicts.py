"""The calls of one briefing succeed together, and send no two units to one place."""

from itertools import combinations

import pytest

from civseat.seat.hexes import distance
from stages import FOUND, ME, add_unit, apply, capital


def todo_calls(game):
    return [entry["call"] for entry in game.status()["todo"] if "call" in entry]


def goals(game):
    moves = (call for call in todo_calls(game) if call["action"] == "move")
    return {call["id"]: (call["args"]["x"], call["args"]["y"]) for call in moves}


def all_succeed(game):
    results = game.settle_todo(game.status())["results"]
    assert [result for result in results if not result.get("ok")] == []


def only_civilians(session, *placed):
    """Each is a type, the place of a city in my list, and a distance from it."""

    def stage(game):
        for unit in game.player_units(ME):
            game.remove_unit(unit)
        cities = game.player_cities(ME)
        return [add_unit(game, kind, cities[at].idx, distance=far).id for kind, at, far in placed]

    return session.stage(stage)


def on_retail(retail, kind, *plots):
    retail.lua("S.me().units = {}")
    add = 'local u = S.add_unit(S.ME, "UNIT_%s", %d, %d) S.look_around() return u.id'
    return [retail.lua(add % (kind, *plot)) for plot in plots]


@pytest.fixture(params=["start", "retail"])
def settlers(request):
    game = request.getfixturevalue(request.param)
    if request.param == "retail":
        game.lua("for _, p in pairs(S.world.plots) do p.seen = p.seen or { owner = p.owner } end")
        return game, on_retail(game, "SETTLER", (4, 6), (4, 5))
    game.call("order", FOUND)
    game.stage(lambda game: apply(game, {"op": "reveal", "player": ME}))
    return game, only_civilians(game, *[("Settler", 0, 1)] * 2)


def test_settlers_are_sent_to_sites_that_can_all_be_founded(settlers):
    game, ids = settlers
    sent, geometry = goals(game), game.match.game.bridge(ME).geometry()
    assert list(sent) == ids
    assert all(distance(geometry, *pair) > 3 for pair in combinations(sent.values(), 2))
    for id in ids:
        site = game.inspect("unit", id=id)["site"]["call"]["args"]
        assert (site["x"], site["y"]) == sent[id]


def test_a_settler_under_way_keeps_its_site(settlers):
    game, (first, *_, last) = settlers
    x, y = goal = goals(game)[first]
    assert game.order("unit", "move", last, x=x, y=y)["ok"]
    assert distance(game.match.game.bridge(ME).geometry(), goal, goals(game)[first]) > 3


def test_two_retail_prophets_are_not_sent_to_one_city(retail):
    first, _ = on_retail(retail, "PROPHET", (4, 6), (4, 5))
    assert goals(retail) == {first: (5, 6)}  # the way to the other city is unexplored


@pytest.mark.parametrize(
    "placed",
    [
        [("Great Prophet", 0, 0), ("Great Prophet", 0, 1)],
        [("Great Prophet", 0, 1), ("Great Prophet", 0, 0)],
        [("Great Prophet", 0, 2), ("Great Prophet", 1, 0)],
        [("Great Prophet", 0, 1), ("Great Engineer", 0, 1)],
    ],
)
def test_the_calls_for_great_people_do_not_conflict(midgame, placed):
    only_civilians(midgame, *placed)
    all_succeed(midgame)


def test_a_religion_is_offered_without_the_pantheon_that_it_takes(midgame):
    assert "pantheon" in [call["action"] for call in todo_calls(midgame)]
    only_civilians(midgame, ("Great Prophet", 0, 0))
    assert {"pantheon", "religion"} & {c["action"] for c in todo_calls(midgame)} == {"religion"}


def test_a_retail_religion_is_offered_without_the_pantheon_that_it_takes(retail):
    retail.lua("S.me().faith = 500")
    assert "pantheon" in [call["action"] for call in todo_calls(retail)]
    on_retail(retail, "PROPHET", (5, 6))
    assert {"pantheon", "religion"} & {c["action"] for c in todo_calls(retail)} == {"religion"}


def test_a_city_being_razed_asks_for_no_production(midgame):
    def idle():
        return [
            entry["about"] for entry in midgame.status()["todo"] if entry["need"] == "production"
        ]

    assert len(idle()) == 2
    midgame.stage(lambda game: setattr(game.player_cities(ME)[1], "razing", True))
    assert idle() == [capital(midgame.game).name]


def test_a_retail_prophet_stacked_in_the_capital_stays_to_found_the_religion(retail):
    on_retail(retail, "PROPHET", (5, 6))
    retail.lua("S.add_unit(S.ME, 'UNIT_WORKER', 5, 6)")
    assert "religion" in [call["action"] for call in todo_calls(retail)]
    all_succeed(retail)


def test_a_prophet_waits_for_the_worker_in_the_next_city_and_says_what_it_is_for(midgame):
    prophet, worker = only_civilians(midgame, ("Great Prophet", 0, 1), ("Worker", 0, 0))
    (entry,) = (e for e in midgame.status()["todo"] if e.get("call", {}).get("id") == prophet)
    assert f"found or enhance a religion; Worker #{worker} must first leave" in entry["about"]
    assert entry["call"]["args"] == {"mission": "skip"}
