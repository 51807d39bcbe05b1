"""A planned turn as the user reads it: a table of orders by phase, or JSON."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from planner.analysis.table_orders.single_order import Instruction
from planner.analysis.win_chance import WinChance
from planner.cli import terminal
from planner.cli.printing.pddl_output import VERDICTS
from planner.cli.printing.table_output import TableOrders, order_text
from planner.mcts.forest import Analysis
from planner.pddl.plan import Plan
from planner.policies.rehearsal import Played
from planner.rules.orders import Order
from planner.search.forecast import Forecast
from viewer.replay import Replay
from viewer.wording import ATTACKS, counted, percent, win_chance_in_words

ONE_LINE_WIDTH = 140  # in a narrower terminal, each remark on an order takes a line of its own


def plan_json(plan: Plan, played: list[Played], prediction: Forecast | None) -> dict[str, Any]:
    summary = {"engine": plan.engine, "status": plan.status, "value": plan.value, "parts": plan.parts}
    optional: dict[str, Any] = {"handover": plan.handover, "forecast": prediction and asdict(prediction)}
    optional |= {"contingent": [*map(Order.to_json, plan.contingent)]}
    orders = [_order_json(each) for each in played]
    return summary | {key: value for key, value in optional.items() if value} | {"orders": orders}


def win_chance_json(chance: WinChance) -> dict[str, Any]:
    return {"win_chance": chance._asdict()}


def analyses_json(analyses: list[Analysis[Order]]) -> dict[str, Any]:
    def decision(analysis: Analysis[Order]) -> dict[str, Any]:
        others = [each.action.to_json() | {"visits": each.visits, "value": each.value} for each in analysis.candidates]
        return {"iterations": analysis.iterations, "candidates": others, "line": [*map(Order.to_json, analysis.line)]}

    return {"decisions": [*map(decision, analyses)]}


def rolls_json(replay: Replay) -> dict[str, Any]:
    keys = {"phase", "action", "text", "succeeded", "engine", "handover"}
    return {
        "rolled": [step.model_dump(include=keys, exclude_none=True) for step in replay.steps if step.unit is not None]
    }


def verdict(plan: Plan) -> str:
    value = "" if plan.value is None else f", value {plan.value:.{1 if plan.parts else 2}f}"
    return f"{VERDICTS[plan.status]} by {plan.engine}{value}"


def show_plan(heading: str, plan: Plan, played: list[Played], words: TableOrders, *, with_steps: bool) -> None:
    terminal.say(heading, "bold")
    narrow = with_steps or terminal.stdout.width < ONE_LINE_WIDTH
    rows = words.rows(played)
    orders = _orders_table(rows, narrow=narrow) if rows else "No orders: every unit does best to stay as it is."
    # Columns sets the two side by side where they fit, and otherwise one under the other.
    terminal.show(Columns([orders, _steps_table(plan.steps)], padding=(1, 4)) if with_steps else orders)
    terminal.stdout.line()
    words.show_how_to_measure()
    if any(each.order.action in ATTACKS and not each.refusal for each in played):
        terminal.say("The chance of a shot or a fight is that it destroys the whole target.", "dim")
    if any(" over " in (each.order.reason or "") for each in played):
        terminal.say("A reason's + is the points of win chance gained over the unit's next best option.", "dim")
    if plan.handover:
        terminal.say(f"MCTS took over, because {plan.handover}.", "yellow")
    terminal.say(verdict(plan), "bold")
    if plan.parts:
        terminal.say(", ".join(f"{part} {amount:+z.1f}" for part, amount in plan.parts.items()))
    if refused := sum(each.refusal is not None for each in played):
        terminal.say(f"The referee refuses {refused} of {counted(len(played), 'order')}.", "yellow")


def show_forecast(prediction: Forecast) -> None:
    terminal.say(
        f"With real dice, over {counted(prediction.trials, 'trial')}: {prediction.points:.1f} victory points in hand; "
        f"the enemy loses {prediction.enemy_losses:.0f} army points, and we lose {prediction.own_losses:.0f}."
    )
    goals = prediction.goals | ({"all the goals": prediction.all_goals} if len(prediction.goals) > 1 else {})
    for goal, chance in goals.items():
        terminal.say(f"{percent(chance):>6}  {goal}")


def show_win_chance(chance: WinChance) -> None:
    terminal.say(win_chance_in_words(chance.mean, chance.interval), "bold")
    terminal.say(f"From {counted(chance.playouts, 'fresh playout')}, supposing that {chance.supposes}.", "dim")


def show_analyses(analyses: list[Analysis[Order]]) -> None:
    for analysis in analyses:
        if len(analysis.candidates) > 1:
            table = terminal.table("Order", "Visits", "Mean value", numbers=("Visits", "Mean value"))
            for each in analysis.candidates:
                table.add_row(str(each.action), str(each.visits), f"{each.value:.3f}")
            terminal.show(table)
            terminal.say(f"Main line: {'; '.join(map(str, analysis.line))}", "dim")


def show_rolls(replay: Replay, seed: int) -> None:
    table = terminal.table(f"With real dice, seed {seed}", "Engine")
    for step in replay.steps:
        if step.handover:
            table.add_row(f"MCTS takes over, because {step.handover}", style="bold yellow")
        if step.unit is not None:
            table.add_row(step.text, step.engine, style=None if step.succeeded else "yellow")
    terminal.show(table)


def _order_json(played: Played) -> dict[str, Any]:
    outcome = {"chance": played.chance, "effect": played.effect or None, "refusal": played.refusal}
    return played.order.to_json() | {key: value for key, value in outcome.items() if value is not None}


def _orders_table(rows: list[tuple[Instruction, Played]], *, narrow: bool) -> Table:
    table = terminal.table("Unit", "Order", "Chance", "Expected effect, and why", numbers=("Chance",))
    for phase, orders in groupby(rows, key=lambda row: row[0].phase):
        table.add_row(phase.upper(), style="bold cyan")
        for instruction, each in orders:
            unit, words = f"{instruction.number:>2}. {each.order.unit or ''}", order_text(instruction)
            chance = "" if each.chance is None else percent(each.chance)
            table.add_row(unit, words, chance, Text("\n" if narrow else "; ").join(_remarks(each)))
    return table


def _remarks(played: Played) -> list[Text]:
    order = played.order
    remarks = [
        Text(f"refused: {played.refusal}", "yellow") if played.refusal else Text(played.effect),
        Text(order.reason or "", "italic"),
    ]
    return [remark for remark in remarks if remark]


def _steps_table(steps: list[str]) -> Table:
    table = terminal.table("PDDL plan")
    for step in steps:
        table.add_row(step)
    return table
