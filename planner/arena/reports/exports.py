"""A comparison as JSON and as CSV."""

from dataclasses import asdict
from itertools import combinations
from typing import Any

from planner.analysis.intervals import Estimate
from planner.analysis.spreadsheet import csv_text
from planner.arena.any_game.match import GameMatch
from planner.arena.any_game.settings import GameSettings
from planner.arena.armies.match import ArmyMatch
from planner.arena.armies.units import unit_names
from planner.arena.games import Game, Work
from planner.arena.match import Match
from planner.arena.reports.army_summary import caveat
from planner.arena.running import game_number
from planner.arena.settings import Settings
from planner.arena.turns import MEASURES, TurnComparison
from planner.scenario.ability_audit import count_by_status

Comparison = Match | TurnComparison
Row = dict[str, Any]
RESULT_KEYS = ("name", "wins", "draws", "losses", "score", "interval")


def to_json(comparison: Comparison) -> Row:
    settings = comparison.settings
    if isinstance(comparison, ArmyMatch):
        body = _armies_json(comparison)
    elif isinstance(comparison, GameMatch):
        body = _game_json(comparison)
    else:
        body = _match_json(comparison) if isinstance(comparison, Match) else _turn_json(comparison)
        body["scenarios"] = [scenario.name for scenario in settings.scenarios]
    return {
        "games": len(comparison.games),
        **body,
        "limit": asdict(settings.limit),
        "seed": settings.seed,
        "forfeits": [_about(settings, game) | _forfeit(settings, game) for game in comparison.games if game.forfeit],
    }


def _match_json(match: Match) -> Row:
    names, median = match.settings.names, match.median_game
    matchups = [
        {key: getattr(row, key) for key in RESULT_KEYS} | {"opponent": names[opponent]}
        for agent, opponent in combinations(range(len(names)), 2)
        for row in [match.head_to_head(agent, opponent)]
    ]
    return {
        "agents": [dict.fromkeys(RESULT_KEYS) | asdict(row) for row in match.standings],
        "matchups": matchups,
        "decided": match.decided,
        "median_game": median and game_number(match.settings, median),
    }


def _game_json(match: GameMatch) -> Row:
    body = _match_json(match)
    for row in body["agents"]:
        del row["fallback_rate"], row["orders"]  # a player has one engine
    return body | {"game": match.settings.table_name()}


def _armies_json(match: ArmyMatch) -> Row:
    median = match.median_game
    return {
        "armies": [_army_json(match, number) for number in range(len(match.standings))],
        "caveat": caveat(match),
        "rules": match.settings.schedule.terms.rules,
        "decided": match.decided,
        "median_game": median and game_number(match.settings, median),
    }


def _army_json(match: ArmyMatch, number: int) -> Row:
    settings, figures = match.settings, match.figures[number]
    standing = {key: value for key, value in asdict(match.standings[number]).items() if not key.startswith("elo")}
    splits = {"by_seat": match.by_seat, "by_mission": match.by_mission, "by_layout": match.by_layout}
    return {
        **dict.fromkeys(RESULT_KEYS) | standing,
        "agent": settings.agents[number],
        "points": sum(unit.points for unit in settings.armies[number].units),
        "abilities": count_by_status(settings.armies[number], settings.schedule.terms.rules),
        **asdict(figures),
        "unattributed": figures.unattributed,
        **{
            name: [{key: getattr(row, key) for key in (*RESULT_KEYS, "margin")} for row in split(number)]
            for name, split in splits.items()
        },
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
        rows = [_battle_row(comparison, game) for game in comparison.games]
    else:
        rows = [_turn_row(comparison, game) for game in comparison.games]
    # Scenarios may differ in their sides and teams, and so in their columns.
    columns = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    return csv_text([columns, *([row.get(key) for key in columns] for row in rows)])


def _battle_row(match: Match, game: Game) -> Row:
    settings = match.settings
    row = _about(settings, game)
    for side, agent in enumerate(game.seats):
        assert agent is not None
        seat = _army_seat(match, game, agent) if isinstance(match, ArmyMatch) else _seat(settings, game, side)
        columns = seat | {
            "score": round(game.score(agent), 4),
            "points": game.earned and game.earned[side],
        }
        row |= {f"{key}_{side + 1}": value for key, value in (columns | _work(game.work[side])).items()}
    return row | _forfeit(settings, game) | (_unit_columns(match, game) if isinstance(match, ArmyMatch) else {})


def _turn_row(turns: TurnComparison, game: Game) -> Row:
    settings, outcome = turns.settings, game.outcome
    side = settings.scenarios[0].side_to_move
    measures = {key: outcome and round(getattr(outcome, key), 2) for key in MEASURES}
    goals = {goal: outcome and int(outcome.goals[goal]) for goal in turns.goals}
    row = _about(settings, game) | _seat(settings, game, side) | measures | goals
    return row | _work(game.work[side]) | _forfeit(settings, game)


def _about(settings: Settings, game: Game) -> Row:
    return {"game": game_number(settings, game), "scenario": settings.table_name(game.number), "seed": game.seed}


def _seat(settings: Settings, game: Game, side: int) -> Row:
    if isinstance(settings, GameSettings):
        return {"agent": settings.name(game.seats[side])}
    scenario = settings.scenario(game.number)
    team = {"team": scenario.teams[scenario.team_of(side)].name} if scenario.has_teams else {}
    return {"agent": settings.name(game.seats[side]), "side": scenario.sides[side].name} | team


def _unit_columns(match: ArmyMatch, game: Game) -> Row:
    """By list and not by seat, so that a column is always the same unit. They are empty after a forfeit."""
    columns: Row = {}
    for number, (name, army) in enumerate(zip(match.settings.names, match.settings.armies, strict=True)):
        for index, unit in enumerate(unit_names(army)):
            figures: Row = dict.fromkeys(("killed", "scored", "lost", "died"))
            if game.units:
                record = game.units[game.seats.index(number)][index]
                values = record.killed, sum(record.scored.values()), record.lost, int(record.died)
                figures = {key: round(value, 2) for key, value in zip(figures, values, strict=True)}
            columns |= {f"{name}: {unit}: {key}": value for key, value in figures.items()}
    return columns


def _army_seat(match: ArmyMatch, game: Game, army: int) -> Row:
    lost = game.units and round(sum(unit.lost for unit in game.units[game.seats.index(army)]), 2)
    settings = match.settings
    return {
        "army": settings.name(army),
        "agent": settings.agents[army],
        "mission": match.mission(game, army),
        "lost": lost,
    }


def _work(work: Work) -> Row:
    return {"turns": work.turns, "fallback_turns": work.fallback_turns, "seconds": round(work.seconds, 4)}


def _forfeit(settings: Settings, game: Game) -> Row:
    forfeit = game.forfeit
    return {"forfeited_by": forfeit and settings.name(game.seats[forfeit.side]), "reason": forfeit and forfeit.reason}
