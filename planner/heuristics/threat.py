"""Rough and quick estimates, in points, of what one unit can do to another."""

from planner.jit.decorators import jitable
from planner.rules.board import Board
from planner.rules.dice import two_d6_chance
from planner.rules.state import State

THROUGH_COVER = 0.78  # cover costs about one hit in four or five
ROUND_A_CORNER = 0.4  # the chance that a move opens a blocked line of sight
FADING_RANGE = 8.0  # inches past a unit's useful range over which its fire falls to nothing


@jitable
def strength(board: Board, state: State, unit: int) -> float:
    return state.units[unit].models / board.profiles[unit].models


@jitable
def points_left(board: Board, state: State, unit: int) -> float:
    return state.units[unit].wounds * board.profiles[unit].wound_worth


@jitable
def threat_next_turn(
    board: Board, state: State, unit: int, target: int, gap: float, seen: bool, in_cover: bool
) -> float:
    """What the unit can do to the target after one move."""
    profile, closest = board.profiles[unit], gap - state.units[unit].move
    shooting = 0.0
    if closest <= profile.longest_range and not (_is_tied_up(board, state, unit) or _is_tied_up(board, state, target)):
        shooting = profile.firepower[target] * min(max(1 - (closest - profile.useful_range) / FADING_RANGE, 0.1), 1.0)
        shooting *= (1.0 if seen else ROUND_A_CORNER) * (THROUGH_COVER if in_cover else 1.0)
    melee = profile.melee_power[target] * two_d6_chance(int(closest + 1))
    return min((shooting + melee) * strength(board, state, unit), points_left(board, state, target))


@jitable
def _is_tied_up(board: Board, state: State, unit: int) -> bool:
    """So that it can hardly shoot, or be shot at."""
    return state.units[unit].engagements > 0 and not board.profiles[unit].large
