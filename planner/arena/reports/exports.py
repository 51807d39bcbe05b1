"""A comparison as JSON and as CSV."""

from dataclasses import asdict
from itertools import combinations
from typing import Any

from planner.analysis.intervals import Estimate
from planner.analysis.spreadsheet import csv_text
from planner.arena.games import Game, Work
from planner.arena.match import Match
from planner.arena.running import game_number
from planner.arena.settings import Settings
from planner.arena.turns import MEASURES, TurnComparison

Comparison = Match | TurnComparison
Row = dict[str, Any]


def to_json(comparison: Comparison) -> Row:
    settings = comparison.settings
    body = _match_json(comparison) if isinstance(comparison, Match) else _turn_json(comparison)
    return {
        "games": len(comparison.games),
        **body,
        "scenarios": [scenario.name for scenario in settings.scenarios],
        "limit": asdict(settings.limit),
        "seed": settings.seed,
        "forfeits": [_about(settings, game) | _forfeit(settings, game) for game in comparison.games if game.forfeit],
    }


def _match_json(match: Match) -> Row:
    names, median = match.settings.names, match.median_game
    keys = ("name", "wins", "draws", "losses", "score", "interval")
    matchups = [
        {key: getattr(row, key) for key in keys} | {"opponent": names[opponent]}
        for agent, opponent in combinations(range(len(names)), 2)
        for row in [match.head_to_head(agent, opponent)]
    ]
    return {
        "agents": [dict.fromkeys(keys) | asdict(row) for row in match.standings],
        "matchups": matchups,
        "decided": match.decided,
        "median_game": median and game_number(match.settings, median),
    }


def _turn_json(turns: TurnComparison) -> Row:
    agents = []
    for agent, standing in enumerate(turns.standings):
        row, game = dict(vars(standing)), turns.representative(agent)
        row |= row.pop("measures") | {"median_game": game and game_number(turns.settings, game)}
        agents.append(_with_named_estimates(row))
    return {"agents": agents}


def _with_named_estimates(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_named_estimates(each) for key, each in value.items()}
    return value._asdict() if isinstance(value, Estimate) else value


def to_csv(comparison: Comparison) -> str:
    """A row for each game."""
    if isinstance(comparison, Match):
        rows = [_battle_row(comparison.settings, game) for game in comparison.games]
    else:
        rows = [_turn_row(comparison, game) for game in comparison.games]
    # Scenarios may differ in their sides and teams, and so in their columns.
    columns = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    return csv_text([columns, *([row.get(key) for key in columns] for row in rows)])


def _battle_row(settings: Settings, game: Game) -> Row:
    row = _about(settings, game)
    for side, agent in enumerate(game.seats):
        assert agent is not None
        columns = _seat(settings, game, side) | {
            "score": round(game.score(agent), 4),
            "points": game.points and game.points[side],
        }
        row |= {f"{key}_{side + 1}": value for key, value in (columns | _work(game.work[side])).items()}
    return row | _forfeit(settings, game)


def _turn_row(turns: TurnComparison, game: Game) -> Row:
    settings, outcome = turns.settings, game.outcome
    side = settings.scenarios[0].side_to_move
    measures = {key: outcome and round(getattr(outcome, key), 2) for key in MEASURES}
    goals = {goal: outcome and int(outcome.goals[goal]) for goal in turns.goals}
    row = _about(settings, game) | _seat(settings, game, side) | measures | goals
    return row | _work(game.work[side]) | _forfeit(settings, game)


def _about(settings: Settings, game: Game) -> Row:
    return {"game": game_number(settings, game), "scenario": settings.scenario(game.number).name, "seed": game.seed}


def _seat(settings: Settings, game: Game, side: int) -> Row:
    scenario = settings.scenario(game.number)
    team = {"team": scenario.teams[scenario.team_of(side)].name} if scenario.has_teams else {}
    return {"agent": settings.name(game.seats[side]), "side": scenario.sides[side].name} | team


def _work(work: Work) -> Row:
    return {"turns": work.turns, "fallback_turns": work.fallback_turns, "seconds": round(work.seconds, 4)}


def _forfeit(settings: Settings, game: Game) -> Row:
    forfeit = game.forfeit
    return {"forfeited_by": forfeit and settings.name(game.seats[forfeit.side]), "reason": forfeit and forfeit.reason}
