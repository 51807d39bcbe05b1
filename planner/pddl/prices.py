"""A price for each target, which turns the joint choice into one that each unit could nearly make alone.

A unit is paid the price for whatever it deals, and the target pays it back at the end. Any prices leave a plan's value
as it is, but good ones make the sum of each party's best a tight ceiling, and so leave blind search little to do.
They are found by subgradient steps on that ceiling (Lagrangian relaxation).
"""

import numpy as np
from numpy.typing import NDArray

from planner.pddl.model import FORBIDDEN, Integers
from planner.pddl.window import Window

STEPS = 80
PATIENCE = 4  # steps with no gain, after which they are halved


def find_prices(window: Window) -> Integers:
    """A price for each of the window's targets, for one level or one point of control."""
    market = _Market(window)
    prices = best = market.first_guess()
    lowest, stride, idle = np.inf, 1.0, 0
    floor = window.value if window.value > FORBIDDEN / 2 else None
    for _ in range(STEPS):
        ceiling, surplus = market.settle(prices)
        if ceiling < lowest:
            best, lowest, idle = prices, ceiling, 0
        elif (idle := idle + 1) == PATIENCE:
            stride, idle = stride / 2, 0
        direction = surplus / market.scale**2
        gap = abs(ceiling) / 10 if floor is None else ceiling - floor
        if gap < 1 or not surplus.any():
            break
        prices = np.maximum(prices - stride * gap * direction / (direction @ surplus), 0)
    return np.rint(best).astype(np.int64)


class _Market:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.values = np.concatenate(window.values).astype(float)
        self.amounts = np.concatenate(window.amounts).astype(float)
        self.sizes = [len(values) for values in window.values]
        self.starts = np.cumsum([0, *self.sizes[:-1]])
        self.scale = np.maximum(window.reach, 1).astype(float)
        self.worth = window.worth.astype(float)

    def first_guess(self) -> NDArray[np.float64]:
        """The best mean worth of an amount."""
        allowed = np.where(self.worth > FORBIDDEN / 2, self.worth, np.nan)
        least = np.fmin.reduce(allowed, axis=1, keepdims=True)
        slopes = (allowed - least) / np.maximum(np.arange(self.worth.shape[1]), 1)
        return np.asarray(np.nan_to_num(slopes).max(axis=1, initial=0))

    def settle(self, prices: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """The ceiling at these prices, and by how much each target is then dealt more than it wants."""
        earnings = self.values + np.einsum("rt,t->r", self.amounts, prices)  # not BLAS, whose threads cost more here
        best = np.maximum.reduceat(earnings, self.starts)
        ties = np.flatnonzero(earnings == np.repeat(best, self.sizes))
        dealt = self.amounts[ties[np.searchsorted(ties, self.starts)]].sum(axis=0)
        profits = self.window.profits(prices)
        wanted, rows = profits.argmax(axis=1), np.arange(len(prices))
        dealt += np.bincount(self.window.stands_on, self.window.control_lost[rows, wanted], len(prices))
        return best.sum() + profits[rows, wanted].sum(), dealt - wanted
