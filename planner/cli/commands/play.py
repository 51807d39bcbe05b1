"""`warplan play`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import planner
from planner.agents.registry import AGENTS, HUMAN, agent_files, make_agent
from planner.cli import terminal
from planner.cli.commands.edit import check_game_name, check_saving_place
from planner.cli.commands.watch import watch_if_possible
from planner.cli.options import AsJson, Iterations, ScenarioName, SecondsATurn, Seed
from planner.cli.outputs import check_output, scenario_files
from planner.cli.progress import counting
from planner.errors import InputError
from viewer.display import has_screen
from viewer.errors import NoScreenError
from viewer.storage import is_replay, load_replay

if TYPE_CHECKING:
    from planner.agents.results import Result
    from planner.rules.replays.games import RecordedGame

HINTS = "hybrid"  # the agent that advises a person


def play(
    source: ScenarioName,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="A,B[,...]",
            show_default="hybrid for the first side's team, script for the rest",
            help="An agent for each side: a name from `warplan list`, or module:Class; or human, to play in a window.",
        ),
    ] = None,
    seconds: SecondsATurn = None,
    iterations: Iterations = None,
    seed: Seed = 0,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="REPLAY", help="Save the replay.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Play the replay in a window.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play a whole battle with real dice, and print the score by round. A replay is taken up where it ends."""
    from planner.limit import USUAL_LIMIT
    from planner.rules.replays.games import RecordedGame

    saved = RecordedGame(load_replay(Path(source)), source) if is_replay(Path(source)) else None
    scenario = saved.last_position() if saved else planner.load_scenario(source)
    names = _players_of(saved) if saved and agents is None else _agent_names(scenario, agents)
    limit = planner.Limit(seconds, iterations) if seconds or iterations else USUAL_LIMIT
    inputs = [*agent_files(*(name for name in names if name != HUMAN))]
    if not (saved and HUMAN in names):  # a game that goes on is saved in place
        inputs += [Path(source)] if saved else scenario_files(source, scenario)
    if output:
        check_output(output, inputs)
    if HUMAN in names:
        if as_json:
            raise InputError(
                "--json is for battles between agents. Save the game, and `review --json` gives its turns."
            )
        _play_in_a_window(saved or scenario, output or _game_path(source, saved), names, limit, seed)
        return
    from planner.agents.scripted import StepwiseScript, is_script

    with counting("Playing turns") as progress:
        record = watch or output is not None
        players = [StepwiseScript() for _ in names] if all(map(is_script, names)) else names
        result = planner.play_battle(scenario, players, limit=limit, seed=seed, record=record, progress=progress)

    if output:  # before printing, which a closed pipe cuts short
        planner.save_replay(result.battle.replay(), output)
    if as_json:
        terminal.show_json(_result_json(result, names, seed))
    else:
        _show_result(result, names, seed)
    if output:
        terminal.report(f"Wrote {output}")
    if watch:
        watch_if_possible(result.battle.replay(), output)


def _play_in_a_window(
    start: "planner.Scenario | RecordedGame", path: Path, names: list[str], limit: "planner.Limit", seed: int
) -> None:
    for name in (name for name in names if name != HUMAN):
        make_agent(name)
    check_game_name(path)
    check_saving_place(path)
    if not has_screen():
        raise NoScreenError("There is no display to open a window on, and `human` plays in one.")
    from planner.cli.editing import game_editor_of, run_editor

    run_editor(game_editor_of(start, path, tuple(names), HINTS, limit, seed))


def _game_path(source: str, saved: "RecordedGame | None") -> Path:
    from planner.companion.files import game_beside

    return Path(source) if saved else game_beside(Path(source))


def _players_of(saved: "RecordedGame") -> list[str]:
    """A file must not choose code to run, nor files to read, so only the shipped agents are taken from it."""
    players, example = list(saved.players), ",".join([HUMAN] + ["hybrid"] * (len(saved.scenario.sides) - 1))
    if len(players) == len(saved.scenario.sides) and {*players} <= {HUMAN, *AGENTS}:
        return players
    played_by = f"It was played by {', '.join(players)}. " if players else ""
    raise InputError(f"{saved.source}: {played_by}Say who plays on, as in --agents {example}.")


def _agent_names(scenario: "planner.Scenario", agents: str | None) -> list[str]:
    from planner.naming import split_names

    sides = [side.name for side in scenario.sides]
    if agents is None:
        return ["script" if side in scenario.opponents(0) else "hybrid" for side in range(len(sides))]
    if len(names := split_names(agents)) != len(sides):
        example = ",".join(["script"] * (len(sides) - 1) + ["random"])
        raise InputError(
            f"--agents takes one agent for each side, such as {example}, not '{agents}'. "
            f"The sides are, in order: {', '.join(sides)}."
        )
    return [HUMAN if name.lower() == HUMAN else name for name in names]


def _result_json(result: "Result", agents: list[str], seed: int) -> dict[str, Any]:
    scenario, score = result.battle.scenario, result.battle.score
    sides = scenario.sides
    teams = [
        {"name": team.name, "sides": [sides[side].name for side in team.sides], "score": team.total(score)}
        for team in scenario.teams
    ]
    return {
        "seed": seed,
        "winner": None if result.winner is None else scenario.teams[scenario.team_of(result.winner)].name,
        "score": score,
        **({"teams": teams} if scenario.has_teams else {}),
        "rounds": [{"round": number, "score": score} for number, score in result.scores.items()],
        "sides": [
            {"name": side.name, "agent": agent, "units_left": _units_left(result, number)} | vars(effort)
            for number, (side, agent, effort) in enumerate(zip(sides, agents, result.efforts, strict=True))
        ],
    }


def _show_result(result: "Result", agents: list[str], seed: int) -> None:
    from planner.scenario.teams import result_text

    scenario = result.battle.scenario
    headers = tuple(f"{side.name} ({agent})" for side, agent in zip(scenario.sides, agents, strict=True))
    table = terminal.table("Score after", *headers, numbers=headers)
    for number, score in result.scores.items():
        table.add_row(f"Round {number}", *map(str, score))
    table.add_section()
    left = (f"{_units_left(result, number)} of {len(side.units)}" for number, side in enumerate(scenario.sides))
    table.add_row("Units left", *left)
    table.add_row("Thinking", *(f"{effort.seconds:.2f} s" for effort in result.efforts))
    terminal.say(f"{scenario.name}: dice seed {seed}", "bold")
    terminal.show(table)
    terminal.stdout.line()
    teams = scenario.teams
    if scenario.has_teams:
        for team in teams:
            parts = " + ".join(f"{scenario.sides[side].name} {result.battle.score[side]}" for side in team.sides)
            terminal.say(f"{team.name}: {parts}")
    else:
        teams = [team._replace(name=header) for team, header in zip(teams, headers, strict=True)]
    terminal.say(result_text(teams, result.battle.score), "bold")


def _units_left(result: "Result", side: int) -> int:
    return sum(result.battle.unit(unit.name).models > 0 for unit in result.battle.scenario.sides[side].units)
