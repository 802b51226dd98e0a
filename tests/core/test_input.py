"""Input as clients really send it, and what a refusal gives back."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness import DIARY, contract

RESEARCH = {"to": "empire", "action": "research", "args": {"tech": "Bronze Working"}}


def ask(session, tool, arguments):
    return json.loads(session.send(tool, arguments).text)


@pytest.mark.parametrize(
    "habit",
    [
        {"args": {"tech": "bronze_working"}},
        {"args": {"tech": "TECH_BRONZE_WORKING"}},
        {"args": {"Tech": " bronze working "}},
        {"args": '{"tech": "Bronze Working"}'},
        {"args": json.dumps('{"tech": "Bronze Working"}')},
        {"args": {"tech": ["Bronze Working"], "x": 0, "append": False, "items": []}},
        {"args": "{'tech': 'Bronze Working', 'append': False, 'x': None}"},
        {"id": "None", "action_id": "None"},
        {"tool": "order", "args": RESEARCH, "to": "", "action": None},
        {"to": "EMPIRE", "action": "Research"},
        {"id": 0, "action_id": ""},
        {"id": None, "action_id": "null"},
        {"id": ["null"], "wait_for_previous": True},
    ],
    ids=json.dumps,
)
def test_a_clients_habit_gives_the_same_result_as_a_clean_call(staged, habit):
    assert staged("start").send("order", RESEARCH | habit) == staged("start").send(
        "order", RESEARCH
    )


@pytest.mark.parametrize("radius", ["1", 1.0, "1.0", [1]])
def test_numbers_arrive_in_many_forms(start, radius):
    assert ask(start, "inspect", {"what": "map", "radius": radius}) == start.inspect(
        "map", radius=1
    )


def test_zero_is_a_value_where_the_view_takes_it(start):
    assert len(start.inspect("map", radius=0)["plots"]) == 1


@pytest.mark.parametrize(
    ("arguments", "code", "err"),
    [
        ({}, "missing_argument", "inspect needs what"),
        ({"what": "untis"}, "unknown_object", "the nearest is 'units'"),
        ({"what": "map", "view": "widnow"}, "unknown_view", "the nearest is 'window'"),
        ({"what": "map", "x": 3}, "missing_argument", "map window needs y"),
        ({"what": "map", "radius": True}, "wrong_type", "radius must be a whole number"),
        ({"what": "map", "radius": float("nan")}, "wrong_type", "not nan"),
        ({"what": "map", "radius": 1.5}, "wrong_type", "not 1.5"),
        ({"what": "map", "radius": 10**30}, "out_of_range", "from 0 to 25"),
        ({"what": "map", "radius": 1, "args": {"radius": 2}}, "repeated_argument", "twice"),
        ({"what": "map", "x": 900, "y": 3}, "off_map", "x runs from 0 to 43"),
        ({"what": "units", "radius": 2}, "unknown_argument", "takes no argument 'radius'"),
        ({"what": "unit", "id": 4000}, "unknown_id", "has id 4000"),
    ],
)
def test_a_bad_read_names_its_cause_and_its_example_works(start, arguments, code, err):
    refusal = ask(start, "inspect", arguments)
    assert (refusal["code"], err in refusal["err"]) == (code, True), refusal
    assert not start.send("inspect", refusal["example"]).refused


@pytest.mark.parametrize(
    ("mistake", "example"),
    [
        (
            {"to": "unit", "id": 2, "action": "fortify"},
            {"to": "unit", "id": 2, "action": "mission", "args": {"mission": "fortify"}},
        ),
        (
            {"to": "unit", "unit_id": 2, "action": "mission", "args": {"mission": "explore"}},
            {"to": "unit", "id": 2, "action": "mission", "args": {"mission": "explore"}},
        ),
        ({"args": RESEARCH}, RESEARCH),
        ({"input": json.dumps(RESEARCH)}, RESEARCH),
        (RESEARCH | {"to": "city", "id": 2}, RESEARCH),
        ({"to": "empire", "action": "research", "tech": "Bronze Working"}, RESEARCH),
        ({"to": "empire", "action": "research", "args": {"name": "Bronze Working"}}, RESEARCH),
        ({"to": "empire", "action": "research", "args": {"tech": "Bronze Workng"}}, RESEARCH),
        ({"action": "research", "args": {"tech": "Bronze Working"}}, RESEARCH),
    ],
)
def test_a_near_miss_is_suggested_and_never_acted_on(start, mistake, example):
    before = start.state()
    assert ask(start, "order", mistake)["example"] == example
    assert start.state() == before


def test_a_misspelled_verb_lists_the_nearest_first(start):
    refusal = ask(start, "order", {"to": "unit", "id": 2, "action": "mvoe"})
    assert refusal["choices"][:3] == ["move", "mission", "promote"]


@pytest.mark.parametrize(("said", "suggested"), [("disbnd", True), ("dismiss", False)])
def test_a_drastic_verb_is_the_example_only_for_a_slip_of_its_name(start, said, suggested):
    refusal = ask(start, "order", {"to": "unit", "id": 2, "action": said})
    assert refusal.get("example", {}).get("action") == ("disband" if suggested else None)


def test_a_slip_of_a_gaps_name_names_it_and_suggests_no_other_verb(midgame):
    refusal = ask(midgame, "order", {"to": "city", "id": 18, "action": "sell_buildings"})
    assert (refusal["choices"][0], "example" in refusal) == ("sell_building", False)


def test_a_flaw_in_a_batch_refuses_all_of_it_and_is_mended_in_place(start):
    found = {"to": "unit", "id": 1, "action": "mission", "args": {"mission": "found"}}
    before = start.state()
    refusal = start.finish(1, orders=[found, RESEARCH | {"action": "reserch"}], diary=DIARY)
    assert refusal["err"].startswith("in orders[1], empire has no action 'reserch'")
    assert refusal["example"]["orders"] == [found, RESEARCH]
    assert start.state() == before


def test_a_refusal_does_not_echo_a_huge_input(start):
    assert len(start.send("order", {"to": "x" * 10**6, "y" * 10**6: 1}).text) < 1000


def test_an_unknown_tool_lists_the_tools(start):
    assert ask(start, "inspcet", {})["choices"][0] == "inspect"


WORDS = st.sampled_from(
    ["what", "view", "to", "id", "action", "args", "x", "y", "orders", "diary", "turn"]
)
WORDS |= st.sampled_from(["unit", "map", "move", "mission", "finish", "empire", "\ud800", '{"x":'])
ANYTHING = st.recursive(
    WORDS | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=6),
)


@settings(
    max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    tool=st.sampled_from(list(contract().surface.tools)),
    arguments=st.dictionaries(WORDS, ANYTHING) | ANYTHING,
)
def test_no_input_makes_the_server_fail(start, caplog, tool, arguments):
    assert '"internal_error"' not in start.send(tool, arguments).text
    assert not caplog.records
