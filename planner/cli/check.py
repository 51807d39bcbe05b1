"""`warplan check`"""

from typing import TYPE_CHECKING

from planner.cli import terminal
from planner.cli.options import ScenarioName
from planner.cli.terminal import counted

if TYPE_CHECKING:
    from rich.table import Table

    from planner.scenario.schema import Side


def check(source: ScenarioName) -> None:
    """Validate a scenario, and summarise it."""
    from planner.scenario.files import read_scenario

    scenario, warnings = read_scenario(source)
    for warning in warnings:
        terminal.report(warning, "warning")
    terminal.say(f"{scenario.name} is valid.", "bold")
    terminal.say(f'Table: {scenario.table.width:g}" × {scenario.table.depth:g}"')
    terminal.say(f"Round: {scenario.round} of {scenario.rounds}, {scenario.to_move or scenario.sides[0].name} to move")
    terminal.say(f"Terrain: {counted(len(scenario.terrain), 'piece')}")
    terminal.say(f"Objectives: {', '.join(objective.name for objective in scenario.objectives) or 'none'}")
    for side in scenario.sides:
        terminal.show(_roster(side))
        terminal.say(f"{counted(len(side.units), 'unit')}, {sum(unit.points for unit in side.units)} points", "dim")
        if side.goals:
            terminal.say(f"Goals: {', '.join(map(str, side.goals))}")


def _roster(side: "Side") -> "Table":
    table = terminal.table(side.name, "At", "Models", "Points", "Keywords", numbers=("Models", "Points"))
    for unit in side.units:
        at = f"({unit.at[0]:g}, {unit.at[1]:g})"
        table.add_row(unit.name, at, str(unit.survivors), str(unit.points), ", ".join(unit.keywords))
    return table
