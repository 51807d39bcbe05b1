"""Which of a subproblem's subplans Fast Downward need look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from planner.pddl.model.choices import Integers, Option
from planner.pddl.model.neighbourhood import Subproblem
from planner.pddl.optimise.lagrangian import Prices

BREADTHS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 10**6)  # subplans for each unit
BINS = 24


@dataclass(frozen=True)
class Pruned:
    offered: list[list[Option]]  # for each unit
    complete: bool  # no better choice than the subproblem's own needs anything that was left out


def prune(subproblem: Subproblem, prices: Prices, effort: float) -> Pruned:
    """As many subplans as make about `effort` combinations worth a look."""
    earnings = [
        values + amounts @ prices.each for values, amounts in zip(subproblem.values, subproblem.amounts, strict=True)
    ]
    slack = prices.ceiling - subproblem.value
    regrets = [each.max() - each for each in earnings]
    queues = [_contenders(subproblem, position, each, slack) for position, each in enumerate(regrets)]
    kept: list[list[int]] = [[] for _ in queues]
    for breadth in BREADTHS:
        wider = [[*some, *islice(queue, breadth - len(some))] for some, queue in zip(kept, queues, strict=True)]
        if kept[0] and _combinations([each[some] for each, some in zip(regrets, wider, strict=True)], slack) > effort:
            return Pruned(_options(subproblem, kept), complete=False)
        kept = wider
        if all(len(some) < breadth for some in kept):
            break
    return Pruned(_options(subproblem, kept), complete=True)


def _contenders(subproblem: Subproblem, position: int, regrets: Integers, slack: int) -> Iterator[int]:
    """The least regret first, leaving out any subplan than which an earlier one is no worse in every way."""
    unit, values, amounts = (
        subproblem.turn.units[subproblem.units[position]],
        subproblem.values[position],
        subproblem.amounts[position],
    )
    others = sum(subproblem.turn.units[each].offered for each in subproblem.units)
    queue = np.lexsort((-values, regrets))[: int((regrets < slack).sum())]
    kinds: dict[int, int] = {}  # subplans that rule out the same options are of one kind
    kind = np.zeros(len(regrets), int)
    kind[queue] = [
        kinds.setdefault(unit.subplans[subproblem.subplans[position][index]].rules_out & others, len(kinds))
        for index in queue.tolist()
    ]
    ruled_out, costs = list(kinds), np.array([unit.subplans[index].cost for index in subproblem.subplans[position]])
    while len(queue):
        best, queue = queue[0], queue[1:]
        yield int(best)
        no_freer = np.array([not ruled_out[kind[best]] & ~each for each in ruled_out])[kind[queue]]
        no_freer &= costs[queue] >= costs[best]
        queue = queue[~(no_freer & (values[queue] <= values[best]) & (amounts[queue] <= amounts[best]).all(axis=1))]


def _combinations(regrets: list[Integers], slack: int) -> float:
    """Roughly how many ways there are to take one regret from each list, with a sum below the slack."""
    ways = np.ones(1)
    for each in regrets:
        ways = np.convolve(ways, np.bincount(each * BINS // slack))[:BINS]
    return float(ways.sum())


def _options(subproblem: Subproblem, kept: list[list[int]]) -> list[list[Option]]:
    offered = []
    for unit, subplans, some in zip(subproblem.units, subproblem.subplans, kept, strict=True):
        chosen = {subproblem.choice[unit], *(subplans[index] for index in some)}
        options = {option for index in chosen for option in subproblem.turn.units[unit].subplans[index].options}
        offered.append(sorted(options, key=lambda option: option.number))
    return offered
