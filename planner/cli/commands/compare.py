"""`warplan compare`"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import planner
from planner.agents.registry import agent_files
from planner.cli import terminal
from planner.cli.army_options import Armies, Layouts, Missions, Rules, Secondaries, Undeployed, credit_for, schedule_for
from planner.cli.commands.watch import watch_median_turns
from planner.cli.options import MOST_GAMES, AsJson, GameWorkers, Iterations, Report, SecondsATurn, Seed, Sequential
from planner.cli.outputs import check_output, refuse_to_replace, scenario_files
from planner.cli.progress import counting
from planner.errors import InputError
from viewer.files import check_writable, write_text

if TYPE_CHECKING:
    from planner.arena.reports.exports import Comparison

USUAL_SECONDS, USUAL_GAMES = 1.0, 20
LISTS_AGENT, LISTS_GAMES = "script", 60  # every primary mission from both seats, within about a minute


def compare(
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="[SCENARIO...]", help="Scenario files, or names from `warplan list`.")
    ] = None,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="A,B[,...]",
            help=f"Two agents or more, such as script,random. With --armies, one for both lists ({LISTS_AGENT} by "
            "default), or one for each.",
        ),
    ] = None,
    armies: Armies = None,
    layouts: Layouts = None,
    missions: Missions = None,
    rules: Rules = None,
    secondaries: Secondaries = None,
    undeployed: Undeployed = False,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MOST_GAMES,
            show_default=f"{USUAL_GAMES}, or {LISTS_GAMES} with --armies",
            help="Games between every two agents, or between the lists.",
        ),
    ] = None,
    seconds: SecondsATurn = None,
    iterations: Iterations = None,
    seed: Seed = 0,
    turn: Annotated[bool, typer.Option("--turn", help="Compare one turn, which each agent plays N times.")] = False,
    sequential: Sequential = False,
    results: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save each game as it ends, and resume from this file.")
    ] = None,
    report: Report = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")] = None,
    replays: Annotated[Path | None, typer.Option(metavar="DIR", help="Save the replay of every game.")] = None,
    workers: GameWorkers = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")] = None,
    patience: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            show_default="30 + 3 times --time, or 600",
            help="An agent that takes longer over one order forfeits.",
        ),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="With --turn, play the first two agents' median turns side by side.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play a match between agents, or between two army lists, and show which is better."""
    sources = sources or []
    if armies:
        _check_for_armies(sources, {"--turn": turn, "--watch": watch})
    else:
        choices = {"--layout": layouts, "--mission": missions, "--rules": rules, "--secondaries": secondaries}
        _check_for_agents(sources, agents, choices | {"--undeployed": undeployed or None})
    if turn and len(sources) > 1:
        raise InputError("--turn compares the agents in one position. Give one scenario.")
    if turn and sequential:
        raise InputError("--sequential is for whole battles. Leave out either it or --turn.")
    if watch and not turn:
        raise InputError("--watch shows two agents' turns side by side. Add --turn, or save battles with --replays.")
    scenarios = [planner.load_scenario(source) for source in sources]
    from planner.agents.agent import Limit
    from planner.arena.armies.match import compare_armies
    from planner.arena.match import run_match
    from planner.arena.reports.exports import to_csv, to_json
    from planner.arena.turns import TurnComparison, compare_turn
    from planner.cli.printing.match_output import show_comparison
    from planner.naming import split_names
    from planner.scenario.files import load_army

    play: Callable[..., Comparison]
    credit = ""
    if armies:
        lists = [load_army(path) for path in armies]
        schedule = schedule_for(layouts, missions, rules, secondaries, undeployed, seed)
        play, credit = partial(compare_armies, lists, schedule, sequential=sequential), credit_for(armies, schedule)
    else:
        play = partial(compare_turn, scenarios[0]) if turn else partial(run_match, scenarios, sequential=sequential)

    names = split_names(LISTS_AGENT if agents is None else agents)
    outputs = [path for path in (results, report, csv) if path]
    if report:
        from planner.arena.reports.report import replay_paths, write_report

        check_writable(report)
        outputs += replay_paths(report, len(names), one_turn=turn)
    inputs = [*(armies or ()), *chain(*map(scenario_files, sources, scenarios)), *agent_files(*names)]
    _check_outputs(outputs, replays, inputs)
    limit = Limit(seconds or (None if iterations else USUAL_SECONDS), iterations)
    games = games or (LISTS_GAMES if armies else USUAL_GAMES)

    where: dict[str, Any] = {"workers": workers, "cluster": cluster, "results": results}
    with _offering_to_resume(results), counting("Playing") as progress:
        comparison = play(names, games=games, limit=limit, seed=seed, patience=patience, progress=progress, **where)

    try:  # the files come before printing, which a closed pipe cuts short
        if csv:
            write_text(csv, to_csv(comparison))
        if report:
            write_report(comparison, report, credit)
        if replays:
            _save_replays(comparison, replays)
    finally:  # but a full disk must not cost the standings
        if as_json:
            terminal.show_json(to_json(comparison))
        else:
            show_comparison(comparison)
    for path in filter(None, (csv, report, replays)):
        terminal.report(f"Wrote {path}")
    terminal.report(credit)
    if watch and isinstance(comparison, TurnComparison):
        watch_median_turns(comparison, report)


