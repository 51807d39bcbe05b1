"""What a plan is likely to achieve, found by playing it many times with real dice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planner.clock import Deadline
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.scenario.schema import Goal
from planner.search.prices.plan_playouts import PlanPlayouts
from planner.search.settings import FOR_BATTLES

TRIALS = 2000  # a chance is then good to about two points in a hundred


@dataclass(frozen=True)
class Forecast:
    """Means, as the turn ends."""

    trials: int
    points: float  # victory points: those for kills, and what the objectives then controlled would score
    enemy_losses: float  # in army points
    own_losses: float
    goals: dict[str, float]  # the chance of each
    all_goals: float


def forecast(
    battle: Battle,
    orders: Sequence[Order],
    goals: Sequence[Goal] = (),
    *,
    seed: int = 0,
    trials: int = TRIALS,
    seconds: float | None = None,
) -> Forecast:
    """With fewer trials, but at least one, if the time runs out."""
    deadline = Deadline(seconds)
    player = PlanPlayouts(battle, FOR_BATTLES.changed(horizon=1, evaluation="material"), 1, orders, goals)
    trials = len(player.play_orders(np.random.default_rng(seed % 2**64).integers(1, 2**31, trials), deadline))
    totals, names = player.workspaces[0].totals, battle.names

    def times_met(goal: Goal) -> int:
        if goal.hold:
            return totals.controlled[names.objective(goal.hold)]
        return totals.destroyed[names.unit(goal.destroy)]

    return Forecast(
        trials,
        points=float(totals.points / trials),
        enemy_losses=float(totals.enemy_losses / trials),
        own_losses=float(totals.own_losses / trials),
        goals={str(goal): float(times_met(goal) / trials) for goal in goals},
        all_goals=float(totals.all_goals / trials),
    )
