"""`warplan compile`"""

from pathlib import Path
from typing import Annotated

import typer

import planner
from planner.agents.agent import Limit
from planner.cli import terminal
from planner.cli.options import (
    Iterations,
    Model,
    ModelChoice,
    ScenarioName,
    Seconds,
    Seed,
    Workers,
    solving_limit,
)
from planner.cli.outputs import check_output, scenario_files
from planner.cli.progress import thinking
from planner.errors import InputError
from viewer.files import write_text


def compile_pddl(
    source: ScenarioName,
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", file_okay=False, help="The folder, made if need be.")
    ],
    model: ModelChoice = Model.TURN,
    priced: Annotated[bool, typer.Option("--priced", help="Take the costs from playouts, as `solve` does.")] = False,
    seconds: Seconds = None,
    iterations: Iterations = None,
    seed: Seed = 0,
    workers: Workers = None,
) -> None:
    """Write a turn as domain.pddl and problem.pddl, for any planner."""
    if priced and model is Model.SIMPLE:
        raise InputError("the simple model has no costs to price. Leave out --priced or --model simple.")
    if not priced and (seconds or iterations):
        raise InputError("--time and --iterations bound the playouts of --priced. Add that, or leave them out.")
    scenario = planner.load_scenario(source)
    folder.mkdir(parents=True, exist_ok=True)
    domain_file, problem_file = folder / "domain.pddl", folder / "problem.pddl"
    for output in (domain_file, problem_file):
        check_output(output, scenario_files(source, scenario))

    battle = planner.Battle(scenario)
    problem = (
        _priced_problem(battle, solving_limit(seconds, iterations), seed, workers)
        if priced
        else _problem(battle, model)
    )
    write_text(domain_file, _domain(model))
    write_text(problem_file, problem)
    terminal.report(f"Wrote {domain_file} and {problem_file}")


def _domain(model: Model) -> str:
    from planner.pddl.encoding.domain import turn_domain
    from planner.pddl.simple import simple_domain

    return simple_domain() if model is Model.SIMPLE else turn_domain().text


def _problem(battle: "planner.Battle", model: Model) -> str:
    if model is Model.SIMPLE:
        from planner.pddl.simple import simple_problem

        return simple_problem(battle)
    from planner.pddl.turn import turn_problem

    return turn_problem(battle)


def _priced_problem(battle: "planner.Battle", limit: Limit, seed: int, workers: int | None) -> str:
    from planner.agents.hybrid_agent import HybridAgent
    from planner.agents.solving import TurnRequest
    from planner.analysis.best_turn import final_task
    from planner.pddl.encoding.problem import problem_text
    from planner.pddl.model.goals import goals_now
    from planner.pddl.turn import whole_task

    if goals_now(battle):
        raise InputError("playouts price a turn for winning, not for goals. Remove the side's goals, or --priced.")
    agent = HybridAgent()
    agent.begin(seed)
    with thinking(limit.time) as progress:
        loop = agent.best_turn(battle, TurnRequest("hybrid", limit, seed, workers, progress))
    return problem_text(whole_task(final_task(loop).turn))
