"""The decision tree that picks a unit's ploy in playouts, and the cues that it asks about."""

from enum import IntEnum
from typing import Annotated

from planner.rules.board import Board, army, includes
from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.state import NOBODY, Phase, State
from planner.rules.table import gap
from planner.search.evaluation import turns_left
from planner.search.ploys import nearest_enemy
from planner.tactics.errands import turns_to_reach
from planner.tactics.threats import points_left, strength

MOST_FORKS = 255
LEAF = -1
FAR = 99.0


class Cue(IntEnum):
    """The enemy is the nearest one. Shots and blows are shares of what their victim has left."""

    CHARGING = 0
    TURNS_LEFT = 1
    ENGAGED = 2
    CONTROL = 3
    STRENGTH = 4
    ON_AN_OBJECTIVE = 5
    FRIENDS_ON_ITS_OBJECTIVE = 6
    TURNS_TO_ANOTHER_OBJECTIVE = 7
    INCHES_TO_ENEMY = 8
    ENEMY_ON_AN_OBJECTIVE = 9
    SHOTS_DEALT = 10
    BLOWS_DEALT = 11
    BLOWS_TAKEN = 12


class Fork(Record):
    cue: int  # or LEAF
    below: float
    then: int  # the next fork; of a leaf, its ploy
    otherwise: int


class PloyTree(Record):
    forks: Annotated[list[Fork], MOST_FORKS]


@jitable
def pick_ploy(tree: PloyTree, board: Board, state: State, unit: int) -> int:
    fork, enemy = tree.forks[0], nearest_enemy(board, state, unit)
    while fork.cue != LEAF:
        fork = tree.forks[fork.then if read_cue(board, state, unit, enemy, fork.cue) < fork.below else fork.otherwise]
    return fork.then


@entry_point
def read_cue(board: Board, state: State, index: int, enemy: int, cue: int) -> float:
    unit = state.units[index]
    if cue == Cue.CHARGING:
        return 1.0 * (state.phase == Phase.CHARGE)
    if cue == Cue.TURNS_LEFT:
        return float(turns_left(board, state))
    if cue == Cue.ENGAGED:
        return 1.0 * (unit.foes > 0)
    if cue == Cue.CONTROL:
        return float(unit.control)
    if cue == Cue.STRENGTH:
        return unit.wounds / board.profiles[index].wounds
    if cue == Cue.ON_AN_OBJECTIVE:
        return 1.0 * (unit.objectives != 0)
    if cue == Cue.FRIENDS_ON_ITS_OBJECTIVE:
        return _friends_on_its_objective(board, state, index)
    if cue == Cue.TURNS_TO_ANOTHER_OBJECTIVE:
        return _turns_to_another_objective(board, state, index)
    if enemy == NOBODY:
        return FAR if cue == Cue.INCHES_TO_ENEMY else 0.0
    return _read_enemy(board, state, index, enemy, cue)


@jitable
def _read_enemy(board: Board, state: State, unit: int, enemy: int, cue: int) -> float:
    if cue == Cue.INCHES_TO_ENEMY:
        return gap(board, state, unit, enemy)
    if cue == Cue.ENEMY_ON_AN_OBJECTIVE:
        return 1.0 * (state.units[enemy].objectives != 0)
    striker, victim = (enemy, unit) if cue == Cue.BLOWS_TAKEN else (unit, enemy)
    profile = board.profiles[striker]
    power = profile.firepower[victim] if cue == Cue.SHOTS_DEALT else profile.melee_power[victim]
    return power * strength(board, state, striker) / max(points_left(board, state, victim), 1.0)


@jitable
def _friends_on_its_objective(board: Board, state: State, unit: int) -> float:
    friends = 0.0
    for friend in army(board, board.profiles[unit].side):
        friends += friend != unit and state.units[friend].objectives & state.units[unit].objectives != 0
    return friends


@jitable
def _turns_to_another_objective(board: Board, state: State, index: int) -> float:
    unit, least = state.units[index], FAR
    for objective in range(board.objective_count):
        if not includes(unit.objectives, objective):
            least = min(least, turns_to_reach(board, state, index, unit.x, unit.y, objective))
    return least
