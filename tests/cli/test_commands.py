"""The commands as a user runs them."""

import asyncio
import json
import re
import subprocess
import sys

import anyio
import pytest

import civseat
from civseat_commands.cli import main
from civseat_commands.connection import connect, own_server
from civseat_commands.player.game import play
from harness import Session


@pytest.fixture
def game(tmp_path):
    return ["--data-dir", str(tmp_path), "--map-size", "duel", "--seed", "5"]


def test_play_founds_cities_researches_and_builds(game, tmp_path):
    command = [sys.executable, "-m", "civseat", "play", "--turns", "25", "--name", "p", *game]
    output = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert re.search(r"25 turns in \d+ calls", output)
    assert "(you)" in output
    session = Session(tmp_path, "p")
    news = " ".join(item["text"] for item in session.inspect("notifications", limit=100)["news"])
    session.close()
    assert "researched" in news
    assert "Scout" in news
    assert "founded" in news


def test_a_real_client_gets_our_refusals_and_resumes_the_game(game):
    found = {"to": "unit", "id": "1", "action": "mission", "args": '{"mission":"found"}'}

    async def first():
        async with connect(own_server(game), "test") as server:
            text, is_error = await server.send("order", {"id": [None, {}]})
            assert (json.loads(text)["code"], is_error) == ("missing_argument", True)
            return (await server.call("order", found))["city"]

    async def second():
        async with connect(own_server(game[:2]), "test") as server:
            return await server.call("inspect", {"what": "cities"})

    assert [anyio.run(first)] == anyio.run(second)


def test_call_prints_the_reply_and_exits_1_on_a_refusal(game, capfd):
    assert main(["call", *game, "inspect", '{"what": "units"}']) == 0
    assert json.loads(capfd.readouterr().out)[0]["type"] == "Settler"
    assert main(["call", *game, "inspect", "{what"]) == 1
    assert json.loads(capfd.readouterr().out)["code"] == "wrong_type"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--seed", "6"], "cannot resume game 'default': it has --seed 5, not 6"),
        (["--map-size", "tiny"], "--map-size cannot be 'tiny'"),
        (["--civ", "Egipt"], "choose from Egypt"),
        (["--civs", "1"], "--civs must be from 2"),
        (["--name", "../elsewhere"], "cannot name a game"),
    ],
)
def test_a_bad_option_is_one_line_and_harms_no_game(game, tmp_path, capfd, options, complaint):
    main(["call", *game, "turn"])
    saved = (tmp_path / "games/default.sqlite").read_bytes()
    capfd.readouterr()
    assert main(["call", *game, *options, "turn"]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert complaint in line
    assert (tmp_path / "games/default.sqlite").read_bytes() == saved


def test_the_script_ends_a_turn_in_which_its_settlers_order_pauses(tmp_path):
    async def one_turn():
        async with civseat.open_game_async(data_dir=tmp_path, scenario="war") as game:
            return await play(game, 1, lambda done: None)

    assert asyncio.run(one_turn())["turn"] == 2
