"""The retail game's World Congress, city-states and spies."""

import pytest

GENEVA, SIDON = 22, 23
MINOR = "S.world.players[S.MINOR]"


def refused(retail, *order, **args):
    return retail.refused(*order, **args)["err"]


def test_the_league_names_only_met_players_and_offers_nothing_between_calls(retail):
    league = retail.inspect("league")
    assert league["delegates"] == {"Egypt": 3, "Rome": 2, "Greece": 2}
    assert (league["host"], league["session_turn"]) == ("Rome", 59)
    assert league["proposals"][0]["choice"] == "an unmet player"
    assert league["in_force"] == [{"resolution": "Standing Army Tax", "effect": "It binds all."}]
    assert "actions" not in league
    assert "no proposal" in refused(retail, "league", "repeal", resolution="Standing Army Tax")
    retail.lua("S.world.league = nil")
    assert retail.inspect("league")["founded"] is False
    assert "founded" in refused(retail, "league", "propose", resolution="Embargo")


def test_propose_and_repeal(retail):
    retail.lua("S.world.league.proposals = 2")
    assert "needs a choice" in refused(retail, "league", "propose", resolution="Ban Luxury")
    stranger = refused(retail, "league", "propose", resolution="Embargo", choice="Siam")
    assert stranger == 'choice cannot be "Siam" now'
    assert "cannot be" in refused(retail, "league", "propose", resolution="World Leader")
    slip = refused(retail, "league", "propose", resolution="Embrago", choice="Siam")
    assert slip.endswith('the nearest is "Embargo"')
    made = retail.order("league", "propose", resolution="ban luxury", choice="silk")["proposals"][
        -1
    ]
    assert (made["resolution"], made["choice"], made["by"]) == ("Ban Luxury", "Silk", "Egypt")
    assert retail.order("league", "repeal", resolution="Standing Army Tax")["proposals"][-1][
        "repeal"
    ]
    retail.lua("S.open_session()")
    retail.order("league", "vote", resolution="Repeal Standing Army Tax", choice="yes", votes=2)
    assert retail.lua("return S.world.league.cast[1]") == "repeal 2 1"


def test_votes(retail):
    leader = {"resolution": "World Leader"}
    retail.lua("S.world.league.votes = 3")
    assert "9 turns" in refused(retail, "league", "vote", **leader, choice="Rome", votes=1)
    retail.lua("S.open_session()")
    assert "cannot be" in refused(retail, "league", "vote", **leader, choice="yes", votes=1)
    assert "have 3" in refused(retail, "league", "vote", **leader, choice="Rome", votes=4)
    assert retail.order("league", "vote", **leader, choice="Egypt", votes=1)["votes_left"] == 2
    retail.order("league", "vote", resolution="Embargo", choice="no", votes=1)
    assert retail.order("league", "vote", **leader, choice="abstain", votes=1)["votes_left"] == 0
    cast = retail.lua("return table.concat(S.world.league.cast, ',')")
    assert cast == "enact 1 0,enact 1 0,abstain 1"


@pytest.mark.parametrize("stage", ["S.world.league.proposals = 1", "S.open_session()"])
def test_every_offer_of_the_league_succeeds_and_uses_up_what_was_due(retail, stage):
    retail.lua(stage)
    calls = retail.inspect("league", detail="full")["actions"]
    assert len(calls) > 4
    for call in calls:
        with retail.trial():
            assert retail.call("order", call)["ok"]
            assert "actions" not in retail.inspect("league")


def test_a_city_states_screen_keeps_the_fog(retail):
    retail.lua(f"""
        local minor = {MINOR}
        minor.ally, minor.pledges = S.UNMET, {{ [S.UNMET] = 1, [S.RIVAL] = 1 }}
        minor.quests[S.MinorCivQuestTypes.MINOR_CIV_QUEST_KILL_CAMP] = {{ 20, 15, turns = 4 }}
        S.plot(11, 8).seen, S.plot(11, 8).visible = nil, false""")
    full = retail.inspect("city_state", "full", id=GENEVA)
    assert (full["trait"], full["status"], full["ally"]) == (
        "Maritime",
        "neutral",
        "an unmet player",
    )
    assert full["quests"] == [
        {"text": "Destroy a barbarian camp", "influence": 50, "turns_left": 4},
        {"text": "Connect Silk", "influence": 40},
    ]
    assert full["details"]["protectors"] == ["Rome"]
    assert [gift["influence"] for gift in full["gifts"]] == [25, 50, 100]
    assert "x" not in full
    retail.lua("S.reveal(11, 8)")
    assert retail.inspect("city_state", "summary", id=GENEVA)["x"] == 11


def test_gifts(retail):
    assert "the nearest is 250" in refused(retail, "city_state", "gift_gold", GENEVA, amount=10)
    assert "at war" in refused(retail, "city_state", "gift_gold", SIDON, amount=250)
    reply = retail.order("city_state", "gift_gold", GENEVA, amount=250)
    assert (reply["influence"], reply["status"]) == (45, "friend")
    worker, first, second = (
        retail.lua(f"return S.add_unit(S.ME, 'UNIT_{name}', 4, 6).id")
        for name in ("WORKER", "WARRIOR", "ARCHER")
    )
    assert "fighting" in refused(retail, "city_state", "gift_unit", GENEVA, unit=worker)
    assert retail.order("city_state", "gift_unit", GENEVA, unit=first)["ok"]
    assert "3 turns" in refused(retail, "city_state", "gift_unit", GENEVA, unit=second)


