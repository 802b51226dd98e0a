"""Staged starts: what a file gives, and how its faults are told."""

from contextlib import closing

import pytest

from civseat import SetupError
from civseat_citar import scenarios
from harness import Session

AMBUSH = """\
extends: start
game: {civ: egypt}
steps:
  - player: all
    cities: [{pop: 5, buildings: [library], label: last}]
  - wars: rival1
    gold: 123
    units:
      - {type: great general, near: rival1, distance: 2, hp: 40}
"""


def session(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "ambush.yaml").write_bytes(text.encode(encoding))
    return closing(Session(tmp_path / "data", scenario=str(tmp_path / "ambush.yaml"), **options))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(AMBUSH, "utf-8"), ("\ufeff" + AMBUSH.replace("\n", "\r\n"), "utf-16-le")],
)
def test_a_file_stages_what_it_says_on_any_seed(tmp_path, text, encoding):
    with session(tmp_path, text, encoding, seed=5) as game:
        empire, (city,), (rival,) = map(game.inspect, ("empire", "cities", "civs"))
        assert (empire["name"], empire["gold"], city["pop"]) == ("Egypt", 123, 5)
        assert "Library" in game.inspect("city", id=city["id"])["buildings"]
        assert rival["at_war"] and game.match.settings["seed"] == 5
        general, engine = game.inspect("units")[-1], game.game
        place = engine.grid.idx(general["x"], general["y"])
        assert (general["type"], general["hp"]) == ("Great General", 40)
        assert engine.grid.distance(place, engine.player_cities(1)[0].idx) == 2


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (
            "extends: start",
            "extends: strat",
            ":1: extends 'strat' is neither a file nor one of start",
        ),
        ("extends: start", "extends: ambush.yaml", ":1: extends leads back to ambush.yaml"),
        ("civ: egypt", "civ: egipt", ":2: --civ cannot be 'egipt'; choose from Egypt"),
        ("pop: 5", "pop: 0", ":5: 'pop': input should be greater than or equal to 1"),
        ("library", "libary", ":5: there is no building 'libary'; the nearest is 'Library'"),
        ("gold:", "glod:", ":7: unknown key 'glod'; the nearest is 'gold'"),
        ("hp: 40", "hpp: 40", ":9: unknown key 'hpp'; the nearest is 'hp'"),
        ("type: great general, ", "", ":9: 'type' is missing"),
        ("gold: 123", "gold: 1\n    gold: 2", ":8: not YAML: found duplicate key"),
        ("    gold", "   gold", ":7: not YAML"),
        (AMBUSH, "", ":1: the file needs a mapping"),
        (AMBUSH, "steps: " + "[" * 5000, ":1: a scenario has at most 32 levels"),
        (AMBUSH, "#" * 100_001, ":1: a scenario has at most 100,000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_in_the_file_is_told_with_its_line(tmp_path, old, new, complaint):
    with pytest.raises(SetupError) as raised:
        session(tmp_path, AMBUSH.replace(old, new))
    assert f"ambush.yaml{complaint}" in str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("wars: rival1", "wars: rival7", ":6: this game has no 'rival7'; it has rival"),
        ("near: rival1, distance: 2", "at: [99, 1]", ":9: (99, 1) is off the map"),
        ("label: last", "queue: [Tank]", ":5: "),
    ],
)
def test_a_step_that_the_game_does_not_allow_is_told_and_saves_nothing(
    tmp_path, old, new, complaint
):
    with session(tmp_path, AMBUSH.replace(old, new)) as game:
        assert f"ambush.yaml{complaint}" in game.status()["err"]
    with session(tmp_path, AMBUSH) as game:
        assert game.status()["gold"] == 123


def test_a_game_is_resumed_and_not_staged_again(tmp_path):
    with session(tmp_path, AMBUSH, seed=5) as game:
        assert game.order("empire", "research", tech="Mining")["ok"]
    with session(tmp_path, AMBUSH) as game:
        assert game.inspect("empire")["research"]["tech"] == "Mining"
    with pytest.raises(SetupError, match="it began with --scenario ambush, not siege"):
        Session(tmp_path / "data", scenario="siege")


def test_the_contract_plays_shipped_scenarios():
    assert set(scenarios.CHECKED) < set(scenarios.shipped())
