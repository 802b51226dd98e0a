"""Each shape of call from the civ-v-linux-mcp harness meets its fate, and keeps its meaning."""

import json
from collections import Counter
from pathlib import Path

import pytest

import stages
from civseat.core.reading import Reader
from civseat_citar import scenarios
from core.harness_shapes import ACCEPTED, LACKED, MENDED, RULE, SHAPES, TOLD
from harness import Session, contract

DOCS = Path(__file__).parents[2] / "docs"
GAME_RULES = ("not_allowed", "not_tradable", "wrong_plot")
UNITS = {"unit": "Warrior", "archer": "Archer", "worker": "Worker"} | {
    kind: f"Great {kind.title()}" for kind in ("artist", "merchant", "scientist", "prophet")
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    session = Session(tmp_path_factory.mktemp("harness"), diary_required=True, **stages.OPTIONS)
    scenario = scenarios.load(Path(__file__).with_name("harness_game.yaml"))
    session.stage(lambda game: scenarios.stage(game, scenario))
    yield session
    session.close()


@pytest.fixture(scope="module")
def fill(game):
    """Puts the game's ids in the place of the words that begin with $."""
    units = {unit["type"]: unit["id"] for unit in game.inspect("units")}
    civs, (_, town, _) = game.inspect("civs"), game.inspect("cities")
    words = {word: units[kind] for word, kind in UNITS.items()} | {
        "city": game.inspect("cities")[0]["id"],
        "civ": next(civ["id"] for civ in civs if not civ.get("minor")),
        "city_state": next(civ["id"] for civ in civs if civ.get("minor")),
        "question": game.questions()[0]["id"],
        "turn": game.status()["turn"],
        "x": town["x"],
        "y": town["y"],
    }

    def filled(value):
        if isinstance(value, dict):
            return {key: filled(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(filled, value))
        return words[value[1:]] if str(value).startswith("$") else value

    return filled


def understood(game, tool, call, kind="citar"):
    reader = Reader(contract().surface, kind, game.match.game.bridge(0).names)
    return reader.read(tool, call, lambda _: [game.questions()[0]["id"]]).wire()


def succeeds(game, tool, call):
    with game.trial():
        reply = game.send(tool, call)
    results = json.loads(reply.text).get("results", []) if tool in ("turn", "batch") else []
    return not reply.refused and all(result["ok"] for result in results)


@pytest.mark.parametrize(
    "shape", SHAPES, ids=lambda shape: f"{shape.tool} {json.dumps(shape.sent)}"
)
def test_a_shape_meets_its_fate(game, fill, shape):
    tool, sent, meant = shape.tool, fill(shape.sent), fill(shape.meant)
    ours = {"state": "inspect", "batch": "turn"}.get(tool, tool)
    if shape.fate in (ACCEPTED, RULE, LACKED):
        kind = "civ5" if shape.fate == LACKED else "citar"
        assert understood(game, tool, sent, kind) == understood(game, ours, meant, kind)
    if shape.fate == ACCEPTED:
        assert succeeds(game, tool, sent), game.send(tool, sent).text
        return
    text = game.send(tool, sent).text
    refusal = json.loads(text)
    assert (refusal["ok"], "example" in refusal) == (False, shape.fate == MENDED), text
    if shape.fate == MENDED:
        assert refusal["example"] == understood(game, ours, meant)
        assert succeeds(game, tool, refusal["example"])
    elif shape.fate == TOLD:
        assert meant in text
    else:
        assert refusal["code"] in (GAME_RULES if shape.fate == RULE else ["unsupported"]), text


def test_the_docs_give_the_counts():
    finishes = [shape for shape in SHAPES if shape.sent.get("action") == "finish"]
    calls, ends = Counter(), Counter()
    for tally, shapes in ((calls, SHAPES), (ends, finishes)):
        for shape in shapes:
            tally[shape.fate] += shape.times
    assert (calls.total(), ends.total()) == (160, 45)
    page = (DOCS / "benchmarks.md").read_text("utf-8")
    for fate, count in Counter(shape.fate for shape in SHAPES).items():
        assert f"| {fate} | {count} | {calls[fate]} | {ends[fate]} |" in page
