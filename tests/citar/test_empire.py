"""The empire's views and verbs on the embedded game."""

import json

import pytest
from citar.engine import cities, conquest, religion, victory

from stages import ME, RIVAL, THIRD, add_unit, apply, capital

SCREENS = ("tech_tree", "religion", "culture", "great_people", "domination", "spaceship", "wonders")


def tell(session, action, **args):
    return session.order("empire", action, **args)


def refused(session, action, **args):
    return session.refused("empire", action, **args)


def prophet(game, player=ME):
    return add_unit(game, "Great Prophet", capital(game, player).idx, player)


def name(session, player):
    return session.game.player(player).name


@pytest.mark.parametrize("stage", ["start", "midgame"])
def test_no_screen_changes_the_game(staged, stage):
    session = staged(stage)
    before = session.state()
    for view in SCREENS:
        assert "err" not in session.inspect("screen", view)
    assert "err" not in session.inspect("empire", "demographics")
    assert session.state() == before


def test_the_accounts_add_up(midgame):
    assert "gold_from" not in midgame.inspect("empire")
    full = midgame.inspect("empire", detail="full")
    assert sum(full["gold_from"].values()) == pytest.approx(full["yields"]["gold"], abs=0.3)
    assert sum(full["happiness_from"].values()) == pytest.approx(full["happiness"], abs=1)


def test_demographics_rank_me_and_name_only_those_i_have_met(midgame):
    def grow(game):
        cities.add_population(game, capital(game, THIRD), 6)
        cities.add_population(game, capital(game, RIVAL), -3)

    midgame.stage(grow)
    assert midgame.inspect("empire", "demographics")["measures"][0] == {
        "measure": "population",
        "value": 11,
        "rank": 2,
        "best": 17,
        "average": 12,
        "worst": 8,
        "worst_civ": name(midgame, RIVAL),
    }
    midgame.stage(victory.record_stats)
    measures = [line["measure"] for line in midgame.inspect("empire", "demographics")["measures"]]
    assert {"production", "gold", "approval"} <= set(measures)


def test_a_distant_tech_becomes_the_goal(start):
    done = tell(start, "research", tech="Writing")
    assert (done["tech"], done["then"]) == ("Pottery", ["Writing"])
    tree = start.inspect("screen", "tech_tree", detail="full")
    writing = next(tech for tech in tree["techs"] if tech["tech"] == "Writing")
    assert (tree["known"], writing["needs"]) == (["Agriculture"], ["Pottery"])
    assert "Library" in writing["unlocks"]
    assert "Paper Maker" not in writing["unlocks"]


def test_policies_are_listed_before_they_can_be_paid_for(start):
    options = start.inspect("options", "policies")
    assert options["policies"] == []
    assert "Tradition" in [choice["policy"] for choice in options["later"]]
    assert refused(start, "policy", policy="Tradition")["code"] == "cannot_afford"


def test_policies_show_on_the_culture_screen(midgame):
    cost = midgame.inspect("options", "policies")["cost"]
    assert tell(midgame, "policy", policy="Tradition")["culture"] == 300 - cost
    tell(midgame, "policy", policy="Aristocracy")
    screen = midgame.inspect("screen", "culture")
    [branch] = screen["branches"]
    assert (branch["branch"], branch["adopted"], len(branch["left"])) == (
        "Tradition",
        ["Aristocracy"],
        4,
    )
    assert screen["to_win"] == ["Complete 5 Policy branches", "Build Utopia Project"]


def test_one_ideology_shuts_out_the_others(midgame):
    assert "Industrial era" in refused(midgame, "ideology", ideology="Order")["err"]
    midgame.stage(lambda game: apply(game, {"op": "grant_era", "player": ME, "era": "Modern era"}))
    rows = midgame.inspect("options", "policies")["ideologies"]
    assert {row["call"]["args"]["ideology"] for row in rows} == {"Freedom", "Autocracy", "Order"}
    assert "not an ideology" in refused(midgame, "ideology", ideology="Honor")["err"]
    assert tell(midgame, "ideology", ideology="Order")["ok"]
    assert midgame.inspect("screen", "culture")["ideology"] == "Order"
    assert "example" not in refused(midgame, "ideology", ideology="Freedom")


def test_a_pantheon_is_founded_once(midgame):
    cost = midgame.inspect("screen", "religion")["pantheon_cost"]
    assert "1 pantheon" in refused(midgame, "pantheon", belief="Tithe")["err"]
    row = midgame.inspect("options", "beliefs", kind="pantheon")["beliefs"][0]
    done = midgame.call("order", row["call"])
    assert (done["beliefs"], done["faith"]) == ([row["belief"]], 600 - cost)
    assert "already" in refused(midgame, "pantheon", belief="God of War")["err"]


