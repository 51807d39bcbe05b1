"""`warplan compile`"""

from typing import TYPE_CHECKING, Annotated

import typer

import planner
from planner.agents.agent import Limit
from planner.cli import terminal
from planner.cli.form_options import Costs, CostsChoice, Folder, Strips, form_of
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

if TYPE_CHECKING:
    from planner.pddl.encoding.forms import Form
    from planner.pddl.model.choices import Turn


def compile_pddl(
    source: ScenarioName,
    folder: Folder,
    model: ModelChoice = Model.TURN,
    strips: Strips = False,
    costs: CostsChoice = Costs.FUNCTIONS,
    priced: Annotated[bool, typer.Option("--priced", help="Take the costs from playouts, as `solve` does.")] = False,
    seconds: Seconds = None,
    iterations: Iterations = None,
    seed: Seed = 0,
    workers: Workers = None,
) -> None:
    """Write a turn as domain.pddl and problem.pddl, for any planner."""
    if priced and model is Model.SIMPLE:
        raise InputError("the simple model has no costs to price. Leave out --priced or --model simple.")
    if model is Model.SIMPLE and (strips or costs is Costs.CONSTANTS):
        raise InputError("--strips and --costs are forms of the turn model. Leave them out, or --model simple.")
    if not priced and (seconds or iterations):
        raise InputError("--time and --iterations bound the playouts of --priced. Add that, or leave them out.")
    scenario = planner.load_scenario(source)
    folder.mkdir(parents=True, exist_ok=True)
    domain_file, problem_file = folder / "domain.pddl", folder / "problem.pddl"
    for output in (domain_file, problem_file):
        check_output(output, scenario_files(source, scenario))

    battle = planner.Battle(scenario)
    if model is Model.SIMPLE:
        domain, problem = _simple_files(battle)
    else:
        turn = _priced_turn(battle, solving_limit(seconds, iterations), seed, workers) if priced else _turn(battle)
        domain, problem = _turn_files(turn, form_of(strips, costs))
    write_text(domain_file, domain)
    write_text(problem_file, problem)
    terminal.report(f"Wrote {domain_file} and {problem_file}")


def _simple_files(battle: "planner.Battle") -> tuple[str, str]:
    from planner.pddl.simple import simple_domain, simple_problem

    return simple_domain(), simple_problem(battle)


def _turn_files(turn: "Turn", form: "Form") -> tuple[str, str]:
    from planner.pddl.encoding.problem import problem_text
    from planner.pddl.turn import whole_task

    return form.domain.text, problem_text(whole_task(turn, priced=not form.constant_costs), form)


def _turn(battle: "planner.Battle") -> "Turn":
    from planner.pddl.model.build import model_turn
    from planner.pddl.model.goals import goals_now

    return model_turn(battle, goals_now(battle))


def _priced_turn(battle: "planner.Battle", limit: Limit, seed: int, workers: int | None) -> "Turn":
    from planner.agents.built_in.hybrid_agent import HybridAgent
    from planner.agents.solving import TurnRequest
    from planner.analysis.best_turn import final_task
    from planner.pddl.model.goals import goals_now

    if goals_now(battle):
        raise InputError("playouts price a turn for winning, not for goals. Remove the side's goals, or --priced.")
    agent = HybridAgent()
    agent.begin(seed)
    with thinking(limit.time) as progress:
        loop = agent.best_turn(battle, TurnRequest("hybrid", limit, seed, workers, progress))
    return final_task(loop).turn
