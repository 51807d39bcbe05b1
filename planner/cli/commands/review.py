"""`warplan review`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import planner
from planner.agents.registry import agent_files, make_agent
from planner.cli import terminal
from planner.cli.commands.watch import watch_if_possible
from planner.cli.options import AsJson, Iterations, SecondsToReview, Seed, Workers, solving_limit
from planner.cli.outputs import check_outputs, scenario_files
from planner.cli.progress import counting
from planner.cli.signals import interrupted
from planner.errors import InputError
from viewer.replay import Replay
from viewer.storage import load_replay

if TYPE_CHECKING:
    from planner.review.played import PlayedGame


def review(
    source: Annotated[Path, typer.Argument(metavar="REPLAY", help="From `play`, `solve` or `edit`.")],
    side: Annotated[str | None, typer.Option(metavar="NAME", help="Judge only this side's turns.")] = None,
    agent: Annotated[str, typer.Option(metavar="NAME", help="The engine: an agent from `warplan list`.")] = "hybrid",
    seconds: SecondsToReview = None,
    iterations: Iterations = None,
    seed: Seed = 0,
    workers: Workers = None,
    scenario_name: Annotated[
        str | None, typer.Option("--scenario", metavar="FILE", help="For an older replay, which does not hold it.")
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML page.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="REPLAY", help="Save the replay with its review.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Play the reviewed replay in a window.")] = False,
    as_json: AsJson = False,
) -> None:
    """Review a game: the win chance turn by turn, the mistakes and the luck."""
    replay, scenario = load_replay(source), planner.load_scenario(scenario_name) if scenario_name else None
    inputs = [source, *agent_files(agent), *(scenario_files(str(scenario_name), scenario) if scenario else ())]
    check_outputs({"--report": report, "-o": output}, inputs)
    from planner.agents.solving import TurnRequest
    from planner.cli.printing.review_output import show_review
    from planner.review.exports import annotated, to_json
    from planner.review.judging import review_game
    from planner.review.report import write_report

    make_agent(agent)
    game = _game_of(replay, source, scenario)
    judged = _side_to_judge(game, side, source)
    with counting("Reviewing turns") as count:

        def progress(done: int, total: int) -> None:
            if interrupted.is_set():  # the engine takes Ctrl-C for "enough"
                raise KeyboardInterrupt
            count(done, total)

        request = TurnRequest(agent, solving_limit(seconds, iterations), seed, workers)
        result = review_game(game, request, side=judged, progress=progress)
    replay = annotated(replay, result)

    if output:  # before printing, which a closed pipe cuts short
        planner.save_replay(replay, output)
    if report:
        write_report(result, replay.result, report)
    if as_json:
        terminal.show_json(to_json(result))
    else:
        show_review(result)
    for path in filter(None, (report, output)):
        terminal.report(f"Wrote {path}")
    if result.worst and not (report or as_json):
        terminal.report("--report FILE.html draws the better orders.")
    if watch:
        watch_if_possible(replay, output)


def _game_of(replay: Replay, source: Path, scenario: "planner.Scenario | None") -> "PlayedGame":
    from planner.review.played import played_game
    from planner.review.rebuilding import bundled_scenario_of, rebuilt_game
    from planner.rules.replays.games import RecordedGame

    if replay.game and replay.game.positions:
        if scenario:
            terminal.report(f"{source} holds its own scenario, so --scenario is not used.", "warning")
        return played_game(RecordedGame(replay, source))
    if scenario := scenario or bundled_scenario_of(replay):
        return rebuilt_game(replay, scenario, source)
    raise InputError(
        f"{source}: this older replay does not hold its scenario, and its datasheets lack the abilities and keywords. "
        "Name the file that it was played from with --scenario FILE, or record it again with `warplan play -o`."
    )


def _side_to_judge(game: "PlayedGame", name: str | None, source: Path) -> int | None:
    from planner.rules.numbering import number_of

    side = None if name is None else number_of("side", name, [each.name for each in game.battle.scenario.sides])
    if not any(side in (None, turn.start.turn[1]) for turn in game.turns):
        whose = f" of {name}" if name else ""
        raise InputError(
            f"{source}: it has no turn{whose} to review. Play on past a movement phase, and save it again."
        )
    return side
