"""A short seeded run of the random player, and that it notices what it is there to notice."""

from contextlib import closing

import pytest
from citar.engine.game import Game

from civseat_citar.viewpoint import Viewpoint
from civseat_commands.contract.checks import Breach
from playouts.random_player import start

ARMED, TWO_SEATS, ANCIENT = 25, 4, 18  # seeds


@pytest.mark.parametrize("seed", [ARMED, TWO_SEATS])
def test_a_short_game_is_played_to_its_end(tmp_path, seed):
    playout = start(tmp_path, seed)
    with closing(playout.session) as session:
        session.stage(lambda game: game.s.config.update(turn_limit=6))
        assert all("game_over" in briefing for briefing in playout.play())
    assert len(playout.sent) >= 10


@pytest.mark.parametrize(
    ("holder", "name", "fault", "rule"),
    [
        (Viewpoint, "execute", lambda pov, tool, **args: pov.forbid("no"), "refused-offer"),
        (Viewpoint, "execute", lambda pov, tool, **args: 1 / 0, "no-server-error|refused-offer"),
        (Game, "end_turn", lambda game, pid: None, "stuck-turn"),
    ],
)
def test_a_planted_fault_fails_the_game(tmp_path, monkeypatch, holder, name, fault, rule):
    playout = start(tmp_path, ANCIENT)
    monkeypatch.setattr(holder, name, fault)
    with closing(playout.session), pytest.raises(Breach, match=rule):
        playout.play(last_turn=3)
