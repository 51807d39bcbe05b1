"""The moves that a player would look at. Each `try_` function returns the better of its own and the `best` so far."""

import math
from typing import NamedTuple

from planner.heuristics import weights
from planner.heuristics.spots import Context, spot_worth
from planner.jit.decorators import inlined, jitable
from planner.rules.board import Board, Terrain, includes
from planner.rules.decisions import known_roll
from planner.rules.phases.eligibility import CHARGE_RANGE
from planner.rules.phases.movement import longest_move, spot_refusal
from planner.rules.position import NOBODY
from planner.rules.refusals import Rule
from planner.rules.state import ROUTES, Route, State
from planner.rules.table.geometry import is_line, length, line_hash
from planner.rules.table.paths import END, EVERY_ENEMY, START, path_length, terrain_allows
from planner.rules.table.sight import sees
from planner.rules.table.terrain import gives_cover
from planner.rules.table.units import ENGAGEMENT_RANGE
from planner.scenario.schema import OBJECTIVE_RADIUS

MARGIN = 0.05  # inches kept in hand against rounding
LONGEST_DETOUR = 30.0
INSIDE = 0.3  # inches by which a unit steps into cover
# When a place is taken, try these turns from it, as (cosine, sine).
SWERVES = tuple((math.cos(angle), math.sin(angle)) for angle in map(math.radians, (0, 25, -25, 50, -50, 80, -80)))


class Move(NamedTuple):
    x: float
    y: float
    travel: float
    worth: float


@jitable
def best_move(board: Board, state: State, context: Context) -> Move:
    """Of a handful, for the unit's own objectives and target."""
    mover = state.units[context.unit]
    best = Move(mover.x, mover.y, 0.0, spot_worth(board, state, context, mover.x, mover.y, 0.0, -math.inf))
    stride = stride_of(state, context.unit)
    if stride > 0:
        best = try_objective(board, state, context, best, context.first.objective, stride)
        best = try_objective(board, state, context, best, context.second.objective, stride)
        best = try_enemy(board, state, context, best, context.target, stride)
        best = _try_rim(board, state, context, best, stride)
        best = _try_cover(board, state, context, best, stride)
    return best


@jitable
def no_move(state: State, unit: int) -> Move:
    """Any other is better."""
    return Move(state.units[unit].x, state.units[unit].y, 0.0, -math.inf)


@inlined
def stride_of(state: State, unit: int) -> float:
    """The inches that it can go with no further roll."""
    return longest_move(state, unit, False) - MARGIN


@inlined
def rim_radius(state: State, unit: int) -> float:
    """The furthest from an objective's centre that the unit touches it."""
    return OBJECTIVE_RADIUS + state.units[unit].radius - MARGIN


@inlined
def step_inside(piece: Terrain, x: float, y: float) -> tuple[float, float]:
    """The nearest place to (x, y) that is just inside the piece's bounds."""
    box = piece.outline
    return min(max(x, box.left + INSIDE), box.right - INSIDE), min(max(y, box.bottom + INSIDE), box.top - INSIDE)


@jitable
def try_objective(board: Board, state: State, context: Context, best: Move, objective: int, stride: float) -> Move:
    unit, mover = context.unit, state.units[context.unit]
    if objective == NOBODY or includes(mover.objectives, objective):
        return best
    marker = board.objectives[objective]
    rim = state.units[unit].radius + (0.0 if marker.outline.corner_count > 0 else OBJECTIVE_RADIUS)
    needed = length(marker.x - mover.x, marker.y - mover.y) - rim + MARGIN
    best = try_toward(board, state, context, best, marker.x, marker.y, min(needed + weights.FOOTHOLD, stride))
    if needed > stride and mover.engagements == 0 and known_roll(state, unit) == 0:
        reach = needed if needed < longest_move(state, unit, True) else stride + weights.HOPED_ADVANCE
        best = try_toward(board, state, context, best, marker.x, marker.y, reach)
    return best


@jitable
def try_enemy(board: Board, state: State, context: Context, best: Move, enemy: int, stride: float) -> Move:
    """Close with it, step aside for a line of sight, or back away."""
    if enemy == NOBODY:
        return best
    mover, target = state.units[context.unit], state.units[enemy]
    across, up = target.x - mover.x, target.y - mover.y
    distance = length(across, up)
    room = distance - mover.radius - target.radius - ENGAGEMENT_RANGE
    best = try_toward(board, state, context, best, target.x, target.y, min(room - MARGIN, stride))
    free = mover.modifiers.charges_after_advancing != 0 and room > stride + weights.HOPED_ADVANCE + MARGIN
    worth_it = free or _is_out_of_reach(board, context.unit, room - stride)
    if worth_it and mover.engagements == 0 and known_roll(state, context.unit) == 0:
        best = try_toward(board, state, context, best, target.x, target.y, stride + weights.HOPED_ADVANCE)
    if mover.engagements > 0 or (best.travel == 0 and not sees(board, state, context.unit, enemy)):
        across, up = across * stride / distance, up * stride / distance
        for x, y in ((-up, across), (up, -across), (-across, -up)):
            best = _try_place(board, state, context, best, mover.x + x, mover.y + y, stride, 0.0)
    return best


