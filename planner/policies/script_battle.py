"""A battle in which the script plays every side, with no return to Python between its orders."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.policies.script import script_command_for
from planner.rules.actions import EVERY_PHASE, Action, is_use, phase_of, plain_command
from planner.rules.battle import score_before_round
from planner.rules.board import Board
from planner.rules.dice import set_dice
from planner.rules.opening import Opening, restart
from planner.rules.position import NOBODY, Phase
from planner.rules.referee import carry_out
from planner.rules.seeding import dice_of_seed
from planner.rules.sequence import next_unit, turns_left
from planner.rules.state import State
from planner.scenario import limits

EVERY_TURN = limits.SIDES * limits.ROUNDS + 1


class SideTally(Record):
    choices: int  # its orders, with `wait`
    orders: int  # without
    turns: int  # its own, in which it had a choice
    most_choices: int  # in one of those
    action_count: int
    actions: Annotated[list[int], len(Action)]  # that it has ordered, by their first use
    counts: Annotated[list[int], len(Action)]  # for each of those


class Tally(Record):
    begun: bool
    turns: int  # in the whole battle
    turns_played: int
    choices: int  # of all sides
    first_round: int  # of those that have ended
    last_round: int
    scores: Annotated[list[int], limits.SIDES * (limits.ROUNDS + 2)]  # by round, and then by side
    sides: Annotated[list[SideTally], limits.SIDES]


@entry_point
def play_by_script(
    board: Board,
    state: State,
    start: State,
    has_decision: bool,
    has_acted: NDArray[np.bool_],
    seed: tuple[int, int],
    tally: Tally,
    turns: int,
) -> None:
    """Play up to so many more turns. With a blank tally it first begins the battle, from the halves of its seed.

    The `Opening` comes in pieces, since Numba is slow to work out the type of a named tuple.
    """
    if not tally.begun:
        set_dice(state, dice_of_seed(seed[0], seed[1]))
        restart(board, state, Opening(start, has_decision, has_acted))
        tally.begun, tally.turns = True, 0 if state.phase == Phase.OVER else turns_left(board, state)
        tally.first_round, tally.last_round = max(state.battle_round, 1), 0
    for _ in range(min(turns, tally.turns - tally.turns_played)):
        number = state.battle_round
        _play_turn(board, state, tally)
        tally.turns_played += 1
        if state.phase == Phase.OVER or state.battle_round > number > 0:
            _note_score(board, state, tally, number)


@jitable
def _play_turn(board: Board, state: State, tally: Tally) -> None:
    battle_round, mover = state.battle_round, tally.sides[state.side]
    side, before = state.side, mover.choices
    while state.battle_round == battle_round and state.side == side and state.phase != Phase.OVER:
        command, unit = plain_command(Action.END_PHASE, NOBODY), next_unit(board, state)
        if unit != NOBODY:
            command = script_command_for(board, state, unit)
            tally.choices += 1
            _count(tally.sides[state.decision.side], command.action)
        carry_out(board, state, command)
    mover.turns += mover.choices > before
    mover.most_choices = max(mover.most_choices, mover.choices - before)


@jitable
def _count(side: SideTally, action: int) -> None:
    side.choices += 1
    if is_use(action) or phase_of(action) != EVERY_PHASE:
        index = 0
        while index < side.action_count and side.actions[index] != action:
            index += 1
        side.actions[index], side.action_count = action, max(side.action_count, index + 1)
        side.counts[index] += 1
        side.orders += 1


@jitable
def _note_score(board: Board, state: State, tally: Tally, number: int) -> None:
    """The next round's first command phase has been played, and its points belong to that round."""
    tally.last_round = number
    for side in range(board.side_count):
        score = state.score[side] if state.phase == Phase.OVER else score_before_round(state, side)
        tally.scores[number * board.side_count + side] = score
