"""`warplan solve`"""

from pathlib import Path
from typing import Annotated

import typer

import planner
from planner.cli import terminal
from planner.cli.options import (
    AsJson,
    Iterations,
    Model,
    ModelChoice,
    ScenarioName,
    Seconds,
    Seed,
    Workers,
    check_output,
)
from planner.cli.progress import thinking
from planner.cli.toolkit import Toolkit
from planner.cli.watch import watch_if_possible


def solve(
    source: ScenarioName,
    model: ModelChoice = Model.TURN,
    seconds: Seconds = 10,
    seed: Seed = 0,
    workers: Workers = None,
    iterations: Iterations = None,
    search: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A Fast Downward alias or configuration, for the whole turn.")
    ] = None,
    engine: Annotated[str | None, typer.Option(metavar="NAME", help="An installed unified-planning engine.")] = None,
    domain: Annotated[Path | None, typer.Option(metavar="FILE", help="An edited copy of the model's domain.")] = None,
    plan_file: Annotated[
        Path | None, typer.Option("--plan", metavar="FILE", help="Validate and replay another planner's plan.")
    ] = None,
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
    toolkit = Toolkit.of(model, search, engine, domain, plan_file)
    from planner.cli import briefing
    from planner.pddl.goals import goals_now
    from planner.tactics.forecast import forecast

    battle = planner.Battle(scenario, record=True)
    side = scenario.sides[battle.to_act].name
    heading = f"{scenario.name}: round {battle.round}, {side} to move"
    with thinking(seconds) as progress:
        if toolkit:
            plan = toolkit.plan(battle.copy(), seconds)
        else:
            limits = {"seconds": seconds, "iterations": iterations, "seed": seed, "workers": workers}
            plan = planner.plan_turn(battle.copy(), progress=progress, **limits)
    outlook = forecast(battle, plan.orders, goals_now(battle), seed=seed) if model is Model.TURN else None
    expected = planner.rehearse(battle, plan.orders)
    if roll:
        battle = planner.Battle(scenario, seed=seed, record=True)
        planner.rehearse(battle, plan.orders)
    replay = battle.replay()
    this_turn = [
        step for step in replay.steps if (step.round, step.side) == (replay.steps[0].round, replay.steps[0].side)
    ]
    replay = replay.model_copy(update={"steps": this_turn})

    if output:  # before printing, which a closed pipe cuts short
        planner.save_replay(replay, output)
    if as_json:
        terminal.show_json(briefing.plan_json(plan, expected, outlook, with_steps=show_plan))
    else:
        briefing.show_plan(heading, plan, expected, with_steps=show_plan)
        if outlook:
            briefing.show_forecast(outlook)
        if roll:
            briefing.show_rolls(replay, seed)
    if output:
        terminal.report(f"Wrote {output}")
    if watch:
        watch_if_possible(replay, output)
