"""Windows: the moments at which play stops for a side to use a stratagem or an ability. `wait` passes one."""

from planner.jit.decorators import jitable
from planner.rules.abilities.choices import can_use, choices_in_window, in_hand
from planner.rules.abilities.deeds import set_off
from planner.rules.abilities.records import RollKind
from planner.rules.board import Board, army, not_in_classic, opponents
from planner.rules.decisions import interrupt, resume
from planner.rules.position import NOBODY, DecisionKind
from planner.rules.state import State


@not_in_classic()
def reach_moment(board: Board, state: State, side: int, moment: int, unit: int) -> None:
    """For one unit of the side, or for all. A window opens only if there is something to use."""
    set_off(board, state, side, moment, unit)
    user = _first_user(board, state, side, moment, unit)
    if user != NOBODY:
        interrupt(state, side, DecisionKind.WINDOW.value, unit, 0)
        state.decision.moment, state.decision.asked = moment, user


@not_in_classic()
def reach_for_opponents(board: Board, state: State, side: int, moment: int) -> None:
    """Windows stack, so the next side's is opened last."""
    others = opponents(board, side)
    for index in range(len(others) - 1, -1, -1):
        reach_moment(board, state, others[index], moment, NOBODY)


@not_in_classic()
def reach_for_all(board: Board, state: State, moment: int) -> None:
    for offset in range(board.side_count - 1, -1, -1):
        reach_moment(board, state, (state.side + offset) % board.side_count, moment, NOBODY)


@not_in_classic()
def close_spent_windows(board: Board, state: State) -> None:
    decision = state.decision
    while decision.kind == DecisionKind.WINDOW.value:
        decision.asked = _first_user(board, state, decision.side, decision.moment, decision.unit)
        if decision.asked != NOBODY:
            return
        resume(state)


@jitable
def _first_user(board: Board, state: State, side: int, moment: int, only: int) -> int:
    choices = choices_in_window(board, side, moment) & in_hand(board, state, side)
    if choices != 0:
        for unit in army(board, side) if only == NOBODY else range(only, only + 1):
            if state.units[unit].models > 0 and can_use(board, state, choices, unit, RollKind.SAVE.value):
                return unit
    return NOBODY
