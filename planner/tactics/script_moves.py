"""Where the script moves: the best of a handful of places that a player would look at."""

import math
from typing import NamedTuple

from planner.rules.board import Board, Kind, enemies, includes
from planner.rules.compiling import jitable
from planner.rules.geometry import length
from planner.rules.movement import longest_move, spot_refusal
from planner.rules.paths import END, START, path_length, terrain_allows
from planner.rules.refusals import Rule
from planner.rules.state import NOBODY, Action, Command, State, move_command, plain_command
from planner.rules.table import ENGAGEMENT_RANGE
from planner.scenario.schema import OBJECTIVE_RADIUS
from planner.tactics import script_weights as weights
from planner.tactics.script_spots import Outlook, outlook_of, spot_worth

MARGIN = 0.05  # inches kept in hand against rounding
HOPED_ADVANCE = 4.0
LONGEST_DETOUR = 30.0
INSIDE = 0.3  # inches by which a unit steps into cover
# When a place is taken, try these turns from it, as (cosine, sine).
SWERVES = tuple((math.cos(angle), math.sin(angle)) for angle in map(math.radians, (0, 25, -25, 50, -50, 80, -80)))


class Choice(NamedTuple):
    x: float
    y: float
    travel: float
    worth: float


@jitable
def movement_command(board: Board, state: State, unit: int) -> Command:
    mover, outlook = state.units[unit], outlook_of(board, state, unit)
    best = Choice(mover.x, mover.y, 0.0, spot_worth(board, state, outlook, mover.x, mover.y, 0.0))
    stride = longest_move(state, unit, False) - MARGIN
    if stride > 0:
        best = _try_objective(board, state, outlook, best, outlook.first.objective, stride)
        best = _try_objective(board, state, outlook, best, outlook.second.objective, stride)
        best = _try_prey(board, state, outlook, best, stride)
        best = _try_cover(board, state, outlook, best, stride)
    if best.travel == 0:
        return plain_command(Action.WAIT, unit)
    if mover.foes > 0:
        return move_command(Action.FALL_BACK, unit, best.x, best.y)
    advancing = state.roller == unit or best.travel > mover.move
    return move_command(Action.ADVANCE if advancing else Action.MOVE, unit, best.x, best.y)


@jitable
def _try_objective(board: Board, state: State, outlook: Outlook, best: Choice, objective: int, stride: float) -> Choice:
    unit, mover = outlook.unit, state.units[outlook.unit]
    if objective == NOBODY or includes(mover.objectives, objective):
        return best
    marker = board.objectives[objective]
    rim = board.profiles[unit].radius + (0.0 if marker.outline.corner_count > 0 else OBJECTIVE_RADIUS)
    needed = length(marker.x - mover.x, marker.y - mover.y) - rim + MARGIN
    best = _try_toward(board, state, outlook, best, marker.x, marker.y, min(needed + weights.FOOTHOLD, stride))
    if needed > stride and mover.foes == 0 and state.roller != unit:
        reach = needed if needed < longest_move(state, unit, True) else stride + HOPED_ADVANCE
        best = _try_toward(board, state, outlook, best, marker.x, marker.y, reach)
    return best


@jitable
def _try_prey(board: Board, state: State, outlook: Outlook, best: Choice, stride: float) -> Choice:
    """Close with it, step aside for a line of sight, or back away."""
    if outlook.prey == NOBODY:
        return best
    mover, prey = state.units[outlook.unit], state.units[outlook.prey]
    across, up = prey.x - mover.x, prey.y - mover.y
    distance = length(across, up)
    room = distance - board.profiles[outlook.unit].radius - board.profiles[outlook.prey].radius - ENGAGEMENT_RANGE
    best = _try_toward(board, state, outlook, best, prey.x, prey.y, min(room - MARGIN, stride))
    if best.travel == 0:
        across, up = across * stride / distance, up * stride / distance
        for x, y in ((-up, across), (up, -across), (-across, -up)):
            best = _try(board, state, outlook, best, mover.x + x, mover.y + y, stride)
    return best


