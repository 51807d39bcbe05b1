"""A comparison as the terminal shows it."""

from planner.arena.any_game.match import GameMatch
from planner.arena.armies.match import ArmyMatch
from planner.arena.match import Match
from planner.arena.reports import army_summary, summary
from planner.arena.reports.exports import Comparison
from planner.arena.reports.tables import Table
from planner.cli import terminal
from viewer.wording import counted

WIDTH_FOR_SOURCES = 100  # in a narrower terminal they would squeeze out the units' names


def show_comparison(comparison: Comparison) -> None:
    terminal.say(summary.heading(comparison), "bold")
    tables = summary.tables(comparison)
    for table in tables:
        _show_table(table)
    if any(table.has_total for table in tables):
        terminal.say(f"\n{army_summary.LEGEND}")
    if isinstance(comparison, Match) and (verdict := summary.verdict(comparison)):
        terminal.say(f"\n{verdict}")
    if isinstance(comparison, ArmyMatch):
        terminal.say(army_summary.caveat(comparison), "yellow")
    if forfeits := sum(game.forfeit is not None for game in comparison.games):
        outputs = "--json and --report" if isinstance(comparison, GameMatch) else "--json, --csv and --report"
        terminal.say(f"Forfeited: {counted(forfeits, 'game')}. {outputs} say why.", "yellow")


def _show_table(table: Table) -> None:
    narrow = table.has_total and terminal.stdout.width < WIDTH_FOR_SOURCES
    headers = army_summary.UNIT_HEADERS if narrow else table.headers
    grid = terminal.table(*headers, numbers=tuple(header for header in headers if header not in table.words))
    for row in table.rows:
        grid.add_row(*row[: len(headers)], style="bold" if table.has_total and row is table.rows[-1] else None)
    terminal.say(f"\n{table.title}", "bold")
    terminal.stdout.print(grid)
