"""Rivals in the retail game: what I know of them, what I put to them, and their visits."""

import pytest

ROME, GREECE, SIAM = 1, 2, 3
FRIENDS = 'S.set_tie(0, "friend", 1, true) S.set_tie(1, "friend", 0, true)'
EMBASSIES = 'S.set_tie(0, "embassy", 1, true) S.set_tie(1, "embassy", 0, true)'
SILK_FOR_MARBLE = """S.offer(1, function(deal)
  S.Deal.AddResourceTrade(deal, 1, S.ids.RESOURCE_SILK, 1, 30)
  S.Deal.AddResourceTrade(deal, 0, S.ids.RESOURCE_MARBLE, 1, 30)
end, %s)"""
SILK = {"side": "get", "kind": "resource", "name": "Silk", "amount": 1}
MARBLE = {"side": "give", "kind": "resource", "name": "Marble", "amount": 1}
PEACE = {"side": "both", "kind": "peace"}


def gold(amount, side="give"):
    return {"side": side, "kind": "gold", "amount": amount}


def answer(retail, choice, **args):
    (asked,) = retail.questions()
    return retail.call("answer", {"id": asked["id"], "choice": choice, "args": args})


def nobody_on_screen(retail):
    return retail.lua("return next(S.world.open) == nil and S.world.talk == nil")


def talk(retail, action, id=ROME, **args):
    reply = retail.order("civ", action, id, **args)
    assert reply["ok"], reply
    assert nobody_on_screen(retail)
    return reply


def deals(retail):
    return retail.inspect("screen", "deals")["deals"]


def catalog(retail, id=ROME):
    return retail.inspect("civ", "trade_catalog", id=id)


def test_civs_lists_only_those_met(retail):
    rows = {row["name"]: row for row in retail.inspect("civs")}
    assert list(rows) == ["Rome", "Greece", "Geneva", "Sidon"]
    assert rows["Greece"] == {
        "id": 2,
        "name": "Greece",
        "minor": False,
        "score": 42,
        "at_war": True,
    }
    assert rows["Geneva"] == {"id": 22, "name": "Geneva", "minor": True}


def test_a_rival_s_ties_and_cities_stay_within_what_i_know(retail):
    retail.lua("""S.set_war(1, 2, true) S.set_war(1, 3, true) S.set_tie(1, "friend", 3, true)
      S.world.players[22].ally = 1 S.add_city(1, "Antium", 7, 7, 2) S.look_around()""")
    assert retail.inspect("civ", id=ROME)["cities"] == [
        {"name": "Antium", "pop": 2, "x": 7, "y": 7}
    ]
    retail.lua("S.plot(7, 7).visible = false S.world.players[1].cities[2].population = 9")
    rome = retail.inspect("civ", id=ROME)
    assert rome["cities"] == [{"name": "Antium", "pop": 2, "x": 7, "y": 7}]
    assert (rome["wars"], rome["allies"], rome.get("friends")) == (["Greece"], ["Geneva"], None)
    assert (rome["attitude"], rome["opinions"]) == ("friendly", ["+We trade.", "-Too near!"])


def test_the_catalog_hides_unseen_cities_and_unmet_players(retail):
    retail.lua('S.add_city(1, "Antium", 16, 10, 2) S.meet(1, 3) S.meet(1, 2)')
    before, items = retail.state(), catalog(retail)["items"]
    assert SILK | {"amount": 2} in items
    assert {"side": "give", "kind": "city", "name": "Memphis"} in items
    assert {"side": "get", "kind": "war_on", "name": "Greece"} in items
    assert not {"Antium", "Siam", "an unseen city"} & {item.get("name") for item in items}
    assert "gold" not in {item["kind"] for item in items}
    assert retail.state() == before


def test_friends_with_embassies_can_agree_on_research(retail):
    retail.lua(FRIENDS + EMBASSIES)
    agreement = {"side": "both", "kind": "research_agreement"}
    assert catalog(retail)["research_agreement_cost"] == 200
    assert talk(retail, "propose_deal", items=[agreement])["outcome"] == "accepted"
    assert retail.lua("return #S.world.deals[1].items") == 2
    assert deals(retail)[0]["items"] == [agreement]


def test_a_vote_is_traded_by_the_name_of_its_proposal(retail):
    retail.lua('S.set_tie(1, "votes", 0, true)')
    votes = [item for item in catalog(retail)["items"] if item["kind"] == "vote"]
    assert [(vote["name"], vote["choice"]) for vote in votes] == [
        ("Embargo: an unmet player", "yes"),
        ("Embargo: an unmet player", "no"),
    ]
    assert talk(retail, "propose_deal", items=[votes[1], MARBLE])["outcome"] == "accepted"
    promised = "local v = S.world.deals[1].items[1] return v.a .. v.b .. v.c .. tostring(v.flag)"
    assert retail.lua(promised) == "202false"


