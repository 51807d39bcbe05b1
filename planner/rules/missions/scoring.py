"""Control of objectives, and victory points."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.board import Board, army, includes
from planner.rules.missions.mission import Moment
from planner.rules.position import NOBODY, Unit
from planner.rules.state import EventKind, State, note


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
    """Of the team with the most control, the side with the most, or else the first. NOBODY if teams tie."""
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
    return leader


@jitable
def team_controls(board: Board, state: State, team: int, objective: int) -> bool:
    side = controller(board, state, objective)
    return side != NOBODY and board.sides[side].team == team


@jitable
def points_on_offer(board: Board, state: State, side: int) -> int:
    """What the side would score if it scored now."""
    points = 0
    for objective in range(board.objective_count):
        if controller(board, state, objective) == side:
            points += board.objectives[objective].points
    return min(points, board.mission.most_points)


@jitable
def scores_at(board: Board, moment: Moment, side: int, round: int) -> bool:
    due = False
    for index in range(board.mission.award_count):
        award = board.mission.awards[index]
        due |= award.moment == moment and includes(award.sides, side) and award.first_round <= round <= award.last_round
    return due


@jitable
def score_objectives(board: Board, state: State, moment: Moment) -> None:
    if scores_at(board, moment, state.side, state.battle_round):
        points = points_on_offer(board, state, state.side)
        state.score[state.side] += points
        note(state, EventKind.SCORE, NOBODY, NOBODY, points)
