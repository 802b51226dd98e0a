"""A loaded game equals the live one, and no read changes anything."""

from contextlib import closing

import pytest

import stages
from civseat_citar import scenarios
from durability.twins import Twins
from stages import ME, RIVAL, add_city, add_unit, capital


@pytest.fixture
def twins(tmp_path, request):
    with closing(Twins(tmp_path, request.param, **stages.OPTIONS)) as both:
        yield both


def of(stage):
    return pytest.mark.parametrize("twins", [stage], indirect=True, ids=[""])


@of(lambda game: scenarios.stage(game, scenarios.load("war")))
def test_twins_agree_through_a_war(twins):
    twins.play(calls=14, seed=1)
    twins.compare_reads()
    assert twins.plain.game.turn > 1


def stacked(game):
    stages.midgame(game)
    stages.apply(game, {"op": "set_relation", "a": ME, "b": RIVAL, "state": "war"})
    home = capital(game).idx
    older, newer = (add_unit(game, kind, home, RIVAL, 1) for kind in ("Pikeman", "Warrior"))
    game.place_unit(older, newer.idx)


@of(stacked)
def test_the_same_one_of_two_stacked_soldiers_defends(twins):
    game = twins.plain.game
    *_, pikeman, warrior = game.player_units(RIVAL)
    assert twins.order("city", "strike", capital(game).id, **game.xy(warrior.idx))["ok"]
    assert (pikeman.hp, warrior.hp < 100) == (100, True)


def sprawling(game):
    stages.midgame(game)
    add_city(game, ME, capital(game).idx, pop=22)
    game.meet(ME, RIVAL)


@of(sprawling)
def test_a_rule_follows_happiness_across_its_threshold_whatever_was_read(twins):
    game = twins.plain.game
    home, *_, big = game.player_cities(ME)
    assert twins.shaken.status()["happiness"] < -10
    assert not twins.order("city", "produce", home.id, item="Settler")["ok"]
    gift = [{"side": "give", "kind": "city", "name": big.name}]
    assert twins.order("civ", "propose_deal", RIVAL, items=gift)["outcome"] == "accepted"
    assert twins.order("city", "produce", home.id, item="Settler")["ok"]
    assert twins.shaken.status()["happiness"] >= -10
    twins.play(calls=7, seed=1)
    twins.compare_reads()