def test_a_deal_is_made_or_declined(retail):
    retail.lua(FRIENDS)
    assert talk(retail, "propose_deal", items=[gold(10), SILK])["outcome"] == "declined"
    assert talk(retail, "propose_deal", items=[gold(100), SILK])["outcome"] == "accepted"
    assert retail.lua("return S.me().gold") == 1900
    assert deals(retail) == [{"civ": ROME, "who": "Rome", "items": [SILK], "turns_left": 30}]


def test_negotiating_names_a_price_and_changes_nothing(retail):
    assert "call" not in talk(retail, "negotiate", items=[SILK])
    assert talk(retail, "negotiate", items=[SILK, MARBLE])["acceptable"]
    retail.lua(FRIENDS)
    reply = talk(retail, "negotiate", items=[SILK])
    assert (reply["acceptable"], reply["call"]["args"]["items"]) == (False, [SILK, gold(90)])
    assert deals(retail) == []
    assert retail.call("order", reply["call"])["outcome"] == "accepted"


def test_peace_is_the_rival_s_to_give_and_takes_in_its_allies(retail):
    retail.lua("S.world.players[2].stubborn = true S.world.players[23].ally = 2 S.meet(2, 23)")
    assert talk(retail, "peace", GREECE)["outcome"] == "declined"
    assert retail.lua("return S.world.teams[0].wars[2]")
    retail.lua("S.world.players[2].stubborn = nil")
    assert talk(retail, "peace", GREECE, items=[gold(5)])["outcome"] == "accepted"
    assert retail.lua("return not (S.world.teams[0].wars[2] or S.world.teams[0].wars[23])")
    assert not retail.lua('return S.called["Network.SendChangeWar"]')
    assert retail.inspect("civ", "war", id=GREECE)["treaty_until"] == 60


def test_a_demand_is_met_only_by_the_afraid(retail):
    assert talk(retail, "demand", items=[SILK])["outcome"] == "declined"
    retail.lua("S.world.players[1].afraid = true")
    assert talk(retail, "demand", items=[SILK])["outcome"] == "accepted"


def test_friendship_ends_with_denouncing(retail):
    assert talk(retail, "friendship")["outcome"] == "accepted"
    assert retail.inspect("civ", id=ROME)["friend"]
    assert talk(retail, "denounce")["denounced"] == "Rome"
    rome = retail.inspect("civ", id=ROME)
    assert rome["denounced"] and "friend" not in rome


def test_war_names_every_new_enemy(retail):
    retail.lua("S.world.players[22].ally = 1")
    assert talk(retail, "declare_war")["enemies"] == ["Rome", "Geneva"]


def test_every_statement_on_offer_is_heard_once(retail):
    retail.lua("""S.meet(0, 3) S.meet(1, 3) S.set_tie(0, "converted", 1, 4)
      S.set_tie(0, "dug", 1, 1) S.set_tie(0, "plotter", 1, 2) S.world.players[1].spies = {{}}""")
    calls = [c for c in retail.inspect("civ", id=ROME)["actions"] if c["action"] == "event"]
    assert len(calls) == 6
    for call in calls:
        assert talk(retail, "event", **call["args"])["said"] == "I hear you."
        assert not retail.call("order", call)["ok"]
    assert retail.lua("return S.world.players[1].warned_of") == GREECE
    assert retail.lua("return S.world.teams[1].wars[3]")


@pytest.mark.parametrize(
    ("stage", "action", "id", "args", "words"),
    [
        ("", "declare_war", SIAM, {}, "civilization"),
        ("", "declare_war", GREECE, {}, "at war"),
        ('S.set_tie(0, "treaty", 1, true)', "declare_war", ROME, {}, "treaty"),
        ("S.world.fixed_wars = true", "declare_war", ROME, {}, "rules forbid"),
        ("S.world.fixed_wars = true", "peace", GREECE, {}, "rules forbid"),
        ("S.world.teams[0].locked = {[2] = 4}", "peace", GREECE, {}, "turn 54"),
        ("", "peace", ROME, {}, "not at war"),
        ("", "denounce", GREECE, {}, "at war"),
        ('S.set_tie(0, "denounced", 1, true)', "denounce", ROME, {}, "already"),
        (FRIENDS, "friendship", ROME, {}, "already"),
        ("", "event", ROME, {"event": "joint_war", "against": SIAM}, "civilization"),
        ("", "event", ROME, {"event": "stop_digging"}, "dug up none"),
        ("", "event", ROME, {"event": "stop_spying"}, "no spies"),
        ("", "demand", ROME, {"items": [MARBLE]}, "gives nothing"),
        ("", "propose_deal", ROME, {"items": [SILK, SILK]}, "twice"),
        ("", "propose_deal", ROME, {"items": [gold(5)]}, "friendship"),
        ("", "propose_deal", ROME, {"items": [SILK | {"amount": 3}]}, "1 to 2"),
        ("", "propose_deal", ROME, {"items": [PEACE]}, "not at war"),
        ("", "propose_deal", GREECE, {"items": [MARBLE]}, "include peace"),
        (
            FRIENDS + EMBASSIES,
            "propose_deal",
            ROME,
            {"items": [gold(1900), {"side": "both", "kind": "research_agreement"}]},
            "items before it",
        ),
        (SILK_FOR_MARBLE % "nil", "denounce", ROME, {}, "answer"),
    ],
)
def test_refusals_send_nothing(retail, stage, action, id, args, words):
    retail.lua(stage)
    before = retail.state()
    reply = retail.order("civ", action, id, **args)
    assert words in reply["err"]
    assert (retail.state(), retail.sent) == (before, 0)


