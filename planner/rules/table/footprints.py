"""A footprint shrinks as its models die. Its owner removes them from the side that matters least."""

import math

from planner.jit.decorators import jitable
from planner.jit.words import lowest_bit
from planner.rules.board import Board, Profile
from planner.rules.position import Unit, on_table
from planner.rules.state import State
from planner.rules.table.geometry import contains, length, nearest_on_line
from planner.rules.table.units import disengage, nearest_enemy, place
from planner.scenario.schema import FOOTPRINT_SLACK


@jitable
def radius_of_survivors(profile: Profile, unit: Unit) -> float:
    squares = 0.0
    for group in range(profile.group_count):
        squares += unit.alive[group] * profile.groups[group].base ** 2
    return math.sqrt(squares * (FOOTPRINT_SLACK if unit.models > 1 else 1.0))


@jitable
def shrink(board: Board, state: State, index: int) -> None:
    """The new footprint lies within the old one, so it always has room."""
    unit = state.units[index]
    radius = min(radius_of_survivors(board.profiles[index], unit), unit.radius)  # models may have returned
    if not on_table(unit):
        unit.radius = radius
        return
    x, y = _what_it_keeps_to(board, state, index)
    share = min((unit.radius - radius) / max(length(x - unit.x, y - unit.y), 1e-9), 1.0)
    disengage(board, state, index)
    unit.radius = radius
    place(board, state, index, unit.x + share * (x - unit.x), unit.y + share * (y - unit.y))


@jitable
def _what_it_keeps_to(board: Board, state: State, index: int) -> tuple[float, float]:
    """Its opponent in a fight, or else its objective, or else its own centre."""
    unit = state.units[index]
    if unit.engagements > 0:
        enemy = state.units[nearest_enemy(board, state, index)]
        return enemy.x, enemy.y
    if unit.objectives != 0:
        return nearest_of_objective(board, lowest_bit(unit.objectives), unit.x, unit.y)
    return unit.x, unit.y


@jitable
def nearest_of_objective(board: Board, objective: int, x: float, y: float) -> tuple[float, float]:
    """The nearest point of an area, or the centre of a circle."""
    marker = board.objectives[objective]
    nearest, least = (marker.x, marker.y), math.inf
    for corner in range(marker.outline.corner_count):
        p, q = marker.outline.corners[corner], marker.outline.corners[corner + 1]
        point = nearest_on_line(x, y, p.x, p.y, q.x, q.y)
        if length(point[0] - x, point[1] - y) < least:
            nearest, least = point, length(point[0] - x, point[1] - y)
    return (x, y) if contains(marker.outline, x, y) else nearest
