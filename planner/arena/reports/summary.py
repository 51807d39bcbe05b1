"""A comparison in words and tables, the same for the terminal and the report."""

from itertools import combinations

from planner.analysis.intervals import Estimate
from planner.arena.any_game.match import GameMatch
from planner.arena.armies.match import ArmyMatch
from planner.arena.match import Match
from planner.arena.reports import army_summary, game_summary
from planner.arena.reports.exports import Comparison
from planner.arena.reports.tables import RESULT_HEADERS, Table, figure, results, standings_table
from planner.arena.turns import MEASURES, TurnComparison

MOST_SCENARIOS_NAMED = 4
TITLES = {key: key.replace("_", " ").capitalize() for key in MEASURES}


def heading(comparison: Comparison) -> str:
    settings, limit = comparison.settings, comparison.settings.limit
    turn = "move" if isinstance(comparison, GameMatch) else "turn"
    bounds = [] if limit.time is None else [f"{limit.time:g} s a {turn}"]
    bounds += [] if limit.iterations is None else [f"{limit.iterations:,} iterations a search"]
    terms = ", ".join([*bounds, f"seed {settings.seed}"])
    if settings.one_turn:
        scenario, each = settings.scenarios[0], len(comparison.games) // len(settings.agents)
        side = scenario.sides[scenario.side_to_move].name
        return f"{scenario.name}: {side}'s turn, played {'once' if each == 1 else f'{each} times'} by each; {terms}"
    if isinstance(comparison, ArmyMatch):
        return f"{len(comparison.games)} games on {army_summary.where(comparison)}; {terms}"
    if isinstance(comparison, GameMatch):
        return f"{game_summary.where(comparison)}; {terms}"
    names = [scenario.name for scenario in settings.scenarios[: comparison.games[-1].number + 1]]
    where = ", ".join(names) if len(names) <= MOST_SCENARIOS_NAMED else f"{len(names)} scenarios"
    return f"{len(comparison.games)} games on {where}; {terms}"


def verdict(match: Match) -> str:
    if isinstance(match, ArmyMatch):
        return army_summary.verdict(match)
    agents = f"{match.settings.noun}s"
    if match.decided is False:
        return f"The sequential test did not tell the {agents} apart in these games."
    if len(match.standings) > 2:
        remarks = [f"The sequential test has told every two {agents} apart."] * bool(match.decided)
        if (players := match.settings.players) > 2:
            remarks += [f"With {players} {agents} in a game, an even score is {1 / players:.0%}."]
            remarks += ["Head to head and Elo go by who finished ahead of whom."]
        return " ".join(remarks)
    best, other = sorted(match.standings, key=lambda row: -row.score)
    if match.decided:
        return f"{best.name} is stronger than {other.name}, by a sequential test at the 5% level."
    if best.interval[0] > 0.5:
        return f"{best.name} is stronger than {other.name}: its interval lies above 50%."
    return f"These games do not tell the {agents} apart: the intervals include 50%."


def tables(comparison: Comparison) -> list[Table]:
    if isinstance(comparison, ArmyMatch):
        return army_summary.tables(comparison)
    if isinstance(comparison, GameMatch):
        overall = game_summary.standings_table(comparison)
        return [overall, *_rivalry_tables(comparison), game_summary.thinking_table(comparison)]
    outcomes = _match_tables(comparison) if isinstance(comparison, Match) else _turn_tables(comparison)
    headers = ["Agent", "s a turn", "Longest", "Fallback", "Forfeits", "Orders by engine"]
    rows = [
        [
            *(row.name, f"{row.seconds_per_turn:.3f}", f"{row.longest_turn:.3f}", f"{row.fallback_rate:.0%}"),
            *(str(row.forfeits), ", ".join(f"{engine} {count:,}" for engine, count in row.orders.items())),
        ]
        for row in comparison.standings
    ]
    return [*outcomes, Table("Thinking", headers, rows)]


def _match_tables(match: Match) -> list[Table]:
    return [standings_table("Standings, with 95% intervals", "Agent", match.standings), *_rivalry_tables(match)]


def _rivalry_tables(match: Match) -> list[Table]:
    standings, names, label = match.standings, match.settings.names, match.settings.noun.title()
    if len(names) == 2:
        return []
    elos = [[row.name, figure(row.elo, row.elo_interval, "+.0f")] for row in standings]
    matchups = [[names[a], names[b], *results(match.head_to_head(a, b))] for a, b in combinations(range(len(names)), 2)]
    return [
        Table("Ratings", [label, "Elo"], elos),
        Table("Head to head", [label, "Against", *RESULT_HEADERS], matchups),
    ]


def _turn_tables(turns: TurnComparison) -> list[Table]:
    standings, headers = turns.standings, ["Agent", *TITLES.values()]
    means = [[row.name, *(figure(*row.measures[key], ".1f") for key in MEASURES)] for row in standings]
    gaps = [[row.name, *(figure(*row.differences[key], "+.1f") for key in MEASURES)] for row in standings[1:]]
    result = [
        Table("Mean outcomes, with 95% intervals", headers, means),
        Table(f"Difference from {standings[0].name}, on the same dice", headers, gaps),
    ]
    chances: list[tuple[str, str, Estimate | None]] = [
        (goal, row.name, row.goals[goal]) for goal in turns.goals for row in standings
    ]
    chances += [("all of them", row.name, row.goals_met) for row in standings if len(turns.goals) > 1]
    rows = [[goal, name, figure(*chance, ".0%")] for goal, name, chance in chances if chance]
    return [*result, Table("Goals", ["Goal", "Agent", "Met"], rows)] if rows else result
