"""The bridge on an installed game's own database, text and screen scripts. Needs CIV5_ASSETS."""

import re

import pytest

from civ5.game_files import installed
from civ5.test_turn import answer, question
from civ5.test_whole_game import nothing_on_screen
from civseat.core.spelling import fold
from civseat_citar.spellings import IRREGULAR, spellings
from properties.survey import offers, reads, survey

UNIT, CITY = "S.me().units[1].id", "S.me().cities[1].id"
# Every popup that the core raises and that asks nothing, or whose choice outlives it.
NOTICES = {
    "ADVISOR_COUNSEL": "",
    "ADVISOR_MODAL": "Data1 = 0, Data2 = 5, Text = 'TXT_KEY_ADVISOR_MODAL_TITLE'",
    "BARBARIAN_CAMP_REWARD": "Data1 = 25",
    "CHOOSEPOLICY": "",
    "CHOOSEPRODUCTION": f"Data1 = {CITY}, Data2 = -1, Data3 = -1",
    "CHOOSETECH": "Data1 = 0, Data2 = 0, Data3 = -1",
    "CHOOSE_ADMIRAL_PORT": f"Data1 = 0, Data2 = {UNIT}",
    "CHOOSE_ARCHAEOLOGY": "Data1 = 0, Data2 = -1",
    "CHOOSE_FAITH_GREAT_PERSON": "Data1 = 0",
    "CHOOSE_FREE_GREAT_PERSON": "Data1 = 0",
    "CHOOSE_IDEOLOGY": "Data1 = 0",
    "CHOOSE_INTERNATIONAL_TRADE_ROUTE": f"Data1 = 0, Data2 = {UNIT}",
    "CHOOSE_MAYA_BONUS": "Data1 = 0",
    "CHOOSE_TECH_TO_STEAL": "Data1 = 0, Data2 = 1, Data3 = -1",
    "CHOOSE_TRADE_UNIT_NEW_HOME": f"Data1 = 0, Data2 = {UNIT}",
    "CITY_STATE_GREETING": "Data1 = S.MINOR, Data2 = 30, Data3 = 0",
    "CITY_STATE_MESSAGE": "Data1 = S.MINOR, Data2 = 1, Text = 'Thank you'",
    "CULTURE_OVERVIEW": "",
    "DEMOGRAPHICS": "",
    "DIPLOMATIC_OVERVIEW": "",
    "DIPLO_VOTE": "",
    "ECONOMIC_OVERVIEW": "",
    "ESPIONAGE_OVERVIEW": "",
    "FOUND_PANTHEON": "Data1 = 0, Data2 = 1",
    "FOUND_RELIGION": "Data1 = 5, Data2 = 6, Option1 = true",
    "GOLDEN_AGE_REWARD": "",
    "GOODY_HUT_REWARD": "Data1 = S.ids.GOODY_GOLD, Data2 = 50",
    "GREAT_PERSON_REWARD": f"Data1 = S.ids.UNIT_SCIENTIST, Data2 = {CITY}",
    "GREAT_WORK_COMPLETED_ACTIVE_PLAYER": "Data1 = 0",
    "LEAGUE_OVERVIEW": "Data1 = 0",
    "LEAGUE_PROJECT_COMPLETED": "Data1 = 0, Data2 = 0",
    "LEAGUE_SPLASH": "Data1 = 0, Data2 = 1, Data3 = 0",
    "MILITARY_OVERVIEW": "",
    "NATURAL_WONDER_REWARD": "Data1 = 4, Data2 = 4, Data3 = 0",
    "NEW_ERA": "Data1 = 1",
    "NOTIFICATION_LOG": "",
    "RELIGION_OVERVIEW": "",
    "TECH_AWARD": "Data1 = -1, Data2 = 0, Data3 = S.ids.TECH_POTTERY",
    "TECH_TREE": "Data1 = 0, Data2 = -1, Data3 = -1, Data4 = -1",
    "TEXT": "Data1 = 400, Text = 'Hello'",
    "VICTORY_INFO": "",
    "WHOS_WINNING": "",
    "WONDER_COMPLETED_ACTIVE_PLAYER": "Data1 = S.ids.BUILDING_STONEHENGE",
}


