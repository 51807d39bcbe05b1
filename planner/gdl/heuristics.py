"""The general heuristics that need a game's rules or its facts. Each is from 0 to 1."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from planner.gdl.reasoners.compiled import NetworkReasoner
from planner.gdl.reasoners.propagation import estimate_chances
from planner.gdl.reasoners.reasoner import BEST_GOAL, Reasoner, State
from planner.gdl.rules.checks import goal_value

NOISE = 0.1  # the chance with which each fact is taken to be otherwise


def goal_nearness(reasoner: Reasoner, state: State, role: int) -> float:
    """How much nearer the role is to its goals than the nearest of its rivals."""
    rivals = list(_expected_goals(reasoner, state))
    own = rivals.pop(role)
    return (1 + own - max(rivals)) / 2 if rivals else own


@lru_cache(1)  # each role is asked in turn
def _expected_goals(reasoner: Reasoner, state: State) -> Sequence[float]:
    """The rules read as fuzzy logic, so that a goal with most of its conditions met is nearly true."""
    if not isinstance(reasoner, NetworkReasoner):
        return reasoner.scores(state, reasoner.view(state))
    network, chances = reasoner.network, np.zeros(reasoner.circuit.propositions)
    chances[: len(network.facts)] = np.where(reasoner.bits(state), 1 - NOISE, NOISE)
    estimate_chances(network.circuit, chances)
    totals, weights = [0.0] * len(network.roles), [0.0] * len(network.roles)
    for (role, value), chance in zip(network.goals, chances[network.goal(0) :].tolist(), strict=False):
        totals[role] += chance * (goal_value(value) or 0) / BEST_GOAL
        weights[role] += chance
    return [total / weight if weight else 0.5 for total, weight in zip(totals, weights, strict=True)]


def novelty(reasoner: Reasoner, state: State, earlier: Sequence[State]) -> float:
    """The share of facts by which the state differs from the most similar of the earlier ones."""
    facts, others = set(reasoner.facts(state)), (set(reasoner.facts(each)) for each in earlier)
    return min((len(facts ^ other) / (len(facts | other) or 1) for other in others), default=1.0)
