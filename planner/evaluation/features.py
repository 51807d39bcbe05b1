"""The features by which a position is judged. Each is in victory points, as one team sees it."""

from typing import Annotated

from planner.evaluation.cards import CARD_FEATURES, read_card_features
from planner.evaluation.tallies import ARMY_TALLIES, OBJECTIVE_TALLIES, TINY, Army, AtObjective, Tallies, take_tallies
from planner.heuristics.objectives import chance_to_hold, turns_to_reach
from planner.heuristics.threat import points_left, strength
from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.rules.board import Board
from planner.rules.missions.control import control_of
from planner.rules.position import firing_platform, on_table
from planner.rules.state import State

POINTS_A_CONTROL = 20.0  # army points that count for as much at an objective as one point of control
UNOPPOSED = 0.7  # control that is as likely as not to hold an objective that nobody else wants
# For each tally at an objective, the amount that does half of all that it can do.
HALF_ENOUGH = (3.0, 2.0, 80.0, 4.0, 4.0, 3.0, 30.0, 80.0, 3.0, 1.0)

ROUGH_FEATURES = ("move", "material", "nearness", "mobility")
CLASSIC_FEATURES = (
    *ROUGH_FEATURES,
    "kills to come",
    "objectives held",
    *(f"lead in {tally.name.lower().replace('_', ' ')}" for tally in Army),
    *(
        f"{whose} {tally.name.lower().replace('_', ' ')}"
        for tally in AtObjective
        for whose in ("our", "their", "lead in")
    ),
    *(f"{whose} capped points {when}" for when in ("now", "next", "later") for whose in ("our", "their")),
)
FEATURES = (*CLASSIC_FEATURES, *CARD_FEATURES)
ROUGH_COUNT, CLASSIC_COUNT, FEATURE_COUNT = len(ROUGH_FEATURES), len(CLASSIC_FEATURES), len(FEATURES)
MOVE, MATERIAL, NEARNESS, MOBILITY, KILLS, HELD, FIRST_OF_ARMIES = range(7)
FIRST_OF_OBJECTIVES = FIRST_OF_ARMIES + ARMY_TALLIES
CAPPED_NOW, CAPPED_NEXT, CAPPED_LATER = range(FIRST_OF_OBJECTIVES + 3 * OBJECTIVE_TALLIES, CLASSIC_COUNT, 2)


class Features(Record):
    values: Annotated[list[float], FEATURE_COUNT]
    tallies: Tallies


@jitable
def stake(board: Board) -> float:
    """The victory points to be had in a round."""
    points = board.mission.kill_points * board.unit_count / (board.side_count * board.mission.rounds)
    for objective in range(board.objective_count):
        points += board.objectives[objective].worth
    return points


@entry_point
def read_features(board: Board, state: State, team: int, features: Features, count: int) -> None:
    """The first `count` of them. Those past the rough ones take several times as long."""
    _read_armies(board, state, team, features)
    features.values[NEARNESS] = _nearness(board, state, team)
    if count > ROUGH_COUNT:
        take_tallies(board, state, team, features.tallies)
        _read_tallies(board, features)
        for theirs in range(2):
            _read_capped_points(board, team, features, theirs)
    if count > CLASSIC_COUNT:
        read_card_features(board, state, team, features.tallies, features.values[CLASSIC_COUNT:])


@jitable
def _read_armies(board: Board, state: State, team: int, features: Features) -> None:
    points_lead, points, reach_lead, reach = 0.0, 1.0, 0.0, 1.0
    for index in range(board.unit_count):
        unit, ours = state.units[index], 1 if board.profiles[index].team == team else -1
        left = points_left(board, state, index)
        points_lead, points = points_lead + ours * left, points + left
        if unit.models > 0 and unit.engagements == 0:
            inches = unit.move * strength(board, state, index)
            reach_lead, reach = reach_lead + ours * inches, reach + inches
    features.values[MOVE] = stake(board)
    features.values[MATERIAL] = features.values[MOVE] * points_lead / points
    features.values[MOBILITY] = features.values[MOVE] * reach_lead / reach


@jitable
def _nearness(board: Board, state: State, team: int) -> float:
    nearness = 0.0
    for objective in range(board.objective_count):
        lead, total = 0.0, 1.0
        for index in range(board.unit_count):
            unit = state.units[index]
            if on_table(state.units[firing_platform(state, index)]):
                away = turns_to_reach(board, state, index, unit.x, unit.y, objective)
                pull = (control_of(unit) + points_left(board, state, index) / POINTS_A_CONTROL) / (1 + 2 * away**2)
                lead, total = lead + (pull if board.profiles[index].team == team else -pull), total + pull
        nearness += board.objectives[objective].worth * lead / total
    return nearness


@jitable
def _read_tallies(board: Board, features: Features) -> None:
    values, ours, theirs = features.values, features.tallies.teams[0], features.tallies.teams[1]
    for feature in range(ROUGH_COUNT, FEATURE_COUNT):
        values[feature] = 0.0
    for tally in range(ARMY_TALLIES):
        lead = (ours.army[tally] - theirs.army[tally]) / (ours.army[tally] + theirs.army[tally] + TINY)
        values[FIRST_OF_ARMIES + tally] = values[MOVE] * lead
        if tally == Army.SURVIVING_POINTS:
            values[KILLS] = (
                board.mission.kill_points * (ours.army[Army.UNITS.value] + theirs.army[Army.UNITS.value]) * lead
            )
    for objective in range(board.objective_count):
        points = board.objectives[objective].worth
        for tally in range(OBJECTIVE_TALLIES):
            place, feature, half = (
                objective * OBJECTIVE_TALLIES + tally,
                FIRST_OF_OBJECTIVES + 3 * tally,
                HALF_ENOUGH[tally],
            )
            our, their = ours.objectives[place], theirs.objectives[place]
            values[feature] += points * our / (our + half)
            values[feature + 1] += points * their / (their + half)
            values[feature + 2] += points * (our - their) / (our + their + half)
            if tally == AtObjective.CONTROL_THERE:
                values[HELD] += points * (int(our > their) - int(our < their))


@jitable
def _read_capped_points(board: Board, team: int, features: Features, theirs: int) -> None:
    """What a round should score: by who is there, who should be after a turn, and who is drawn there."""
    own, other = features.tallies.teams[theirs].objectives, features.tallies.teams[1 - theirs].objectives
    now = soon = later = most = 0.0
    for side in range(board.side_count):
        most += board.mission.most_points * ((board.sides[side].team != team) == theirs)
    for objective in range(board.objective_count):
        first, points = objective * OBJECTIVE_TALLIES, board.objectives[objective].worth
        there, drawn = first + AtObjective.CONTROL_THERE.value, first + AtObjective.CONTROL_DRAWN.value
        staying = first + AtObjective.SURVIVING_CONTROL_THERE.value
        coming = first + AtObjective.SURVIVING_CONTROL_IN_REACH.value
        now += points * (own[there] > other[there])
        soon += points * chance_to_hold(own[staying] + own[coming], other[staying] + other[coming] + UNOPPOSED)
        later += points * chance_to_hold(own[drawn], other[drawn] + UNOPPOSED)
    features.values[CAPPED_NOW + theirs] = min(now, most)
    features.values[CAPPED_NEXT + theirs] = min(soon, most)
    features.values[CAPPED_LATER + theirs] = min(later, most)
