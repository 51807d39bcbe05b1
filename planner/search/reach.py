"""The area in which HOO looks for a place for a unit: all that it can reach with no more dice."""

import math

from planner.jit.decorators import jitable
from planner.mcts.simulator import NO_ACTION, NO_AREA, Box
from planner.rules.actions import move_to
from planner.rules.board import Board
from planner.rules.decisions import is_reaction
from planner.rules.phases.movement import longest_move
from planner.rules.position import Phase, on_table
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.search.codes import decode, encode


@jitable
def reach_of(board: Board, state: State, unit: int) -> Box:
    if state.phase != Phase.MOVEMENT or is_reaction(state) or not on_table(state.units[unit]):
        return NO_AREA
    x, y, reach = state.units[unit].x, state.units[unit].y, longest_move(state, unit, False)
    return max(x - reach, 0.0), max(y - reach, 0.0), min(x + reach, board.width), min(y + reach, board.depth)


@jitable
def move_within_reach(board: Board, state: State, unit: int, x: float, y: float) -> int:
    """The order's code, or NO_ACTION if the referee would refuse it. Orders give places in hundredths."""
    code = encode(
        move_to(state, unit, math.floor(x * 100 + 0.5) / 100, math.floor(y * 100 + 0.5) / 100, state.units[unit].move)
    )
    return code if refusal(board, state, decode(code)) == Rule.KEPT else NO_ACTION