def _check_for_armies(sources: list[str], flags: dict[str, bool]) -> None:
    if sources:
        raise InputError(
            f"--armies takes two army files and makes its own scenarios, so '{sources[0]}' cannot go with it. "
            "Leave it out. --layout chooses the table, and --agents takes commas and no spaces."
        )
    for flag in filter(flags.get, flags):
        raise InputError(f"{flag} is for one turn of a scenario, and --armies plays whole battles. Leave one out.")


def _check_for_agents(sources: list[str], agents: str | None, choices: dict[str, object]) -> None:
    for flag in (flag for flag, choice in choices.items() if choice is not None):
        raise InputError(f"{flag} is for --armies, since a scenario has its own table and rules. Leave it out.")
    if not sources:
        raise InputError("give a SCENARIO and --agents A,B to compare agents, or --armies A B to compare two lists.")
    if agents is None:
        raise InputError("--agents is missing. Give two or more, such as script,random. For lists, use --armies A B.")
    if "," not in agents:
        raise InputError("--agents takes two agents or more, with commas and no spaces, such as script,random.")


def _check_outputs(files: list[Path], folder: Path | None, inputs: list[Path]) -> None:
    earlier_replays = [*folder.glob("game-*.json")] if folder else []
    taken = {os.path.realpath(path) for path in earlier_replays}
    for path in filter(None, (*files, folder)):
        real = Path(os.path.realpath(path))
        if str(real) in taken or (folder and real.match("game-[0-9]*.json") and real.parent == folder.resolve()):
            raise InputError(f"{path}: two of the outputs would go there. Give each its own name.")
        taken.add(str(real))
    for path in files:
        check_output(path, inputs)
    for path in earlier_replays:
        refuse_to_replace(path, inputs)
    if folder:
        check_writable(folder / "game.json" if folder.exists() else folder)


@contextmanager
def _offering_to_resume(results: Path | None) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        kept = f"The same command resumes from {results}." if results else "With --results FILE a match can resume."
        terminal.report(f"Stopped. {kept}")
        raise


def _save_replays(comparison: "Comparison", folder: Path) -> None:
    from planner.arena.running import game_number

    folder.mkdir(exist_ok=True)
    with counting("Saving replays") as progress:
        for done, game in enumerate(comparison.games):
            progress(done, len(comparison.games))
            if not game.forfeit:
                path = folder / f"game-{game_number(comparison.settings, game)}.json"
                planner.save_replay(comparison.replay(game), path)
