"""Compiled code cannot look at the clock, so it works in batches."""

import math
from collections.abc import Iterator

from planner import clock
from planner.mcts.forest import LONGEST_BATCH


def batches(deadline: clock.Deadline, iterations: int | None) -> Iterator[int]:
    """How many iterations to do next, until the first of the limits. The caller's work sets the pace."""
    left, batch = math.inf if iterations is None else iterations, 1
    while left > 0 and not deadline.passed:
        batch, start = int(min(batch, left)), clock.now()
        yield batch
        left, pace = left - batch, (clock.now() - start) / batch + 1e-9
        if deadline.left < pace:
            break
        batch = max(1, int(min(4 * batch, min(0.5 * deadline.left, LONGEST_BATCH) / pace)))
