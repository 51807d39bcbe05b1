"""Splitting a group's plans into cases, by whether a target is won.

A kill or an objective pays all at once, so prices give credit for half of one, and leave the ceiling far too high.
Within a case that doubt is gone: most cases fall below the best plan so far, and Fast Downward settles the rest.
"""

import heapq
from dataclasses import dataclass, field

import numpy as np

from planner.pddl.model import FORBIDDEN
from planner.pddl.prices import Prices
from planner.pddl.window import Supposition, Window

WORTHWHILE = 0.1  # the least share of the gap for which to split
ROUNDING = 2  # a rise in slope that is no more than this is no jump


@dataclass(order=True, frozen=True)
class Case:
    shortfall: int  # of its ceiling, against the first case's
    suppositions: tuple[Supposition, ...] = ()
    prices: Prices | None = field(default=None, compare=False)  # a good place to start from


class Cases:
    """Those still open, the most promising first."""

    def __init__(self) -> None:
        self._open, self._highest = [Case(0)], 0

    def __bool__(self) -> bool:
        return bool(self._open)

    def pop(self) -> Case:
        return heapq.heappop(self._open)

    def abandon(self) -> None:
        """Once one case is too big to settle, the others prove nothing."""
        self._open.clear()

    def split(self, case: Case, window: Window, prices: Prices) -> bool:
        """Open two cases in its place, if that would take a good part off the gap under its ceiling."""
        least = WORTHWHILE * (prices.ceiling - window.value)
        doubtful = (row for row in np.argsort(-prices.doubts, kind="stable") if prices.doubts[row] >= least)
        row, jump = next(((row, jump) for row in doubtful if (jump := _jump(window, row))), (0, None))
        if jump is None:
            return False
        self._highest = self._highest if case.suppositions else prices.ceiling
        for reached in (True, False):
            supposition = Supposition(window.targets[row], window.start[row] + jump, reached)
            heapq.heappush(self._open, Case(self._highest - prices.ceiling, (*case.suppositions, supposition), prices))
        return True


def _jump(window: Window, row: int) -> int | None:
    """The amount at which the target's worth leaps furthest."""
    (allowed,) = np.nonzero(window.worth[row] > FORBIDDEN)
    slopes = np.diff(window.worth[row, allowed])
    leaps = np.where(np.diff(slopes) > ROUNDING, slopes[1:], 0)
    return int(allowed[leaps.argmax() + 2]) if leaps.any() else None
