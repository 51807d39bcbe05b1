"""The options of the commands that write PDDL."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from planner.pddl.encoding.forms import Form


class Costs(StrEnum):
    FUNCTIONS = "functions"
    CONSTANTS = "constants"


Folder = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", file_okay=False, help="The folder, made if need be.")
]
Strips = Annotated[bool, typer.Option("--strips", help="Write plain STRIPS with action costs.")]
CostsChoice = Annotated[
    Costs,
    typer.Option("--costs", help="functions make shorter plans; with constants the `pddl` package reads the domain."),
]


def form_of(strips: bool, costs: Costs) -> "Form":
    from planner.pddl.encoding.forms import Form

    return Form(strips, constant_costs=costs is Costs.CONSTANTS)
