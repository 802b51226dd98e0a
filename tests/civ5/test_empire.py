"""The retail empire: its screens, research, policies, religion and picks."""

import pytest

PROPHET = "S.add_unit(S.ME, 'UNIT_PROPHET', 5, 6)"
FOUND = """S.found_religion(S.world.players[S.%s], S.ids.RELIGION_ISLAM,
    S.world.players[S.%s].cities[1],
    S.ids.BELIEF_STONE_CIRCLES, S.ids.BELIEF_PILGRIMAGE, S.ids.BELIEF_CATHEDRALS)"""
MINE, UNMET = FOUND % ("ME", "ME"), FOUND % ("UNMET", "UNMET")
IDEOLOGY = "S.open_choice('CHOOSE_IDEOLOGY')"
BELIEFS = ["Tithe", "God of War", "Pagodas"]


def asked(retail, kind):
    (question,) = [q for q in retail.questions() if q["kind"] == kind]
    return question["id"], [answer["choice"] for answer in question["answers"]]


def test_the_accounts_add_up(retail):
    view = retail.inspect("empire", detail="full")
    assert view["yields"] == {"gold": 7.5, "science": 12, "culture": 5, "faith": 3}
    assert (view["name"], view["era"], view["gold"]) == ("Egypt", "Ancient", 2000)
    assert sum(view["gold_from"].values()) == 7.5
    assert sum(view["happiness_from"].values()) == view["happiness"] == 4


def test_a_distant_technology_becomes_the_goal(retail):
    reply = retail.order("empire", "research", tech="Writing")
    assert (reply["tech"], reply["turns"], reply["then"]) == ("Pottery", 3, ["Writing"])
    tree = retail.inspect("screen", "tech_tree", detail="full")
    calendar = next(tech for tech in tree["techs"] if tech["tech"] == "Calendar")
    assert tree["known"] == ["Agriculture"]
    assert calendar["needs"] == ["Pottery"] and "Stonehenge" in calendar["unlocks"]


def test_policies_follow_their_branch(retail):
    offered = retail.inspect("options", "policies")["policies"]
    assert [row["call"]["args"]["policy"] for row in offered] == ["Tradition", "Piety"]
    assert retail.order("empire", "policy", policy="Tradition")["culture"] == 175
    assert "needs Legalism" in retail.order("empire", "policy", policy="Monarchy")["err"]
    assert "open already" in retail.order("empire", "policy", policy="Tradition")["err"]
    assert retail.order("empire", "policy", policy="Legalism")["culture"] == 130
    view = retail.inspect("screen", "culture")
    assert view["branches"] == [
        {"branch": "Tradition", "adopted": ["Legalism"], "left": ["Monarchy"]}
    ]
    assert view["influence"] == [
        {"civ": civ, "level": "Exotic", "percent": 15} for civ in ("Rome", "Greece")
    ]
    assert "Siam" not in str(view)


def test_an_ideology_brings_tenets_and_can_be_switched(retail):
    retail.lua(IDEOLOGY + " S.me().culture = 0")
    assert retail.order("empire", "ideology", ideology="Freedom")["free"] == 2
    assert "level 1" in retail.order("empire", "policy", policy="Urbanization")["err"]
    assert retail.order("empire", "policy", policy="Avant Garde")["free"] == 1
    retail.lua("S.me().unrest, S.me().preferred = 5, S.ids.POLICY_BRANCH_ORDER")
    reply = retail.order("empire", "switch_ideology")
    assert (reply["ideology"], reply["anarchy"]) == ("Order", 2)


def test_a_pantheon_costs_faith(retail):
    reply = retail.order("empire", "pantheon", belief="God of War")
    assert (reply["religion"], reply["faith"]) == ("God of War", 585)


@pytest.mark.parametrize(
    ("stage", "messages", "city"),
    [(PROPHET, 2, "Thebes"), ("S.open_choice('FOUND_RELIGION', 9, 2)", 1, "Memphis")],
)
def test_one_order_founds_a_religion(retail, stage, messages, city):
    retail.lua(stage + " S.delay = 5")
    assert retail.inspect("options", "beliefs")["religions"][0] == "Buddhism"
    reply = retail.order("empire", "religion", religion="Islam", beliefs=BELIEFS, name="Ours")
    assert (reply["religion"], reply["name"], reply["holy_city"]) == ("Islam", "Ours", city)
    assert reply["beliefs"] == ["God of War", "Tithe", "Pagodas"]
    assert retail.sent == messages


@pytest.mark.parametrize("stage", [PROPHET, "S.open_choice('ENHANCE_RELIGION', 5, 6)"])
def test_a_religion_is_enhanced_once(retail, stage):
    retail.lua(f"{MINE} {stage}")
    reply = retail.order("empire", "enhance_religion", beliefs=["Reliquary", "Mosques"])
    assert reply["beliefs"][3:] == ["Mosques", "Reliquary"]
    retail.lua(PROPHET)
    again = retail.order("empire", "enhance_religion", beliefs=["Messiah", "Pagodas"])
    assert "enhanced already" in again["err"]


