import pytest

from harness import DIARY

FOUND = {"to": "unit", "id": 1, "action": "mission", "args": {"mission": "found"}}
FORTIFY = {"to": "unit", "id": 2, "action": "mission", "args": {"mission": "fortify"}}


def needs(briefing):
    return [entry["need"] for entry in briefing.get("todo", ())]


def test_open_decisions_keep_the_turn_from_ending(start):
    idle = start.finish(1)
    assert (idle["ended"], needs(idle)) == (False, ["orders", "orders"])
    founded = start.finish(1, orders=[FOUND], skip_idle=True)
    assert (founded["ended"], needs(founded)) == (False, ["research", "production", "orders"])
    ended = start.finish(1, orders=[entry["call"] for entry in founded["todo"]])
    assert (ended["ended"], ended["turn"], ended["my_turn"]) == (True, 2, True)


def test_a_batch_stops_at_its_first_refusal(start):
    reply = start.finish(1, orders=[FOUND, FOUND, FORTIFY], skip_idle=True)
    assert [result["ok"] for result in reply["results"]] == [True, False]
    assert (reply["ok"], reply["ended"], reply["skipped"]) == (True, False, 1)
    assert start.inspect("units")[0]["idle"]


def test_a_repeated_finish_ends_no_second_turn(start):
    first = start.finish(1, orders=[FORTIFY], skip_idle=True)
    start.restart()
    assert start.finish(1, orders=[FORTIFY], skip_idle=True) == first
    other = start.finish(1, skip_idle=True)
    assert (other["code"], other["example"]["turn"]) == ("wrong_turn", 2)
    assert start.finish(3, skip_idle=True)["code"] == "wrong_turn"
    assert start.status()["turn"] == 2


def test_the_diary_is_required_and_stored(staged):
    session = staged("start", diary_required=True)
    refusal = session.finish(1, skip_idle=True)
    assert refusal["err"] == "turn finish needs diary"
    assert refusal["example"]["diary"].keys() == DIARY.keys()
    blank = session.finish(1, skip_idle=True, diary=DIARY | {"planning": " "})
    assert blank["err"] == "diary needs diary.planning"
    entry = DIARY | {"tactical": "'); DROP TABLE diary; -- é"}
    assert session.finish(1, skip_idle=True, diary=entry)["ended"]
    session.restart()
    assert session.table.store.diary(0, 1) == [entry]


def test_an_action_id_replays_this_turn_and_the_next_then_lapses(start):
    order = FOUND | {"action_id": "a"}
    first = start.call("order", order)
    start.restart()
    assert start.call("order", order) == first | {"replayed": True}
    start.next_turn()
    assert start.call("order", order) == first | {"replayed": True}
    start.next_turn()
    assert start.call("order", order)["code"] == "action_id_used"
    assert len(start.inspect("cities")) == 1


def test_an_action_id_is_bound_to_its_arguments_but_not_used_up_by_a_refusal(start):
    assert not start.call("order", FOUND | {"id": 2, "action_id": "a"})["ok"]
    assert "replayed" not in start.call("order", FOUND | {"action_id": "a"})
    refusal = start.call("order", FORTIFY | {"action_id": "a"})
    assert refusal["code"] == "action_id_used"
    assert refusal["example"] | {"action_id": "a"} == FORTIFY | {"action_id": "a"}
    assert start.call("order", refusal["example"])["ok"]


def test_a_blocked_finish_replays_under_its_action_id(start):
    first = start.finish(1, orders=[FOUND], action_id="b")
    assert start.finish(1, orders=[FOUND], action_id="b") == first | {"replayed": True}


@pytest.mark.parametrize("stage", ["start", "war"])
def test_a_game_restarted_at_every_step_is_the_same_game(staged, stage):
    steady, shaken = staged(stage), staged(stage)
    for _ in range(6):
        for session in (steady, shaken):
            for entry in session.status().get("todo", ())[:2]:
                session.call("order", entry["call"])
        shaken.restart()
        assert shaken.next_turn() == steady.next_turn()
        shaken.restart()
    assert shaken.state() == steady.state()


def test_an_order_that_fails_half_way_is_undone(start, monkeypatch):
    from citar.engine import cities

    before = start.state()
    with monkeypatch.context() as patch:
        patch.setattr(cities, "assign_citizens", lambda *arguments, **more: 1 / 0)
        reply = start.send("order", FOUND)
    assert reply.refused
    assert "internal_error" in reply.text
    assert "Traceback" not in reply.text
    assert start.state() == before
    assert start.call("order", FOUND)["ok"]