def test_a_refused_founding_leaves_no_trace_and_picks_no_beliefs(midgame):
    assert (
        "Great Prophet" in refused(midgame, "religion", religion="Islam", beliefs=["Tithe"])["err"]
    )
    midgame.stage(prophet)
    needed = midgame.inspect("options", "beliefs", kind="founder")["to_found"]
    assert needed == {"pantheon": 1, "founder": 1, "follower": 1}
    refusal = refused(midgame, "religion", religion="Islam", beliefs=["Tithe", "Tithe"])
    beliefs = ["God of War", "Tithe", "Pagodas"]
    assert "example" not in refusal
    done = midgame.order("empire", "religion", religion="Islam", beliefs=beliefs)
    assert (done["religion"], len(done["beliefs"])) == ("Islam", 3)
    assert "Tithe" in done["beliefs"]


@pytest.mark.parametrize("title", ["007", "true", "Islam", '["a"]', "The {Way} 'Out'"])
def test_a_religions_own_name_stays_text(midgame, title):
    tell(midgame, "pantheon", belief="God of War")
    midgame.stage(prophet)
    done = tell(midgame, "religion", religion="Shinto", beliefs=["Tithe", "Pagodas"], name=title)
    assert (done["religion"], done["name"]) == ("Shinto", title)
    [mine] = midgame.inspect("screen", "religion")["religions"]
    assert (mine["name"], mine["beliefs"]) == (title, ["God of War", "Tithe", "Pagodas"])


def test_each_step_of_a_religion_uses_up_a_prophet(midgame):
    for action, beliefs in (("religion", 3), ("enhance_religion", 5)):
        id = midgame.stage(prophet).id
        [call] = midgame.inspect("options", "beliefs", kind="founder")["actions"]
        assert call["action"] == action
        assert len(midgame.call("order", call)["beliefs"]) == beliefs
        assert midgame.game.unit(id) is None
    assert "already" in refused(midgame, "enhance_religion", beliefs=["Reliquary"])["err"]


def test_great_people_points_are_the_real_ones(midgame):
    midgame.order("city", "specialist", capital(midgame.game).id, item="Scientist", add=True)
    midgame.stage(lambda game: game.player(ME).gp_points.update({"Great Scientist": 31}))
    people = {row["unit"]: row for row in midgame.inspect("screen", "great_people")["people"]}
    scientist = people["Great Scientist"]
    assert (scientist["points"], scientist["need"]) == (31, 67)
    assert scientist["per_turn"] == 3 * capital(midgame.game).specialists["Scientist"]
    assert people["Great General"]["need"] == 200


def test_the_screens_keep_unmet_civs_and_unfound_cities_back(midgame):
    def achieve(game):
        for player, wonder in ((ME, "Stonehenge"), (RIVAL, "The Oracle"), (THIRD, "Petra")):
            cities.complete_construction(game, capital(game, player), wonder)
            cities.add_building(game, capital(game, player), "Apollo Program")
        capital(game, RIVAL).name = "Byrsa"
        game.s.spaceship[RIVAL] = {"SS Booster": 2}
        beliefs = ["God of War", "Tithe", "Pagodas"]
        religion.found_religion(game, THIRD, prophet(game, THIRD), "Taoism", beliefs)

    midgame.stage(achieve)
    game, rival = midgame.game, name(midgame, RIVAL)
    screens = {view: midgame.inspect("screen", view) for view in SCREENS}
    for secret in (name(midgame, THIRD), capital(game, THIRD).name, capital(game, RIVAL).name):
        assert json.dumps(secret) not in json.dumps(screens)
    mine = {"owner": name(midgame, ME), "city": capital(game).name, **game.xy(capital(game).idx)}
    assert screens["wonders"]["wonders"] == [
        {"wonder": "Petra"},
        {"wonder": "Stonehenge", **mine},
        {"wonder": "The Oracle", "owner": rival},
    ]
    assert screens["religion"]["religions"][0]["religion"] == "Taoism"
    assert screens["spaceship"]["ships"][1:] == [{"civ": rival, "parts": {"SS Booster": 2}}]
    assert screens["spaceship"]["needed"] == victory.required_parts(game)


def test_domination_follows_a_captured_capital(midgame):
    midgame.stage(lambda game: conquest.move_to_civ(game, capital(game, RIVAL), ME))
    screen = midgame.inspect("screen", "domination")
    holders = {row["civ"]: row["held_by"] for row in screen["capitals"]}
    assert holders == dict.fromkeys((name(midgame, ME), name(midgame, RIVAL)), name(midgame, ME))
    assert screen["unmet"] == 1