def test_an_improvement_is_for_an_ally_and_a_resource_in_sight(retail):
    gift, plot = ("city_state", "gift_improvement", GENEVA), {"x": 12, "y": 8}
    retail.lua("S.plot(12, 8).resource, S.plot(12, 8).undiscovered = S.ids.RESOURCE_IRON, true")
    assert "ally" in refused(retail, *gift, **plot)
    retail.lua(f"{MINOR}.ally, S.reveal(12, 8).visible = S.ME, true")
    assert "you see no" in refused(retail, *gift, **plot)
    retail.lua("S.plot(12, 8).undiscovered = false")
    assert len(retail.inspect("city_state", "full", id=GENEVA)["improvements"]) == 1
    reply = retail.order(*gift, **plot)
    assert (reply["improvement"], reply["cost"]) == ("Mine", 200)


def test_a_pledge_binds(retail):
    assert retail.order("city_state", "pledge", GENEVA)["pledged"]
    assert "10 more turns" in refused(retail, "city_state", "revoke_pledge", GENEVA)
    retail.lua("S.world.turn = 60")
    assert retail.order("city_state", "revoke_pledge", GENEVA)["ok"]
    assert retail.lua(f"return {MINOR}.pledges[S.ME]") is None


def test_tribute(retail):
    reply = retail.order("city_state", "bully_gold", GENEVA)
    assert (reply["gold"], reply["influence"]) == (80, 5)
    assert "-70 reluctance" in refused(retail, "city_state", "bully_unit", GENEVA)
    retail.lua(f"{MINOR}.afraid = true")
    reply = retail.order("city_state", "bully_unit", GENEVA)
    assert (reply["unit"]["type"], reply["status"]) == ("Worker", "angry")


def test_war_and_peace(retail):
    assert "not at war" in refused(retail, "city_state", "make_peace", GENEVA)
    assert retail.order("city_state", "declare_war", GENEVA)["ok"]
    retail.lua(f"{MINOR}.ally = S.ENEMY")
    assert "its ally" in refused(retail, "city_state", "make_peace", GENEVA)
    retail.lua(f"{MINOR}.ally, {MINOR}.permanent_war = nil, true")
    assert "permanent" in refused(retail, "city_state", "make_peace", GENEVA)
    assert retail.order("city_state", "make_peace", SIDON)["status"] == "angry"


def test_spies_move(retail):
    retail.lua("S.reveal(16, 5) S.reveal(11, 8)")
    assert [spy["doing"] for spy in retail.inspect("spies")["spies"]] == ["idle", "counterspy"]
    assert "capital of a rival" in refused(retail, "spy", "move", 0, x=11, y=8, diplomat=True)
    reply = retail.order("spy", "move", 0, x=16, y=5, diplomat=True)
    assert (reply["name"], reply["city"], reply["doing"]) == ("Nefret", "Rome", "traveling")
    assert retail.lua("return S.world.spies[1].IsDiplomat")
    assert retail.order("spy", "move", 0, recall=True)["doing"] == "idle"
    retail.lua("S.place_spy(0, 'DEAD')")
    assert "dead" in refused(retail, "spy", "move", 0, x=16, y=5)
    assert "id 7" in refused(retail, "spy", "move", 7, recall=True)


def test_a_spy_finds_no_city_founded_in_the_fog(retail):
    retail.lua("S.reveal(14, 14)")
    before = refused(retail, "spy", "move", 0, x=14, y=14)
    retail.lua("S.add_city(S.RIVAL, 'Antium', 14, 14, 1)")
    assert refused(retail, "spy", "move", 0, x=14, y=14) == before
    cities = [row["city"] for row in retail.inspect("options", "spy_cities", id=0)["cities"]]
    assert "Memphis" in cities
    assert "Antium" not in cities


@pytest.mark.parametrize("lucky", [True, False])
def test_coup(retail, lucky):
    assert "allied to a rival" in refused(retail, "spy", "coup", 0)
    retail.lua(f"{MINOR}.ally, S.world.unlucky = S.RIVAL, {str(not lucky).lower()}")
    retail.lua(f"S.place_spy(0, 'RIGGING_ELECTION', {MINOR}.cities[1])")
    assert retail.inspect("spies")["spies"][0]["coup"]["chance"] == 45
    assert retail.order("spy", "coup", 0)["succeeded"] is lucky


def test_intrigue_is_oldest_first(retail):
    reports = retail.inspect("screen", "intrigue")["reports"]
    assert reports[1] == {"turn": 48, "spy": "Seti", "text": "Rome is building an army."}


def test_a_resolution_may_go_by_its_type_and_a_member_by_its_id(retail):
    retail.lua("S.world.league.proposals = 1")
    rival = retail.inspect("civs")[0]
    sent = {"resolution_type": "RESOLUTION_EMBARGO", "choice": rival["id"]}
    made = retail.order("league", "propose", **sent)["proposals"][-1]
    assert (made["resolution"], made["choice"]) == ("Embargo", rival["name"])
