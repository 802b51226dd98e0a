"""Whose turn it is, and whether the game is over."""

from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


def clock(pov: Viewpoint) -> r.Clock:
    state, over = pov.game.s, None
    if state.phase != "playing":
        winner = None if state.winner is None else state.players[state.winner].name
        over = r.GameOver(won=state.winner == pov.pid, winner=winner, how=state.victory or "")
    elif not pov.me.alive:
        over = r.GameOver(won=False, how="Eliminated")
    my_turn = over is None and state.current == pov.pid
    return r.Clock(turn=state.turn, my_turn=my_turn, game_over=over)


def turn_limit(pov: Viewpoint) -> r.TurnLimit:
    return r.TurnLimit(last_turn=pov.game.s.config.get("turn_limit"))
