"""A refusal's choices, and the example that keeps the most of what was sent."""

import json

import pytest

from civseat.core.caller import Caller
from civseat.core.refusal import Unavailable, Unconfirmed
from toy.shed import cannot, work

OIL = {"thing": "floor", "do": "oil"}
HANG = work("hang", 1, hook="wall")


def raising(error):
    def method(*order, **arguments):
        raise error

    return method


def paint(id, colour, **coats):
    return work("paint", id, colour=colour, **coats)


@pytest.mark.parametrize(
    ("sent", "choices", "example"),
    [
        (paint(2, "Sea Green"), ["Sea Blue", "Red"], paint(2, "Sea Blue", coats=2)),
        (paint(2, "Sea Blue", coats=5), ["Sea Blue", "Red"], paint(2, "Sea Blue", coats=6)),
        (paint(2, "Sea Blue", coats=3), ["Sea Blue", "Red"], paint(2, "Sea Blue", coats=2)),
        (paint(2, "Red", coats=6), ["Red", "Sea Blue"], paint(2, "Red", coats=2)),
        (paint(1, "Rde"), ["Red"], paint(1, "Red")),
        (paint(1, "Sea Blue", coats=2), ["Red"], paint(1, "Red")),
        (paint(9, "Red", coats=2), None, paint(2, "Red", coats=2)),
        (paint(9, "Crème"), None, paint(1, "Red")),
        (paint(7, "Red"), [9, 2, 1], paint(1, "Red")),
        (paint(5, "Red"), [2, 1, 9], paint(1, "Red")),
        (paint(2, "Red", coats=99), None, paint(2, "Red", coats=2)),
        (work("hang", 2, hook="ceiling"), ["wall", "door"], work("hang", 2, hook="wall")),
        (work("hang", 1, hook="dor"), ["door", "ceiling", "wall"], HANG),
        (work("hang", 1, hook="door") | {"job": "j"}, ["wall"], HANG | {"job": "j"}),
        (work("mark", 2), None, work("mark", 2, label="<label>")),
        (work("scrap", 7), [9, 2, 1], None),
        (work("turn", 1), None, None),
        (OIL | {"args": {"hook": "door"}}, ["wall"], OIL | {"args": {"hook": "wall"}}),
    ],
)
def test_a_refused_verb_gives_legal_choices_and_the_nearest_example(
    shed, caplog, sent, choices, example
):
    refusal = shed.ask("work", sent)
    assert (refusal.get("choices"), refusal.get("example")) == (choices, example)
    assert ("accepts" in refusal, caplog.records) == (choices is None, [])


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ({"stock": {"a": "x", "b": 2}}, {"stock": {"b": 2}}),
        ({"tags": [{"back": "b"}]}, {"tags": [{"front": "<label>", "back": "b"}]}),
    ],
)
def test_a_flaw_deep_in_a_value_is_mended(shed, sent, kept):
    refusal = shed.ask("work", OIL | {"args": {"hook": "wall"} | sent})
    assert refusal["example"] == OIL | {"args": {"hook": "wall"} | kept}


@pytest.mark.parametrize(
    ("sent", "example"),
    [
        ({"id": 2, "args": {"row": 10, "bay": 1, "coats": 2}}, {"id": 2, "args": {"coats": 2}}),
        (
            {"id": 2, "args": {"row": 1, "bay": 1, "coats": 6}},
            {"id": 2, "args": {"row": 1, "bay": 1}},
        ),
        (
            {"id": 2, "args": {"row": 10, "bay": 1, "coats": 6, "detail": "full"}},
            {"id": 2, "args": {"detail": "full"}},
        ),
        ({"id": 7, "args": {"coats": 2}}, {"id": 1, "args": {"coats": 2}}),
        ({"at": "tools", "how": "weigh", "args": {"ids": [7]}}, {"args": {"ids": [1]}}),
    ],
)
def test_a_refused_read_loses_as_little_as_it_can(shed, sent, example):
    read = {"at": sent.get("at", "tool"), "how": sent.get("how", "default")}
    assert shed.ask("look", read | sent)["example"] == read | example


def test_a_refused_id_says_where_ids_are_listed_and_lists_only_so_many(shed):
    shed.surface.limits["choices"] = 2
    refusal = shed.ask("work", work("scrap", 0))
    assert (refusal["choices"], refusal["hint"]) == ([1, 2], "look tools lists them")


