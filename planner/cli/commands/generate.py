"""`warplan generate`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner.cli import terminal
from planner.cli.options import Seed, check_output
from planner.errors import InputError
from planner.scenario.dataset import CREDIT
from planner.scenario.limits import UNITS_A_SIDE
from viewer.files import write_text

if TYPE_CHECKING:
    from planner.scenario.schema import Scenario

USUAL_UNITS = 6


def generate(
    units: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=UNITS_A_SIDE, show_default=str(USUAL_UNITS), help="Random units a side."),
    ] = None,
    armies: Annotated[
        tuple[Path, Path] | None,
        typer.Option(metavar="RED BLUE", help="Two army files, in place of random units. Red moves first."),
    ] = None,
    layout: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A tournament layout from `warplan list`, in place of a random table."),
    ] = None,
    seed: Seed = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", show_default="stdout", help="The YAML file.")
    ] = None,
) -> None:
    """Write a scenario: random armies or your own, deployed on a random table or a tournament layout."""
    from planner.scenario.files import scenario_text

    if armies and units:
        raise InputError("--units is the size of random armies, so it cannot go with --armies. Leave one out.")
    files = armies or ()
    if output:
        for file in files:
            check_output(output, file)
    scenario = _scenario(units or USUAL_UNITS, files, layout, seed)
    credited = layout is not None or any(CREDIT.encode() in file.read_bytes() for file in files)
    text = (f"# {CREDIT}\n" if credited else "") + scenario_text(scenario)
    if output is None:
        typer.echo(text, nl=False)
        return
    write_text(output, text)
    terminal.report(f"Wrote {output}: {scenario.name}")
    if credited:
        terminal.report(CREDIT)


def _scenario(units: int, files: tuple[Path, ...], layout: str | None, seed: int) -> "Scenario":
    from planner.scenario.dataset.layouts import load_layout
    from planner.scenario.files import load_army
    from planner.scenario.generation.generate import deploy_on_random_ground, generate_army, generate_scenario
    from planner.scenario.generation.matchup import deploy_armies

    armies = [load_army(file) for file in files]
    if layout is not None:
        return deploy_armies(armies or 2 * [generate_army(units, seed=seed)], load_layout(layout), seed=seed)
    return deploy_on_random_ground(armies, seed=seed) if armies else generate_scenario(units, seed=seed)
