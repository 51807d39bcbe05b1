"""How a battle stands at the start of a turn, as each team's score. The scores add up to 1."""

import math
from typing import Annotated

from planner.evaluation.cards import CARD_STAKE
from planner.evaluation.features import CLASSIC_COUNT, FEATURE_COUNT, MOVE, Features, read_features
from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.rules.board import Board
from planner.rules.position import Phase
from planner.rules.sequence import turns_left
from planner.rules.state import State
from planner.scenario import limits

SURE = 0.9  # of the score is for the result, or its chance; so an unfinished battle never counts as a win
WIDE_MARGIN = 15.0  # in a finished battle, the margin that makes the rest of the score e to 1
FITTED_TURNS = 9  # with more left than this, weights grow in proportion to them, and scale with their root


class Stage(Record):
    """For one way of scoring and one number of turns left."""

    weights: Annotated[list[float], FEATURE_COUNT]  # times the features, the margin still to come
    scale: float  # the margin that makes the odds e to 1, as a share of a round's stake; 0 if it was not fitted
    features_used: int


class Evaluator(Record):
    stages: Annotated[list[Stage], 3 * FITTED_TURNS]  # scoring in the command phase, at the end of the turn, by cards
    results_only: bool  # a finished battle scores for the result alone, and not its margin
    features: Features
    points: Annotated[list[float], limits.SIDES]  # that each team has, and should gain on the others
    scores: Annotated[list[float], limits.SIDES]


@entry_point
def evaluate(evaluator: Evaluator, board: Board, state: State) -> None:
    """Fill in `evaluator.scores`."""
    teams, points, scores = board.team_count, evaluator.points, evaluator.scores
    for team in range(teams):
        points[team] = 0.0
    for side in range(board.side_count):
        points[board.sides[side].team] += state.score[side]
    over = state.phase == Phase.OVER
    scale = WIDE_MARGIN if over else _add_margins_to_come(evaluator, board, state)
    highest, total, leaders = -math.inf, 0.0, 0
    for team in range(teams):
        highest = max(highest, points[team])
    for team in range(teams):  # a softmax, which for two teams is the logistic curve
        scores[team] = math.exp((points[team] - highest) / scale)
        total, leaders = total + scores[team], leaders + (points[team] == highest)
    for team in range(teams):
        share, won = scores[team] / total, (points[team] == highest) / leaders
        sure = 1.0 if evaluator.results_only else SURE
        scores[team] = sure * won + (1 - sure) * share if over else sure * share + (1 - sure) / teams


@jitable
def _add_margins_to_come(evaluator: Evaluator, board: Board, state: State) -> float:
    """Returns the scale. The weights are fitted to two sides, as the side to move sees them.

    With more teams, each is set against all the others as though it were to move. A lead then counts once for a team
    and once against its rivals, so half of it is taken.
    """
    left = math.ceil(2 * turns_left(board, state) / board.side_count)
    turns, features = min(left, FITTED_TURNS), evaluator.features
    by_cards = board.mission.card_count > 0 and evaluator.stages[2 * FITTED_TURNS].scale > 0
    stage = evaluator.stages[(2 if by_cards else int(board.mission.scores_late)) * FITTED_TURNS + turns - 1]
    for team in range(board.team_count):
        if board.team_count > 2 or team == board.sides[state.side].team:
            read_features(board, state, team, features, stage.features_used)
            for feature in range(stage.features_used):
                weight = stage.weights[feature] * (1.0 if feature in (MOVE, CLASSIC_COUNT) else left / turns)
                evaluator.points[team] += weight * features.values[feature] / (2 if board.team_count > 2 else 1)
    return stage.scale * math.sqrt(left / turns) * (CARD_STAKE if by_cards else max(features.values[MOVE], 1.0))
