"""A second process takes the game from an idle owner, and a live process's claim still holds."""

import json
import os
import threading
import time
from contextlib import closing

import pytest
from citar.bots.basic import BasicBot

from civ5.session import RetailSession
from durability import kills
from harness import Session
from stages import FORTIFY, FOUND


@pytest.fixture
def second(start):
    with closing(Session(start.files.data)) as session:
        yield session


def test_two_servers_take_turns_at_one_game_and_one_log(start, second):
    start.next_turn()
    assert second.next_turn()["turn"] == 3
    assert start.status()["turn"] == 3
    assert start.next_turn()["turn"] == 4
    assert start.state() == second.state()
    log = second.match.run(0).file("log_{run}.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["seq"] for line in log] == list(range(len(log)))


def test_a_claim_outlasts_the_hand_over_and_ends_with_a_release(start, second):
    assert start.call("order", FOUND)["ok"]
    assert len(second.inspect("cities")) == 1
    assert second.call("order", FORTIFY)["code"] == "claim_held"
    second.restart()  # a third owner knows of it too
    assert second.call("order", FORTIFY)["code"] == "claim_held"
    assert start.call("order", FORTIFY)["ok"]
    assert start.call("turn", {"action": "release"})["ok"]
    assert second.call("order", FORTIFY)["ok"]
    assert start.call("order", FORTIFY)["code"] == "claim_held"


def test_a_claim_ends_with_its_process(tmp_path):
    with closing(kills.Server(tmp_path)) as server, closing(Session(tmp_path, "default")) as other:
        assert server.call("order", FOUND)["ok"]
        assert other.call("order", FORTIFY)["code"] == "claim_held"
        server.kill()
        assert other.call("order", FORTIFY)["ok"]
    assert not list(tmp_path.glob("games/*.alive"))


@pytest.fixture
def slow_finish(start, monkeypatch):
    """A finish that is held up in a rival's move until the event is set."""
    moving, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(BasicBot, "play_turn", lambda *_, **more: moving.set() or go_on.wait(60))
    call = threading.Thread(target=start.finish, args=(1,), kwargs={"skip_idle": True})
    call.start()
    assert moving.wait(60)
    yield go_on
    go_on.set()
    call.join()


def test_a_second_process_waits_for_the_call_in_progress(second, slow_finish):
    def go_on_once_asked():
        while not second.files.beside("wanted").exists():
            time.sleep(0.01)
        time.sleep(0.3)
        slow_finish.set()

    threading.Thread(target=go_on_once_asked).start()
    briefing = second.status()
    assert (briefing["turn"], briefing["my_turn"]) == (2, True)


def test_a_call_that_outlasts_the_wait_is_named_with_its_process(start, slow_finish):
    with closing(Session(start.files.data, wait=0)) as second:
        refusal = second.status()
    assert refusal["code"] == "game_unavailable"
    assert f"process {os.getpid()}" in refusal["err"]
    assert "--http" in refusal["err"]


def test_the_retail_games_one_connection_is_handed_over_too(retail):
    first = retail.status()
    second = RetailSession(retail.files.data, retail.standin)
    assert second.status()["turn"] == first["turn"]
    assert retail.status()["turn"] == first["turn"]
    second.opened.close()