@jitable
def _is_out_of_reach(board: Board, unit: int, room: float) -> bool:
    return room + ENGAGEMENT_RANGE > max(board.profiles[unit].longest_range, CHARGE_RANGE)


@jitable
def _try_rim(board: Board, state: State, context: Context, best: Move, stride: float) -> Move:
    """The edge of its objective that faces its target, from which it can both hold and strike."""
    if context.target == NOBODY or context.first.objective == NOBODY:
        return best
    mover, target, marker = (
        state.units[context.unit],
        state.units[context.target],
        board.objectives[context.first.objective],
    )
    rim = rim_radius(state, context.unit)
    share = rim / max(length(target.x - marker.x, target.y - marker.y), rim)
    x, y = marker.x + share * (target.x - marker.x), marker.y + share * (target.y - marker.y)
    travel = length(x - mover.x, y - mover.y)
    return _try_place(board, state, context, best, x, y, travel, 0.0) if MARGIN < travel <= stride else best


@jitable
def _try_cover(board: Board, state: State, context: Context, best: Move, stride: float) -> Move:
    """The cover that is nearest to the best place so far."""
    mover = state.units[context.unit]
    if not board.profiles[context.unit].on_foot:
        return best
    nearest, spot = math.inf, (best.x, best.y)
    for index in range(board.terrain_count):
        if gives_cover(board.terrain[index]):
            x, y = step_inside(board.terrain[index], best.x, best.y)
            if length(x - best.x, y - best.y) < nearest and length(x - mover.x, y - mover.y) <= stride:
                nearest, spot = length(x - best.x, y - best.y), (x, y)
    if nearest == 0 or nearest == math.inf:
        return best
    return _try_place(board, state, context, best, spot[0], spot[1], length(spot[0] - mover.x, spot[1] - mover.y), 0.0)


@jitable
def try_toward(board: Board, state: State, context: Context, best: Move, x: float, y: float, reach: float) -> Move:
    """Go `reach` inches toward (x, y), round any terrain that bars the way."""
    mover = state.units[context.unit]
    if reach <= MARGIN or length(x - mover.x, y - mover.y) == 0:
        return best
    route = state.routes[line_hash(mover.x, mover.y + reach, x, y) % ROUTES]
    if not (is_line(route, mover.x, mover.y, x, y) and route.unit == context.unit and route.reach == reach):
        route.ax, route.ay, route.bx, route.by, route.unit, route.reach = mover.x, mover.y, x, y, context.unit, reach
        _find_route(board, state, route)
    # Places are judged by straight lines, by which the way round would seem to lead nowhere.
    credit = weights.ROUND_A_WALL * context.first.worth * min(route.detour / reach, 1.0)
    return _try_place(board, state, context, best, route.x, route.y, reach, credit)


@jitable
def _find_route(board: Board, state: State, route: Route) -> None:
    across, up = route.bx - route.ax, route.by - route.ay
    distance = length(across, up)
    way = path_length(board, state, route.unit, route.bx, route.by, distance + LONGEST_DETOUR, EVERY_ENEMY)
    x, y = route.ax + across * route.reach / distance, route.ay + up * route.reach / distance
    flies = way == distance + board.profiles[route.unit].flight_cost  # though perhaps not yet
    if distance + MARGIN < way < math.inf and not (
        flies and terrain_allows(board, state, route.unit, NOBODY, route.ax, route.ay, x, y)
    ):
        route.detour = way - distance
        route.x, route.y = _short_of_the_end(state, max(way - route.reach, 0.0))
    else:
        route.detour, route.x, route.y = 0.0, x, y


@jitable
def _try_place(
    board: Board, state: State, context: Context, best: Move, x: float, y: float, travel: float, credit: float
) -> Move:
    """The place is judged first, because most are not worth the search for room and a path."""
    unit, mover = context.unit, state.units[context.unit]
    worth = credit + spot_worth(board, state, context, x, y, travel, best.worth - credit - MARGIN)
    if worth <= best.worth:
        return best
    across, up, most = x - mover.x, y - mover.y, longest_move(state, unit, travel > mover.move)
    for cosine, sine in SWERVES:
        x, y = mover.x + across * cosine - up * sine, mover.y + across * sine + up * cosine
        if spot_refusal(board, state, unit, x, y) != Rule.KEPT:
            continue
        path = path_length(board, state, unit, x, y, most, NOBODY)
        if path < math.inf:
            if sine != 0:
                worth = credit + spot_worth(board, state, context, x, y, path, best.worth - credit - MARGIN)
            return Move(x, y, path, worth) if worth > best.worth else best
    return best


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
