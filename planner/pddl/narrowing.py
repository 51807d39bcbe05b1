"""Which of a window's routines Fast Downward need look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from planner.pddl.model import Integers, Option
from planner.pddl.prices import Prices
from planner.pddl.window import Window

BREADTHS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 10**6)  # routines for each unit
BINS = 24


@dataclass(frozen=True)
class Narrowed:
    offered: list[list[Option]]  # for each unit
    complete: bool  # no better choice than the window's own needs anything that was left out


def narrow(window: Window, prices: Prices, effort: float) -> Narrowed:
    """As many routines as make about `effort` combinations worth a look."""
    earnings = [values + amounts @ prices.each for values, amounts in zip(window.values, window.amounts, strict=True)]
    slack = prices.ceiling - window.value
    regrets = [each.max() - each for each in earnings]
    queues = [_contenders(window, position, each, slack) for position, each in enumerate(regrets)]
    kept: list[list[int]] = [[] for _ in queues]
    for breadth in BREADTHS:
        wider = [[*some, *islice(queue, breadth - len(some))] for some, queue in zip(kept, queues, strict=True)]
        if kept[0] and _combinations([each[some] for each, some in zip(regrets, wider, strict=True)], slack) > effort:
            return Narrowed(_options(window, kept), complete=False)
        kept = wider
        if all(len(some) < breadth for some in kept):
            break
    return Narrowed(_options(window, kept), complete=True)


def _contenders(window: Window, position: int, regrets: Integers, slack: int) -> Iterator[int]:
    """The least regret first, leaving out any routine than which an earlier one is no worse in every way."""
    unit, values, amounts = window.turn.units[window.units[position]], window.values[position], window.amounts[position]
    others = sum(window.turn.units[each].offered for each in window.units)
    queue = np.lexsort((-values, regrets))[: int((regrets < slack).sum())]
    kinds: dict[int, int] = {}  # routines that rule out the same options are of one kind
    kind = np.zeros(len(regrets), int)
    kind[queue] = [
        kinds.setdefault(unit.routines[window.routines[position][index]].rules_out & others, len(kinds))
        for index in queue.tolist()
    ]
    ruled_out = list(kinds)
    while len(queue):
        best, queue = queue[0], queue[1:]
        yield int(best)
        no_freer = np.array([not ruled_out[kind[best]] & ~each for each in ruled_out])[kind[queue]]
        queue = queue[~(no_freer & (values[queue] <= values[best]) & (amounts[queue] <= amounts[best]).all(axis=1))]


def _combinations(regrets: list[Integers], slack: int) -> float:
    """Roughly how many ways there are to take one regret from each list, with a sum below the slack."""
    ways = np.ones(1)
    for each in regrets:
        ways = np.convolve(ways, np.bincount(each * BINS // slack))[:BINS]
    return float(ways.sum())


def _options(window: Window, kept: list[list[int]]) -> list[list[Option]]:
    offered = []
    for unit, routines, some in zip(window.units, window.routines, kept, strict=True):
        chosen = {window.choice[unit], *(routines[index] for index in some)}
        options = {option for index in chosen for option in window.turn.units[unit].routines[index].options}
        offered.append(sorted(options, key=lambda option: option.number))
    return offered
