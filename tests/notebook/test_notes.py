"""Notes, and what becomes of the notebook in a restart, a rewind and a second seat."""

import json

from harness import Session
from stages import FORTIFY, FOUND, OPTIONS


def notebook(session, action, **args):
    return session.call("notebook", {"action": action, "args": args})


def texts(session, **args):
    return [note["text"] for note in notebook(session, "recall", **args)["notes"]]


def test_notes_are_kept_replaced_and_forgotten(start):
    before = start.state()
    first = notebook(start, "remember", text="go east", tag="plan")["note_id"]
    second = notebook(start, "remember", text="'); DROP TABLE notebook; é")["note_id"]
    assert texts(start, tag="plan") == ["go east"]
    refused = notebook(start, "remember", text="x", tag="war", replace_id=first)
    assert "retag" in refused["err"]
    assert notebook(start, "remember", text="go west", replace_id=first)["previous"] == "go east"
    start.restart()
    assert texts(start) == ["'); DROP TABLE notebook; é", "go west"]
    assert notebook(start, "forget", note_id=second)["ok"]
    assert notebook(start, "forget", note_id=second)["choices"] == [first]
    assert [note["tag"] for note in start.status(detail="full")["notes"]] == ["plan"]
    assert notebook(start, "remember", text="new")["note_id"] == 3
    assert start.state() == before


def test_a_repeated_action_id_writes_one_note(start):
    call = {"action": "remember", "args": {"text": "once", "action_id": "a"}}
    assert start.call("notebook", call) == {"ok": True, "note_id": 1}
    assert start.call("notebook", call)["replayed"]
    assert texts(start) == ["once"]


def test_a_row_of_a_batch_may_be_written_in_three_ways(start):
    def said(text):
        return {"action": "remember", "args": {"text": text}}

    rows = [
        {"tool": "notebook", "args": said("a")},
        {"tool": "notebook", **said("b")},
        {"to": "notebook", **said("c")},
    ]
    start.call("turn", {"action": "play", "orders": rows})
    assert texts(start) == ["a", "b", "c"]


def quiet_start(session, *more):
    lists = {"build": ["Monument", "Worker"], "research": ["Pottery", "Mining"]}
    plan = {"tool": "notebook", "action": "plan", "args": lists}
    return session.finish(1, orders=[plan, FOUND, FORTIFY, *more], quiet_turns=5)


def test_a_note_stops_quiet_turns_on_its_turn_and_only_then(start):
    assert "later turn" in notebook(start, "remember", text="now", wake_turn=1)["err"]
    notebook(start, "remember", text="buy a plot", wake_turn=3)
    reply = quiet_start(start)
    assert (reply["turn"], reply["woke"]) == (3, ["note 1 is due"])
    assert "Note 1: buy a plot" in reply["news"]
    reply = start.finish(3, quiet_turns=1)
    assert reply["turn"] == 5
    assert "Note 1" not in json.dumps(reply)


def test_a_rewind_takes_the_notebook_back_with_the_game(start):
    notebook(start, "remember", text="early")
    turn = quiet_start(start)["turn"]
    lists = notebook(start, "orders")
    notebook(start, "remember", text="late")
    notebook(start, "cancel_order", order_id=lists["orders"][0]["order_id"])
    start.match.store.rewind(turn)
    start.restart()
    assert (texts(start), notebook(start, "orders")) == (["early"], lists)
    start.match.store.rewind(1)
    start.restart()
    assert (texts(start), notebook(start, "orders")) == ([], {"orders": []})


def test_each_seat_has_its_own_notebook_and_may_write_off_its_turn(tmp_path):
    first = Session(tmp_path, seats=2, **OPTIONS)
    second = first.beside(seat=1)
    assert notebook(second, "remember", text="mine") == {"ok": True, "note_id": 1}
    assert (texts(first), texts(second)) == ([], ["mine"])
    first.close()
