"""`warplan generate`"""

from pathlib import Path
from typing import Annotated

import typer

from planner.cli import terminal
from planner.cli.options import Seed
from planner.scenario.limits import UNITS_A_SIDE


def generate(
    units: Annotated[int, typer.Option(metavar="N", min=1, max=UNITS_A_SIDE, help="Units a side.")] = 6,
    seed: Seed = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", show_default="stdout", help="The YAML file.")
    ] = None,
) -> None:
    """Write a random scenario that is fair to both sides."""
    from planner.scenario.files import save_scenario, scenario_text
    from planner.scenario.generate import generate_scenario

    scenario = generate_scenario(units, seed=seed)
    if output is None:
        typer.echo(scenario_text(scenario), nl=False)
    else:
        save_scenario(scenario, output)
        terminal.report(f"Wrote {output}")
