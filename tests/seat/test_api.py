"""The Python API, as docs/python.md shows it."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import civseat
from stages import FOUND, OPTIONS

PAGE = Path(__file__).parents[2] / "docs/python.md"


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S))
def test_the_pages_examples_run(code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out


def test_a_game_is_resumed_and_a_refusal_is_a_reply(tmp_path):
    with civseat.open_game(name="Egypt", data_dir=str(tmp_path), civ="egypt", **OPTIONS) as game:
        assert game.call("order", FOUND)["city"]["name"] == "Thebes"
        assert game.call("order", FOUND)["code"] == "unknown_id"
        assert "turn" in [tool["name"] for tool in game.tools]
        assert "Civilization V" in game.instructions

    async def in_a_notebook():
        with civseat.open_game(name="egypt", data_dir=tmp_path) as game:
            return game.standings()

    best, *others = asyncio.run(in_a_notebook())
    assert best | {"score": 0} == {
        "civ": "Egypt",
        "seat": 0,
        "score": 0,
        "alive": True,
        "won": False,
    }
    assert [(row["seat"], row["score"] < best["score"]) for row in others] == [(None, True)] * 2


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ({"map_sise": "duel"}, "--map-sise does not apply"),
        ({"seed": "7"}, "--seed must be a whole number"),
        ({"game": "chess"}, "choose from citar, civ5"),
        ({"wait": -1}, "--wait must be"),
        ({"diary": False}, "--diary must be"),
        ({"game": "civ5", "seed": 1}, "--seed does not apply to --game civ5"),
    ],
)
def test_a_bad_option_is_named_before_anything_is_made(tmp_path, option, complaint):
    with pytest.raises(civseat.SetupError, match=complaint):
        civseat.open_game(data_dir=tmp_path, **option)
    assert not list(tmp_path.iterdir())


def test_seats_can_be_played_from_threads(tmp_path):
    options = OPTIONS | {"seats": 2, "diary": "optional"}
    finish = {"action": "finish", "turn": 1, "skip_idle": True}
    with ThreadPoolExecutor() as threads, civseat.open_game(data_dir=tmp_path, **options) as game:
        first, second = game.seats
        ending = threads.submit(first.call, "turn", finish)
        assert second.call("turn", {"action": "wait"})["my_turn"]
        threads.submit(second.call, "turn", finish)  # which still waits when the game is closed
        assert ending.result()["turn"] == 2
