"""Battle-shock tests."""

from planner.jit.decorators import jitable
from planner.rules.board import Board
from planner.rules.dice import roll_d6
from planner.rules.position import on_table
from planner.rules.state import EventKind, State, note


@jitable
def must_test(board: Board, state: State, index: int) -> bool:
    """In its command phase."""
    profile, unit = board.profiles[index], state.units[index]
    weakened = 2 * unit.models <= profile.models if profile.models > 1 else 2 * unit.wounds <= profile.wounds
    return on_table(unit) and (weakened or unit.shocked)


@jitable
def leadership_of(board: Board, state: State, index: int) -> int:
    profile, unit, leadership = board.profiles[index], state.units[index], 12
    for group in range(profile.group_count):
        if unit.alive[group] > 0:
            leadership = min(leadership, profile.groups[group].leadership)
    return leadership - unit.modifiers.leadership


@jitable
def take_shock_test(board: Board, state: State, index: int, modifier: int) -> None:
    needed, test = leadership_of(board, state, index) - modifier, roll_d6(state, 2)
    state.units[index].shocked = test < needed
    note(state, EventKind.SHOCK_TEST, index, index, test).needed = needed