def shows(game):
    return game.lua("return next(S.world.open)")


def entry(game, name):
    return game.call("reference", {"name": name})["entries"][0]


def test_the_reference_has_the_games_own_figures_and_words(real_data):
    assert (
        entry(real_data, "Hill")["figures"].items()
        >= {"move_cost": 2, "defence_percent": 25}.items()
    )
    assert entry(real_data, "Mountain")["figures"] == {"impassable": True}
    assert entry(real_data, "UNIT_SHOSHONE_PATHFINDER")["figures"]["replaces"] == "Scout"
    assert entry(real_data, "Library")["requires"] == {"tech": ["Writing"]}
    assert entry(real_data, "God-King")["effects"][0].endswith(
        "Culture, Faith, Gold, Production, Science"
    )
    assert "+4 Culture in the city" in entry(real_data, "Merchant Navy")["effects"][0]


def test_no_rule_shows_a_key_or_markup(real_data):
    real_data.status()
    rules = real_data.match.game.rules()
    assert sum(rule.kind == "civilization" for rule in rules) >= 34
    words = [
        text
        for rule in rules
        for text in (rule.name, *rule.effects, *map(str, rule.figures.values()))
    ]
    assert [text for text in words if re.search(r"TXT_KEY|\[[A-Z_]+\]|[{}]|, ,", text)] == []


def test_research_and_production_follow_the_real_tree(real_data):
    city = real_data.lua(f"return {CITY}")
    assert not real_data.order("city", "produce", city, item="Archer")["ok"]
    assert real_data.order("empire", "research", tech="TECH_ARCHERY")["ok"]
    for _ in range(3):
        real_data.next_turn()
    assert "Learned Archery" in str(real_data.inspect("notifications"))
    assert real_data.order("city", "produce", city, item="UNIT_ARCHER")["ok"]
    real_data.lua("S.world.teams[0].techs[S.ids.TECH_POTTERY] = true")
    assert str(real_data.inspect("options", "research")).count("Fishing Boats") == 1


def test_every_read_answers_and_every_offered_verb_works(real_data):
    found = survey(real_data, list(reads(real_data)))
    assert not set(re.findall(r"TXT_KEY\w+", str(found))) & installed().texts.keys()
    offered = offers(found)
    assert len(offered) > 25
    for calls in offered.values():
        with real_data.trial():
            assert real_data.call(*calls[0])["ok"], calls[0]
            assert nothing_on_screen(real_data), calls[0]


def test_every_popup_is_closed_and_the_turn_ends(real_data):
    real_data.lua("S.plot(4, 4).feature, S.on_my_turn = S.ids.FEATURE_FUJI, {}")
    first, unshown = real_data.next_turn()["turn"], {}
    for turn, (name, data) in enumerate(NOTICES.items(), first):
        real_data.lua(f"S.script_errors = {{}} S.popup('BUTTONPOPUP_{name}', {{ {data} }})")
        if not shows(real_data):
            unshown[name] = real_data.lua("return table.concat(S.script_errors, '; ')")
        assert real_data.finish(turn, skip_idle=True)["ended"], name
        assert nothing_on_screen(real_data), name
    assert unshown == {}


