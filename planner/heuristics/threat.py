"""Rough and quick estimates, in points, of what one unit can do to another."""

from planner.jit.decorators import inlined, jitable
from planner.rules.board import Board
from planner.rules.phases.eligibility import CHARGE_RANGE
from planner.rules.phases.targeting import targeted_within
from planner.rules.state import State
from planner.rules.table.sight import DETECTION_RANGE, in_sight

THROUGH_COVER = 0.78  # cover costs about one hit in four or five
ROUND_A_CORNER = 0.4  # the chance that a move opens a blocked line of sight
SURE_CHARGE = 3.0  # inches; from here to the longest charge its chance falls roughly in a line


@jitable
def strength(board: Board, state: State, unit: int) -> float:
    return state.units[unit].models / board.profiles[unit].models


@jitable
def points_left(board: Board, state: State, unit: int) -> float:
    return state.units[unit].wounds * board.profiles[unit].wound_worth


@inlined
def threat(board: Board, state: State, unit: int, target: int, gap: float, hidden: bool) -> tuple[float, float]:
    """The fire and the blows that the unit can bring to bear after one move, on open ground."""
    profile, power, closest = board.profiles[unit], strength(board, state, unit), gap - state.units[unit].move
    in_range = closest <= min(profile.useful_range, sighting_range(board, state, unit, target, hidden))
    return power * profile.firepower[target] * in_range, power * profile.melee_power[target] * charge_odds(closest)


@jitable
def share_that_bears(board: Board, state: State, unit: int, target: int, x: float, y: float) -> float:
    """Of that fire, at a target that stands at (x, y). Sight is dear to test, so the script goes without."""
    if is_tied_up(board, state, unit):
        return 0.0
    return 1.0 if in_sight(board, state, target, x, y, unit) else ROUND_A_CORNER


@jitable
def sighting_range(board: Board, state: State, unit: int, target: int, hidden: bool) -> float:
    longest = min(board.profiles[unit].longest_range, DETECTION_RANGE) if hidden else board.profiles[unit].longest_range
    return min(longest, targeted_within(board, state, target))


@jitable
def charge_odds(gap: float) -> float:
    return min(max((CHARGE_RANGE - 1 - gap) * (1 / (CHARGE_RANGE - 1 - SURE_CHARGE)), 0.0), 1.0)


@jitable
def is_tied_up(board: Board, state: State, unit: int) -> bool:
    """So that it can hardly shoot, or be shot at."""
    return state.units[unit].engagements > 0 and not board.profiles[unit].large
