"""From a scenario's position to its first decision, which may take dice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.jit.decorators import jitable
from planner.rules.actions import Action, plain_command
from planner.rules.board import Board
from planner.rules.position import NOBODY, Phase
from planner.rules.referee import carry_out
from planner.rules.sequence import begin_phase
from planner.rules.setup import opening_state
from planner.rules.state import State, copy_position
from planner.scenario.schema import Scenario


class Opening(NamedTuple):
    position: State  # before any phase has begun
    has_decision: bool  # the scenario was saved at one, so there is no phase to begin
    has_acted: NDArray[np.bool_]  # for each unit, in that phase


def opening_of(scenario: Scenario, board: Board) -> Opening:
    has_acted = np.array([unit.status.ready is False for unit in scenario.units])
    return Opening(opening_state(scenario, board), bool(scenario.status.decisions), has_acted)


@jitable
def begin_battle(board: Board, state: State, opening: Opening) -> None:
    """The state has its dice, and the opening's position."""
    if opening.has_decision:
        return
    phase = int(state.phase) if state.battle_round else Phase.DEPLOYMENT.value
    state.under_way |= phase > Phase.MOVEMENT and phase != Phase.DEPLOYMENT
    begin_phase(board, state, phase)
    if state.phase == Phase.COMMAND:
        carry_out(board, state, plain_command(Action.END_PHASE, NOBODY))
    for unit in range(board.unit_count):
        if opening.has_acted[unit]:
            state.units[unit].ready = False


@jitable
def restart(board: Board, state: State, opening: Opening) -> None:
    """The dice roll on from where they were."""
    copy_position(board, opening.position, state)
    begin_battle(board, state, opening)
