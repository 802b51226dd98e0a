import pytest
from citar.bots.basic import BasicBot
from citar.engine import cities, tools

from harness import DIARY
from stages import FORTIFY, FOUND, ME, RIVAL, add_unit, capital


def needs(briefing):
    return [entry["need"] for entry in briefing.get("todo", ())]


def test_open_decisions_keep_the_turn_from_ending(start):
    idle = start.finish(1)
    assert (idle["ended"], needs(idle)) == (False, ["orders", "orders"])
    founded = start.finish(1, orders=[FOUND], skip_idle=True)
    assert (founded["ended"], needs(founded)) == (False, ["production", "research", "orders"])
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
    assert session.call("get_diary", {})["entries"][0]["reflections"] == entry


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
    before = start.state()
    with monkeypatch.context() as patch:
        patch.setattr(cities, "assign_citizens", lambda *arguments, **more: 1 / 0)
        reply = start.send("order", FOUND)
    assert reply.refused
    assert "internal_error" in reply.text
    assert "Traceback" not in reply.text
    assert start.state() == before
    assert start.call("order", FOUND)["ok"]


def settled(session):
    session.settle_todo(session.settle_todo(session.status()))


def test_play_runs_orders_and_keeps_the_turn(start):
    reply = start.call("turn", {"action": "play", "orders": [FOUND, FORTIFY], "action_id": "p"})
    assert (reply["ended"], reply["turn"], needs(reply)) == (False, 1, ["production", "research"])
    again = start.call("turn", {"action": "play", "orders": [FOUND, FORTIFY], "action_id": "p"})
    assert again == reply | {"replayed": True}


def test_quiet_turns_go_on_as_far_as_asked(start):
    settled(start)
    assert start.finish(1, quiet_turns=2)["turn"] == 4
    assert start.finish(1, quiet_turns=2)["turn"] == 4
    assert start.call("turn", {"action": "wait"})["turn"] == 4


def test_quiet_turns_stop_for_good_at_a_decision_and_keep_all_news(start):
    settled(start)
    briefing = start.finish(1, quiet_turns=50)
    assert 2 < briefing["turn"] < 20
    assert briefing["todo"] or briefing["threats"]
    told = start.inspect("notifications", since=1)["news"]
    assert told
    assert all(any(item["text"] in line for line in briefing["news"]) for item in told)
    start.settle_todo(briefing)
    assert start.finish(1, quiet_turns=50)["turn"] == briefing["turn"]


def test_a_threat_stops_quiet_turns(start):
    settled(start)
    start.stage(lambda game: add_unit(game, "Warrior", capital(game).idx, game.barbarian_id, 2))
    (threat,) = start.status()["threats"]
    assert (threat["type"], threat["owner"]) == ("Warrior", "Barbarians")
    assert start.finish(1, quiet_turns=9, skip_idle=True)["turn"] == 2


def test_a_wait_that_runs_out_says_so_and_can_be_resumed(start, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(start.match.surface.limits, "wait_seconds", 0)
        early = start.finish(1, skip_idle=True)
    assert (early["ended"], early["my_turn"], early["turn"]) == (True, False, 1)
    assert start.call("order", FORTIFY)["code"] == "not_my_turn"
    assert start.finish(1)["code"] == "wrong_turn"
    assert start.inspect("unit", id=2)["actions"] == []
    resumed = start.call("turn", {"action": "wait"})
    assert (resumed["my_turn"], resumed["turn"]) == (True, 2)


def test_a_rivals_offer_interrupts_the_round_and_its_answer_resumes_it(midgame, monkeypatch):
    def offer(bot, game, pid, end_turn):
        if pid == RIVAL:
            gift = [{"type": "gold", "amount": 50}]
            tools.execute(game, pid, "open_negotiation", {"to": ME, "message": "Hi", "give": gift})

    monkeypatch.setattr(BasicBot, "play_turn", offer)
    while (briefing := midgame.status()).get("todo"):
        midgame.settle_todo(briefing)
    asked = midgame.finish(1, skip_idle=True, quiet_turns=5)
    assert (asked["ended"], asked["my_turn"], needs(asked)) == (True, False, ["question"])
    answers = [asked["todo"][0]["answer"]]
    early = midgame.finish(2, answers=answers, quiet_turns=5)
    assert "a question is open" in early["err"] and "accepts" not in early
    assert early["example"] == {"action": "play", "answers": answers}
    sleep = {"to": "unit", "id": 1, "action": "mission", "args": {"mission": "sleep"}}
    assert "example" not in midgame.finish(2, answers=answers, orders=[sleep])
    midgame.restart()
    accept = asked["todo"][0]["answer"] | {"choice": "accept", "action_id": "yes"}
    briefing = midgame.call("answer", accept)
    assert (briefing["outcome"], briefing["my_turn"], briefing["turn"]) == ("accepted", True, 2)
    assert briefing["gold"] >= asked["gold"] + 50
    again = midgame.call("answer", accept)
    assert (again["replayed"], again["gold"], again["turn"]) == (True, briefing["gold"], 2)


def test_the_briefing_tells_who_won_and_orders_are_then_refused(start):
    settled(start)
    start.stage(lambda game: game.s.config.update(turn_limit=2))
    assert "ends on turn 2" in start.finish(1, quiet_turns=9)["woke"][0]
    over = start.finish(2, quiet_turns=9)
    assert (over["my_turn"], over["game_over"]["how"]) == (False, "Time")
    assert over["game_over"]["winner"]
    assert start.call("order", FORTIFY)["code"] == start.finish(over["turn"])["code"] == "game_over"
    assert start.inspect("cities")


def test_a_full_status_restates_the_empire(midgame):
    full = midgame.status(detail="full")
    assert [full[what] for what in ("empire", "cities", "units", "civs")] == [
        midgame.inspect(what, detail="full") for what in ("empire", "cities", "units", "civs")
    ]


def test_the_longest_batch_stays_within_the_reply_limit(start):
    text = start.send("turn", {"action": "play", "orders": [FORTIFY] * 500}).text
    assert len(text) < 8000
    assert text.count('{"ok":true}') == 500


def test_a_failure_after_the_turn_has_ended_is_no_refusal_and_can_be_retried(start, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(BasicBot, "play_turn", lambda *arguments, **more: 1 / 0)
        reply = start.finish(1, orders=[FORTIFY], skip_idle=True)
    assert (reply["ok"], reply["code"]) == (None, "unknown_outcome")
    assert start.finish(1, orders=[FORTIFY], skip_idle=True)["turn"] == 2


def test_a_threat_names_the_resting_units_that_could_attack_it(start):
    settled(start)
    start.stage(lambda game: add_unit(game, "Warrior", game.unit(2).idx, game.barbarian_id, 1))
    (threat,) = start.status()["threats"]
    (blow,) = threat["hit_by"]
    fight = start.order(
        "unit", "mission", blow["id"], mission="attack", x=threat["x"], y=threat["y"]
    )
    assert abs(fight["fight"]["dealt"] - blow["deals"]) <= 8
    assert "news" not in fight


def test_a_policys_choices_say_what_each_does(midgame):
    (entry,) = (entry for entry in midgame.status()["todo"] if entry["need"] == "policy")
    assert "Culture" in entry["choices"]["Tradition"]
