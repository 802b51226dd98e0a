"""A cancelled call, an engine exception and a full disk each leave the last good state."""

import json
import sys
from contextlib import closing

import pytest
from citar.bots.basic import BasicBot
from citar.engine import cities, turns

from civseat.store.connection import StoreError
from civseat.store.database import Store
from durability import kills
from stages import FORTIFY, FOUND

WAIT = {"action": "wait"}


def fail(*arguments, **more):
    raise ZeroDivisionError("a secret of the engine")


def settle(session):
    session.settle_todo(session.settle_todo(session.status()))


def opening(server):
    """Play until the first turn is free to end, and return the call that ends it."""
    server.call("order", FOUND)
    server.call("order", FORTIFY)
    for entry in server.call(*kills.STATUS)["todo"]:
        assert server.call("order", entry["call"])["ok"]
    diary = dict.fromkeys(kills.FIELDS, "noted")
    return {"action": "finish", "turn": 1, "diary": diary, "action_id": "once"}


@pytest.mark.parametrize("when", ["mid-batch", "mid-wait"])
def test_a_cancelled_call_can_be_sent_again(tmp_path, when):
    replies = []
    for folder in (tmp_path / "left", tmp_path / "cancelled"):
        with closing(kills.Server(folder)) as server:
            finish = opening(server)
            if when == "mid-batch":
                missions = ("sleep", "fortify") * 100
                finish["orders"] = [FORTIFY | {"args": {"mission": each}} for each in missions]
            finish["quiet_turns"] = 5
            if folder.name == "cancelled":
                before = kills.stored(folder)
                id = server.send("turn", finish)
                begun = {"mid-batch": "revision", "mid-wait": "turns_ended"}[when]
                polls = (kills.stored(folder) for _ in range(20_000))
                assert any(getattr(now, begun) > getattr(before, begun) for now in polls)
                server.write("notifications/cancelled", {"requestId": id})
                assert server.call(*kills.STATUS)["turn"] >= 1
            replies.append(kills.unmarked(server.call("turn", finish)))
    assert replies[0] == replies[1]
    assert replies[0]["turn"] > 2
    assert kills.outcome(tmp_path / "cancelled") == kills.outcome(tmp_path / "left")


def test_an_order_that_raises_is_named_and_its_text_is_kept_back(start, monkeypatch):
    before = start.state()
    monkeypatch.setattr(cities, "assign_citizens", fail)
    reply = json.loads(start.send("order", FOUND).text)
    assert "ZeroDivisionError in unit mission, which was undone" in reply["err"]
    assert "secret" not in reply["err"]
    assert start.state() == before


def test_a_turn_that_cannot_end_stays_open_and_unrecorded(start, monkeypatch):
    settle(start)
    before = start.state()
    with monkeypatch.context() as patch:
        patch.setattr(turns, "end_player_turn", fail)
        reply = json.loads(start.send("turn", {"action": "finish", "turn": 1}).text)
    assert reply["ok"] is False
    assert "civseat games rewind test 1" in reply["err"]
    assert (start.state(), start.match.store.figures(0)) == (before, {})
    assert start.finish(1)["turn"] == 2


def test_a_rival_that_always_raises_forfeits_its_move(start, monkeypatch):
    play = BasicBot.play_turn

    def play_and_fail(bot, game, pid, **more):
        play(bot, game, pid, **more)
        if pid == 1:
            fail()

    settle(start)
    with monkeypatch.context() as patch:
        patch.setattr(BasicBot, "play_turn", play_and_fail)
        assert "the rival forfeits it" in start.finish(1)["err"]
        start.restart()
        assert start.call("turn", WAIT)["turn"] == 2
    assert [len(start.game.player_cities(pid)) for pid in (1, 2)] == [0, 1]


def test_a_forfeit_is_saved(start, monkeypatch):
    settle(start)
    with monkeypatch.context() as patch:
        patch.setattr(BasicBot, "play_turn", fail)
        start.finish(1)
        start.send("turn", WAIT)  # the first rival forfeits, and the second fails
        before = start.state()
    start.restart()
    assert (start.state(), start.game.s.current) == (before, 2)


def limit_pages(store, more):
    (pages,) = store._db.one("PRAGMA page_count")
    store._db.run(f"PRAGMA max_page_count = {pages + more}")


@pytest.mark.parametrize("room", [0, 2, 4, 6])
def test_play_goes_on_once_a_full_disk_has_room(staged, room):
    steady, cramped = staged("start"), staged("start")
    for session in (steady, cramped):
        settle(session)
    cramped.match.store.shrink()
    limit_pages(cramped.match.store, room)
    for _ in range(2):
        reply = cramped.finish(1, quiet_turns=1)
        assert not reply["ok"]
        assert "is full; the game is as last saved" in reply["err"]
    assert cramped.status()["turn"] < 3
    limit_pages(cramped.match.store, 10**6)
    assert cramped.finish(1, quiet_turns=1) == steady.finish(1, quiet_turns=1)
    assert cramped.state() == steady.state()
    assert cramped.match.store.figures(0) == steady.match.store.figures(0)


def test_a_failed_write_that_is_ignored_still_fails_its_transaction(tmp_path):
    with closing(Store(tmp_path / "game.sqlite")) as store:
        limit_pages(store, 0)
        with pytest.raises(StoreError, match="is full"), store.transaction():
            with pytest.raises(StoreError):
                store.post("file", bytes(100_000))
            store.add_diary(0, 1, {})
        assert store.diary_turns(0) == []


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_server_that_cannot_grow_its_files_refuses_and_then_goes_on(tmp_path):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with closing(kills.Server(tmp_path)) as server:
        before = server.call(*kills.STATUS)
        prlimit(server.process.pid, RLIMIT_FSIZE, (1, RLIM_INFINITY))
        reply = server.call("order", FOUND)
        assert (reply["ok"], reply["code"]) == (False, "game_unavailable")
        assert "is full or failing" in reply["err"]
        assert server.call(*kills.STATUS) == before
        prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        assert server.call("order", FOUND)["ok"]
        server.kill()
    assert kills.stored(tmp_path).revision == 2  # the start, and one order


def test_a_retail_order_that_was_sent_but_not_stored_is_no_refusal(retail, monkeypatch):
    def full(*arguments):
        raise StoreError("the disk is full")

    order = next(entry["call"] for entry in retail.status()["todo"] if "call" in entry)
    with monkeypatch.context() as patch:
        patch.setattr(retail.match, "change", full)
        reply = retail.call("order", order)
    assert (reply["ok"], reply["code"]) == (None, "unknown_outcome")
    assert retail.call("order", order | {"action_id": reply["action_id"]})["ok"]
