"""`warplan odds`"""

from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

import planner
from planner.cli import terminal
from planner.cli.options import AsJson, ScenarioName

BAR_WIDTH = 30
LEAST_SHOWN = 0.0005  # a tail of rows that would all read 0.0% is left off


def odds(
    source: ScenarioName,
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER", help="A unit's name.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="An enemy unit's name.")],
    melee: Annotated[bool, typer.Option("--melee", help="Fight, as though the two were engaged.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the exact outcome of an attack from where the units stand."""
    scenario = planner.load_scenario(source)
    battle = planner.Battle(scenario)
    outcome = battle.odds(attacker, target, melee=melee)
    attacker, target = battle.unit(attacker).name, battle.unit(target).name
    if as_json:
        keys = ("mean_wounds", "mean_kills", "p_destroyed", "kills", "wounds", "weapons", "refusal")
        terminal.show_json({key: getattr(outcome, key) for key in keys})
        return
    verb = "fight" if melee else "shoot"
    if outcome.refusal:
        terminal.say(f"{attacker} cannot {verb} {target}: {outcome.refusal}.")
        return
    terminal.say(f"{attacker}: {verb} {target} with {', '.join(outcome.weapons)}", "bold")
    terminal.say(
        f"On average {outcome.mean_wounds:.2f} wounds and {outcome.mean_kills:.2f} models;"
        f" {outcome.p_destroyed:.1%} to destroy the unit."
    )
    terminal.show(_histogram("Wounds", outcome.wounds))
    terminal.show(_histogram("Models", outcome.kills))


def _histogram(title: str, chances: list[float]) -> Table:
    headers = (title, "Chance", "At least")
    table = terminal.table(*headers, "", numbers=headers)
    block = "#" if terminal.stdout.options.ascii_only else "█"
    for number, chance in enumerate(chances):
        at_least = sum(chances[number:])
        if at_least >= LEAST_SHOWN:
            bar = Text(block * round(BAR_WIDTH * chance / max(chances)), "cyan")
            table.add_row(str(number), f"{chance:.1%}", f"{at_least:.1%}", bar)
    return table
