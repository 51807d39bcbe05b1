"""Control of objectives."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.board import Board, army, includes, not_in_classic
from planner.rules.position import NOBODY, Unit
from planner.rules.state import State


@jitable
def control_of(unit: Unit) -> int:
    return 0 if unit.shocked else unit.control


@jitable
def side_control(board: Board, state: State, side: int, objective: int) -> int:
    total = 0
    for unit in army(board, side):
        if includes(state.units[unit].objectives, objective):
            total += control_of(state.units[unit])
    return total


@entry_point
def controller(board: Board, state: State, objective: int) -> int:
    """Of the team with the most control, the side with the most, or else the first.

    If teams tie, it is the side that has kept it, or NOBODY.
    """
    leader, highest = NOBODY, 0
    for team in range(board.team_count):
        total, foremost, most = 0, NOBODY, 0
        for side in range(board.side_count):
            control = side_control(board, state, side, objective) if board.sides[side].team == team else 0
            total += control
            if control > most:
                foremost, most = side, control
        if total >= highest:
            leader, highest = foremost if total > highest else NOBODY, total
    return leader if leader != NOBODY else _keeper(board, state, objective)


@not_in_classic(NOBODY)
def _keeper(board: Board, state: State, objective: int) -> int:
    for side in range(board.side_count):
        if includes(state.scorecards[side].kept, objective):
            return side
    return NOBODY


@jitable
def release_lost_objectives(board: Board, state: State) -> None:
    for side in range(board.side_count):
        scorecard = state.scorecards[side]
        if scorecard.kept != 0:
            scorecard.kept = held_by(board, state, side, scorecard.kept)


@jitable
def team_controls(board: Board, state: State, team: int, objective: int) -> bool:
    side = controller(board, state, objective)
    return side != NOBODY and board.sides[side].team == team


@jitable
def held_by(board: Board, state: State, side: int, among: int) -> int:
    """Those of a set of objectives that the side controls."""
    touched, held = state.scorecards[side].kept, 0
    for unit in army(board, side):
        touched |= state.units[unit].objectives
    for objective in range(board.objective_count):
        if includes(touched & among, objective) and controller(board, state, objective) == side:
            held |= 1 << objective
    return held
