"""Deals, wars, city-states, the league and spies on the embedded game."""

import pytest
from citar.engine import city_states, diplomacy, espionage, visibility

from harness import contract
from stages import ME, RIVAL, THIRD, add_city, add_unit, apply, capital

MINOR, OTHER_MINOR = 3, 4


def item(side, kind, amount=None, name=None):
    fields = {"side": side, "kind": kind, "amount": amount, "name": name}
    return {key: value for key, value in fields.items() if value is not None}


def propose(session, *items, verb="propose_deal"):
    return session.order("civ", verb, RIVAL, items=list(items))


def later(session, turns):
    session.stage(lambda game: setattr(game.s, "turn", game.turn + turns))


def reads(session):
    return [
        session.inspect("civs"),
        *(session.inspect("civ", view, id=RIVAL) for view in ("summary", "war", "trade_catalog")),
        *(session.inspect("city_state", view, id=MINOR) for view in ("summary", "full")),
        session.inspect("league"),
        session.inspect("spies"),
        session.call("question", {}),
    ]


def busy(game):
    """An open election, an army at a city-state's gates, and a spy within them."""
    game.s.un.update(next_vote=game.turn + 1)
    city = capital(game, MINOR)
    city.pop = 6
    for _ in range(8):
        add_unit(game, "Infantry", city.idx, distance=2)
    game.place_unit(game.player_units(ME)[-1], game.grid.neighbors(city.idx)[0])
    game.player(ME).spies[:] = []
    espionage.add_spy(game, ME).update(city=city.id, action=espionage.RIGGING)


@pytest.fixture
def world(midgame):
    def found_city_states(game):
        for minor in (MINOR, OTHER_MINOR):
            if game.player(minor).capital is None:
                settler = next(u for u in game.player_units(minor) if u.type == "Settler")
                game.remove_unit(settler)
                apply(game, {"op": "found_city", "player": minor, **game.xy(settler.idx)})

    midgame.stage(found_city_states)
    return midgame


def test_reads_change_nothing_and_every_row_succeeds(world):
    world.stage(busy)
    before = world.state()
    rows = list(contract().offered(reads(world)))
    assert world.state() == before
    assert {f"{call['to']} {call['action']}" for tool, call in rows if tool == "order"} == {
        *("civ friendship", "civ denounce", "civ declare_war", "league vote", "spy coup"),
        *("city_state gift_gold", "city_state gift_unit", "city_state pledge"),
        *("city_state bully_gold", "city_state bully_unit", "city_state declare_war"),
    }
    for tool, call in rows:
        world.stage(lambda _: world.match.game.restore(before))
        assert world.call(tool, call)["ok"], call
        assert world.state() != before


def test_every_item_of_the_catalog_can_be_proposed(midgame):
    midgame.stage(lambda game: apply(game, {"op": "reveal", "player": ME}))
    before, items = midgame.state(), midgame.inspect("civ", "trade_catalog", id=RIVAL)["items"]
    assert {"gold", "gold_per_turn", "embassy", "city", "war_on"} <= {i["kind"] for i in items}
    for entry in items:
        midgame.stage(lambda _: midgame.match.game.restore(before))
        assert propose(midgame, entry)["ok"], entry


def test_a_counter_offer_is_a_call_that_closes_the_deal(midgame):
    purse = midgame.game.player(ME).gold
    reply = propose(midgame, item("get", "embassy"), item("give", "gold", 1))
    assert reply["outcome"] == "countered"
    (gold,) = (i["amount"] for i in reply["call"]["args"]["items"] if i["kind"] == "gold")
    assert midgame.call("question", {}) == {"questions": []}
    assert midgame.call("order", reply["call"])["outcome"] == "accepted"
    assert midgame.game.player(ME).gold == purse - gold
    assert midgame.inspect("civ", id=RIVAL)["embassy"]


@pytest.mark.parametrize(("side", "acceptable"), [("give", True), ("get", False)])
def test_negotiate_names_a_price_and_closes_nothing(midgame, side, acceptable):
    before, purse = midgame.state(), midgame.game.player(ME).gold
    reply = propose(midgame, item(side, "gold_per_turn", 2), verb="negotiate")
    assert (reply["acceptable"], midgame.state()) == (acceptable, before)
    assert midgame.call("order", reply["call"])["outcome"] == "accepted"
    assert (midgame.game.player(ME).gold > purse) == acceptable
    (deal,) = midgame.inspect("civ", "war", id=RIVAL)["breaks"]
    assert deal["items"] == [item(side, "gold_per_turn", 2)]


