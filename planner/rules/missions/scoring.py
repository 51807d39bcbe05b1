"""Battle-shock, control of objectives, and victory points."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.board import Board, army, includes
from planner.rules.dice import roll_d6
from planner.rules.state import NOBODY, EventKind, State, Unit, note

MOST_POINTS_A_ROUND = 15
FIRST_SCORING_ROUND = 2  # unless sides score at the end of their turns


@jitable
def test_for_shock(board: Board, state: State, index: int) -> None:
    profile, unit = board.profiles[index], state.units[index]
    weakened = 2 * unit.models <= profile.models if profile.models > 1 else 2 * unit.wounds <= profile.wounds
    if unit.models == 0 or not (weakened or unit.shocked):
        return
    leadership = 12
    for group in range(profile.group_count):
        if unit.alive[group] > 0:
            leadership = min(leadership, profile.groups[group].leadership)
    test = roll_d6(state, 2)
    unit.shocked = test < leadership
    note(state, EventKind.SHOCK_TEST, index, index, test).needed = leadership


@jitable
def control_of(unit: Unit) -> int:
    return 0 if unit.shocked else unit.control


@entry_point
def control(board: Board, state: State, side: int, objective: int) -> int:
    total = 0
    for unit in army(board, side):
        if includes(state.units[unit].objectives, objective):
            total += control_of(state.units[unit])
    return total


@entry_point
def controller(board: Board, state: State, objective: int) -> int:
    lead = control(board, state, 0, objective) - control(board, state, 1, objective)
    return NOBODY if lead == 0 else int(lead < 0)


@jitable
def points_on_offer(board: Board, state: State, side: int) -> int:
    """What the side would score if it scored now."""
    points = 0
    for objective in range(board.objective_count):
        if controller(board, state, objective) == side:
            points += board.objectives[objective].points
    return min(points, MOST_POINTS_A_ROUND)


@jitable
def scores_at_end_of_turn(board: Board, side: int, round: int) -> bool:
    return board.scores_at_end_of_turn or (side == 1 and FIRST_SCORING_ROUND <= round == board.rounds)


@jitable
def scores_in_command_phase(board: Board, side: int, round: int) -> bool:
    return FIRST_SCORING_ROUND <= round <= board.rounds and not scores_at_end_of_turn(board, side, round)


@jitable
def score_objectives(board: Board, state: State) -> None:
    points = points_on_offer(board, state, state.side)
    state.score[state.side] += points
    note(state, EventKind.SCORE, NOBODY, NOBODY, points)
