"""A table of a comparison, and how its figures are written."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.analysis.intervals import Interval
from planner.arena.statistics.standings import Standing

RESULT_HEADERS = ["Won", "Drawn", "Lost", "Score"]


class Table(NamedTuple):
    """`words` are the columns that hold text; the others hold figures."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    words: tuple[str, ...] = ("Agent", "Player", "Against", "Goal", "Orders by engine")
    has_total: bool = False  # in its last row


def standings_table(title: str, label: str, standings: Sequence[Standing]) -> Table:
    rows = [[row.name, *results(row), figure(row.margin, row.margin_interval, "+.1f")] for row in standings]
    return Table(title, [label, *RESULT_HEADERS, "Points margin"], rows, (label,))


def results(row: Standing) -> list[str]:
    return [str(row.wins), str(row.draws), str(row.losses), figure(row.score, row.interval, ".1%")]


def figure(mean: float | None, interval: Interval | None, style: str) -> str:
    if mean is None:
        return "-"
    style = style.replace(".", "z.")  # no -0.0
    return f"{mean:{style}}" + (f" ({interval[0]:{style}} to {interval[1]:{style}})" if interval else "")
