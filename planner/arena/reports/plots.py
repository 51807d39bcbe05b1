"""The report's plots, each as a caption and an SVG."""

import io
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from planner.analysis.intervals import Estimate, share_interval
from planner.arena.any_game.match import GameMatch
from planner.arena.armies.match import ArmyMatch
from planner.arena.match import Match
from planner.arena.reports.exports import Comparison
from planner.arena.reports.summary import TITLES
from planner.arena.statistics.standings import pair_scores
from planner.arena.turns import TurnComparison

STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a name may hold a dollar sign
    "text.usetex": False,
    "svg.fonttype": "none",  # the browser has fonts for more alphabets
    "svg.hashsalt": "warplan",
    "axes.spines.top": False,
    "axes.spines.right": False,
}
INCHES, ROW_INCHES = (5.2, 2.9), 0.32
LABEL_LETTERS, MOST_POINTS, MOST_BARS = 22, 200, 30


def plots(comparison: Comparison) -> dict[str, bytes]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawn = _match_plots(comparison) if isinstance(comparison, Match) else _turn_plots(comparison)
        return {caption: _svg(axes) for caption, axes in drawn.items()}


def _match_plots(match: Match) -> dict[str, Axes]:
    names, rows = match.settings.names, match.standings
    scores = _intervals(names, [Estimate(row.score, row.interval) for row in rows], percent=True)
    scores.axvline(1 / match.settings.players, color="grey", linestyle=":")
    score, turn = ("Share of wins", "move") if isinstance(match, GameMatch) else ("Score", "turn")
    drawn = {f"{score}, with its 95% interval": scores}
    drawn[f"{score} of {names[0]} as the match went on"] = _running_score(match)
    if isinstance(match, GameMatch):
        means = _intervals(names, [Estimate(row.mean_score, row.mean_score_interval) for row in match.standings])
        means.set_xlim(0, 1)
        drawn["Mean score, with its 95% interval"] = means
    elif margins := [int(lead) for game in match.games if 0 in game.seats and (lead := game.margin(0)) is not None]:
        drawn[f"Points margin of {names[0]} in each game"] = _margins(margins)
    if isinstance(match, ArmyMatch):
        drawn |= _army_plots(match)
    elif len(names) > 2:
        drawn["Elo, with its 95% interval"] = _intervals(names, [Estimate(row.elo, row.elo_interval) for row in rows])
    else:
        seconds = [[w.seconds / w.turns for game in match.games for w in game.work_of(a) if w.turns] for a in (0, 1)]
        drawn[f"Seconds a {turn} in each game"] = _spreads(names, seconds)
    return drawn


def _army_plots(match: ArmyMatch) -> dict[str, Axes]:
    seats = match.by_seat(0)
    scores = [Estimate(row.score, row.interval) for row in seats]
    by_seat = _intervals([row.name for row in seats], scores, percent=True, colour="C0")
    by_seat.axvline(0.5, color="grey", linestyle=":")
    drawn = {f"Score of {match.settings.names[0]} in each seat": by_seat}
    for number, (name, figures) in enumerate(zip(match.settings.names, match.figures, strict=True)):
        if units := figures.units:
            names, rows = [unit.name for unit in units], range(len(units))
            killed = _bars(names, [Estimate(unit.killed, unit.killed_interval) for unit in units], f"C{number}")
            killed.plot([unit.points for unit in units], rows, "D", color="black", markersize=4)
            drawn[f"{name}: points killed, and own cost (◆)"] = killed
            scored = [Estimate(unit.scored, unit.scored_interval) for unit in units]
            drawn[f"{name}: victory points scored"] = _bars(names, scored, f"C{number}")
    return drawn


def _turn_plots(turns: TurnComparison) -> dict[str, Axes]:
    names = turns.settings.names
    outcomes = [turns.outcomes(agent).values() for agent in range(len(names))]
    drawn = {
        f"{title}: each turn, and the mean": _spreads(names, [[getattr(one, key) for one in own] for own in outcomes])
        for key, title in TITLES.items()
    }
    if chances := [row.goals_met for row in turns.standings if row.goals_met]:
        drawn["All goals met, with the 95% interval"] = _intervals(names, chances, percent=True)
    return drawn


