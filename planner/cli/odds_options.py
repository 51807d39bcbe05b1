"""The switches and the army files that `odds` and `matrix` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from planner.cli import terminal
from planner.scenario.limits import TABLE_INCHES

if TYPE_CHECKING:
    from planner.analysis.attacks import Circumstances
    from planner.scenario.schema import Army

USUAL_DISTANCE = 12.0


def _inches(text: str) -> float:
    from pydantic import TypeAdapter, ValidationError

    from planner.scenario.values import Inches

    try:
        return float(TypeAdapter(Inches).validate_python(text))
    except ValidationError:
        raise typer.BadParameter(f"give inches from 0 to {TABLE_INCHES}, such as 12 or 4.5, not '{text}'.") from None


def distance_option(default: str) -> Any:
    return typer.Option("--distance", metavar="IN", parser=_inches, show_default=default, help="Inches between them.")


Cover = Annotated[bool, typer.Option("--cover", help="The target has cover.")]
Moved = Annotated[bool, typer.Option("--moved", help="The attacker has moved, so heavy weapons get no bonus.")]
Melee = Annotated[bool, typer.Option("--melee", help="Fight, as though the two were engaged.")]
Charged = Annotated[bool, typer.Option("--charged", help="Fight, after a charge.")]
AllFight = Annotated[bool, typer.Option("--all-fight", help="Fight with every model, even those out of reach.")]
With = Annotated[
    list[str] | None, typer.Option("--with", metavar="NAME", help="Switch on an effect or a stratagem. Repeatable.")
]
Without = Annotated[
    list[str] | None, typer.Option("--without", metavar="NAME", help="Switch off an effect. Repeatable.")
]
Phrases = Annotated[
    list[str] | None,
    typer.Option(
        "--effect", metavar="PHRASE", help='A modifier, such as "+1 to hit" or "feel no pain 5+". Repeatable.'
    ),
]


def circumstances(
    distance: float | None, *, placed: bool, melee: bool, charged: bool, all_fight: bool, moved: bool, cover: bool
) -> "Circumstances":
    """Units that are `placed` in a scenario stay where they stand, unless a distance is given."""
    from planner.analysis.attacks import Circumstances

    melee = melee or charged or all_fight
    if melee and distance:
        terminal.report("--distance is for shooting. In melee the two are in contact.", "warning")
    if distance is not None or not placed:
        distance = 0.0 if melee else USUAL_DISTANCE if distance is None else distance
    return Circumstances(distance, melee=melee, charged=charged, moved=moved, cover=cover, all_fight=all_fight)


def read_armies(*paths: Path) -> "list[Army]":
    from planner.scenario.files import read_army

    read = {path: read_army(path) for path in paths}
    for path, (_, warnings) in read.items():
        if len(warnings) > 1:
            rest = "abilities or keywords have no effect, as the rules don't model them. `warplan check` names each."
            warnings = [f"{path}: {len(warnings)} {rest}"]
        terminal.report("".join(warnings), "warning")
    return [read[path][0] for path in paths]
