"""`warplan compile`"""

from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

import planner
from planner.cli import terminal
from planner.cli.options import Model, ModelChoice, ScenarioName, check_output
from viewer.files import write_text


def compile_pddl(
    source: ScenarioName,
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", file_okay=False, help="The folder, made if need be.")
    ],
    model: ModelChoice = Model.TURN,
) -> None:
    """Write a turn as domain.pddl and problem.pddl, for any planner."""
    scenario = planner.load_scenario(source)
    folder.mkdir(parents=True, exist_ok=True)
    domain_file, problem_file = folder / "domain.pddl", folder / "problem.pddl"
    check_output(domain_file, source)
    check_output(problem_file, source)

    problem = _problem(planner.Battle(scenario), model)
    write_text(domain_file, resources.files("planner.domains").joinpath(f"{model}.pddl").read_text(encoding="utf-8"))
    write_text(problem_file, problem)
    terminal.report(f"Wrote {domain_file} and {problem_file}")


def _problem(battle: "planner.Battle", model: Model) -> str:
    if model is Model.SIMPLE:
        from planner.pddl.simple import simple_problem

        return simple_problem(battle)
    from planner.pddl.turn import turn_problem

    return turn_problem(battle)
