"""Other ways to make a turn's joint choice. They are only for measuring the planner against."""

import numpy as np

from planner.agents.built_in.hybrid_agent import HybridAgent
from planner.pddl.loop import PricingLoop
from planner.pddl.model.choices import Choice, Turn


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


class GreedyLoop(PricingLoop):
    def choose(self, priced):
        self.plans_made += 1
        return greedy(priced.turn, passes=2, start=priced.choice)


class GreedyHybrid(HybridAgent):
    """The same loop with no Fast Downward, and so more time for playouts."""

    loop = GreedyLoop
