"""The movement phase."""

import math

from planner.jit.decorators import entry_point, jitable
from planner.rules.board import Board
from planner.rules.dice import roll_d6
from planner.rules.refusals import Rule
from planner.rules.state import NOBODY, Action, Command, EventKind, State, note
from planner.rules.table.paths import path_length
from planner.rules.table.units import engagements_at, has_room, place
from planner.scenario.consistency import TOLERANCE


@jitable
def longest_move(state: State, unit: int, advancing: bool) -> float:
    extra = state.roll if state.roller == unit else 6 if advancing else 0
    return state.units[unit].move + extra


@jitable
def advance_needed(state: State, unit: int, distance: float) -> int:
    return max(1, math.ceil(distance - state.units[unit].move - TOLERANCE))


@jitable
def spot_refusal(board: Board, state: State, unit: int, x: float, y: float) -> Rule:
    if not has_room(board, state, unit, x, y):
        return Rule.NO_ROOM
    return Rule.ENDS_ENGAGED if engagements_at(board, state, unit, x, y) > 0 else Rule.KEPT


@entry_point
def move_distance(board: Board, state: State, command: Command) -> float:
    most = longest_move(state, command.unit, command.action == Action.ADVANCE)
    return path_length(board, state, command.unit, command.x, command.y, most, NOBODY)


@jitable
def move_refusal(board: Board, state: State, command: Command) -> Rule:
    engaged = state.units[command.unit].engagements > 0
    if engaged != (command.action == Action.FALL_BACK):
        return Rule.ENGAGED_MOVE if engaged else Rule.NOT_ENGAGED
    if state.roller == command.unit and command.action != Action.ADVANCE:
        return Rule.ALREADY_ADVANCING
    if not move_distance(board, state, command) < math.inf:
        return Rule.TOO_FAR
    return spot_refusal(board, state, command.unit, command.x, command.y)


@jitable
def move(board: Board, state: State, command: Command) -> None:
    """If an advance roll falls short, the unit stays ready, to choose again knowing the roll."""
    unit, distance = state.units[command.unit], move_distance(board, state, command)
    if command.action == Action.ADVANCE and not unit.advanced:
        unit.advanced, needed = True, advance_needed(state, command.unit, distance)
        state.roll = roll_d6(state, 1)
        note(state, EventKind.ROLL, command.unit, NOBODY, state.roll).needed = needed
        if state.roll < needed:
            state.roller = command.unit
            return
    place(board, state, command.unit, command.x, command.y)
    unit.moved, unit.fell_back, unit.ready = distance, command.action == Action.FALL_BACK, False
    state.roller = NOBODY
