"""The HTML report. Its plots and replays are inside it, so the one file can be sent on."""

from pathlib import Path
from typing import NamedTuple

from planner.analysis.pages import render
from planner.arena.any_game.match import GameMatch
from planner.arena.armies.match import ArmyMatch
from planner.arena.games import Game
from planner.arena.match import Match
from planner.arena.reports import army_summary, game_summary, summary
from planner.arena.reports.exports import Comparison
from planner.arena.reports.plots import plots
from planner.arena.running import describe_forfeit, game_number
from planner.scenario.teams import listed
from viewer.files import write_text
from viewer.storage import save_replay


class _SavedReplay(NamedTuple):
    caption: str
    path: Path
    content: bytes


def replay_paths(report: Path, agents: int, *, one_turn: bool) -> list[Path]:
    """Where the replays go, beside the report: the median game, or each agent's median turn."""
    endings = [f"median-{agent + 1}" for agent in range(agents)] if one_turn else ["median"]
    return [report.with_name(f"{report.stem}-{ending}.json") for ending in endings]


def write_report(comparison: Comparison, path: Path, credit: str = "") -> None:
    settings = comparison.settings
    page = render(
        "arena/reports/report.html",
        title=" v ".join(settings.names),
        heading=summary.heading(comparison),
        verdict=summary.verdict(comparison) if isinstance(comparison, Match) else "",
        caveat=army_summary.caveat(comparison) if isinstance(comparison, ArmyMatch) else "",
        legend=army_summary.LEGEND if isinstance(comparison, ArmyMatch) else "",
        credit=credit,
        tables=summary.tables(comparison),
        plots=plots(comparison),
        replays=[] if isinstance(comparison, GameMatch) else _save_replays(comparison, path),
        on_game=isinstance(comparison, GameMatch),
        alone=isinstance(comparison, GameMatch) and comparison.settings.alone,
        median=game_summary.median_game(comparison) if isinstance(comparison, GameMatch) else None,
        forfeits=[describe_forfeit(settings, game) for game in comparison.games if game.forfeit],
        one_turn=settings.one_turn,
        in_pairs=settings.players == 2,
    )
    write_text(path, page)


def _save_replays(comparison: Comparison, report: Path) -> list[_SavedReplay]:
    agents = len(comparison.settings.agents)
    if isinstance(comparison, Match):
        games = [comparison.median_game]
    else:
        games = [comparison.representative(agent) for agent in range(agents)]
    replays = []
    for game, path in zip(games, replay_paths(report, agents, one_turn=comparison.settings.one_turn), strict=True):
        if game:
            save_replay(comparison.replay(game), path)
            replays.append(_SavedReplay(_caption(comparison, game), path, path.read_bytes()))
    return replays


def _caption(comparison: Comparison, game: Game) -> str:
    settings, scenario = comparison.settings, comparison.settings.scenario(game.number)
    players = [
        f"{settings.name(agent)} as {scenario.sides[side].name}"
        + (f" scored {game.points[side]}" if game.points else "")
        for side, agent in enumerate(game.seats)
        if agent is not None
    ]
    return f"Game {game_number(settings, game)}, on {settings.table_name(game.number)}: {listed(players)}"