@pytest.mark.parametrize(
    ("items", "code", "mended"),
    [
        ([item("give", "map")] * 2 + [item("get", "gold", 1000)], "repeated_item", True),
        ([item("give", "map")] * 200 + [item("get", "gold", 1000)], "repeated_item", False),
        ([item("give", "gold", 5), item("get", "gold", 5)], "repeated_item", False),
        ([item("both", "embassy"), item("get", "embassy")], "repeated_item", False),
        ([item("get", "gold", 9000)], "not_tradable", True),
        ([item("give", "gold", 9000), item("get", "map")], "not_tradable", True),
        ([item("get", "gold", 9000), item("give", "map")], "not_tradable", False),
        ([item("get", "gold")], "not_tradable", False),
        ([item("get", "war_on", name="Atlantis")], "not_tradable", False),
        ([item("give", "gold", 500), item("get", "city", name="Nowhere")], "not_tradable", False),
        ([item("get", "embassy", 3)], "not_tradable", True),
        ([item("get", "vote")], "unsupported", False),
        ([item("both", "peace")], "not_tradable", False),
    ],
)
def test_a_bad_deals_example_works_and_keeps_each_item_on_its_side(midgame, items, code, mended):
    before, refusal = midgame.state(), propose(midgame, *items)
    assert (refusal["code"], midgame.state(), "example" in refusal) == (code, before, mended)
    if mended:
        kept = refusal["example"]["args"]["items"]
        assert {(i["side"], i["kind"]) for i in kept} == {(i["side"], i["kind"]) for i in items}
        assert midgame.call("order", refusal["example"])["ok"]


def test_a_map_cannot_be_sold_over_and_over(midgame):
    sale = item("give", "map"), item("get", "gold", 5)
    assert propose(midgame, *sale)["outcome"] == "accepted"
    assert propose(midgame, *sale)["code"] == "not_tradable"


def test_a_war_that_cancels_a_debt_cannot_end_at_once(midgame):
    loan = propose(midgame, item("give", "gold_per_turn", 2), item("get", "gold", 20))
    assert loan["outcome"] == "accepted"
    assert midgame.order("civ", "declare_war", RIVAL)["peace_from"] == midgame.game.turn + 10
    assert midgame.order("civ", "peace", RIVAL)["code"] == "war_too_short"
    assert propose(midgame, item("both", "peace"))["code"] == "war_too_short"
    later(midgame, 10)
    assert midgame.inspect("civ", "war", id=RIVAL)["call"]["action"] == "peace"
    assert propose(midgame, item("give", "gold", 900), verb="peace")["outcome"] == "accepted"
    assert midgame.inspect("civ", "war", id=RIVAL)["treaty_until"] > midgame.game.turn


def test_a_demand_gives_nothing(midgame):
    refusal = propose(midgame, item("give", "map"), item("get", "gold", 50), verb="demand")
    assert (refusal["code"], "example" in refusal) == ("not_allowed", False)
    reply = propose(midgame, item("get", "gold", 50), verb="demand")
    assert reply == {"ok": True, "outcome": "declined"}


def test_an_offer_to_another_seat_waits_for_that_seats_answer(midgame):
    def seat_the_rival(game):
        game.player(RIVAL).controller = "mcp"
        del midgame.match.game.engine.bots[RIVAL]

    midgame.stage(seat_the_rival)
    assert propose(midgame, item("give", "gold", 70))["outcome"] == "pending"
    midgame.stage(lambda game: game.end_turn(ME))
    other = midgame.match.game.bridge(RIVAL)
    (question,) = other.questions()
    assert (question.items[0].side, question.items[0].amount) == ("get", 70)
    gold = midgame.game.player(RIVAL).gold
    assert other.answer(question.options[1])().outcome == "accepted"
    assert midgame.game.player(RIVAL).gold == gold + 70


def test_the_war_view_foretells_who_joins(world):
    def ally(game):
        game.meet(ME, THIRD)
        game.meet(RIVAL, MINOR)
        city_states.set_influence(game, MINOR, RIVAL, 90)
        diplomacy.relation(game, RIVAL, THIRD)["pact_until"] = game.turn + 5

    world.stage(ally)
    view = world.inspect("civ", "war", id=RIVAL)
    assert view["brings_in"] == [world.game.player(pid).name for pid in (THIRD, MINOR)]
    enemies = world.call("order", view["call"])["enemies"]
    assert enemies == [world.game.player(RIVAL).name, *view["brings_in"]]
    later(world, 10)
    assert "its ally" in world.order("city_state", "make_peace", MINOR)["err"]


