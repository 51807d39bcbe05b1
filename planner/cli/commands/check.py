"""`warplan check`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner.cli import terminal
from viewer.wording import counted

if TYPE_CHECKING:
    from planner.scenario.schema import Army, Side, Unit


def check(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="A scenario or army file, or a name from `warplan list`.")
    ],
) -> None:
    """Validate a scenario or an army, and summarise it."""
    from planner.scenario.files import is_army_file, read_army, read_scenario

    if is_army_file(source):
        army, warnings = read_army(Path(source))
        terminal.report("\n".join(warnings), "warning")
        terminal.say(f"{army.name} is a valid army.", "bold")
        _show_units("Unit", army.units, placed=False)
        _show_effects(army)
        return
    scenario, warnings = read_scenario(source)
    terminal.report("\n".join(warnings), "warning")
    terminal.say(f"{scenario.name} is valid.", "bold")
    terminal.say(f"Rules: {scenario.rules}")
    terminal.say(f'Table: {scenario.table.width:g}" × {scenario.table.depth:g}"')
    terminal.say(f"Round: {scenario.round} of {scenario.rounds}, {scenario.to_move or scenario.sides[0].name} to move")
    terminal.say(f"Terrain: {counted(len(scenario.terrain), 'piece')}")
    terminal.say(f"Objectives: {', '.join(objective.name for objective in scenario.objectives) or 'none'}")
    if len(scenario.sides) > 2:
        terminal.say(f"Turn order: {', '.join(side.name for side in scenario.sides)}")
    if scenario.has_teams:
        teams = (f"{team.name} ({' + '.join(scenario.sides[s].name for s in team.sides)})" for team in scenario.teams)
        terminal.say(f"Teams: {' v '.join(teams)}")
    for side in scenario.sides:
        _show_units(side.name, side.units, placed=True)
        _show_effects(side)
        cards = {"Primary": side.cards[: bool(side.primary)], "Fixed": side.fixed, "Hand": side.hand, "Deck": side.deck}
        for kind, names in cards.items():
            if names:
                terminal.say(f"{kind}: {', '.join(names)}")
        if side.goals:
            terminal.say(f"Goals: {', '.join(map(str, side.goals))}")


def _show_units(heading: str, units: "list[Unit]", *, placed: bool) -> None:
    table = terminal.table(heading, *["At"] * placed, "Models", "Points", "Keywords", numbers=("Models", "Points"))
    for unit in units:
        at = [_whereabouts(unit)] * placed
        table.add_row(unit.name, *at, str(unit.survivors), str(unit.points), ", ".join(unit.keywords))
    terminal.show(table)
    terminal.say(f"{counted(len(units), 'unit')}, {sum(unit.points for unit in units)} points", "dim")


def _show_effects(army: "Army | Side") -> None:
    effects = [*army.effects, *(effect for unit in army.units for effect in unit.effects)]
    if effects:
        terminal.say(counted(len(effects), "effect"), "dim")
    if drafts := dict.fromkeys(effect.name for effect in effects if effect.draft):
        terminal.say(f"Drafts, which apply unchecked: {', '.join(drafts)}. `warplan effects` shows and corrects them.")


def _whereabouts(unit: "Unit") -> str:
    if unit.at and unit.location == "table":
        return f"({unit.at[0]:g}, {unit.at[1]:g})"
    return f"in {unit.embarked or 'reserve'}" if unit.embarked or unit.reserve else "undeployed"