def test_reformation_and_automatic_buying(retail):
    retail.lua(MINE + " S.me().policies[S.ids.POLICY_REFORMATION] = true")
    reply = retail.order("empire", "reformation", belief="Jesuit Education")
    assert reply["beliefs"][-1] == "Jesuit Education"
    assert "already" in retail.order("empire", "reformation", belief="Sacred Sites")["err"]
    for item in ("Missionary", "Prophet"):
        assert retail.order("empire", "faith_purchase", item=item)["buying"] == item
    assert "buying" not in retail.order("empire", "faith_purchase")
    assert retail.lua("return S.me().buying") == retail.lua(
        "return S.FaithPurchaseTypes.NO_AUTOMATIC_FAITH_PURCHASE"
    )


@pytest.mark.parametrize(
    ("stage", "action", "args", "words"),
    [
        ("", "research", {"tech": "Agriculture"}, "known already"),
        ("S.me().culture = 3", "policy", {"policy": "Piety"}, "needs 25 culture"),
        ("", "policy", {"policy": "Rationalism"}, "Renaissance"),
        ("", "ideology", {"ideology": "Freedom"}, "Modern era"),
        (IDEOLOGY, "ideology", {"ideology": "Piety"}, "not an ideology"),
        ("", "switch_ideology", {}, "public opinion"),
        ("", "pantheon", {"belief": "Tithe"}, "pantheon"),
        ("", "religion", {"religion": "Islam", "beliefs": BELIEFS}, "Great Prophet"),
        (PROPHET, "religion", {"religion": "Islam", "beliefs": ["Tithe"] * 3}, "each kind"),
        (UNMET + PROPHET, "religion", {"religion": "Islam", "beliefs": BELIEFS}, "founded already"),
        (MINE, "enhance_religion", {"beliefs": ["Mosques", "Messiah"]}, "Great Prophet"),
        (MINE + PROPHET, "enhance_religion", {"beliefs": ["Mosques", "Pagodas"]}, "each kind"),
        (MINE, "reformation", {"belief": "Sacred Sites"}, "policies"),
        ("", "faith_purchase", {"item": "Missionary"}, "with faith"),
    ],
)
def test_what_the_core_would_allow_is_refused(retail, stage, action, args, words):
    retail.lua(stage)
    assert words in retail.order("empire", action, **args)["err"]
    assert retail.sent == 0


def test_free_and_stolen_technologies(retail):
    retail.lua("""S.me().free_techs, S.me().steals[S.RIVAL] = 2, 1
        S.world.teams[S.RIVAL].techs[S.ids.TECH_POTTERY] = true""")
    steal, choices = asked(retail, "steal_tech")
    assert choices == ["Pottery"]
    assert "err" in retail.call("answer", {"id": steal, "choice": "Mining"})
    free, _ = asked(retail, "free_tech")
    assert retail.call("answer", {"id": free, "choice": "Mining"})["chose"] == "Mining"
    assert retail.call("answer", {"id": steal, "choice": "Pottery"})["ok"]
    assert retail.lua("return S.me().free_techs") == 1
    assert retail.inspect("screen", "tech_tree")["known"] == ["Agriculture", "Pottery", "Mining"]


def test_a_second_free_pick_in_one_turn_has_an_id_of_its_own(retail):
    retail.lua("S.me().free_techs = 1")
    first, _ = asked(retail, "free_tech")
    assert retail.call("answer", {"id": first, "choice": "Mining"})["ok"]
    retail.lua("S.me().free_techs = 1")
    second, _ = asked(retail, "free_tech")
    retail.standin.reload()
    assert retail.call("answer", {"id": first, "choice": "Pottery"})["code"] == "unknown_id"
    assert retail.call("answer", {"id": second, "choice": "Pottery"})["ok"]


@pytest.mark.parametrize(
    ("kind", "stage", "barred"),
    [
        ("great_person", "S.me().free_people = 1", "Warrior"),
        (
            "faith_great_person",
            "S.me().faith_people, S.me().branches[S.ids.POLICY_BRANCH_TRADITION] = 1, 'finished'",
            "Scientist",
        ),
        (
            "maya_great_person",
            "S.me().maya_people, S.me().baktuns[S.ids.UNIT_SCIENTIST] = 1, 6",
            "Scientist",
        ),
    ],
)
def test_a_great_person_is_picked_once(retail, kind, stage, barred):
    retail.lua(stage)
    id, _ = asked(retail, kind)
    assert "err" in retail.call("answer", {"id": id, "choice": barred})
    assert retail.call("answer", {"id": id, "choice": "Engineer"})["unit"]["type"] == "Engineer"
    assert "err" in retail.call("answer", {"id": id, "choice": "Engineer"})
    assert retail.sent == 1


