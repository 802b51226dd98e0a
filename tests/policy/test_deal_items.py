"""A deal's items are read and refused alike on both games."""

import pytest

from civseat.seat.policy import with_policy

RIVAL = 1


@pytest.fixture(params=["midgame", "retail"])
def game(request):
    return request.getfixturevalue(request.param)


def bridge(game):
    return with_policy(game.match.game.bridge(0))


def most(game, side, kind):
    items = game.inspect("civ", "trade_catalog", id=RIVAL)["items"]
    return next(item for item in items if (item["side"], item["kind"]) == (side, kind))


@pytest.mark.parametrize("side", ["give", "get"])
def test_too_much_gold_a_turn_is_cut_down_and_keeps_its_side(game, side):
    limit = most(game, side, "gold_per_turn")
    reply = game.refused("civ", "propose_deal", RIVAL, items=[limit | {"amount": 9999}])
    words = f"9999 gold_per_turn cannot be traded: amount must be 1 to {limit['amount']}"
    assert (reply["code"], reply["err"]) == ("not_tradable", words)
    assert reply["example"]["args"]["items"] == [limit]


def test_a_name_is_read_in_any_case_and_an_unknown_city_is_never_guessed(game):
    city = most(game, "give", "city")
    reply = game.refused("civ", "negotiate", RIVAL, items=[city | {"name": "Nowhere"}])
    assert reply["err"] == f"city Nowhere cannot be traded: you can offer {city['name']}"
    assert city["name"] not in str(reply.get("example"))
    assert game.order("civ", "negotiate", RIVAL, items=[city | {"name": city["name"].upper()}])[
        "ok"
    ]


def test_every_suggested_deal_is_legal_and_gives_nothing(game):
    offers = bridge(game).civ_propose_deal_offers(id=RIVAL)
    assert {item.side for offer in offers for item in offer.items} == {"get"}
    for offer in offers:
        assert bridge(game).civ_propose_deal(offer)


def test_a_counter_offer_is_checked_like_any_deal(retail):
    retail.lua("S.offer(1, function(deal) S.Deal.AddGoldPerTurnTrade(deal, 0, 1, 30) end)")
    (asked,) = retail.questions()
    silk = {"side": "get", "kind": "resource", "name": "RESOURCE_SILK", "amount": 3}
    counter = {"id": asked["id"], "choice": "counter", "args": {"items": [silk]}}
    assert retail.call("answer", counter)["err"].endswith("amount must be 1 to 2")
