"""Every spelling that the spec declares is read as it says, and rows are read in any batch."""

import json

import pytest

from civseat.core.reading import Misread, Reader
from civseat.core.surface import Call
from civseat_commands.contract.checks import objects
from harness import contract

SURFACE = contract().surface
SLEEP = {"to": "unit", "id": 2, "action": "mission", "args": {"mission": "sleep"}}


def read(tool, call):
    """As the game that lacks nothing reads it, with the names of the spec's examples."""
    holders = objects([operation.example for operation in SURFACE.operations.values()])
    values = [value for holder in holders for value in holder.values()]
    words = [w for value in values for w in (value if isinstance(value, list) else [value])]
    names = {word: word for word in words if isinstance(word, str)}
    return Reader(SURFACE, "civ5", lambda kind: names).read(tool, call)


def declared(part):
    """(operation, what is declared) for each operation that it applies to."""
    for operation in SURFACE.operations.values():
        for scope, entry in SURFACE.spellings.items():
            if f"{operation.key}/".startswith(f"{scope}/"):
                entries = getattr(entry, part)
                for item in entries.items() if isinstance(entries, dict) else entries:
                    yield pytest.param(operation, scope, item, id=f"{operation.key} {item}"[:80])


def sent(operation, values, **more):
    return Call(operation, values).wire() | more


@pytest.mark.parametrize(("operation", "scope", "names"), list(declared("names")))
def test_another_name_for_an_argument_reads_as_that_argument(operation, scope, names):
    said, meant = names
    if scope != operation.key:  # a name for a call
        assert meant in [op.path[0] for op in SURFACE.operations.values() if op.path]
        return
    shape = operation.shapes[meant]
    made_up = {"boolean": True, "integer": 3, "string": "Scout", "array": ["Scout"]}[shape["type"]]
    value = operation.example.get(meant, made_up)
    rest = {name: v for name, v in operation.example.items() if name != meant}
    plain = read(operation.tool, sent(operation, rest | {meant: value}))
    call = sent(operation, rest)
    call["args"] = call.get("args", {}) | {said.upper(): value}
    assert read(operation.tool, call) == plain


@pytest.mark.parametrize(("operation", "scope", "entry"), list(declared("ignored")))
def test_an_ignored_argument_changes_nothing(operation, scope, entry):
    call = sent(operation, operation.example)
    assert read(operation.tool, call | {entry[0]: "anything"}) == read(operation.tool, call)


@pytest.mark.parametrize(("operation", "scope", "entry"), list(declared("refused")))
def test_a_refused_argument_is_told_its_reason(operation, scope, entry):
    with pytest.raises(Misread) as caught:
        read(operation.tool, sent(operation, operation.example, **{entry[0]: 77}))
    assert caught.value.refusal.blanks["reason"] == entry[1]


@pytest.mark.parametrize(("said", "meant"), SURFACE.spellings["Mission"].names.items())
def test_another_word_reads_as_ours_even_in_the_place_of_the_verb(said, meant):
    assert read("order", SLEEP | {"args": {"mission": said.lower()}}).values["mission"] == meant
    with pytest.raises(Misread) as caught:
        read("order", {"to": "unit", "id": 2, "action": said})
    assert caught.value.nearest.values == {"id": 2, "mission": meant}


def test_no_spelling_is_listed_or_comes_back_in_a_reply(start):
    listed = json.dumps([tool.listing for tool in SURFACE.tools.values()])
    reply = start.send("batch", {"actions": [{"tool": "order", "args": SLEEP}], "force": True}).text
    for word in ("skip_quiet_turns", "AUTOMATE_BUILD", "from_us", '"actions"', '"state"'):
        assert word not in listed + reply


@pytest.mark.parametrize("encode", [json.dumps, repr, lambda call: json.dumps(json.dumps(call))])
def test_a_strict_client_may_send_args_and_orders_as_text(encode):
    plain = read("turn", {"action": "play", "orders": [SLEEP]})
    inner = SLEEP | {"args": encode(SLEEP["args"])}
    for orders in (
        encode([SLEEP]),
        [encode(inner)],
        encode([{"tool": "order", "args": encode(inner)}]),
    ):
        assert read("turn", {"action": "play", "orders": orders}) == plain
    assert read("turn", {"action": "play", "args": encode({"orders": [SLEEP]})}) == plain


