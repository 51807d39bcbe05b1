"""A turn's joint choice as a mixed-integer linear program, solved by HiGHS.

It shares no prices, pruning or search with the planner: a unit of flow passes through each unit's options.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse

from planner.errors import SolverFailed
from planner.pddl.model.choices import FORBIDDEN, Choice, Option, Turn


@dataclass(frozen=True)
class Solution:
    choice: Choice
    value: int  # by the model's own whole numbers, not the solver's
    bound: int  # no choice is worth more

    @property
    def proven(self) -> bool:
        return self.value == self.bound


def solve_milp(turn: Turn, nodes: int | None = None) -> Solution:
    """The best choice found in so many `nodes` of branch and bound. Unlike a limit on time, that repeats exactly."""
    options = [option for unit in turn.units for option in unit.options]
    gains, constraints = _program(turn, options)
    result = optimize.milp(
        -np.array(gains, float),
        constraints=constraints,
        integrality=1,
        bounds=optimize.Bounds(0, 1),
        options={"mip_rel_gap": 0, "node_limit": nodes},
    )
    if result.x is None:
        raise SolverFailed(f"the MILP found no plan. If its nodes ran out, allow more.\n{result.message}")
    choice = turn.adopting(turn.idle, (option for option in options if result.x[option.number] > 0.5))
    return Solution(choice, turn.value(choice), round(-result.mip_dual_bound))


def _program(turn: Turn, options: list[Option]) -> tuple[list[int], optimize.LinearConstraint]:
    """There is a 0/1 column for each option, and then one for each amount that a target may end with."""
    gains = [option.value for option in options]
    rows: dict[object, dict[int, int]] = defaultdict(dict)
    bounds: dict[object, tuple[float, float]] = {}
    for option in options:
        rows["stage", option.start][option.number], rows["stage", option.end][option.number] = 1, -1
        bounds["stage", option.start] = 0, 0
        if option.target is not None:
            rows["dealt", option.target][option.number] = option.amount
        if option.cost:
            rows["budget"][option.number], bounds["budget"] = option.cost, (0, turn.budget)
    for unit in turn.units:
        bounds["stage", unit.options[0].start] = 1, 1
    for number, others in turn.clashes.items():
        rivals = [other for other in options if others >> other.number & 1]
        for rival in rivals:  # of one unit's options that start at one stage, at most one is taken
            rows["clash", number, rival.start] |= {number: 1, rival.number: 1}
            bounds["clash", number, rival.start] = 0, 1
    for index, target in enumerate(turn.targets):
        bounds["dealt", index], bounds["ending", index] = (0, np.inf), (1, 1)
        for amount in np.flatnonzero(target.worth > FORBIDDEN).tolist():
            rows["ending", index][len(gains)], rows["dealt", index][len(gains)] = 1, -amount
            if target.control_lost is not None:
                rows["dealt", target.stands_on][len(gains)] = target.control_lost[amount]
            gains.append(target.worth[amount])
    entries = [(value, row, column) for row, key in enumerate(bounds) for column, value in rows[key].items()]
    values, *places = zip(*entries, strict=True)
    matrix = sparse.csr_array((np.array(values, float), tuple(places)), shape=(len(bounds), len(gains)))
    return gains, optimize.LinearConstraint(matrix, *zip(*bounds.values(), strict=True))
