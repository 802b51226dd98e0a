"""Deals with a bot: no round trip makes money, and debt blocks none."""

import random

import pytest
from citar.engine import cities, diplomacy

from stages import ME, RIVAL, capital


def item(side, kind, **more):
    return {"side": side, "kind": kind, **more}


def trade(session, thing):
    """Trade one thing at the price that the bot names. Returns whether it changed hands."""
    call = session.order("civ", "negotiate", RIVAL, items=[thing]).get("call")
    return bool(call) and session.call("order", call)["outcome"] == "accepted"


def gold(session, player=ME):
    return session.game.player(player).gold


def later(session, turns):
    session.stage(lambda game: setattr(game.s, "turn", game.turn + turns))


@pytest.fixture
def market(midgame):
    """Both sides have Salt and Iron to spare, embassies, and a second city in plain sight."""

    def stage(game):
        town = game.player_cities(RIVAL)[1]
        game.create_unit(ME, "Scout", game.grid.neighbors(town.idx)[0])
        for player in (ME, RIVAL):
            city = capital(game, player)
            plots = [index for index in cities.city_tiles(game, city) if index != city.idx]
            for index, name in zip(plots, ["Salt"] * 3 + ["Iron"], strict=False):
                mine = {"resource": name, "improvement": "Mine", "resource_amount": 4}
                vars(game.tile(index)).update(mine, terrain="Plains", features=[])
        diplomacy.relation(game, ME, RIVAL)["embassy"] |= {"0>1": True, "1>0": True}

    midgame.stage(stage)
    return midgame


@pytest.mark.parametrize("name", ["Salt", "Iron"])
def test_no_run_of_trades_that_restores_the_stocks_makes_money(market, name):
    def stock():
        return market.game.resource_amount(ME, name)

    for seed in range(3):
        with market.trial():
            chance, purse, start, trades = random.Random(seed), gold(market), stock(), 0
            for _ in range(8):
                side, amount = chance.choice(["give", "get"]), chance.randint(1, 3)
                trades += trade(market, item(side, "resource", name=name, amount=amount))
                assert stock() < start or gold(market) <= purse
            assert trades >= 2


def test_only_the_first_copy_fetches_the_price_of_a_need(market):
    salt, purse = item("get", "resource", name="Salt", amount=3), gold(market)
    assert trade(market, salt)
    assert gold(market) == purse - (60 + 15 + 15)
    assert trade(market, salt | {"side": "give"})
    assert gold(market) == purse
    refusal = market.refused("civ", "propose_deal", RIVAL, items=[salt | {"side": "give"}])
    assert refusal["code"] == "not_tradable"  # what is left came by a deal


def test_gold_a_turn_costs_what_it_fetches(market):
    purse = gold(market)
    for side in ("give", "get"):
        assert trade(market, item(side, "gold_per_turn", amount=2))
    assert gold(market) <= purse


def test_open_borders_are_sold_once(market):
    assert trade(market, item("give", "open_borders"))
    refusal = market.refused("civ", "negotiate", RIVAL, items=[item("give", "open_borders")])
    assert "open already" in refusal["err"]


def test_a_city_cannot_go_straight_back(market):
    city = item("get", "city", name=market.game.player_cities(RIVAL)[1].name)
    assert trade(market, city)
    refusal = market.refused("civ", "negotiate", RIVAL, items=[city | {"side": "give"}])
    assert refusal["code"] == "not_tradable"
    later(market, 30)
    assert trade(market, city | {"side": "give"})


def test_a_bot_lends_no_more_after_a_war_cancelled_the_debt(market):
    loan = [item("give", "gold_per_turn", amount=2), item("get", "gold", amount=30)]
    assert market.order("civ", "propose_deal", RIVAL, items=loan)["outcome"] == "accepted"
    market.order("civ", "declare_war", RIVAL)
    later(market, 10)
    tribute = [item("give", "gold", amount=900)]
    assert market.order("civ", "peace", RIVAL, items=tribute)["outcome"] == "accepted"
    assert market.order("civ", "propose_deal", RIVAL, items=loan)["outcome"] == "declined"
    sale = market.order("civ", "negotiate", RIVAL, items=[item("give", "resource", name="Iron")])
    assert sale["call"]["args"]["items"][-1]["kind"] != "gold"


@pytest.mark.parametrize("debtor", [ME, RIVAL])
def test_a_player_in_debt_makes_peace_and_stays_in_debt(midgame, debtor):
    midgame.order("civ", "declare_war", RIVAL)
    later(midgame, 10)

    def ruin(game):
        game.player(debtor).gold = -40
        for unit in game.player_units(RIVAL):
            game.remove_unit(unit)

    midgame.stage(ruin)
    assert midgame.order("civ", "peace", RIVAL)["outcome"] == "accepted"
    assert (midgame.game.at_war(ME, RIVAL), gold(midgame, debtor)) == (False, -40)


def test_a_player_in_debt_takes_a_gift_but_gives_no_gold(midgame):
    def gift(game):
        game.player(ME).gold, game.s.current = -40, RIVAL
        diplomacy.open_negotiation(game, RIVAL, ME, "Here.", [{"type": "gold", "amount": 25}], [])
        game.s.current = ME

    midgame.stage(gift)
    (asked,) = midgame.questions()
    assert midgame.call("answer", asked["answers"][1])["outcome"] == "accepted"
    assert gold(midgame) == -15
    refusal = midgame.refused("civ", "propose_deal", RIVAL, items=[item("give", "gold", amount=1)])
    assert refusal["code"] == "not_tradable"


def test_a_counter_names_the_price_that_negotiate_does(market):
    salt = item("give", "resource", name="Salt", amount=1)
    price = market.order("civ", "negotiate", RIVAL, items=[salt])["call"]
    greedy = item("get", "gold", amount=price["args"]["items"][1]["amount"] + 30)
    assert market.order("civ", "propose_deal", RIVAL, items=[salt, greedy])["call"] == price
