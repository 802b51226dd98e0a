"""Each limit, on it and past it, through the dispatcher."""

import json

import pytest

from harness import DIARY

MARK = "Zq"
RESEARCH = {"to": "empire", "action": "research", "args": {"tech": "Bronze Working"}}
LONG = MARK * 10_001


def nested(levels, inner=MARK):
    for _ in range(levels):
        inner = [inner]
    return inner


def units(**more):
    return "inspect", {"what": "units", **more}


def finish(**more):
    return "turn", {"action": "finish", "turn": 1, **more}


def logged(session):
    folder = session.files.data
    return "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.jsonl"))


PAST = {
    "bytes": (units(x=MARK * 500_000), "bytes; the limit is 1000000"),
    "bytes, not characters": (units(x=MARK + "€" * 340_000), "bytes; the limit is 1000000"),
    "many keys": (units(**{f"{MARK}{n}": 0 for n in range(10**5)}), "bytes; the limit is 1000000"),
    "nesting": (units(x=nested(32)), "nesting; the limit is 32"),
    "nesting past the stack": (units(x=nested(50_000)), "nesting; the limit is 32"),
    "nesting in a string": (units(args=json.dumps({"x": nested(31)})), "nesting; the limit is 32"),
    "nesting in two strings": (units(x=json.dumps(nested(20, json.dumps(nested(20))))), "is 32"),
    "open brackets in a string": (("inspect", "[" * 100_000), "nesting; the limit is 32"),
    "text": (finish(diary=DIARY | {"tactical": LONG}), "20002 characters; the limit is 20000"),
    "text behind another fault": (finish(turn="x", diary=DIARY | {"tactical": LONG}), "is 20000"),
    "a tool's name": ((LONG, {}), "the limit is 20000"),
    "a selector": (("inspect", {"what": LONG}), "the limit is 20000"),
    "a key": (units(**{LONG: 1}), "the limit is 20000"),
    "a choice": (("inspect", {"what": "map", "detail": LONG}), "the limit is 20000"),
    "digits": (("inspect", {"what": "map", "radius": "7" * 20_001}), "the limit is 20000"),
    "ids": (units(view="actions", id=[2] * 1001), "1001 entries; the limit is 1000"),
    "ids with commas": (units(view="actions", id="2," * 1000 + "2"), "is 1000"),
    "orders": (finish(orders=[RESEARCH | {"action_id": MARK}] * 501), "the limit is 500"),
}


@pytest.mark.parametrize("case", PAST)
def test_past_a_limit_the_refusal_names_it_and_nothing_echoes_the_input(start, case):
    (tool, arguments), named = PAST[case]
    before = start.state()
    text = start.send(tool, arguments).text
    refusal, log = json.loads(text), logged(start)
    assert (refusal["code"], refusal["err"].endswith(named)) == ("too_large", True), text
    assert MARK not in text and len(text) < 2000
    assert "too_large" in log and MARK * 30 not in log and len(log) < 4000
    assert start.state() == before


def test_a_call_on_each_limit_is_served(start):
    assert not start.send(*units(wait_for_previous=nested(31))).refused
    spare = 1_000_000 - len('{"what":"units","wait_for_previous":""}')
    assert not start.send(*units(wait_for_previous="x" * spare)).refused
    assert start.send(*units(wait_for_previous="x" * (spare + 1))).refused
    assert not start.send(*units(view="actions", id=[2] * 1000)).refused
    assert not start.send("inspect", {"what": "map", "radius": 25}).refused
    reply = start.finish(1, orders=[RESEARCH] * 500, diary=DIARY | {"tactical": "x" * 20_000})
    assert len(reply["results"]) + reply.get("skipped", 0) == 500


def test_an_endless_number_is_out_of_range_and_clipped(start):
    text = start.send("inspect", {"what": "map", "radius": "7" * 5000}).text
    assert json.loads(text)["code"] == "out_of_range"
    assert "7" * 100 not in text + logged(start)


@pytest.mark.parametrize(
    "call",
    [
        finish(orders=[RESEARCH | {"action": "reserch"}] * 500),
        finish(turn=9, diary=dict.fromkeys(DIARY, "x" * 20_000)),
    ],
    ids=["every order misspelled", "a long diary"],
)
def test_a_refusal_leaves_out_an_example_that_would_be_enormous(start, call):
    refusal = json.loads(start.send(*call).text)
    assert (refusal["ok"], "example" in refusal) == (False, False)