@jitable
def _try_cover(board: Board, state: State, outlook: Outlook, best: Choice, stride: float) -> Choice:
    """The cover that is nearest to the best place so far."""
    mover = state.units[outlook.unit]
    if not board.profiles[outlook.unit].on_foot:
        return best
    nearest, spot = math.inf, (best.x, best.y)
    for index in range(board.terrain_count):
        kind, outline = board.terrain[index].kind, board.terrain[index].outline
        if kind == Kind.RUIN or kind == Kind.COVER:
            x = min(max(best.x, outline.left + INSIDE), outline.right - INSIDE)
            y = min(max(best.y, outline.bottom + INSIDE), outline.top - INSIDE)
            if length(x - best.x, y - best.y) < nearest and length(x - mover.x, y - mover.y) <= stride:
                nearest, spot = length(x - best.x, y - best.y), (x, y)
    if nearest == 0 or nearest == math.inf:
        return best
    return _try(board, state, outlook, best, spot[0], spot[1], length(spot[0] - mover.x, spot[1] - mover.y))


@jitable
def _try_toward(board: Board, state: State, outlook: Outlook, best: Choice, x: float, y: float, reach: float) -> Choice:
    """Go `reach` inches toward (x, y), round what bars the way, and swerve if there is no room."""
    unit, mover = outlook.unit, state.units[outlook.unit]
    distance = length(x - mover.x, y - mover.y)
    if reach <= MARGIN or distance == 0:
        return best
    across, up = (x - mover.x) * reach / distance, (y - mover.y) * reach / distance
    if not terrain_allows(board, state, unit, mover.x, mover.y, x, y):
        route = path_length(board, state, unit, x, y, distance + LONGEST_DETOUR, _enemy_on(board, state, unit, x, y))
        if route < math.inf:
            x, y = _short_of_the_end(state, max(route - reach, 0.0))
            across, up = x - mover.x, y - mover.y
            # Only straight lines are judged, and so the way round would seem to lead nowhere.
            credit = weights.ROUND_A_WALL * outlook.first.worth
            detour = _try(board, state, outlook, Choice(best.x, best.y, best.travel, best.worth - credit), x, y, reach)
            if detour.x == x and detour.y == y:
                return Choice(x, y, detour.travel, detour.worth + credit)
    for cosine, sine in SWERVES:
        x, y = mover.x + across * cosine - up * sine, mover.y + across * sine + up * cosine
        if spot_refusal(board, state, unit, x, y) == Rule.KEPT:
            return _try(board, state, outlook, best, x, y, reach)
    return best


@jitable
def _try(board: Board, state: State, outlook: Outlook, best: Choice, x: float, y: float, travel: float) -> Choice:
    """The place is judged first, because most are not worth the search for a path."""
    unit = outlook.unit
    worth = spot_worth(board, state, outlook, x, y, travel)
    if worth <= best.worth or spot_refusal(board, state, unit, x, y) != Rule.KEPT:
        return best
    travel = path_length(board, state, unit, x, y, longest_move(state, unit, travel > state.units[unit].move), NOBODY)
    return Choice(x, y, travel, worth) if travel < math.inf else best


@jitable
def _enemy_on(board: Board, state: State, unit: int, x: float, y: float) -> int:
    for index in enemies(board, unit):
        enemy = state.units[index]
        if enemy.models > 0 and length(enemy.x - x, enemy.y - y) < board.profiles[index].radius:
            return index
    return NOBODY


@jitable
def _short_of_the_end(state: State, inches: float) -> tuple[float, float]:
    """The place on the path last found that is so far from its end."""
    index = END
    while index != START:
        point = state.waypoints[index]
        before = state.waypoints[point.previous]
        leg = length(point.x - before.x, point.y - before.y)
        if inches < leg:
            return point.x + (before.x - point.x) * inches / leg, point.y + (before.y - point.y) * inches / leg
        index, inches = point.previous, inches - leg
    return state.waypoints[START].x, state.waypoints[START].y
