"""Arguments and options that several commands share, checked before any long work starts."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from planner.agents.agent import Limit

MOST_SECONDS = 86_400
MOST_WORKERS = 256
MOST_GAMES = 100_000
YAML_ENDINGS = (".yaml", ".yml")
USUAL_SECONDS = 5


class Model(StrEnum):
    TURN = "turn"
    SIMPLE = "simple"


def _thinking_time(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= MOST_SECONDS:  # a range option would let NaN through
        raise typer.BadParameter(f"give seconds above 0 and up to {MOST_SECONDS}, not {seconds:g}.")
    return seconds


ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a name from `warplan list`.")
]
ModelChoice = Annotated[
    Model, typer.Option("--model", help="turn knows distances and odds; simple is the textbook model, with neither.")
]


def _time_option(usual: int, meaning: str) -> Any:
    default = f"{usual}, or no limit with --iterations"
    return typer.Option("--time", metavar="SECONDS", callback=_thinking_time, show_default=default, help=meaning)


Seconds = Annotated[float | None, _time_option(5, "Time to think.")]
SecondsATurn = Annotated[float | None, _time_option(1, "Time to think in each turn.")]
SecondsAMove = Annotated[float | None, _time_option(1, "Time to think over each move.")]
SecondsToReview = Annotated[float | None, _time_option(5, "Time to plan and judge each turn.")]
Iterations = Annotated[
    int | None, typer.Option("--iterations", metavar="N", min=1, help="Bound each search by work, so that runs repeat.")
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Seed of every random choice.")]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, max=MOST_WORKERS, show_default="all cores", help="Solvers at once."),
]
GameWorkers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, max=MOST_WORKERS, show_default="all cores", help="Games at once."),
]
Sequential = Annotated[bool, typer.Option("--sequential", help="Stop once the agents are told apart.")]
Report = Annotated[Path | None, typer.Option("--report", metavar="FILE", help="Write an HTML report.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on stdout.")]


def solving_limit(seconds: float | None, iterations: int | None) -> Limit:
    return Limit(seconds, iterations) if seconds or iterations else Limit(USUAL_SECONDS)
