"""What a plan is likely to achieve, found by playing it many times with real dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner.policies.following import CompiledPlan, Totals, try_out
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


def compile_plan(battle: Battle, orders: Sequence[Order], goals: Sequence[Goal] = ()) -> CompiledPlan:
    """Its steps are the orders other than `hold`, which changes nothing."""
    compiled_plan, names = CompiledPlan.blank(), battle.names
    commands = [names.command(order) for order in orders if order.action != "hold"]
    compiled_plan.count = len(commands)
    for step, command in zip(compiled_plan.steps, commands, strict=False):
        step.action, step.unit, step.target, step.weapons, step.x, step.y = command
    for goal in goals:
        if goal.hold:
            compiled_plan.to_hold |= 1 << names.objective(goal.hold)
        else:
            compiled_plan.to_destroy[names.unit(goal.destroy)] = 1
    return compiled_plan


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