@pytest.mark.parametrize(
    ("listing", "choices"),
    [(lambda: {"id": 4}, [4]), (lambda: [{"id": 4}, {}, 5], [4]), (raising(cannot()), None)],
)
def test_ids_are_found_in_any_shape_of_listing(shed, caplog, listing, choices):
    shed.bridge.tools = listing
    assert (shed.ask("work", work("scrap", 7)).get("choices"), caplog.records) == (choices, [])


@pytest.mark.parametrize(("coats", "example"), [(4, paint(1, "Red")), (5, None)])
def test_a_refusers_fixes_are_followed_but_not_for_ever(shed, coats, example):
    def thin(order):
        if order.coats > 1:
            raise cannot(fix={"coats": order.coats - 1})

    shed.bridge.tool_paint = thin
    shed.bridge.paints = {1: []}
    assert shed.ask("work", paint(1, "Red", coats=coats)).get("example") == example


@pytest.mark.parametrize(("colour", "example"), [("Red", paint(1, "Red")), ("Crème", None)])
def test_another_verb_is_suggested_only_if_it_works(shed, colour, example):
    instead = shed.bridge.r.ToolPaintOffer(id=1, colour=colour)
    shed.bridge.tool_scrap = raising(cannot(instead=instead))
    assert shed.ask("work", work("scrap", 1)).get("example") == example


def test_a_batch_is_mended_in_place_without_what_cannot_be(shed):
    jobs = [paint(1, "Red"), work("hang", 1, hook="dor"), work("turn", 1)]
    refusal = shed.ask("chores", {"jobs": jobs, "tag": {"back": "b"}})
    tag = {"front": "<label>", "back": "b"}
    assert refusal["example"] == {"jobs": [paint(1, "Red"), HANG], "tag": tag}


def test_a_fault_in_a_batch_shows_the_shape_of_its_own_call(shed):
    refusal = shed.ask("chores", {"jobs": [work("mark", 1)]})
    assert refusal["accepts"] == {"id": "int", "args": {"label": "text"}}


@pytest.mark.parametrize("receipt", [{}, {"action_id": "j"}])
def test_an_unknown_outcome_is_no_refusal_and_has_no_example(shed, receipt):
    shed.bridge.tool_hang = raising(Unconfirmed(("cannot", {"why": "tell"}), **receipt))
    text, refused = shed.send("work", HANG)
    assert json.loads(text) == {"ok": None, "code": "cannot", "err": "cannot: tell"} | receipt
    assert not refused


def test_a_game_out_of_reach_is_asked_nothing_more(shed):
    asked = []
    shed.host.check = asked.append
    shed.bridge.tool_scrap = raising(Unavailable(("cannot", {"why": "away"})))
    text, refused = shed.send("work", work("scrap", 1))
    assert (refused, asked) == (True, [])
    assert json.loads(text) == {
        "ok": False,
        "code": "cannot",
        "err": "cannot: away",
        "accepts": {"id": "int"},
    }


def test_a_crash_is_logged_and_its_text_is_kept_from_the_caller(shed, caplog):
    shed.bridge.tool_hang = raising(KeyError("hidden"))
    reply = shed.send("work", HANG)
    assert (reply.refused, json.loads(reply.text)["code"]) == (True, "internal_error")
    assert ("hidden" in reply.text, "hidden" in caplog.text) == (False, True)


def test_a_crash_while_suggesting_keeps_the_first_refusal(shed):
    shed.bridge.tool_hang = raising(KeyError())
    refusal = shed.ask("work", work("hang", 1, hook="dor"))
    assert (refusal["code"], refusal["choices"]) == ("unknown_choice", ["door", "ceiling", "wall"])


@pytest.mark.parametrize(("id", "done"), [(1, True), (7, False)])
def test_the_host_sees_how_each_call_ended(shed, id, done):
    seen = []
    shed.host.observe = seen.append
    text = shed.send("work", work("scrap", id)).text
    assert [(e.call.values, e.text, e.done) for e in seen] == [({"id": id}, text, done)]


def test_the_host_is_told_who_called(shed):
    seen = []
    shed.host.observe = seen.append
    shed.send("work", HANG, Caller("editor"))
    shed.send("work", HANG)
    assert [ended.caller.client for ended in seen] == ["editor", None]


def test_a_name_is_mended_even_when_the_id_is_missing_too(shed, caplog):
    refusal = shed.ask("work", paint(None, "Redd"))
    assert (refusal["choices"][0], len(refusal["choices"])) == ("Red", 4)
    assert (refusal["example"], caplog.records) == (paint(1, "Red"), [])
