"""Branch and bound: a group's plans are split by whether a target is won.

A kill or an objective pays all at once, so prices give credit for half of one, and leave the ceiling far too high.
Within a branch that credit is gone: most branches fall below the best plan so far, and Fast Downward settles the rest.
"""

import heapq
from dataclasses import dataclass, field

import numpy as np

from planner.pddl.model.choices import FORBIDDEN
from planner.pddl.model.neighbourhood import Constraint, Subproblem
from planner.pddl.optimise.lagrangian import Prices

WORTHWHILE = 0.1  # the least share of the gap for which to split
ROUNDING = 2  # a rise in slope that is no more than this is no jump


@dataclass(order=True, frozen=True)
class Branch:
    shortfall: int  # of its ceiling, against the first branch's
    constraints: tuple[Constraint, ...] = ()
    prices: Prices | None = field(default=None, compare=False)  # a good place to start from


class Branches:
    """Those still open, the most promising first."""

    def __init__(self) -> None:
        self._open, self._highest = [Branch(0)], 0

    def __bool__(self) -> bool:
        return bool(self._open)

    def pop(self) -> Branch:
        return heapq.heappop(self._open)

    def abandon(self) -> None:
        """Once one branch is too big to settle, the others prove nothing."""
        self._open.clear()

    def split(self, branch: Branch, subproblem: Subproblem, prices: Prices) -> bool:
        """Open two branches in its place, if that would take a good part off the gap under its ceiling."""
        least = WORTHWHILE * (prices.ceiling - subproblem.value)
        fractional = (row for row in np.argsort(-prices.gaps, kind="stable") if prices.gaps[row] >= least)
        row, jump = next(((row, jump) for row in fractional if (jump := _jump(subproblem, row))), (0, None))
        if jump is None:
            return False
        self._highest = self._highest if branch.constraints else prices.ceiling
        for reached in (True, False):
            constraint = Constraint(subproblem.targets[row], subproblem.start[row] + jump, reached)
            heapq.heappush(
                self._open, Branch(self._highest - prices.ceiling, (*branch.constraints, constraint), prices)
            )
        return True


def _jump(subproblem: Subproblem, row: int) -> int | None:
    """The amount at which the target's worth leaps furthest."""
    (allowed,) = np.nonzero(subproblem.worth[row] > FORBIDDEN)
    slopes = np.diff(subproblem.worth[row, allowed])
    leaps = np.where(np.diff(slopes) > ROUNDING, slopes[1:], 0)
    return int(allowed[leaps.argmax() + 2]) if leaps.any() else None
