"""A planned turn as the user reads it: a table of orders by phase, or JSON."""

from itertools import groupby
from typing import Any

from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from planner.cli import terminal
from planner.pddl.plan import Plan
from planner.pddl.rehearsal import Played
from planner.rules.orders import Order
from viewer.replay import Replay
from viewer.wording import percent

VERDICTS = {"optimal": "Optimal plan", "best-found": "Best plan found"}


def plan_json(plan: Plan, played: list[Played], *, with_steps: bool) -> dict[str, Any]:
    summary = {"engine": plan.engine, "status": plan.status, "value": plan.value, "parts": plan.parts}
    return summary | {"orders": [_order_json(each) for each in played]} | ({"plan": plan.steps} if with_steps else {})


def show_plan(heading: str, plan: Plan, played: list[Played], *, with_steps: bool) -> None:
    terminal.say(heading, "bold")
    orders = _orders_table(played) if played else "No orders: every unit does best to stay as it is."
    # Columns sets the two side by side where they fit, and otherwise one under the other.
    terminal.show(Columns([orders, _steps_table(plan.steps)], padding=(1, 4)) if with_steps else orders)
    terminal.stdout.line()
    value = "" if plan.value is None else f", value {plan.value:.1f}"
    terminal.say(f"{VERDICTS[plan.status]} by {plan.engine}{value}", "bold")
    if plan.parts:
        terminal.say(", ".join(f"{part} {amount:+.1f}" for part, amount in plan.parts.items()))
    if refused := sum(each.refusal is not None for each in played):
        terminal.say(f"The referee refuses {refused} of {terminal.counted(len(played), 'order')}.", "yellow")


def show_rolls(replay: Replay, seed: int) -> None:
    table = terminal.table(f"With real dice, seed {seed}")
    for step in replay.steps:
        if step.unit is not None:
            table.add_row(step.text, style=None if step.succeeded else "yellow")
    terminal.show(table)


def _order_json(played: Played) -> dict[str, Any]:
    outcome = {"chance": played.chance, "effect": played.effect or None, "refusal": played.refusal}
    return played.order.to_json() | {key: value for key, value in outcome.items() if value is not None}


def _orders_table(played: list[Played]) -> Table:
    table = terminal.table("Unit", "Order", "Chance", "Expected effect", "Why", numbers=("Chance",))
    for phase, orders in groupby(played, key=lambda each: each.order.phase):
        table.add_row(str(phase).upper(), style="bold cyan")
        for each in orders:
            chance = "" if each.chance is None else percent(each.chance)
            effect = Text(f"refused: {each.refusal}", "yellow") if each.refusal else each.effect
            table.add_row(each.order.unit, _wording(each.order), chance, effect, each.order.reason)
    if not any(each.order.reason for each in played):
        table.columns.pop()
    return table


def _wording(order: Order) -> str:
    words = str(order).removeprefix(f"{order.unit}: ")
    return f"{words} with {', '.join(order.weapons)}" if order.weapons else words


def _steps_table(steps: list[str]) -> Table:
    table = terminal.table("PDDL plan")
    for step in steps:
        table.add_row(step)
    return table