@pytest.mark.parametrize(
    ("kind", "stage", "choice"),
    [
        ("captured_city", "S.capture_city('Argos', 2, 9, S.ENEMY)", "puppet"),
        (
            "freed_civilian",
            f"S.popup('BUTTONPOPUP_RETURN_CIVILIAN', {{ Data1 = 0, Data2 = 1, Data3 = {UNIT} }})",
            "return",
        ),
        (
            "ruins",
            f"S.popup('BUTTONPOPUP_CHOOSE_GOODY_HUT_REWARD', {{ Data1 = 0, Data2 = {UNIT} }})",
            "culture",
        ),
        (
            "war_move",
            "S.popup('BUTTONPOPUP_DECLAREWARMOVE', { Data1 = 1, Data2 = 6, Data3 = 7 })",
            "cancel",
        ),
        ("deal", "S.offer(1, function(deal) S.Deal.AddAllowEmbassy(deal, 0) end)", "accept"),
        ("deal", "S.offer(1, function(deal) S.Deal.AddAllowEmbassy(deal, 0) end)", "reject"),
        (
            "deal",
            "S.offer(1, function(deal) S.Deal.AddAllowEmbassy(deal, 0) end, 'MAKES_DEMAND')",
            "reject",
        ),
    ],
)
def test_every_choice_is_asked_and_its_screen_closed(real_data, kind, stage, choice):
    real_data.status()
    real_data.lua(f"S.script_errors = {{}} {stage}")
    assert shows(real_data), real_data.lua("return table.concat(S.script_errors, '; ')")
    assert answer(real_data, question(real_data, kind), choice)["ok"]
    assert nothing_on_screen(real_data)


def test_every_reply_to_every_statement_of_a_leader_is_heard(real_data):
    script = installed().scripts["discussiondialog"].decode("latin-1")
    states = re.findall(r"DIPLO_UI_STATE_(\w+)\) then\s+(?:strExtra.*\s+)?bMyMode = true", script)
    real_data.status()
    answered = 0
    for state in states:
        for place in range(8):
            real_data.lua(f"S.world.turn = S.world.turn + 1 S.speak(1, '{state}', 'Well?', nil, 2)")
            assert real_data.lua("return S.world.open.DiscussionDialog"), state
            asked = real_data.questions()
            calls = asked[0]["answers"] if asked else []
            if calls:
                assert real_data.call("answer", calls[place])["ok"], (state, calls[place])
                answered += 1
            assert nothing_on_screen(real_data), state
            real_data.lua("S.set_war(0, 1, false) S.world.ties = {}")
            if place + 1 >= len(calls):
                break
    assert answered > 40


def test_the_real_load_screen_is_left_once_it_is_ready(real_data):
    real_data.standin.crash(loading_frames=10**6)
    assert "loading" in real_data.status()["err"]
    real_data.lua("S.world.loading = 1")
    assert real_data.next_turn()["turn"] == 51


TABLES = {
    "Units": ["unit"],
    "Buildings": ["building", "wonder"],
    "Processes": ["process"],
    "Technologies": ["tech"],
    "Policies": ["policy"],
    "Beliefs": ["belief"],
    "UnitPromotions": ["promotion"],
    "Improvements": ["improvement"],
    "Builds": ["improvement"],
    "Resources": ["resource"],
    "Terrains": ["terrain"],
    "Features": ["feature", "terrain"],
    "Eras": ["era"],
    "Civilizations": ["civilization"],
}


@pytest.mark.skipif(not installed(), reason="CIV5_ASSETS names no installed game")
def test_the_embedded_game_knows_its_things_by_their_real_type_names(start):
    files, rules = installed(), start.match.game.bridge(0).rules()
    real, wrong = set(), []
    for table, kinds in TABLES.items():
        known = spellings(rule.name for rule in rules if rule.kind in kinds)
        names = {fold(written): name for written, name in known.items()}
        for row in files.tables[table]["rows"]:
            whole, stem = fold(row["Type"]), fold(row["Type"].partition("_")[2])
            short = table in ("Beliefs", "Civilizations")
            english = fold(files.text(row.get("ShortDescription" if short else "Description", "")))
            real |= {whole, stem, english}
            # Barbarians' units and the policies that finish a branch only borrow a name.
            borrows = re.search("^UNIT_BARBARIAN|_FINISHER$|_AIR_RANGE$", row["Type"])
            if names.get(english) not in (None, names.get(whole, names.get(stem))) and not borrows:
                wrong.append(row["Type"])
    assert wrong == []
    assert [name for names in IRREGULAR.values() for name in names if fold(name) not in real] == []