@pytest.mark.parametrize(
    ("tool", "meant"),
    [
        ("turn", {"action": "status"}),
        ("turn", {"action": "wait"}),
        ("turn", {"action": "play", "orders": [SLEEP]}),
        ("turn", {"action": "finish", "turn": 4}),
        ("inspect", {"what": "map"}),
        ("inspect", {"what": "map", "x": 0, "y": 5}),
        ("inspect", {"what": "civ", "id": 0}),
        ("inspect", {"what": "units", "view": "actions"}),
        ("inspect", {"what": "notifications", "since": 3}),
        ("get_diary", {}),
        ("get_diary", {"last_n": 2}),
        ("get_diary", {"from_turn": 3}),
        ("question", {}),
        ("reference", {"search": "wheel"}),
        ("order", {"to": "empire", "action": "research", "args": {"tech": "Pottery"}}),
    ],
    ids=str,
)
@pytest.mark.parametrize("nothing", [None, "None", "zero"])
def test_a_client_that_fills_in_every_parameter_means_the_same(tool, meant, nothing):
    def filler(shape):
        if nothing != "zero":
            return nothing
        if "properties" in shape:
            return {name: filler(inner) for name, inner in shape["properties"].items()}
        zeros = {"string": "", "boolean": False, "array": [], "object": {}}
        return zeros.get(shape.get("type"), 0)

    published = SURFACE.tools[tool].listing["inputSchema"]["properties"]
    padded = {name: filler(shape) for name, shape in published.items()} | meant
    assert read(tool, padded).wire() | {"offset": 0} == read(tool, meant).wire() | {"offset": 0}


def test_a_row_for_another_tool_never_acts_through_a_read(start):
    before = start.state()
    reply = start.send("inspect", {"tool": "order", "args": SLEEP})
    assert (reply.refused, "example" in reply.text, start.state()) == (True, False, before)


def test_an_answer_needs_its_id_when_two_questions_are_open(midgame):
    def owe(game):
        game.player(0).free_great_people = game.player(0).free_techs = 1

    midgame.stage(owe)
    refusal = midgame.call("answer", {"choice": "Great Artist"})
    ids = [question["id"] for question in midgame.questions()]
    assert (refusal["code"], refusal["choices"]) == ("missing_argument", ids)


@pytest.mark.parametrize("batched", [False, True])
def test_a_repeated_answer_without_an_id_does_not_answer_the_next_question(midgame, batched):
    midgame.stage(lambda game: setattr(game.player(0), "free_great_people", 2))
    answer = {"choice": "Great Artist"}
    tool, call = (
        ("turn", {"action": "play", "answers": [answer]}) if batched else ("answer", answer)
    )
    assert midgame.call(tool, call | {"action_id": "a"})["ok"]
    waiting = midgame.questions()
    assert midgame.call(tool, call | {"action_id": "a"})["replayed"]
    assert midgame.questions() == waiting != []


def test_a_false_beside_args_is_not_taken_for_a_filler():
    lock = {"to": "city", "id": 1, "action": "work_plot", "args": {"x": 0, "y": 3}}
    for flat in (lock | {"locked": False}, lock | {"x": 0, "args": {"y": 3, "locked": False}}):
        with pytest.raises(Misread) as caught:
            read("order", flat)
        assert caught.value.nearest.values == {"id": 1, "x": 0, "y": 3, "locked": False}


def test_the_retail_game_replays_an_answer_without_an_id_too(retail):
    offer = """S.offer(1, function(deal)
      S.Deal.AddResourceTrade(deal, 1, S.ids.RESOURCE_SILK, 1, 30)
    end)"""
    call = {"choice": "refuse", "action_id": "a"}
    retail.lua(offer)
    assert retail.call("answer", call)["outcome"] == "declined"
    retail.lua(offer)
    assert retail.call("answer", call)["replayed"]
    assert len(retail.questions()) == 1
