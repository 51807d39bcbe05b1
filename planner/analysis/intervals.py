"""95% intervals for means of independent values, such as pairs of games."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, stdtrit

TAIL = 0.025
Interval = tuple[float, float]


class Estimate(NamedTuple):
    mean: float | None
    interval: Interval | None


def share_interval(shares: Sequence[float]) -> Interval:
    """For values from 0 to 1. It allows for results not yet seen, so it keeps a width when all are alike."""
    values = np.asarray(shares, dtype=float)
    return _lower_bound(values), 1 - _lower_bound(1 - values)


def _lower_bound(values: np.ndarray) -> float:
    """The Bayesian bootstrap with one more value, the worst possible, as the beta of the same mean and variance.

    Where every value is 0 or 1, this is Clopper and Pearson's bound.
    """
    values = np.append(values, 0.0)
    mean, variance = values.mean(), values.var() / (len(values) + 1)
    if variance == 0:
        return 0.0
    size = mean * (1 - mean) / variance - 1
    return float(betaincinv(mean * size, (1 - mean) * size, TAIL))


def estimate(values: Sequence[float]) -> Estimate:
    """The mean with Student's interval, which needs two values."""
    if len(values) < 2:
        return Estimate(float(values[0]) if values else None, None)
    mean = float(np.mean(values))
    reach = float(stdtrit(len(values) - 1, 1 - TAIL) * np.std(values, ddof=1) / np.sqrt(len(values)))
    return Estimate(mean, (mean - reach, mean + reach))
