"""The statistics are honest, on simulated scores."""

import numpy as np
import pytest

from civseat_commands.evaluation import statistics
from civseat_commands.evaluation.games import GameRow, SeatRow
from civseat_commands.playing.usage import Usage


def share(verdict, seeds, gap=0.0, runs=600):
    draws = np.random.default_rng(1).normal(gap, 0.24, (runs, seeds))
    return np.mean([statistics.verdict(statistics.ratio(run)) == verdict for run in draws])


@pytest.mark.parametrize("seeds", [6, 12])
def test_like_players_cannot_be_told_apart_about_19_times_in_20(seeds):
    assert 0.925 < share("cannot tell", seeds) < 0.975


def test_the_smallest_gap_is_found_about_four_times_in_five():
    assert 0.73 < share("better", 12, np.log1p(statistics.smallest_gap(12, 0.24)), 300) < 0.87


def game(seed, status="finished", **scores):
    seats = [SeatRow(player, Usage(), score=score) for player, score in scores.items()]
    return GameRow("g", seed, None, status, 1, seats)


def test_scores_are_paired_by_seed_and_only_finished_games_count():
    rows = [game(seed, a=200 * seed) for seed in range(1, 8)]
    rows += [game(seed, bot=100 * seed) for seed in range(6, 0, -1)] + [game(7, "failed", bot=None)]
    found = statistics.compare(rows, "a", "bot")
    assert (found.value, found.seeds, statistics.verdict(found)) == (pytest.approx(2), 6, "better")


def test_ratings_do_not_depend_on_the_order_of_games():
    rows = [game(1, a=2, b=1)] * 10 + [game(2, b=2, a=1)] * 10
    assert abs(statistics.ratings(rows, ["a", "b"])["a"].value) < 0.1
