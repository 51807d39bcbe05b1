"""`warplan solve`"""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import planner
from planner.agents.registry import agent_files, make_agent
from planner.cli import terminal
from planner.cli.commands.position import write_position
from planner.cli.commands.watch import watch_if_possible
from planner.cli.options import (
    AsJson,
    Iterations,
    Model,
    ModelChoice,
    Seconds,
    Seed,
    Workers,
    solving_limit,
)
from planner.cli.outputs import check_outputs, scenario_files
from planner.cli.pddl_options import PDDL_OPTIONS, PddlOptions
from planner.cli.progress import thinking
from planner.cli.signals import interrupted
from planner.cli.solve_checks import agent_spec, refuse_without_scenario, wants_front
from planner.errors import InputError
from viewer.replay import Estimate, Replay

if TYPE_CHECKING:
    from planner.analysis.win_chance import WinChance

MOST_PLANS = 9
ROLLING_SHARE = 0.1  # of the time, for MCTS if the dice of --roll leave the plan


def solve(
    source: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="A scenario file, or a name from `warplan list`.")
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", show_default="hybrid", help="An agent from `warplan list`.")
    ] = None,
    model: ModelChoice = Model.TURN,
    seconds: Seconds = None,
    seed: Seed = 0,
    workers: Workers = None,
    iterations: Iterations = None,
    orders: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep these orders, plan the rest, and compare with the engine.")
    ] = None,
    plans: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_PLANS, help="Show so many plans that really differ.")
    ] = 1,
    front: Annotated[
        bool, typer.Option("--front", help="Show the plans that trade victory points against losses.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw that front as a .png or .svg. It implies --front.")
    ] = None,
    min_chance: Annotated[
        float | None,
        typer.Option(metavar="P", show_default="0.5", help="MCTS takes over if the plan's goals are less likely."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show what MCTS thought of each order.")] = False,
    search: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A Fast Downward alias or configuration, for the whole turn.")
    ] = None,
    engine: Annotated[str | None, typer.Option(metavar="NAME", help="An installed unified-planning engine.")] = None,
    domain: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An edited copy of the model's domain, or that of --problem.")
    ] = None,
    problem: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Any PDDL problem, in place of a scenario.")
    ] = None,
    plan_file: Annotated[
        Path | None, typer.Option("--plan", metavar="FILE", help="Validate and replay another planner's plan.")
    ] = None,
    roll: Annotated[bool, typer.Option("--roll", help="Replay the plan with real dice, not average ones.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save the replay; with --problem, the plan.")
    ] = None,
    following: Annotated[
        Path | None, typer.Option("--next", metavar="FILE", help="Write the position after the turn, as a scenario.")
    ] = None,
    page: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML page to print.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Play the replay in a window.")] = False,
    show_plan: Annotated[bool, typer.Option("--show-plan", help="Show the solver's raw plan as well.")] = False,
    as_json: AsJson = False,
) -> None:
    """Plan one turn, or any PDDL problem, and print it by phase."""
    if (source is None) == (problem is None):
        raise InputError("give either a SCENARIO, such as first-contact, or --domain FILE with --problem FILE.")
    pddl, limit = PddlOptions.of(model, search, engine, domain, plan_file), solving_limit(seconds, iterations)
    if problem:
        from planner.cli.own_pddl import solve_own_pddl

        refuse_without_scenario(
            {"--agent": agent, "--model": model is Model.SIMPLE, "--min-chance": min_chance is not None}
            | {"--orders": orders, "--plans": plans > 1, "--front": front, "--plot": plot, "--explain": explain}
            | {"--roll": roll, "--next": following, "--page": page, "--watch": watch}
        )
        solve_own_pddl(pddl, problem, limit, workers, output=output, show_plan=show_plan, as_json=as_json)
        return
    assert source is not None
    scenario = planner.load_scenario(source)
    spec = agent_spec(agent, min_chance, pddl)
    if pddl and (orders or plans > 1):
        raise InputError(f"--orders and --plans cannot be given with {PDDL_OPTIONS}. Leave one or the other out.")
    front = wants_front(front, plot, plans, pddl)
    inputs = [*scenario_files(source, scenario), *agent_files(spec), domain, plan_file, orders]
    check_outputs({"--next": following, "-o": output, "--page": page, "--plot": plot}, inputs)
    from planner.agents.solving import Solution, TurnRequest, forecast_of, require_a_turn, roll_turn, with_win_chance
    from planner.agents.what_if import HURRIED, WhatIf, what_if
    from planner.cli.orders_file import OrdersFile
    from planner.cli.printing import front_output, pddl_output, plan_output, table_output, what_if_output
    from planner.rules.replays.games import RecordedGame

    pinned = OrdersFile(orders) if orders else None
    player, battle = make_agent(spec), planner.Battle(scenario, record=True)
    start = battle.copy()
    measure = "cost" if pddl else "value"
    with thinking(limit.time, measure) as progress, pinned.naming_lines() if pinned else nullcontext():
        request = TurnRequest(spec, limit, seed, workers, progress)
        if pddl:
            require_a_turn(battle)
            solution = Solution(pddl.plan(battle.copy(), request))
            request = request.within(HURRIED if interrupted.is_set() else limit)
            answer = WhatIf(with_win_chance(battle, solution, request) if model is Model.TURN else solution)
        else:
            answer = what_if(
                battle,
                request,
                pinned.orders if pinned else (),
                plans=plans,
                front=front,
                agent=player,
                interrupted=interrupted.is_set,
            )
    solution, request = answer.solution, request.within(HURRIED if interrupted.is_set() else limit)
    plan, analyses = solution.plan, solution.analyses if explain else []
    prediction = forecast_of(battle, plan, request) if model is Model.TURN else None
    for_the_table = table_output.TableOrders(battle, plan)
    expected = planner.rehearse(battle, plan.orders)
    if roll:
        battle = planner.Battle(scenario, seed=seed, record=True)
        roll_turn(battle, player, plan, TurnRequest(spec, request.limit.share(ROLLING_SHARE), seed))
    replay = first_turn(battle.replay(), solution.win_chance)

    if output:  # before printing, which a closed pipe cuts short
        planner.save_replay(replay, output)
    if following:
        write_position(RecordedGame(replay).last_position(), following)
    if page:
        for_the_table.write_page(page, solution.win_chance, scenario_files(source, scenario))
    if plot:
        front_output.write_plot(plot, _heading(start), answer)
    if as_json:
        extras = {"plan": plan.steps} if show_plan else {}
        extras |= pddl_output.progress_json(plan.progress)
        extras |= plan_output.win_chance_json(solution.win_chance) if solution.win_chance else {}
        extras |= what_if_output.rivals_json(start, answer, plans)
        extras |= front_output.front_json(start, answer) if front else {}
        extras |= plan_output.analyses_json(analyses) if explain else {}
        extras |= plan_output.rolls_json(replay) if roll else {}
        terminal.show_json(for_the_table.added_to(plan_output.plan_json(plan, expected, prediction), expected) | extras)
    else:
        plan_output.show_plan(_heading(start), plan, expected, for_the_table, with_steps=show_plan)
        pddl_output.show_progress(plan.progress)
        if prediction:
            plan_output.show_forecast(prediction)
        if solution.win_chance:
            plan_output.show_win_chance(solution.win_chance)
        if front:
            front_output.show_front(start, answer)
        else:
            what_if_output.show_rivals(start, answer, plans)
        plan_output.show_analyses(analyses)
        if roll:
            plan_output.show_rolls(replay, seed)
    for written in filter(None, (output, plot)):
        terminal.report(f"Wrote {written}")
    if watch:
        watch_if_possible(replay, output)


def _heading(battle: "planner.Battle") -> str:
    scenario = battle.scenario
    phase = "" if battle.phase == "movement" else f", from the {battle.phase} phase"
    return f"{scenario.name}: round {battle.round}, {scenario.sides[battle.turn[1]].name} to move{phase}"


def first_turn(replay: Replay, chance: "WinChance | None" = None) -> Replay:
    """Without the enemy's command phase, which the referee plays as the turn ends."""
    turns = [index for index, step in enumerate(replay.steps) if step.action == "turn"]
    replay = replay.up_to([*turns, len(replay.steps)][1])
    if not chance:
        return replay
    estimate = Estimate(mean=chance.mean, interval=chance.interval, supposes=chance.supposes)
    opening = replay.steps[0].model_copy(update={"win_chance": estimate})
    return replay.model_copy(update={"steps": [opening, *replay.steps[1:]]})
