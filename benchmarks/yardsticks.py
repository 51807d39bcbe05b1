"""Other ways to make a turn's joint choice. They are only for measuring the planner against."""

from collections import defaultdict

import numpy as np
from scipy import optimize, sparse

from planner.agents.hybrid_agent import HybridAgent
from planner.pddl.loop import PricingLoop
from planner.pddl.model.choices import FORBIDDEN, Choice, Turn


def greedy(turn: Turn, passes: int = 1, start: Choice | None = None) -> Choice:
    """Each unit in turn takes the subplan that is best given those of the others."""
    choice = list(start or turn.idle)
    for _ in range(passes):
        for index in range(len(choice)):
            choice[index] = _best_reply(turn, tuple(choice), index)
    return tuple(choice)


def _best_reply(turn: Turn, choice: Choice, index: int) -> int:
    unit, taken = turn.units[index], sum(subplan.taken for subplan in turn.subplans(choice))
    dealt, values = unit.amounts + (turn.dealt(choice) - unit.amounts[choice[index]]), unit.values.astype(float)
    for column, target in enumerate(turn.targets):
        ending = np.minimum(dealt[:, column], target.size)
        values += target.worth[ending]
        if target.control_lost is not None:
            dealt[:, target.stands_on] += target.control_lost[ending]
    values[[bool(subplan.rules_out & taken) for subplan in unit.subplans]] = -np.inf
    return int(values.argmax())


def exact(turn: Turn, seconds: float = 600) -> tuple[int, bool]:
    """The optimum by HiGHS, and whether it is proven; if not, an upper bound.

    It shares no prices, pruning or subplans with the planner: a unit of flow passes through each unit's options.
    """
    options = [option for unit in turn.units for option in unit.options]
    gains = [option.value for option in options]
    rows: dict[object, dict[int, int]] = defaultdict(dict)
    bounds: dict[object, tuple[float, float]] = {}
    for option in options:
        rows["stage", option.start][option.number], rows["stage", option.end][option.number] = 1, -1
        bounds["stage", option.start] = 0, 0
        if option.target is not None:
            rows["dealt", option.target][option.number] = option.amount
    for unit in turn.units:
        bounds["stage", unit.options[0].start] = 1, 1
    for number, others in turn.clashes.items():
        rivals = [other for other in options if others >> other.number & 1]
        for rival in rivals:  # of one unit's options that start at one stage, at most one is taken
            rows["clash", number, rival.start] |= {number: 1, rival.number: 1}
            bounds["clash", number, rival.start] = 0, 1
    for index, target in enumerate(turn.targets):
        bounds["dealt", index], bounds["ending", index] = (0, np.inf), (1, 1)
        for amount in np.flatnonzero(target.worth > FORBIDDEN):
            rows["ending", index][len(gains)], rows["dealt", index][len(gains)] = 1, -amount
            if target.control_lost is not None:
                rows["dealt", target.stands_on][len(gains)] = target.control_lost[amount]
            gains.append(target.worth[amount])
    entries = [(value, row, column) for row, key in enumerate(bounds) for column, value in rows[key].items()]
    values, *places = zip(*entries, strict=True)
    matrix = sparse.csr_array((np.array(values, float), tuple(places)), shape=(len(bounds), len(gains)))
    result = optimize.milp(
        -np.array(gains, float),
        constraints=optimize.LinearConstraint(matrix, *zip(*bounds.values(), strict=True)),
        integrality=1,
        bounds=optimize.Bounds(0, 1),
        options={"mip_rel_gap": 0, "time_limit": seconds},
    )
    return round(-result.fun if result.success else -result.mip_dual_bound), bool(result.success)


class GreedyLoop(PricingLoop):
    def choose(self, priced):
        self.plans_made += 1
        return greedy(priced.turn, passes=2, start=priced.choice)


class GreedyHybrid(HybridAgent):
    """The same loop with no Fast Downward, and so more time for playouts."""

    loop = GreedyLoop