def _axes(inches: tuple[float, float] = INCHES) -> Axes:
    return Figure(figsize=inches, layout="constrained").add_subplot()


def _row_for_each(names: Sequence[str], inches: tuple[float, float] = INCHES, lines: int = 3) -> Axes:
    axes = _axes(inches)
    axes.set_yticks(range(len(names)), [textwrap.fill(name, LABEL_LETTERS, max_lines=lines) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)
    return axes


def _intervals(names: Sequence[str], estimates: Sequence[Estimate], *, percent: bool = False, colour: str = "") -> Axes:
    axes = _row_for_each(names)
    for row, (mean, interval) in enumerate(estimates):
        if mean is not None and interval:
            axes.plot(interval, [row, row], color=colour or f"C{row}", linewidth=6, alpha=0.4, solid_capstyle="butt")
            axes.plot(mean, row, "o", color=colour or f"C{row}", markersize=9, clip_on=False)
    if percent:
        axes.set_xlim(0, 1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _bars(names: Sequence[str], estimates: Sequence[Estimate], colour: str) -> Axes:
    """As tall as the names need, with each interval as a line."""
    axes = _row_for_each(names, (INCHES[0], ROW_INCHES * (len(names) + 2)), lines=2)
    axes.tick_params(axis="y", labelsize="small")
    for row, (mean, interval) in enumerate(estimates):
        axes.barh(row, mean or 0, color=colour, alpha=0.5)
        if interval:
            axes.plot(interval, [row, row], color=colour)
    return axes


def _spreads(names: Sequence[str], samples: Sequence[Sequence[float]]) -> Axes:
    axes, generator = _row_for_each(names), np.random.default_rng(0)
    for row, values in enumerate(samples):
        if values:
            shown = values[:MOST_POINTS]
            axes.plot(shown, row + generator.uniform(-0.2, 0.2, len(shown)), ".", color=f"C{row}", alpha=0.5)
            axes.plot(np.mean(values), row, "|", color="black", markersize=26, markeredgewidth=2)
    return axes


def _running_score(match: Match) -> Axes:
    axes, scores = _axes(), pair_scores(0, match.games)
    counts = np.unique(np.linspace(1, len(scores), MOST_POINTS).round().astype(int))
    lows, highs = np.transpose([share_interval(scores[:count]) for count in counts])
    axes.fill_between(counts, lows, highs, alpha=0.2, linewidth=0)
    axes.plot(counts, [np.mean(scores[:count]) for count in counts], marker="o", markevery=[-1], clip_on=False)
    axes.axhline(1 / match.settings.players, color="grey", linestyle=":")
    played = "Pairs played against each opponent" if match.settings.players == 2 else "Rotations of the seats"
    if isinstance(match, GameMatch) and match.settings.alone:
        played = "Seeds played"
    axes.set(ylim=(0, 1), xlabel="Pairs of games" if isinstance(match, ArmyMatch) else played)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _margins(margins: Sequence[int]) -> Axes:
    axes, reach = _axes(), max(map(abs, margins))
    step = int(np.gcd.reduce(margins)) or 1  # points often come in fives
    width = step * (2 * (reach // (step * MOST_BARS)) + 1)
    edges = width * (np.arange(-(reach // width) - 1, reach // width + 3) - 0.5)
    axes.hist(margins, bins=list(edges), rwidth=0.9)
    axes.axvline(0, color="grey", linestyle=":")
    axes.set(xlabel="Victory points ahead", ylabel="Games")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return axes


def _svg(axes: Axes) -> bytes:
    picture, figure = io.BytesIO(), axes.figure
    assert isinstance(figure, Figure)
    figure.savefig(picture, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return picture.getvalue()
