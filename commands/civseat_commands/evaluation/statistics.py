"""Compares players on the seeds that both have played, and says when it cannot tell them apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from statistics import fmean

import choix
import numpy as np
from scipy.special import ndtr, stdtrit

from civseat_commands.evaluation.games import GameRow

# Like players agree in sign on 5 seeds more than one time in 20, which fools any bootstrap.
FEWEST_SEEDS = 6
ELO = 400 / log(10)
CANNOT_TELL = "cannot tell"


@dataclass(frozen=True)
class Estimate:
    value: float
    seeds: int
    interval: tuple[float, float] | None  # 95%


def _level(seeds: int) -> float:
    """A percentile bootstrap is too narrow on few seeds. Hesterberg's expansion widens it."""
    reach = sqrt(seeds / (seeds - 1)) * stdtrit(seeds - 1, 0.975)
    return float(1 - 2 * ndtr(-reach))


def _resamples(seeds: int, count: int) -> np.ndarray:
    return np.random.default_rng(0).integers(seeds, size=(count, seeds))


def _interval(draws: np.ndarray, seeds: int) -> tuple[float, float]:
    tail = (1 - _level(seeds)) / 2
    low, high = np.quantile(draws, [tail, 1 - tail])
    return float(low), float(high)


def ratio(log_ratios: Sequence[float]) -> Estimate:
    """Their geometric mean. There is one for each seed."""
    seeds = len(log_ratios)
    if seeds < FEWEST_SEEDS:
        return Estimate(exp(fmean(log_ratios)), seeds, None)
    low, high = _interval(np.array(log_ratios)[_resamples(seeds, 5000)].mean(axis=1), seeds)
    return Estimate(exp(fmean(log_ratios)), seeds, (exp(low), exp(high)))


def verdict(estimate: Estimate) -> str:
    low, high = estimate.interval or (0, np.inf)
    return "better" if low > 1 else "worse" if high < 1 else CANNOT_TELL


def compare(rows: Sequence[GameRow], player: str, other: str) -> Estimate | None:
    """The player's score over the other's, from the same seat of the same start."""
    scores: dict[tuple[int, str | None, int], dict[str, float]] = defaultdict(dict)
    for row in rows:
        if row.status == "finished" and {seat.player for seat in row.seats} <= {player, other}:
            for place, seat in enumerate(row.seats):
                scores[row.seed, row.scenario, place][seat.player] = log(max(seat.score or 0, 1))
    by_seed = defaultdict(list)
    for (seed, _, _), both in scores.items():
        if len(both) == 2:
            by_seed[seed].append(both[player] - both[other])
    return ratio([fmean(by_seed[seed]) for seed in sorted(by_seed)]) if by_seed else None


def ratings(rows: Sequence[GameRow], players: Sequence[str]) -> dict[str, Estimate]:
    """Bradley-Terry, on Elo's scale and around 0. A draw is half a win for each."""
    wins: dict[int, np.ndarray] = defaultdict(lambda: np.zeros((len(players), len(players))))
    for row in rows:
        if row.status == "finished":
            a, b = (players.index(seat.player) for seat in row.seats)
            first, second = ((bool(seat.won), seat.score or 0) for seat in row.seats)
            share = 0.5 if first == second else float(first > second)
            wins[row.seed][a, b] += share
            wins[row.seed][b, a] += 1 - share
    if not wins:
        return {}
    tables, seeds = np.array([wins[seed] for seed in sorted(wins)]), len(wins)

    def fit(table: np.ndarray) -> np.ndarray:
        # Half a win each way keeps the rating of a player that never lost finite.
        prior = 0.5 * (1 - np.eye(len(players)))
        return np.asarray(choix.ilsr_pairwise_dense(table + prior, max_iter=10_000, tol=1e-4)) * ELO

    enough = seeds >= FEWEST_SEEDS
    draws = np.array([fit(tables[p].sum(axis=0)) for p in _resamples(seeds, 1000 * enough)])
    played = tables.sum(axis=(0, 1)) + tables.sum(axis=(0, 2))
    return {
        player: Estimate(float(value), seeds, _interval(draws[:, at], seeds) if enough else None)
        for at, (player, value) in enumerate(zip(players, fit(tables.sum(axis=0)), strict=True))
        if played[at]
    }


def smallest_gap(seeds: int, spread: float) -> float:
    """The ratio of scores, less 1, that a run detects four times in five."""
    reach = stdtrit(seeds - 1, 0.975) + stdtrit(seeds - 1, 0.8)
    return exp(reach * spread / sqrt(seeds)) - 1
