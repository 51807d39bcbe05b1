"""How a battle stands at the start of a turn, as the first side's score from 0 to 1."""

import math

from planner.rules.board import Board
from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.scoring import control_of
from planner.rules.state import Phase, State
from planner.tactics.errands import turns_to_reach
from planner.tactics.threats import points_left

# Victory points by the end, fitted to the script's battles by benchmarks/evaluation_fit.py.
WEIGHTS = (0.12, 0.113, 0.046)
DOUBT = 3.1  # points of margin that make the odds e to 1, with one turn to go
SURE = 0.9  # an unfinished battle scores no further than this from a draw, as a share of a win
WIDE_MARGIN = 30.0
POINTS_A_CONTROL = 20.0  # army points that count for as much at an objective as one point of control


class Judge(Record):
    kind: int


@entry_point
def evaluate(judge: Judge, board: Board, state: State) -> float:
    margin = float(state.score[0] - state.score[1])
    if state.phase == Phase.OVER:
        won = (margin > 0) - (margin < 0)
        return 0.5 + (SURE * won + (1 - SURE) * math.tanh(margin / WIDE_MARGIN)) / 2
    signs = features(board, state)
    for index in range(len(WEIGHTS)):
        margin += WEIGHTS[index] * signs[index]
    return 0.5 + SURE * math.tanh(margin / (2 * DOUBT * math.sqrt(turns_left(board, state)))) / 2


@jitable
def turns_left(board: Board, state: State) -> int:
    return 2 * (board.rounds - state.battle_round + 1) - state.side


@entry_point
def features(board: Board, state: State) -> tuple[float, float, float]:
    """Material, presence at the objectives, and having the move. Each favours the first side when positive."""
    turns, stake, mover = turns_left(board, state), 0.0, 1 - 2 * state.side
    presence = 0.0
    for objective in range(board.objective_count):
        lead, total = 0.0, 1.0
        for index in range(board.unit_count):
            unit = state.units[index]
            if unit.models > 0:
                away = turns_to_reach(board, state, index, unit.x, unit.y, objective)
                pull = (control_of(unit) + points_left(board, state, index) / POINTS_A_CONTROL) / (1 + 2 * away**2)
                lead, total = lead + pull * (1 - 2 * board.profiles[index].side), total + pull
        presence += board.objectives[objective].points * lead / total
        stake += board.objectives[objective].points
    lead, total = 0.0, 1.0
    for index in range(board.unit_count):
        points = points_left(board, state, index)
        lead, total = lead + points * (1 - 2 * board.profiles[index].side), total + points
    stake += board.kill_points * board.unit_count / (2 * board.rounds)
    return turns * stake * lead / total, turns * presence, mover * stake
