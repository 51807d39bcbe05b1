"""Questions of the form "what if", for callers in Python."""

import numpy as np
from numpy.typing import NDArray

from planner.jit.decorators import entry_point
from planner.rules.attack.damage import lose_one_by_one
from planner.rules.board import Board
from planner.rules.state import State
from planner.rules.table.units import place


@entry_point
def set_down(board: Board, state: State, unit: int, x: float, y: float) -> None:
    """Put a unit somewhere, whatever the rules say."""
    place(board, state, unit, x, y)


@entry_point
def control_by_wounds_lost(board: Board, state: State, unit: int) -> NDArray[np.float64]:
    """The unit's control after losing no wounds, one wound, and so on."""
    state.spare[0] = state.units[unit]
    controls = np.zeros(state.units[unit].wounds + 1)
    for lost in range(len(controls)):
        controls[lost] = state.spare[0].control
        lose_one_by_one(board.profiles[unit], state.spare[0], 1)
    return controls
