"""How a battle stands at the start of a turn, as the first side's score from 0 to 1."""

import math
from typing import Annotated

from planner.rules.board import Board
from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.state import Phase, State
from planner.search.signs import MOVE, SIGN_COUNT, Signs, read_signs

SURE = 0.9  # an unfinished battle scores no further than this from a draw, as a share of a win
WIDE_MARGIN = 30.0
FITTED_TURNS = 9  # with more left than this, weights grow in proportion to them, and doubt with their root


class Stage(Record):
    """For one way of scoring and one number of turns left."""

    weights: Annotated[list[float], SIGN_COUNT]  # times the signs, the margin still to come
    doubt: float  # the margin that makes the odds e to 1, as a share of a round's stake


class Judge(Record):
    stages: Annotated[list[Stage], 2 * FITTED_TURNS]  # scoring in the command phase, and then at the end of the turn
    signs_used: int
    signs: Signs


@entry_point
def evaluate(judge: Judge, board: Board, state: State) -> float:
    margin = float(state.score[0] - state.score[1])
    if state.phase == Phase.OVER:
        won = (margin > 0) - (margin < 0)
        return 0.5 + (SURE * won + (1 - SURE) * math.tanh(margin / WIDE_MARGIN)) / 2
    turns = min(turns_left(board, state), FITTED_TURNS)
    stage = judge.stages[board.scores_at_end_of_turn * FITTED_TURNS + turns - 1]
    stretch = turns_left(board, state) / turns
    read_signs(board, state, judge.signs, judge.signs_used)
    for sign in range(judge.signs_used):
        growth = 1.0 if sign == MOVE else stretch
        margin += (1 - 2 * state.side) * growth * stage.weights[sign] * judge.signs.values[sign]
    doubt = stage.doubt * math.sqrt(stretch) * max(judge.signs.values[MOVE], 1.0)
    return 0.5 + SURE * math.tanh(margin / (2 * doubt)) / 2


@jitable
def turns_left(board: Board, state: State) -> int:
    return 2 * (board.rounds - state.battle_round + 1) - state.side