def test_great_people_count_wonders_and_modifiers(retail):
    retail.lua("S.me().cities[2].buildings[S.ids.BUILDING_STONEHENGE] = true")
    people = retail.inspect("screen", "great_people")["people"]
    assert people[0] == {"unit": "Great General", "points": 35, "need": 200}
    (scientist,) = [p for p in people if (p["unit"], p.get("city")) == ("Scientist", "Memphis")]
    assert scientist["per_turn"] == 3


def test_the_screens_hide_the_unmet_and_the_unfound(retail):
    retail.lua(f"""{UNMET}
        S.world.players[S.UNMET].cities[1].buildings[S.ids.BUILDING_STONEHENGE] = true
        for _, id in ipairs({{ S.RIVAL, S.UNMET }}) do
          S.world.teams[id].projects = {{
            [S.ids.PROJECT_APOLLO_PROGRAM] = 1, [S.ids.PROJECT_SS_BOOSTER] = 2 }}
        end""")
    wonders = retail.inspect("screen", "wonders")["wonders"]
    assert wonders == [{"wonder": "Stonehenge", "owner": "Rome"}, {"wonder": "Stonehenge"}]
    (islam,) = retail.inspect("screen", "religion")["religions"]
    assert islam.keys() == {"religion", "beliefs", "cities"}
    domination = retail.inspect("screen", "domination")
    assert domination["unmet"] == 1
    assert domination["capitals"][:2] == [
        {"civ": "Egypt", "held_by": "Egypt", "city": "Thebes", "x": 5, "y": 6},
        {"civ": "Rome", "held_by": "Rome"},
    ]
    ships = retail.inspect("screen", "spaceship")
    assert ships["needed"] == {"Ss Booster": 3}
    assert ships["ships"] == [{"civ": "Rome", "parts": {"Ss Booster": 2}}]
    population = retail.inspect("empire", "demographics")["measures"][0]
    assert (population["rank"], population["best"]) == (2, 7000) and "best_civ" not in population


def test_trade_routes_are_told_from_my_side(retail):
    retail.lua("""local mine, rome = S.me().cities, S.world.players[S.RIVAL].cities[1]
        S.add_route(mine[1], mine[2], 1) S.add_route(rome, mine[1], 0)""")
    view = retail.inspect("screen", "trade_routes")
    assert view["routes"] == [
        {"origin": "Thebes", "destination": "Memphis", "turns": 30, "mine": {"food": 3}}
    ]
    (route,) = view["incoming"]
    assert (route["origin"], route["civ"]) == ("an unknown city", "Rome")
    assert (route["mine"], route["theirs"]) == ({"gold": 1}, {"gold": 4.5})


def test_a_dropped_second_step_is_not_sent_again(retail):
    retail.lua(f"""{PROPHET}
        table.insert(S.on_frame, function() S.silent = S.sent > 0 end)""")
    args = {"religion": "Islam", "beliefs": BELIEFS}
    order = {"to": "empire", "action": "religion", "args": args, "action_id": "once"}
    for _ in range(2):
        assert retail.call("order", order)["code"] == "unknown_outcome"
        retail.restart()
    assert retail.sent == 2


@pytest.mark.parametrize(
    "stage", [PROPHET, PROPHET + " S.me().bonus_belief = true", MINE + PROPHET]
)
def test_the_suggested_beliefs_are_taken(retail, stage):
    retail.lua(stage)
    (call,) = retail.inspect("options", "beliefs")["actions"]
    assert set(call["args"]["beliefs"]) <= set(retail.call("order", call)["beliefs"])


def test_no_choice_is_offered_before_it_opens(retail):
    retail.lua("S.me().faith = 0")
    view = retail.inspect("options", "beliefs")
    assert view["to_found"] == {"pantheon": 1, "founder": 1, "follower": 1}
    assert "actions" not in view and not any("call" in row for row in view["beliefs"])
    assert "ideologies" not in retail.inspect("options", "policies")


def test_a_rivals_wonder_is_listed_without_its_city(retail):
    retail.lua("S.reveal(16, 5) S.me().cities[1].buildings[S.ids.BUILDING_PYRAMIDS] = true")
    assert retail.inspect("screen", "wonders")["wonders"] == [
        {"wonder": "Pyramids", "owner": "Egypt", "city": "Thebes", "x": 5, "y": 6},
        {"wonder": "Stonehenge", "owner": "Rome"},
    ]


def test_two_builds_of_one_improvement_are_unlocked_once(retail):
    retail.lua("""for _, name in ipairs({ "BOATS", "BOATS_NO_KILL" }) do
      S.rows("Builds", { { Type = "BUILD_FISHING_" .. name, PrereqTech = "TECH_POTTERY" } })
    end""")
    assert str(retail.inspect("options", "research")).count("Fishing Boats") == 1
