"""`warplan game`"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import planner
from planner.cli import terminal
from planner.cli.options import MOST_GAMES, AsJson, GameWorkers, Iterations, Report, SecondsAMove, Seed, Sequential
from planner.cli.outputs import check_outputs
from planner.cli.progress import counting
from planner.errors import InputError
from planner.limit import USUAL_LIMIT, Limit
from planner.naming import split_names

if TYPE_CHECKING:
    from planner.games.game import Game
    from planner.games.players.player import Player

GIPF, HUMAN = "gipf", "human"
USUAL_GAMES, TUNING_GAMES = 20, 100
USEFUL = {  # a match has a use for every option
    "--analyse": ("--json",),
    "--tune": ("--games", "--json"),
    "a game with human": ("--time", "--iterations", "--whole"),
}


def game(
    source: Annotated[str, typer.Argument(metavar="GAME", help="A .kif file in GDL, or skirmish or gipf.")],
    analyse: Annotated[
        bool, typer.Option("--analyse", "--analyze", help="Show its states, symmetries and subgames. The default.")
    ] = False,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="A,B[,...]",
            help="A match among random, flat, mcts and alpha-beta, with their options. With human among them, "
            "one game in the terminal, with one for each role.",
        ),
    ] = None,
    tune: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Tune an evaluation by self-play, and write its weights.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MOST_GAMES,
            show_default=f"{USUAL_GAMES}, or {TUNING_GAMES} with --tune",
            help="Games between every two agents, or in each generation of tuning.",
        ),
    ] = None,
    seconds: SecondsAMove = None,
    iterations: Iterations = None,
    seed: Seed = 0,
    sequential: Sequential = False,
    report: Report = None,
    workers: GameWorkers = None,
    whole: Annotated[bool, typer.Option("--whole", help="Search with no use of symmetries or subgames.")] = False,
    simultaneous: Annotated[
        bool, typer.Option("--simultaneous", help="The roles may choose at once, though random games never show it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Analyse a game given as rules, play a match on it, or play it yourself."""
    names = [] if agents is None else split_names(agents)
    job = _job(analyse, names, tune)
    given: dict[str, object] = {"--time": seconds, "--iterations": iterations, "--whole": whole, "--games": games}
    given |= {"--json": as_json, "--sequential": sequential, "--report": report, "--workers": workers}
    for flag, value in given.items():
        if value and job in USEFUL and flag not in USEFUL[job]:
            raise InputError(f"{flag} has no use in {job}. Leave it out, or play a match with --agents mcts,random.")
    from planner.games.players.registry import player_files

    check_outputs({"--tune": tune, "--report": report}, [Path(source), *player_files(*set(names) - {HUMAN})])
    start = _load(source, simultaneous)
    limit = Limit(seconds, iterations) if seconds or iterations else USUAL_LIMIT
    if tune:
        _tune(start, tune, games or TUNING_GAMES, seed, as_json)
    elif HUMAN in names:
        from planner.cli.human import play_in_terminal

        play_in_terminal(start, [None if name == HUMAN else _player(name, whole) for name in names], limit, seed)
    elif names:
        players = [_player(name, whole) for name in names]
        how = {"games": games or USUAL_GAMES, "limit": limit, "seed": seed, "workers": workers}
        _match(start, players, report, as_json, sequential=sequential, **how)
    else:
        _analyse(start, as_json)


def _job(analyse: bool, names: list[str], tune: Path | None) -> str:
    if analyse + bool(names) + bool(tune) > 1:
        raise InputError("--analyse, --agents and --tune are three jobs. Give one of them.")
    if len(names) == 1 and names != [HUMAN]:
        raise InputError(f"a match needs two agents or more, such as {names[0]},random. To play yourself, name human.")
    return "--tune" if tune else "a game with human" if HUMAN in names else "a match" if names else "--analyse"


def _load(source: str, simultaneous: bool) -> "Game":
    if source.lower() == GIPF and not Path(source).is_file():
        from planner.games.examples.gipf.game import Gipf

        if simultaneous:
            raise InputError("--simultaneous has no use in gipf, whose players take turns. Leave it out.")
        return Gipf()
    return planner.load_gdl(source, simultaneous=simultaneous)


def _player(name: str, whole: bool) -> "Player | str":
    """Only warplan's own searches are analysed for: `random` would no longer be uniform, and a user's sees the game."""
    return (
        name if whole or name.partition(":")[0] not in ("flat", "mcts", "alpha-beta") else planner.AnalysingPlayer(name)
    )


def _analyse(start: "Game", as_json: bool) -> None:
    from planner.cli.printing.game_output import show_summary
    from planner.gdl.analysis.summary import summarise
    from planner.gdl.game import GdlGame

    if not isinstance(start, GdlGame):
        raise InputError("gipf is written in Python, and has no rules to analyse. Play it: --agents human,alpha-beta")
    summary = summarise(start)
    if as_json:
        terminal.show_json(asdict(summary))
    else:
        show_summary(start.name, summary)


def _match(start: "Game", players: list["Player | str"], report: Path | None, as_json: bool, **how: Any) -> None:
    from planner.arena.reports.exports import to_json
    from planner.cli.printing.match_output import show_comparison

    with counting("Playing") as progress:
        match = planner.run_match(start, players, progress=progress, **how)
    try:  # the file comes before printing, which a closed pipe cuts short
        if report:
            from planner.arena.reports.report import write_report

            write_report(match, report)
    finally:
        if as_json:
            terminal.show_json(to_json(match))
        else:
            show_comparison(match)
    if report:
        terminal.report(f"Wrote {report}")


def _tune(start: "Game", path: Path, games: int, seed: int, as_json: bool) -> None:
    from planner.games.features import GameWithFeatures
    from planner.gdl.game import GdlGame

    assert isinstance(start, GameWithFeatures)
    features = [*start.features(0), *("mobility", "opponent-mobility") * isinstance(start, GdlGame)]
    with counting("Playing") as progress:
        tuned = planner.tune_evaluation(start, features=features, games=games, seed=seed, progress=progress)
    tuned.save(path)
    if as_json:
        terminal.show_json({"bias": tuned.bias, "weights": dict(tuned.weights)})
    else:
        for name, weight in tuned.weights.items():
            terminal.say(f"{name:<20}{weight:+10.3f}")
    terminal.report(f"Wrote {path}. An agent uses it as alpha-beta:evaluate={path}")
