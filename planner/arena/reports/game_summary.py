"""The words and tables in which a match on a `Game` differs from one on scenarios."""

from planner.arena.any_game.games import GameRecord
from planner.arena.any_game.match import GameMatch
from planner.arena.reports.tables import Table, figure, results
from planner.arena.running import game_number
from planner.scenario.teams import listed
from viewer.wording import counted

MOST_ACTIONS_SHOWN = 400


def where(match: GameMatch) -> str:
    settings = match.settings
    return f"{counted(len(match.games), 'game')} of {settings.table_name()}" + ", played alone by each" * settings.alone


def standings_table(match: GameMatch) -> Table:
    headers = ["Player", "Won", "Drawn", "Lost", "Share of wins", "Mean score"]
    rows = [
        [row.name, *results(row), figure(row.mean_score, row.mean_score_interval, ".3f")] for row in match.standings
    ]
    return Table("Standings, with 95% intervals", headers, rows)


def thinking_table(match: GameMatch) -> Table:
    rows = [
        [row.name, f"{row.seconds_per_turn:.3f}", f"{row.longest_turn:.3f}", str(row.forfeits)]
        for row in match.standings
    ]
    return Table("Thinking", ["Player", "s a move", "Longest", "Forfeits"], rows)


def median_game(match: GameMatch) -> tuple[str, str] | None:
    """Who scored what, and the actions."""
    settings, game = match.settings, match.median_game
    if not (isinstance(game, GameRecord) and game.scores):
        return None
    roles = getattr(settings.start, "roles", None)  # a game in GDL names its teams
    if not (isinstance(roles, tuple) and len(roles) == settings.teams):
        roles = tuple(f"team {team}" for team in range(settings.teams))
    players = [
        f"{settings.name(player)}{'' if settings.alone else f' as {roles[team]}'} scored {score:.3g}"
        for team, (player, score) in enumerate(zip(game.seats, game.scores, strict=True))
    ]
    whose = f" The actions of {settings.names[0]}:" * settings.alone
    left = len(game.actions) - MOST_ACTIONS_SHOWN
    shown = [*game.actions[:MOST_ACTIONS_SHOWN], *[f"and {left:,} more"] * (left > 0)]
    return f"Game {game_number(settings, game)}: {listed(players)}.{whose}", " · ".join(shown)
