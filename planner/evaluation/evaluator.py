"""How a battle stands at the start of a turn, as the first side's score from 0 to 1."""

import math
from typing import Annotated

from planner.evaluation.features import FEATURE_COUNT, MOVE, Features, read_features
from planner.jit.decorators import entry_point
from planner.jit.records import Record
from planner.rules.board import Board
from planner.rules.sequence import turns_left
from planner.rules.state import Phase, State

SURE = 0.9  # an unfinished battle scores no further than this from a draw, as a share of a win
WIDE_MARGIN = 30.0
FITTED_TURNS = 9  # with more left than this, weights grow in proportion to them, and scale with their root


class Stage(Record):
    """For one way of scoring and one number of turns left."""

    weights: Annotated[list[float], FEATURE_COUNT]  # times the features, the margin still to come
    scale: float  # the margin that makes the odds e to 1, as a share of a round's stake


class Evaluator(Record):
    stages: Annotated[list[Stage], 2 * FITTED_TURNS]  # scoring in the command phase, and then at the end of the turn
    features_used: int
    features: Features


@entry_point
def evaluate(evaluator: Evaluator, board: Board, state: State) -> float:
    margin = float(state.score[0] - state.score[1])
    if state.phase == Phase.OVER:
        won = (margin > 0) - (margin < 0)
        return 0.5 + (SURE * won + (1 - SURE) * math.tanh(margin / WIDE_MARGIN)) / 2
    turns = min(turns_left(board, state), FITTED_TURNS)
    stage = evaluator.stages[board.scores_at_end_of_turn * FITTED_TURNS + turns - 1]
    stretch = turns_left(board, state) / turns
    read_features(board, state, evaluator.features, evaluator.features_used)
    for feature in range(evaluator.features_used):
        growth = 1.0 if feature == MOVE else stretch
        margin += (1 - 2 * state.side) * growth * stage.weights[feature] * evaluator.features.values[feature]
    scale = stage.scale * math.sqrt(stretch) * max(evaluator.features.values[MOVE], 1.0)
    return 0.5 + SURE * math.tanh(margin / (2 * scale)) / 2
