"""A short run of rough_game.py, and that its check on orders can fail."""

from civ5.rough_game import RoughStandIn, rough_game


def test_the_scripted_player_gets_through_random_faults(tmp_path):
    standin = RoughStandIn(seed=1, mishap_every=60)
    rough_game(tmp_path, 8, standin)
    assert len(standin.struck) >= 6


def test_an_order_that_lands_twice_is_caught():
    standin = RoughStandIn(seed=1)
    standin.run("for _ = 1, 2 do S.globals.Network.SendGoodyChoice(0, 5, 7, 1, 1) end S.flush()")
    standin.close()
    assert "landed twice: Network.SendGoodyChoice" in standin.violations
