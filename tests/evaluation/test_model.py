"""civseat play --player MODEL, through a stand-in provider."""

import json

import pytest

from civ5.standin import StandIn
from civseat_commands.cli import main
from evaluation.stand_in import DIARY, KEY, MODEL, TOKENS_IN, call, follow_todo


@pytest.fixture
def play(provider, tmp_path, capsys):
    def run(turns, *more, game=("--name", "g", "--map-size", "duel", "--seed", "3")):
        options = ["--player", MODEL, "--turns", str(turns), "--data-dir", str(tmp_path), *game]
        status = main(["play", *options, *more])
        return status, "".join(capsys.readouterr())

    return run


def last(provider, request):
    return provider.requests[request]["messages"][-1]["content"]


def test_errors_are_retried_and_each_bad_call_gets_its_own_refusal(provider, play, tmp_path):
    loose = {"to": "unit", "id": "1", "action": "mission", "args": '{"mission":"found"}'}
    provider.plan = [429, 500, call("turn", '{"action": "fin'), call("turm", {})]
    provider.plan += [
        call("turn", {"action": "finish"}),
        call("order", loose | {"action_id": None}),
    ]
    status, told = play(8, "--price", "2,10,1")
    assert status == 0
    assert "not valid JSON" in last(provider, 3)
    assert json.loads(last(provider, 4))["ok"] is False
    assert json.loads(last(provider, 5))["code"] == "missing_argument"
    assert "city" in json.loads(last(provider, 6))
    calls = provider.answered
    # The fourth refusal is of an order in a batch: the stand-in founds its city again.
    assert f"Turn 9. So far: {calls} calls, 4 refusals, 0 forced turns" in told
    assert f"{calls * TOKENS_IN:,} tokens in, {calls * 100:,} out, ${calls * 0.0026:.2f}" in told

    # The context was reset, and each request began with the same words and tools.
    assert sum(len(request["messages"]) == 2 for request in provider.requests[3:]) >= 1
    assert len({json.dumps([r["tools"], r["messages"][0]]) for r in provider.requests}) == 1
    assert not any(tool["function"]["strict"] for tool in provider.requests[0]["tools"])

    assert f"{(calls + 1) * TOKENS_IN:,} tokens in" in play(1)[1]
    assert "Fine." in last(provider, -1)  # its diary


def test_a_silent_or_looping_model_is_nudged_and_then_its_turn_is_forced(provider, play):
    provider.plan = [{"content": "Hm."}, {"content": ""}, {"content": "Hm."}]
    provider.plan += [call("inspect", {"what": "units"})] * 4
    assert "Turn 3. So far: 4 calls, 0 refusals, 2 forced turns" in play(2)[1]
    assert "no tool call" in last(provider, 1)
    assert "was ended for you" in last(provider, 3)
    assert "that call before" in last(provider, 5)


def test_quiet_turns_stop_at_the_last_turn(provider, play):
    provider.plan = [
        call(
            "turn",
            {"action": "finish", "turn": 1, "diary": DIARY, "skip_idle": True, "quiet_turns": "20"},
        )
    ]
    assert "Turn 4. So far: 1 calls" in play(3)[1]


@pytest.mark.parametrize(
    ("code", "words"), [(401, "name and key"), (404, "name and key"), (400, "failed")]
)
def test_a_refused_request_fails_at_once_and_no_key_is_kept(provider, play, tmp_path, code, words):
    provider.plan = [follow_todo, code, code, code]
    status, told = play(3)
    assert (status, len(provider.requests)) == (2, 2)
    assert words in told
    assert KEY not in told
    assert not any(KEY.encode() in p.read_bytes() for p in tmp_path.rglob("*") if p.is_file())


def test_the_cap_stops_a_game(provider, play):
    status, told = play(9, "--price", "1000,0", "--max-cost", "2")
    assert (status, provider.answered) == (1, 2)
    assert "stopped at --max-cost 2" in told


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (["--player", "gpt"], "PROVIDER/NAME"),
        (["--player", "nobody/m"], "cannot use nobody/m"),
        (["--player", "openai-api/keyless/m"], "KEYLESS_API_KEY"),
        (["--price", "nan,1"], "--price needs"),
        (["--model-option", "api_key=x"], "would be recorded"),
    ],
)
def test_a_bad_option_is_told_before_any_game_is_made(play, tmp_path, more, words):
    status, told = play(1, *more)
    assert (status, words in told, list(tmp_path.iterdir())) == (2, True, [])


def test_a_local_server_that_is_down_is_told_at_once(provider, play):
    provider.shutdown()
    provider.server_close()
    assert "nothing listens at 127.0.0.1" in play(1)[1]


def test_a_model_plays_the_retail_game_through_its_stand_in(play):
    standin = StandIn()
    try:
        game = "--game", "civ5", "--tuner", "{}:{}".format(*standin.address)
        status, told = play(2, game=game)
        assert (status, standin.violations) == (0, "")
        assert "0 forced turns" in told
        assert "no bot" in play(1, "--player", "bot", game=game)[1]
    finally:
        standin.close()
