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


def watch(host):
    """The exchanges that the host is given from now on."""
    seen, serving = [], host.serving
    host.serving = lambda exchange: seen.append(exchange) or serving(exchange)
    return seen


def paint(id, colour, **coats):
    return work("paint", id, colour=colour, **coats)


@pytest.mark.parametrize(
    ("sent", "choices", "example"),
    [
        (paint(2, "Sea Green"), ["Sea Blue", "Red"], None),
        (paint(2, "Sea Blue", coats=5), ["Sea Blue", "Red"], None),
        (paint(1, "Rde"), ["Red"], paint(1, "Red")),
        (paint(2, "Blue", coats=2), ["Sea Blue", "Red"], paint(2, "Sea Blue", coats=2)),
        (paint(2, "Sea", coats=2), ["Red", "Sea Blue"], None),
        (paint(1, "Purple"), ["Red"], None),
        (paint(9, "Red", coats=2), None, None),
        (paint(7, "Red"), [9, 2, 1], None),
        (paint(5, "Red"), [2, 1, 9], None),
        (paint(1, "Red", coats=99), [{"colour": "Red"}], None),
        (paint(1, "Red", layers=2), None, None),
        (paint(1, "Red", why="to cheer it up"), None, paint(1, "Red")),
        (work("hang", 2, hook="ceiling"), ["wall", "door"], None),
        (
            work("hang", 1, hook="wal") | {"job": "j"},
            ["wall", "ceiling", "door"],
            HANG | {"job": "j"},
        ),
        (work("mark", 2), None, work("mark", 2, label="<label>")),
        (work("scrap", 7), [9, 2, 1], None),
        (work("turn", 1), None, None),
        (OIL | {"args": {"hook": "door"}}, ["wall"], None),
    ],
)
def test_a_refused_verb_gives_legal_choices_and_no_example_that_does_something_else(
    shed, caplog, sent, choices, example
):
    refusal = shed.ask("work", sent)
    assert (refusal.get("choices"), refusal.get("example")) == (choices, example)
    assert ("accepts" in refusal, caplog.records) == (choices is None, [])


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ({"stock": {"a": "x", "b": 2}}, None),
        ({"tags": [{"front": "a"}, 5]}, None),
        ({"tags": [{"back": "b"}]}, {"tags": [{"front": "<label>", "back": "b"}]}),
    ],
)
def test_a_flaw_deep_in_an_order_is_mended_only_if_nothing_is_lost(shed, sent, kept):
    refusal = shed.ask("work", OIL | {"args": {"hook": "wall"} | sent})
    assert refusal.get("example") == (kept and OIL | {"args": {"hook": "wall"} | kept})


def test_a_slip_in_an_order_that_would_be_refused_anyway_says_so(shed):
    refusal = shed.ask("work", work("hang", 1, hook="dor"))
    assert refusal["hint"] == "put right, it would be refused too: cannot: no"


def test_an_example_says_what_it_leaves_out(shed):
    refusal = shed.ask("work", work("hang", 1, hook="wal", why="tidy"))
    assert (refusal["example"], refusal["hint"]) == (HANG, "the example leaves out 'why'")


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
    shed.surface.operations["work/tool/paint"].substitutes = ["coats"]
    assert shed.ask("work", paint(1, "Red", coats=coats)).get("example") == example


A, B, C = ({"front": front} for front in ("alpha", "beta", "gamma"))


@pytest.mark.parametrize(
    ("fix", "free", "followed"),
    [
        ({"hook": "door"}, [], False),
        ({"hook": "door"}, ["hook"], True),
        ({"stock": {"nails": 1}}, [], False),
        ({"tags": [A]}, ["tags"], False),
        ({"tags": [A, C]}, ["tags"], False),
        ({"tags": [A, B, C]}, [], False),
        ({"tags": [A, B, C]}, ["tags"], True),
        ({"tags": [A, B]}, [], True),
        ({"tags": [A, {"front": "betta"}]}, [], True),
        ({"tags": [A, B | {"back": "new"}]}, ["tags"], False),
    ],
)
def test_a_refusers_fix_may_change_only_what_the_spec_allows(shed, fix, free, followed):
    sent = {"hook": "wall", "tags": [A, B, B]}

    def oil(order):
        if (order.hook, len(order.tags), order.stock) == ("wall", 3, {}) and order.tags[
            2
        ].front == "beta":
            raise cannot(fix=fix)

    shed.bridge.floor_oil = oil
    shed.surface.operations["work/floor/oil"].substitutes = free
    example = shed.ask("work", OIL | {"args": sent}).get("example")
    assert example == (OIL | {"args": sent | fix} if followed else None)


@pytest.mark.parametrize(
    ("id", "colour", "free", "example"),
    [
        (1, "Red", ["do"], paint(1, "Red")),
        (1, "Red", [], None),
        (1, "Crème", ["do"], None),
        (2, "Red", ["do"], None),
    ],
)
def test_another_verb_is_suggested_only_if_allowed_and_it_works(shed, id, colour, free, example):
    shed.bridge.paints[2].append(("Red", 1))
    shed.surface.operations["work/tool/scrap"].substitutes = free
    instead = shed.bridge.r.ToolPaintOffer(id=id, colour=colour)
    shed.bridge.tool_scrap = raising(cannot(instead=instead))
    assert shed.ask("work", work("scrap", 1)).get("example") == example


def test_a_batch_is_mended_in_place(shed):
    jobs = [paint(1, "Red"), work("hang", 1, hook="wal")]
    refusal = shed.ask("chores", {"jobs": jobs, "tag": {"back": "b"}})
    tag = {"front": "<label>", "back": "b"}
    assert refusal["example"] == {"jobs": [paint(1, "Red"), HANG], "tag": tag}


@pytest.mark.parametrize("job", [work("turn", 1), work("zzz", 1), work("hang", 1), "hang it", 5])
def test_no_example_drops_an_order_from_a_batch(shed, job):
    assert "example" not in shed.ask("chores", {"jobs": [HANG, job]})
    assert "example" not in shed.ask("chores", {"tasks": [HANG, job]})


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
    seen = watch(shed.host)
    text = shed.send("work", work("scrap", id)).text
    assert [(e.call.values, e.text, e.done) for e in seen] == [({"id": id}, text, done)]


def test_the_host_is_told_who_called(shed):
    seen = watch(shed.host)
    shed.send("work", HANG, Caller("editor"))
    shed.send("work", HANG)
    assert [ended.caller.client for ended in seen] == ["editor", None]


@pytest.mark.parametrize(("tools", "example"), [([1], paint(1, "Red")), ([1, 2], None)])
def test_a_missing_id_is_filled_in_only_if_there_is_no_other(shed, caplog, tools, example):
    shed.bridge.tools = lambda: [{"id": id} for id in tools]
    refusal = shed.ask("work", paint(None, "Redd"))
    assert (refusal["choices"][0], len(refusal["choices"])) == ("Red", 4)
    assert (refusal.get("example"), caplog.records) == (example, [])
    assert "example" not in shed.ask("work", work("scrap"))
