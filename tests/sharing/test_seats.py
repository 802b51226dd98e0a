"""Two models in one embedded game."""

import asyncio
import json
from contextlib import closing

import pytest

import stages
from harness import DIARY, Session


@pytest.fixture
def pair(tmp_path):
    first = Session(tmp_path, **stages.OPTIONS, seats=2)
    first.stage(stages.midgame)
    first.match.surface.limits["wait_seconds"] = 0.5
    yield first, first.beside(seat=1)
    first.close()


def end_turn(session, **more):
    briefing = session.status()
    while briefing["my_turn"] and not briefing.get("ended"):
        briefing = session.settle_todo(
            briefing, "finish", turn=briefing["turn"], skip_idle=True, **more
        )
    return briefing


def test_a_seat_sees_and_orders_only_its_own(pair):
    first, second = pair
    assert first.inspect("empire")["id"] != second.inspect("empire")["id"]
    mine, theirs = ({unit["id"] for unit in seat.inspect("units")} for seat in pair)
    assert mine and theirs and not mine & theirs
    assert first.order("unit", "disband", min(theirs))["code"] == "unknown_id"
    assert second.inspect("unit", id=min(mine))["code"] == "unknown_id"
    assert second.order("unit", "mission", min(theirs), mission="skip")["code"] == "not_my_turn"


def test_seats_take_turns_and_keep_their_own_diaries(pair):
    first, second = pair
    waiting = end_turn(first, diary=DIARY | {"planning": "first's secret"})
    assert (waiting["ended"], waiting["my_turn"], waiting["turn"]) == (True, False, 1)
    assert second.call("turn", {"action": "wait"})["my_turn"]
    assert not end_turn(second, diary=DIARY | {"planning": "second's secret"})["my_turn"]
    resumed = Session(first.files.data)  # it takes the number of seats from the saved game
    assert len(resumed.opened.seats) == 2
    assert first.call("turn", {"action": "wait"})["turn"] == 2
    for seat, owner in zip(pair, ("first", "second"), strict=True):
        (entry,) = seat.call("get_diary", {})["entries"]
        assert entry["reflections"]["planning"] == f"{owner}'s secret"
        lines = seat.match.run(seat.seat).file("diary_{run}.jsonl").read_bytes().splitlines()
        (row,) = (row for row in map(json.loads, lines) if row["is_agent"])
        assert (row["pid"], row["reflections"]) == (seat.seat, entry["reflections"])


def test_one_seats_deal_is_the_others_question(pair):
    first, second = pair
    gold = second.inspect("empire")["gold"]
    gift = [{"side": "give", "kind": "gold", "amount": 70}]
    assert first.order("civ", "propose_deal", 1, items=gift)["outcome"] == "pending"
    (asked,) = second.call("turn", {"action": "wait"})["todo"]
    assert asked["items"] == [{"side": "get", "kind": "gold", "amount": 70}]
    answered = second.call("answer", asked["answer"] | {"choice": "accept"})
    assert (answered["outcome"], answered["gold"]) == ("accepted", gold + 70)
    assert any("Deal concluded" in line for line in first.status()["news"])


def test_a_deal_sent_with_the_finish_still_reaches_the_other_seat(pair):
    first, second = pair
    gift = [{"side": "give", "kind": "gold", "amount": 70}]
    first.order("civ", "propose_deal", 1, items=gift)
    end_turn(first)
    assert [question["kind"] for question in second.call("question", {})["questions"]] == ["deal"]


def test_a_seat_that_dies_in_its_own_turn_lets_the_others_play(tmp_path):
    def last_stand(game):
        settler, soldier = game.player_units(0)
        game.remove_unit(settler)
        soldier.hp = 1
        stages.apply(game, {"op": "set_relation", "a": 0, "b": 1, "state": "war"})
        return soldier.id, game.xy(stages.add_unit(game, "Pikeman", soldier.idx, 1, 1).idx)

    with closing(Session(tmp_path, seats=2, **stages.OPTIONS)) as first:
        soldier, foe = first.stage(last_stand)
        assert first.order("unit", "mission", soldier, mission="attack", **foe)["gone"]
        assert first.status()["game_over"] == {"won": False, "how": "Eliminated"}
        first.restart()
        second = first.beside(seat=1)
        assert second.call("turn", {"action": "wait"})["my_turn"]
        assert second.finish(1, skip_idle=True)["turn"] == 2
        dead = [row for row in asyncio.run(first.opened.standings()) if not row["alive"]]
        assert [(row["seat"], row["score"]) for row in dead] == [(0, 0)]
