"""`warplan solve`"""

from pathlib import Path
from typing import Annotated

import typer

import planner
from planner.cli import terminal
from planner.cli.options import AsJson, Model, ModelChoice, ScenarioName, Seconds, Seed, Workers, check_output
from planner.cli.progress import thinking
from planner.cli.watch import watch_if_possible


def solve(
    source: ScenarioName,
    model: ModelChoice = Model.TURN,
    seconds: Seconds = 10,
    seed: Seed = 0,
    workers: Workers = None,
    roll: Annotated[bool, typer.Option("--roll", help="Replay the plan with real dice, not average ones.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="REPLAY", help="Save the replay.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Play the replay in a window.")] = False,
    show_plan: Annotated[bool, typer.Option("--show-plan", help="Show the solver's raw plan as well.")] = False,
    as_json: AsJson = False,
) -> None:
    """Plan one turn, and print its orders by phase."""
    scenario = planner.load_scenario(source)
    if output:
        check_output(output, source)
    from planner.cli import briefing

    battle = planner.Battle(scenario, record=True)
    side = scenario.sides[battle.to_act].name
    heading = f"{scenario.name}: round {battle.round}, {side} to move"
    plan = _plan(battle.copy(), model, seconds, seed, workers)
    expected = planner.rehearse(battle, plan.orders)
    if roll:
        battle = planner.Battle(scenario, seed=seed, record=True)
        planner.rehearse(battle, plan.orders)
    replay = battle.replay()

    if output:  # before printing, which a closed pipe cuts short
        planner.save_replay(replay, output)
    if as_json:
        terminal.show_json(briefing.plan_json(plan, expected, with_steps=show_plan))
    else:
        briefing.show_plan(heading, plan, expected, with_steps=show_plan)
        if roll:
            briefing.show_rolls(replay, seed)
    if output:
        terminal.report(f"Wrote {output}")
    if watch:
        watch_if_possible(replay, output)


def _plan(battle: "planner.Battle", model: Model, seconds: float, seed: int, workers: int | None) -> "planner.Plan":
    with thinking(seconds) as progress:
        if model is Model.SIMPLE:
            from planner.pddl.simple import plan_simple

            return plan_simple(battle, seconds=seconds)
        return planner.plan_turn(battle, seconds=seconds, seed=seed, workers=workers, progress=progress)
