"""Which operation a call names, and which one it most likely meant."""

import pytest

from toy.shed import work

HANG = work("hang", 1, hook="wall")


@pytest.mark.parametrize(
    ("tool", "sent", "read"),
    [
        ("LOOK", {"At": "Tools"}, {"at": "tools", "how": "default"}),
        ("look", '{"at": "tools", "how": "null"}', {"at": "tools", "how": "default"}),
        ("work", HANG | {"Wait": True}, HANG),
        ("work", HANG | {"hook": 0}, HANG),
        ("work", work("hang", hook="wall") | {"ARGS": {"id": 1}}, HANG),
        ("work", work("paint", 1, colour="red", coats=1), work("paint", 1, colour="Red")),
        ("work", work("paint", 1, colour="red", coats=2), work("paint", 1, colour="Red", coats=2)),
        ("chores", {"jobs": HANG}, {"jobs": [HANG]}),
    ],
)
def test_a_call_is_read_and_written_back_in_its_plain_form(shed, tool, sent, read):
    err, call = shed.read(tool, sent)
    assert (err, call.wire(), call.flawed) == (None, read, False)


@pytest.mark.parametrize(
    ("sent", "err", "nearest"),
    [
        (work("hnag", 1, hook="wall"), "tool has no action 'hnag'; the nearest is 'hang'", HANG),
        (work("wall", 1), "tool has no action 'wall'; the nearest is 'hang'", HANG),
        (work("walls", 1), "tool has no action 'walls'; the nearest is 'hang'", HANG),
        (HANG | {"thing": "tol"}, "work has no target 'tol'; the nearest is 'tool'", HANG),
        (HANG | {"thing": 7}, "work has no target 7; the nearest is 'tool'", HANG),
        (HANG | {"do": None}, "tool needs do", HANG),
        (work("hang", 1) | {"hook": "wall"}, "hook belongs inside args", HANG),
        (work("hang", 1, peg="wall"), "tool hang takes no argument 'peg'", HANG),
        (work("hang", hok="wall", ib=1), "tool hang takes no argument 'hok'", HANG),
        (work("hang", 1) | {"args": "wall"}, "args must be an object, not 'wall'", work("hang", 1)),
        (work("turn", 1), "yard lacks tool turn: no lathe; it is served by works", work("turn", 1)),
        (
            {"thing": "tools", "do": "scrap", "id": 1},
            "work has no target 'tools'; the nearest is 'tool'",
            work("scrap", 1),
        ),
        (
            {"thing": "floor", "do": "hang"},
            "floor has no action 'hang'; the nearest is 'oil'",
            work("hang"),
        ),
    ],
)
def test_a_flawed_call_names_its_first_fault_and_the_nearest_call(shed, sent, err, nearest):
    said, call = shed.read("work", sent)
    assert (said, call.wire(), call.flawed) == (err, nearest, True)


@pytest.mark.parametrize("verb", ["scrub", "scrab", "turm"])
def test_a_drastic_or_lacking_verb_is_not_guessed_from_a_loose_likeness(shed, verb):
    assert shed.read("work", work(verb, 1))[1].operation.path[-1] not in ("scrap", "turn")


def test_a_tool_with_nothing_safe_to_guess_still_names_the_fault(shed):
    refusal = shed.ask("burn", {"what": "al"})
    assert refusal["err"] == "burn has no action 'al'; the nearest is 'all'"
    assert (refusal["choices"], "example" in refusal) == (["all"], False)


def test_arguments_that_are_no_object_are_refused(shed):
    assert shed.read("look", "tools")[0] == "the arguments must be an object, not 'tools'"


def test_an_unknown_tool_names_the_nearest(shed):
    assert shed.read("wrok", {}) == ("there is no tool 'wrok'; the nearest is 'work'", None)


@pytest.mark.parametrize(
    ("job", "err"),
    [
        (5, "jobs[1] must be an object, not 5"),
        ({"thing": "tool"}, "tool needs jobs[1].do"),
        (work("hnag", 1), "in jobs[1], tool has no action 'hnag'; the nearest is 'hang'"),
        (work("hang", 1) | {"hook": "wall"}, "jobs[1].hook belongs inside args"),
        (work("hang", 1) | {"args": 5}, "jobs[1].args must be an object, not 5"),
    ],
)
def test_a_fault_in_a_batch_is_placed_and_flaws_only_its_own_call(shed, job, err):
    said, call = shed.read("chores", {"jobs": [HANG, job, HANG]})
    assert (said, [job.flawed for job in call.values["jobs"]]) == (err, [False, True, False])


def test_each_choice_is_listed_once_with_the_nearest_first(shed):
    choices = shed.ask("work", work("makr", 1))["choices"]
    assert choices == ["mark", "paint", "hang", "scrap", "turn"]


@pytest.mark.parametrize(
    ("sent", "nearest"),
    [
        (work("zzz", 1, label="a"), work("mark", 1, label="a")),
        (work("pant", 1, hook=True), work("paint", 1)),
        (work("hnag", 1), work("hang", 1)),
        (work("ceiling", 1), work("hang", 1, hook="ceiling")),
        (work("mark", idd=1), work("mark", 1)),
    ],
)
def test_a_guess_weighs_the_name_then_the_arguments_and_invents_none(shed, sent, nearest):
    assert shed.read("work", sent)[1].wire() == nearest


@pytest.mark.parametrize(("said", "nearest"), [("ceiling", "hang"), ("scrapp", "scrap")])
def test_the_first_choice_is_the_verb_that_was_meant(shed, said, nearest):
    assert shed.ask("work", work(said, 1))["choices"][0] == nearest


def test_a_stray_is_refused_in_the_name_of_its_tool_and_action(shed):
    assert shed.read("burn", {"what": "all", "a": 1})[0] == "burn all takes no argument 'a'"
