"""A price for each target, which turns the joint choice into one that each unit could nearly make alone.

A unit is paid the price for whatever it deals, and the target pays it back at the end. Any prices leave a plan's value
as it is, but good ones make the sum of each party's best a tight ceiling, and so leave blind search little to do.
They are found by subgradient steps on that ceiling (Lagrangian relaxation).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from planner.pddl.model.choices import FORBIDDEN, Integers
from planner.pddl.model.neighbourhood import Subproblem

STEPS = 36
PATIENCE = 3  # steps with no gain, after which they are halved

Reals = NDArray[np.float64]


@dataclass(frozen=True)
class Prices:
    """Arrays go by the subproblem's targets."""

    each: Integers  # for one level, or one point of control
    ceiling: int  # no plan of the subproblem is worth more
    gaps: Integers  # how much of the ceiling is credit for a part of something that pays only when whole


def find_prices(subproblem: Subproblem, earlier: Prices | None = None) -> Prices:
    dual = _Dual(subproblem)
    prices = best = earlier.each.astype(float) if earlier else dual.first_guess()
    lowest, stride, idle, wants = np.inf, 1.0, 0, []
    for _ in range(STEPS):
        ceiling, dealt, wanted = dual.settle(prices)
        wants.append(wanted)
        if ceiling < lowest:
            best, lowest, idle = prices, ceiling, 0
        elif (idle := idle + 1) == PATIENCE:
            stride, idle = stride / 2, 0
        surplus = np.where(prices > 0, dealt - wanted, np.minimum(dealt - wanted, 0))
        gap = ceiling - subproblem.value if subproblem.value > FORBIDDEN / 2 else abs(ceiling) / 10
        if gap < 0 or not surplus.any():
            break
        direction = surplus / dual.scale**2
        prices = np.maximum(prices - stride * (gap + dual.overshoot) * direction / (direction @ surplus), 0)
    each = np.rint(best).astype(np.int64)
    profits, usual = subproblem.profits(each), np.mean(wants[len(wants) // 3 :], axis=0).astype(int)
    gaps = profits.max(axis=1) - profits[np.arange(len(each)), usual]
    return Prices(each, round(dual.settle(each.astype(float))[0]), gaps)


class _Dual:
    def __init__(self, subproblem: Subproblem) -> None:
        self.subproblem = subproblem
        self.values = np.concatenate([[], *subproblem.values])
        self.amounts = np.concatenate([np.zeros((0, len(subproblem.targets))), *subproblem.amounts])
        self.sizes = np.array([len(values) for values in subproblem.values], int)
        self.starts, self.rows = np.cumsum(self.sizes) - self.sizes, np.arange(len(subproblem.targets))
        self.scale = np.maximum(subproblem.reach, 1)
        self.overshoot = abs(self.values).max(initial=0) / 10  # so that steps go on when the gap is nearly closed

    def first_guess(self) -> Reals:
        """The best mean worth of an amount."""
        allowed = np.where(self.subproblem.worth > FORBIDDEN / 2, self.subproblem.worth, np.nan)
        least = np.fmin.reduce(allowed, axis=1, keepdims=True)
        slopes = (allowed - least) / np.maximum(np.arange(allowed.shape[1]), 1)
        return np.asarray(np.nan_to_num(slopes).max(axis=1, initial=0))

    def settle(self, prices: Reals) -> tuple[float, Reals, Integers]:
        """The ceiling at these prices, what each target is then dealt, and what it wants."""
        earnings = self.values + np.einsum("rt,t->r", self.amounts, prices)  # not BLAS, whose threads cost more here
        best = np.maximum.reduceat(earnings, self.starts)
        (ties,) = (earnings == best.repeat(self.sizes)).nonzero()
        dealt = self.amounts[ties[ties.searchsorted(self.starts)]].sum(axis=0)
        profits = self.subproblem.profits(prices)
        wanted = profits.argmax(axis=1)
        dealt += np.bincount(self.subproblem.stands_on, self.subproblem.control_lost[self.rows, wanted], len(prices))
        return best.sum() + profits[self.rows, wanted].sum(), dealt, wanted
