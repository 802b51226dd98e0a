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
        (work("wall", 1), "tool has no action 'wall'; it belongs to floor oil or tool hang", HANG),
        (work("walls", 1), "tool has no action 'walls'", HANG),
        (HANG | {"thing": "tol"}, "work has no target 'tol'; the nearest is 'tool'", HANG),
        (HANG | {"thing": 7}, "work has no target 7", HANG),
        (HANG | {"do": None}, "tool needs do", HANG),
        (work("hang", 1) | {"hook": "wall"}, "hook belongs inside args", HANG),
        (work("hang", 1, peg="wall"), "tool hang takes no argument 'peg'", HANG),
        (work("hang", hok="wall", tool_id=1), "tool hang takes no argument 'hok'", HANG),
        (work("hang", 1) | {"args": "wall"}, "args must be an object, not 'wall'", work("hang", 1)),
        (work("turn", 1), "yard lacks tool turn: no lathe; it is served by works", work("turn", 1)),
        (
            {"thing": "tools", "do": "scrap", "id": 1},
            "work has no target 'tools'; the nearest is 'tool'",
            work("scrap", 1),
        ),
        (
            {"thing": "floor", "do": "hang"},
            "floor has no action 'hang'; it belongs to tool",
            work("hang"),
        ),
    ],
)
def test_a_flawed_call_names_its_first_fault_and_the_nearest_call(shed, sent, err, nearest):
    said, call = shed.read("work", sent)
    assert (said, call.wire(), call.flawed) == (err, nearest, True)


@pytest.mark.parametrize("verb", ["scrub", "unhang", "zzz", "hammer"])
def test_no_verb_is_guessed_or_called_the_nearest_from_a_loose_likeness(shed, verb):
    assert shed.read("work", work(verb, 1, label="a")) == (f"tool has no action '{verb}'", None)


def test_a_drastic_verb_is_not_moved_to_another_target(shed):
    assert shed.read("work", {"thing": "floor", "id": 1, "do": "scrap"})[1] is None


def test_a_tool_with_nothing_safe_to_guess_still_names_the_fault(shed):
    refusal = shed.ask("burn", {"what": "some"})
    assert refusal["err"] == "burn has no action 'some'"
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
        (HANG | {"why": "so"}, "in jobs[1], tool hang takes no argument 'why'"),
        (work("hang", 1) | {"args": 5}, "jobs[1].args must be an object, not 5"),
    ],
)
def test_a_fault_in_a_batch_is_placed_and_flaws_only_its_own_call(shed, job, err):
    said, call = shed.read("chores", {"jobs": [HANG, job, HANG]})
    flawed = [job.flawed for job in call.values["jobs"]]
    assert said == err
    assert flawed == [False, True, False] or (flawed == [False, False] and not call.mendable)


def test_each_choice_is_listed_once_with_the_nearest_first(shed):
    choices = shed.ask("work", work("makr", 1))["choices"]
    assert (choices[0], sorted(choices[1:])) == ("mark", ["hang", "paint", "scrap", "turn"])


@pytest.mark.parametrize(
    ("sent", "nearest"),
    [
        (work("pant", 1, hook=True), work("paint", 1)),
        (work("hnag", 1), work("hang", 1)),
        (work("ceiling", 1), work("hang", 1, hook="ceiling")),
        (work("mark", tool_id=1), work("mark", 1)),
    ],
)
def test_a_guess_invents_no_argument(shed, sent, nearest):
    assert shed.read("work", sent)[1].wire() == nearest


@pytest.mark.parametrize(("said", "nearest"), [("hung", "hang"), ("scrapp", "scrap")])
def test_the_first_choice_is_the_verb_that_was_meant(shed, said, nearest):
    assert shed.ask("work", work(said, 1))["choices"][0] == nearest


def test_a_stray_is_refused_in_the_name_of_its_tool_and_action(shed):
    assert shed.read("burn", {"what": "all", "a": 1})[0] == "burn all takes no argument 'a'"