def test_what_the_seat_cannot_see_changes_no_read(world):
    def unseen(game):
        game.meet(RIVAL, THIRD)
        diplomacy.relation(game, RIVAL, THIRD).update(pact_until=99, friendship_until=99)
        game.player(MINOR).protectors.append(THIRD)
        game.player(THIRD).gold += 500
        game.player_cities(RIVAL)[1].name = "Secret"
        add_city(game, THIRD, capital(game, THIRD).idx)

    before = reads(world)
    world.stage(unseen)
    assert not world.game.has_met(ME, THIRD)
    assert reads(world) == before


def test_unmet_players_and_unseen_cities_go_unnamed(world):
    def ally(game):
        game.player(MINOR).ally = THIRD
        city_states._assign(game, MINOR, "Give Gold", ME, (THIRD, ""), "individual")

    world.stage(ally)
    view = world.inspect("city_state", id=MINOR)
    assert view["ally"] == "an unmet player"
    assert view["quests"][0]["text"] == "Give Gold (an unmet player)"
    unmet, absent = (world.order("civ", "denounce", id) for id in (THIRD, 77))
    assert unmet["err"].replace(str(THIRD), "77") == absent["err"]
    city = world.game.player_cities(RIVAL)[1]
    real, made_up = (propose(world, item("get", "city", name=n)) for n in (city.name, "Nowhere"))
    assert real["err"].replace(city.name, "Nowhere") == made_up["err"]
    assert city.name not in str(propose(world, item("get", "city", name=str(city.id))))


def test_a_unit_goes_only_to_the_city_state_that_was_named(world):
    world.stage(busy)
    unit = world.game.player_units(ME)[-1].id
    assert world.order("city_state", "gift_unit", OTHER_MINOR, unit=unit)["code"] == "not_allowed"
    assert world.order("city_state", "gift_unit", MINOR, unit=unit)["influence"] == 5
    assert world.game.unit(unit).owner == MINOR


def test_gold_gifts_come_in_three_sizes(world):
    refusal = world.order("city_state", "gift_gold", MINOR, amount=1)
    assert (refusal["choices"], "example" in refusal) == ([250, 500, 1000], False)
    promised = world.inspect("city_state", id=MINOR)["gifts"][0]["influence"]
    assert world.order("city_state", "gift_gold", MINOR, amount=250)["influence"] == promised


def test_pledges_and_wars_with_a_city_state_run_their_time(world):
    assert world.order("city_state", "pledge", MINOR)["pledged"]
    assert "10 more turns" in world.order("city_state", "revoke_pledge", MINOR)["err"]
    world.stage(lambda game: game.player(MINOR).flags["pairs"][str(ME)].pop("pledged"))
    assert world.order("city_state", "revoke_pledge", MINOR)["influence"] == -20
    assert world.order("city_state", "declare_war", MINOR)["ok"]
    assert world.order("city_state", "make_peace", MINOR)["code"] == "war_too_short"
    later(world, 10)
    assert world.order("city_state", "make_peace", MINOR)["status"] == "angry"


def test_a_vote_by_order_settles_the_question(midgame):
    assert midgame.inspect("league") == {"founded": False}
    midgame.stage(lambda game: game.s.un.update(next_vote=game.turn + 1))
    unmet = midgame.game.player(THIRD).name
    refusal = midgame.order("league", "vote", resolution="world_leader", choice=unmet, votes=1)
    assert unmet not in refusal["choices"]
    me = midgame.game.player(ME).name
    refusal = midgame.order("league", "vote", resolution="World Leader", choice=me, votes=5)
    assert midgame.call("order", refusal["example"])["choice"] == me
    assert midgame.game.s.un["votes"] == {str(ME): ME}
    assert midgame.call("question", {}) == {"questions": []}


def test_a_spy_goes_only_to_cities_that_i_have_seen(world):
    world.stage(busy)
    hidden = capital(world.game, THIRD)

    def explored_before_it_was_founded(game):
        game.player(ME).explored[hidden.idx] = 1
        assert hidden.idx not in visibility.visible_tiles(game, ME)

    world.stage(explored_before_it_was_founded)
    refusal = world.order("spy", "move", 1, **world.game.xy(hidden.idx))
    assert "no city" in refusal["err"]
    assert world.order("spy", "move", 1, **refusal["choices"][0])["doing"] == "traveling"
    assert world.order("spy", "move", 1, recall=True)["doing"] == "idle"
    assert world.order("spy", "coup", 1)["code"] == "not_allowed"
