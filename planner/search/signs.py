"""The signs by which a position is judged. Each is in victory points, as the side whose turn it is sees it."""

from typing import Annotated

from planner.rules.board import Board
from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.scoring import control_of
from planner.rules.state import State
from planner.search.contests import ARMY_TALLIES, CONTEST_TALLIES, TINY, Army, Contest, Contests, weigh_contests
from planner.tactics.errands import turns_to_reach
from planner.tactics.threats import points_left, strength

POINTS_A_CONTROL = 20.0  # army points that count for as much at an objective as one point of control
# For each tally of a contest, the amount that does half of all that it can do.
HALF_ENOUGH = (3.0, 2.0, 80.0, 4.0, 4.0, 3.0, 30.0, 80.0, 3.0, 1.0)

ROUGH_SIGNS = ("move", "material", "nearness", "mobility")
SIGNS = (
    *ROUGH_SIGNS,
    "kills to come",
    "objectives held",
    *(f"lead in {tally.name.lower().replace('_', ' ')}" for tally in Army),
    *(f"{whose} {tally.name.lower().replace('_', ' ')}" for tally in Contest for whose in ("our", "their", "lead in")),
)
ROUGH_COUNT, SIGN_COUNT = len(ROUGH_SIGNS), len(SIGNS)
MOVE, MATERIAL, NEARNESS, MOBILITY, KILLS, HELD, FIRST_OF_ARMIES = range(7)
FIRST_OF_CONTESTS = FIRST_OF_ARMIES + ARMY_TALLIES


class Signs(Record):
    values: Annotated[list[float], SIGN_COUNT]
    contests: Contests


@jitable
def stake(board: Board) -> float:
    """The victory points to be had in a round."""
    points = board.kill_points * board.unit_count / (2 * board.rounds)
    for objective in range(board.objective_count):
        points += board.objectives[objective].points
    return points


@entry_point
def read_signs(board: Board, state: State, signs: Signs, count: int) -> None:
    """The first `count` of them. Those past the rough ones take several times as long."""
    _read_armies(board, state, signs)
    signs.values[NEARNESS] = _nearness(board, state)
    if count > ROUGH_COUNT:
        weigh_contests(board, state, signs.contests)
        _read_tallies(board, signs)


@jitable
def _read_armies(board: Board, state: State, signs: Signs) -> None:
    points_lead, points, reach_lead, reach = 0.0, 1.0, 0.0, 1.0
    for index in range(board.unit_count):
        unit, ours = state.units[index], 1 if board.profiles[index].side == state.side else -1
        left = points_left(board, state, index)
        points_lead, points = points_lead + ours * left, points + left
        if unit.models > 0 and unit.foes == 0:
            inches = unit.move * strength(board, state, index)
            reach_lead, reach = reach_lead + ours * inches, reach + inches
    signs.values[MOVE] = stake(board)
    signs.values[MATERIAL] = signs.values[MOVE] * points_lead / points
    signs.values[MOBILITY] = signs.values[MOVE] * reach_lead / reach


@jitable
def _nearness(board: Board, state: State) -> float:
    nearness = 0.0
    for objective in range(board.objective_count):
        lead, total = 0.0, 1.0
        for index in range(board.unit_count):
            unit = state.units[index]
            if unit.models > 0:
                away = turns_to_reach(board, state, index, unit.x, unit.y, objective)
                pull = (control_of(unit) + points_left(board, state, index) / POINTS_A_CONTROL) / (1 + 2 * away**2)
                lead, total = lead + (pull if board.profiles[index].side == state.side else -pull), total + pull
        nearness += board.objectives[objective].points * lead / total
    return nearness


@jitable
def _read_tallies(board: Board, signs: Signs) -> None:
    values, ours, theirs = signs.values, signs.contests.tallies[0], signs.contests.tallies[1]
    for sign in range(ROUGH_COUNT, SIGN_COUNT):
        values[sign] = 0.0
    for tally in range(ARMY_TALLIES):
        lead = (ours.army[tally] - theirs.army[tally]) / (ours.army[tally] + theirs.army[tally] + TINY)
        values[FIRST_OF_ARMIES + tally] = values[MOVE] * lead
        if tally == Army.SURVIVING_POINTS:
            values[KILLS] = board.kill_points * (ours.army[Army.UNITS.value] + theirs.army[Army.UNITS.value]) * lead
    for objective in range(board.objective_count):
        points = board.objectives[objective].points
        for tally in range(CONTEST_TALLIES):
            place, sign, half = objective * CONTEST_TALLIES + tally, FIRST_OF_CONTESTS + 3 * tally, HALF_ENOUGH[tally]
            our, their = ours.contests[place], theirs.contests[place]
            values[sign] += points * our / (our + half)
            values[sign + 1] += points * their / (their + half)
            values[sign + 2] += points * (our - their) / (our + their + half)
            if tally == Contest.CONTROL_THERE:
                values[HELD] += points * ((our > their) - (our < their))
