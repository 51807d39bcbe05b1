"""What a plan is likely to achieve, found by playing it many times with real dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner.policies.following import Totals, compile_plan, try_out
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.scenario.schema import Goal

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
    battle: Battle, orders: Sequence[Order], goals: Sequence[Goal] = (), *, seed: int = 0, trials: int = TRIALS
) -> Forecast:
    totals, names = Totals.blank(), battle.names
    try_out(*battle.snapshot(), battle.snapshot(seed=seed)[1], compile_plan(battle, orders, goals), trials, totals)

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
