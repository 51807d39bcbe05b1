"""What an objective is worth to one unit, given who else is there or could be."""

from typing import NamedTuple

from planner.heuristics import weights
from planner.heuristics.assignment import USUAL_ADVANCE, turns_to_reach
from planner.heuristics.threat import points_left
from planner.jit.decorators import jitable
from planner.rules.board import Board, enemies, friends, includes
from planner.rules.missions.scoring import control_of
from planner.rules.position import NOBODY
from planner.rules.sequence import is_last_turn
from planner.rules.state import State
from planner.rules.table.geometry import length
from planner.scenario.schema import OBJECTIVE_RADIUS

SHOCKED_CONTROL = 0.5  # a shocked unit may recover before its side scores


class Errand(NamedTuple):
    objective: int
    worth: float  # of standing on it


@jitable
def best_errands(board: Board, state: State, unit: int) -> tuple[Errand, Errand]:
    """The two objectives that the unit does most good by heading for."""
    mover, held = state.units[unit], held_by_friends(board, state, unit)
    first = second = Errand(NOBODY, 0.0)
    most = next_most = 0.0
    for objective in range(board.objective_count):
        share = 1.0
        if not includes(mover.objectives, objective):
            turns = turns_to_reach(board, state, unit, mover.x, mover.y, objective)
            share = promise(board, state, turns - 1) if turns > 1 else 1 - turns * (1 - promise(board, state, 0.0)) / 2
        errand = Errand(objective, objective_worth(board, state, unit, objective, held) if share > 0 else 0.0)
        appeal = share * errand.worth
        if appeal > most:
            first, most, second, next_most = errand, appeal, first, most
        elif appeal > next_most:
            second, next_most = errand, appeal
    return first, second


@jitable
def promise(board: Board, state: State, turns: float) -> float:
    """The share of an objective's worth for ending this turn so many turns short of it."""
    if turns > board.mission.rounds - state.battle_round:
        return 0.0
    return weights.ON_THE_WAY / (1 + weights.DELAY * turns)


@jitable
def held_by_friends(board: Board, state: State, unit: int) -> int:
    """The set of objectives on which the unit has a friend and no enemy."""
    ours = theirs = 0
    for friend in friends(board, unit):
        if friend != unit and state.units[friend].control > 0:
            ours |= state.units[friend].objectives
    for enemy in enemies(board, unit):
        if state.units[enemy].control > 0:
            theirs |= state.units[enemy].objectives
    return ours & ~theirs


@jitable
def objective_worth(board: Board, state: State, unit: int, objective: int, held: int) -> float:
    """How much the unit's standing there adds to its side's chance to score it, and takes from the enemy's."""
    mine = _presence(board, state, unit)
    ours = _friendly_control(board, state, unit, objective)
    theirs, arriving = _enemy_control(board, state, unit, objective)
    holding = weights.HOLDING * (weights.BEYOND_THE_CAP if _is_spare(board, objective, held) else 1.0)
    if is_last_turn(board, state):
        gain = holding * _swing(ours, mine, theirs + 0.1)
    else:
        gain = holding * _swing(ours, mine, theirs + arriving + weights.LONE_HOLDER)
        if theirs > 0:
            gain += weights.DENYING * _swing(ours, mine, theirs)
    return gain * board.objectives[objective].points * (1 + weights.URGENCY * (state.battle_round - 1))


@jitable
def _presence(board: Board, state: State, index: int) -> float:
    """What a unit counts for in the contest for an objective."""
    unit = state.units[index]
    if is_last_turn(board, state) or unit.control == 0:
        return float(control_of(unit))
    return unit.control * (SHOCKED_CONTROL if unit.shocked else 1.0) + weights.MIGHT * points_left(board, state, index)


@jitable
def _swing(ours: float, mine: float, theirs: float) -> float:
    """The chance of having the higher control rises steeply about a tie."""
    together, against = (ours + mine) * (ours + mine), theirs * theirs
    return together / (together + against) - ours * ours / (ours * ours + against)


@jitable
def _is_spare(board: Board, objective: int, held: int) -> bool:
    points = 0
    for other in range(board.objective_count):
        if other != objective and includes(held, other):
            points += board.objectives[other].points
    return points >= board.mission.most_points


@jitable
def _friendly_control(board: Board, state: State, unit: int, objective: int) -> float:
    marker, mover, total = board.objectives[objective], state.units[unit], 0.0
    distance = length(marker.x - mover.x, marker.y - mover.y)
    for index in friends(board, unit):
        friend = state.units[index]
        if index == unit or friend.control == 0:
            continue
        if includes(friend.objectives, objective):
            total += _presence(board, state, index)
        elif friend.objectives == 0 and not friend.ready and _is_near(board, state, index, objective, distance):
            total += weights.FRIENDS_ON_THE_WAY * _presence(board, state, index)
    return total


@jitable
def _enemy_control(board: Board, state: State, unit: int, objective: int) -> tuple[float, float]:
    """What should still be there after this turn, and what should join it."""
    there = near = 0.0
    for index in enemies(board, unit):
        enemy = state.units[index]
        if includes(enemy.objectives, objective):
            there += _presence(board, state, index)
        elif enemy.control > 0 and _is_near(board, state, index, objective, board.width):
            near += _presence(board, state, index)
    return weights.DEFENDERS * there, weights.ARRIVALS * near


@jitable
def _is_near(board: Board, state: State, index: int, objective: int, most: float) -> bool:
    """Whether a unit is within one move of the objective, and within `most` of its centre."""
    unit, marker = state.units[index], board.objectives[objective]
    reach = min(unit.move + USUAL_ADVANCE + OBJECTIVE_RADIUS + board.profiles[index].radius, most)
    across, up = marker.x - unit.x, marker.y - unit.y
    return across * across + up * up < reach * reach