@pytest.mark.parametrize("uploaded", [False, True])
@pytest.mark.parametrize(("choice", "outcome"), [("accept", "accepted"), ("reject", "declined")])
def test_an_offer_is_a_question(retail, uploaded, choice, outcome):
    if uploaded:
        assert retail.questions() == []
    retail.lua(SILK_FOR_MARBLE % "nil")
    (asked,) = retail.questions()
    assert (asked["kind"], asked["who"], asked["items"]) == ("deal", "Rome", [SILK, MARBLE])
    assert answer(retail, choice)["outcome"] == outcome
    assert retail.lua("return #S.world.deals") == (choice == "accept")
    assert nobody_on_screen(retail)


def test_reads_leave_an_offer_on_the_table(retail):
    talk(retail, "propose_deal", items=[MARBLE])
    retail.lua(SILK_FOR_MARBLE % '"MAKES_DEMAND"')
    before = retail.state()
    assert deals(retail) and catalog(retail, GREECE)["items"]
    assert "only be accepted or rejected" in answer(retail, "counter", items=[SILK])["err"]
    assert retail.state() == before
    assert "Rome: You will regret it." in str(answer(retail, "reject")["news"])
    assert retail.sent == 2
    assert nobody_on_screen(retail)


@pytest.mark.parametrize(("items", "outcome"), [([SILK], "declined"), ([MARBLE], "accepted")])
def test_a_counter_replaces_the_offer(retail, items, outcome):
    retail.lua(SILK_FOR_MARBLE % "nil")
    assert answer(retail, "counter", items=items)["outcome"] == outcome
    assert [deal["items"] for deal in deals(retail)] == [items] * (outcome == "accepted")
    assert nobody_on_screen(retail)


def test_a_statement_lists_the_reply_that_starts_no_war_first(retail):
    assert retail.questions() == []
    retail.lua('S.speak(1, "DISCUSS_COOP_WAR_TIME", "It is time.", {"To war!", "Not now."})')
    (asked,) = retail.questions()
    assert [call["choice"] for call in asked["answers"]] == ["Not now.", "To war!"]
    assert answer(retail, "not now")["chose"] == "Not now."
    assert retail.lua("return S.world.players[1].answered") == 2
    assert nobody_on_screen(retail)


def test_words_that_ask_nothing_become_news(retail):
    retail.lua('S.speak(2, "BLANK_DISCUSSION", "Your army is weak.")')
    assert retail.questions() == []
    assert "Greece: Your army is weak." in retail.status()["news"]
    assert nobody_on_screen(retail)


def test_a_visit_halts_the_rivals_until_it_is_answered(retail):
    visit = SILK_FOR_MARBLE % "nil"
    retail.lua(f"table.insert(S.on_ai_turn, function() {visit} end)")
    assert retail.next_turn()["turn"] == 51
    assert retail.lua("return S.called['Deal.GetNextItem'] and #S.world.deals") == 0
    assert nobody_on_screen(retail)


def test_a_late_reply_is_collected_without_proposing_again(retail, monkeypatch):
    order = {"to": "civ", "id": ROME, "action": "propose_deal", "args": {"items": [MARBLE]}}
    order["action_id"] = "gift"
    retail.lua("S.delay = 1000000")
    with monkeypatch.context() as patch:
        patch.setattr("civseat_civ5.orders.CONFIRM_SECONDS", 0.5)
        assert retail.call("order", order)["code"] == "unknown_outcome"
    assert retail.questions() == []
    retail.restart()
    retail.lua("S.flush()")
    assert retail.call("order", order)["outcome"] == "accepted"
    assert retail.sent == 1
    assert nobody_on_screen(retail)


def test_only_a_defensive_pact_with_me_is_known(retail):
    retail.lua("S.world.teams[1].pacts = { [0] = true, [2] = true }")
    assert retail.inspect("civ", id=ROME)["pacts"] == ["Egypt"]


@pytest.mark.parametrize(("choice", "shown"), [("Shame!", "denounced"), ("War!", "at_war")])
def test_a_reply_that_the_screen_asks_about_again_is_confirmed(retail, choice, shown):
    assert retail.questions() == []
    replies = '{"Never mind.", "Stop it.", "Shame!", "War!"}'
    retail.lua(f'S.speak(1, "CONFRONT_YOU_KILLED_MY_SPY", "It was my spy.", {replies})')
    assert answer(retail, choice)["ok"]
    assert retail.inspect("civ", id=ROME)[shown]
    assert nobody_on_screen(retail)
