"""What an objective is worth to one unit, given who else is there or could be."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.heuristics import weights
from planner.heuristics.threat import points_left
from planner.jit.decorators import inlined, jitable
from planner.rules.board import Board, enemies, friends, includes, team_enemies
from planner.rules.missions.control import control_of, side_control
from planner.rules.position import NOBODY, in_reserve
from planner.rules.sequence import is_last_turn
from planner.rules.state import State
from planner.rules.table.geometry import length
from planner.scenario.schema import OBJECTIVE_RADIUS

USUAL_ADVANCE = 2.0  # inches that a unit can count on
SHOCKED_CONTROL = 0.5  # a shocked unit may recover before its side scores


class Destination(NamedTuple):
    objective: int
    worth: float  # of standing on it


@inlined
def inches_to_reach(board: Board, state: State, unit: int, x: float, y: float, objective: int) -> float:
    marker = board.objectives[objective]
    return max(length(marker.x - x, marker.y - y) - OBJECTIVE_RADIUS - state.units[unit].radius, 0.0)


@jitable
def turns_to_reach(board: Board, state: State, unit: int, x: float, y: float, objective: int) -> float:
    return inches_to_reach(board, state, unit, x, y, objective) / (state.units[unit].move + USUAL_ADVANCE)


@jitable
def best_destinations(
    board: Board, state: State, unit: int, x: float, y: float, touched: int
) -> tuple[Destination, Destination]:
    """The two objectives that the unit does most good by heading for, from a place that has `touched` some."""
    held = held_by_friends(board, state, unit)
    first = second = Destination(NOBODY, 0.0)
    most = next_most = 0.0
    for objective in range(board.objective_count):
        share = 1.0
        if not includes(touched, objective):
            turns = turns_to_reach(board, state, unit, x, y, objective)
            share = promise(board, state, turns - 1) if turns > 1 else 1 - turns * (1 - promise(board, state, 0.0)) / 2
        destination = Destination(objective, objective_worth(board, state, unit, objective, held) if share > 0 else 0.0)
        appeal = share * destination.worth
        if appeal > most:
            first, most, second, next_most = destination, appeal, first, most
        elif appeal > next_most:
            second, next_most = destination, appeal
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
    ours, theirs = state.scorecards[board.profiles[unit].side].kept, 0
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
    there, near = enemy_presence(board, state, board.profiles[unit].team, objective)
    theirs, arriving = weights.DEFENDERS * there, weights.ARRIVALS * near
    holding = weights.HOLDING * (weights.BEYOND_THE_CAP if _is_spare(board, objective, held) else 1.0)
    if is_last_turn(board, state):
        gain = holding * _swing(ours, mine, theirs + 0.1)
    else:
        gain = holding * _swing(ours, mine, theirs + arriving + weights.LONE_HOLDER)
        if theirs > 0:
            gain += weights.DENYING * _swing(ours, mine, theirs)
    return gain * board.objectives[objective].worth * (1 + weights.URGENCY * (state.battle_round - 1))


@jitable
def _presence(board: Board, state: State, index: int) -> float:
    """What a unit counts for in the contest for an objective."""
    unit = state.units[index]
    if is_last_turn(board, state) or unit.control == 0:
        return float(control_of(unit))
    return unit.control * (SHOCKED_CONTROL if unit.shocked else 1.0) + weights.MIGHT * points_left(board, state, index)


@jitable
def chance_to_hold(ours: float, theirs: float) -> float:
    """That of having the higher control, which rises steeply about a tie."""
    return ours * ours / (ours * ours + theirs * theirs)


@jitable
def _swing(ours: float, mine: float, theirs: float) -> float:
    return chance_to_hold(ours + mine, theirs) - chance_to_hold(ours, theirs)


@jitable
def _is_spare(board: Board, objective: int, held: int) -> bool:
    points = 0
    for other in range(board.objective_count):
        if other != objective and includes(held, other):
            points += board.objectives[other].worth
    return points >= board.mission.most_points


@jitable
def _friendly_control(board: Board, state: State, unit: int, objective: int) -> float:
    marker, mover = board.objectives[objective], state.units[unit]
    total = weights.KEPT * includes(state.scorecards[board.profiles[unit].side].kept, objective)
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
def enemy_presence(board: Board, state: State, team: int, objective: int) -> tuple[float, float]:
    """On the objective, and within a move of it."""
    there = near = 0.0
    for index in team_enemies(board, team):
        enemy = state.units[index]
        if includes(enemy.objectives, objective):
            there += _presence(board, state, index)
        elif enemy.control > 0 and _is_near(board, state, index, objective, board.width):
            near += _presence(board, state, index)
    return there, near


@jitable
def _is_near(board: Board, state: State, index: int, objective: int, most: float) -> bool:
    """Whether a unit is within one move of the objective, and within `most` of its centre."""
    unit, marker = state.units[index], board.objectives[objective]
    reach = min(unit.move + USUAL_ADVANCE + OBJECTIVE_RADIUS + unit.radius, most)
    across, up = marker.x - unit.x, marker.y - unit.y
    return across * across + up * up < reach * reach and not in_reserve(unit)


def control_of_others(board: Board, state: State) -> tuple[NDArray[np.int64], list[int]]:
    """On each objective: the control of each enemy team, with 0 for our own, and that of the side to move's allies."""
    control, ours = np.zeros((board.objective_count, board.team_count), np.int64), board.sides[state.side].team
    for objective, side in product(range(board.objective_count), {*range(board.side_count)} - {state.side}):
        control[objective, board.sides[side].team] += side_control(board, state, side, objective)
    allied = control[:, ours].tolist()
    control[:, ours] = 0
    return control, allied
