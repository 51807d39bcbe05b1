"""Playing an action, and on to the next real choice: for one battle from Python, or for a batch in compiled code."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.environment.actions import Fixed, Mask, Offer, list_actions
from planner.environment.layout import Layout
from planner.environment.observations import Observation, observe
from planner.environment.rewards import team_lead
from planner.jit.decorators import entry_point, jitable
from planner.policies.script import script_command
from planner.rules.actions import Action
from planner.rules.board import Board, includes
from planner.rules.commands import Command, command_of
from planner.rules.opening import Opening, restart
from planner.rules.position import Phase
from planner.rules.referee import carry_out
from planner.rules.state import State

Integers = NDArray[np.int64]
RESTART = -1  # in place of an action
EVERY_SIDE = -1  # as a set


@jitable
def chosen_command(board: Board, state: State, offers: list[Offer], action: int) -> Command:
    """An action that is not open is taken for waiting or, where the unit may not wait, for the script's order."""
    action = action if offers[action].is_open else Fixed.WAIT.value
    return (
        command_of(offers[action])
        if action != Fixed.SCRIPT and offers[action].is_open
        else script_command(board, state)
    )


@jitable
def play_to_a_choice(board: Board, state: State, layout: Layout, offers: list[Offer], mask: Mask, sides: int) -> None:
    """Gives the orders that leave nothing to choose, until the end, or until a side outside the set is to act."""
    while state.phase != Phase.OVER and includes(sides, state.decision.side):
        list_actions(board, state, layout, offers, mask)
        if has_a_choice(board, state, mask):
            return
        waits = mask[Fixed.WAIT.value]  # as the script would
        carry_out(board, state, command_of(offers[Fixed.WAIT.value]) if waits else script_command(board, state))


@jitable
def has_a_choice(board: Board, state: State, mask: Mask) -> bool:
    if mask[Fixed.WAIT.value + 1 :].any():
        return True
    return bool(mask[Fixed.WAIT.value]) and script_command(board, state).action != Action.WAIT


class Batch(NamedTuple):
    """Each array has a row for each battle."""

    states: list[State]
    learners: Integers  # the set of sides that choose by actions; the script plays the rest
    actions: Integers
    offers: list[list[Offer]]
    masks: Mask
    observations: Observation
    sides: Integers  # whose observation it is
    leads: Integers  # each side's, after the step and before any restart
    over: NDArray[np.bool_]
    last_observations: Observation  # of a battle that is over


@entry_point
def step_batch(board: Board, layout: Layout, opening: Opening, batch: Batch, first: int, end: int) -> None:
    for row in range(first, end):
        state, action = batch.states[row], batch.actions[row]
        if action != RESTART:
            if state.phase != Phase.OVER:
                carry_out(board, state, chosen_command(board, state, batch.offers[row], action))
            _play_to_a_learner(board, state, layout, batch, row)
            for side in range(board.side_count):
                batch.leads[row, side] = team_lead(board, state, side)
            batch.over[row] = state.phase == Phase.OVER
            if batch.over[row]:
                observe(board, state, layout, batch.sides[row], batch.last_observations[row])
        if action == RESTART or batch.over[row]:
            restart(board, state, opening)
            _play_to_a_learner(board, state, layout, batch, row)
        if state.phase != Phase.OVER:
            batch.sides[row] = state.decision.side
        observe(board, state, layout, batch.sides[row], batch.observations[row])


@jitable
def _play_to_a_learner(board: Board, state: State, layout: Layout, batch: Batch, row: int) -> None:
    while True:
        play_to_a_choice(board, state, layout, batch.offers[row], batch.masks[row], batch.learners[row])
        if state.phase == Phase.OVER or includes(batch.learners[row], state.decision.side):
            return
        carry_out(board, state, script_command(board, state))
