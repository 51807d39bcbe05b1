"""Elo ratings, from the Bradley-Terry model."""

import numpy as np
from scipy.special import expit

from planner.analysis.intervals import TAIL, Estimate

ELO_PER_LOGIT = 400 / np.log(10)
PRIOR_WINS = 0.5  # for each agent over each other, in pairs, so that a clean sweep has a finite rating
RESAMPLES, NEWTON_STEPS = 2000, 40


def ratings(scores: np.ndarray) -> list[Estimate]:
    """`scores[n, a, b]` is the score of a against b on the nth set of dice. The ratings have a mean of 0.

    The intervals come from a Bayesian bootstrap over n, which keeps together the games that shared dice.
    """
    generator, others = np.random.default_rng(0), 1 - np.eye(scores.shape[1])
    best = _fit(scores.sum(axis=0, keepdims=True) + PRIOR_WINS * others)[0]
    resampled = np.array([np.tensordot(generator.exponential(size=len(scores)), scores, 1) for _ in range(RESAMPLES)])
    resampled += generator.gamma(PRIOR_WINS, size=resampled.shape) * others
    lows, highs = np.quantile(_fit(resampled), [TAIL, 1 - TAIL], axis=0)
    return [Estimate(float(elo), (float(low), float(high))) for elo, low, high in zip(best, lows, highs, strict=True)]


def _fit(wins: np.ndarray) -> np.ndarray:
    """Newton's method on a stack of tables of wins, all at once."""
    played, strength = wins + wins.swapaxes(1, 2), np.zeros(wins.shape[:2])
    for _ in range(NEWTON_STEPS):
        expected = expit(strength[:, :, None] - strength[:, None, :])
        weights = played * expected * (1 - expected)
        curvature = weights.sum(axis=2, keepdims=True) * np.eye(wins.shape[1]) - weights + 1  # the 1 pins the mean
        step = np.linalg.solve(curvature, (wins - played * expected).sum(axis=2, keepdims=True))[..., 0]
        strength += step / np.maximum(np.abs(step).max(axis=1, keepdims=True), 1)
    return np.asarray(ELO_PER_LOGIT * strength)
