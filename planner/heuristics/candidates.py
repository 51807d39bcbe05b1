"""For those with time to look further than the script: the places that a unit could move to, and their worth."""

import math
from typing import Annotated

from planner.heuristics.moves import (
    MARGIN,
    Move,
    best_move,
    no_move,
    rim_radius,
    step_inside,
    stride_of,
    try_enemy,
    try_objective,
    try_toward,
)
from planner.heuristics.spots import (
    Context,
    arrival_chance,
    attack_worth,
    context_of,
    exposure,
    holding_worth,
    staging_worth,
)
from planner.jit.decorators import jitable
from planner.jit.records import Record
from planner.rules.board import Board, Kind, enemies
from planner.rules.decisions import known_roll
from planner.rules.phases.charge import CHARGE_RANGE
from planner.rules.phases.movement import spot_refusal
from planner.rules.position import NOBODY, Phase, on_table
from planner.rules.refusals import Rule
from planner.rules.sequence import is_last_turn
from planner.rules.state import State
from planner.rules.table.geometry import contains, length, nearest_on_line
from planner.rules.table.paths import path_length
from planner.rules.table.terrain import gives_cover
from planner.rules.table.units import cover_at, gap, objectives_at

MOST_SPOTS = 400
AVERAGE_ADVANCE = 4
COMPASS = tuple((math.cos(point * math.pi / 8), math.sin(point * math.pi / 8)) for point in range(16))


class Spot(Record):
    """Its worth is in the parts that `spot_worth` adds up."""

    x: float
    y: float
    travel: float
    chance: float  # of an advance getting there
    objectives: int
    in_cover: bool
    holding: float
    approach: float  # the part of `holding` that is for nearness alone
    attack: float
    staging: float
    exposure: float


class Candidates(Record):
    count: int
    spots: Annotated[list[Spot], MOST_SPOTS]  # the first is where the unit stands
    usual: int  # the script's
    first_objective: int  # that it does most good by heading for, or NOBODY


@jitable
def list_candidates(board: Board, state: State, unit: int, candidates: Candidates) -> None:
    context, mover, here = context_of(board, state, unit), state.units[unit], candidates.spots[0]
    candidates.count, candidates.first_objective, here.x, here.y, here.travel = (
        1,
        context.first.objective,
        mover.x,
        mover.y,
        0.0,
    )
    candidates.usual = 0
    if state.phase == Phase.MOVEMENT and mover.ready:
        _add_move(board, state, unit, candidates, best_move(board, state, context))
        candidates.usual = candidates.count - 1
        _add_objectives(board, state, context, candidates)
        _add_open_ground(board, state, unit, candidates)
        _add_cover(board, state, unit, candidates)
        _add_enemies(board, state, context, candidates)
    for index in range(candidates.count):
        _appraise(board, state, context, candidates.spots[index])


@jitable
def _add_objectives(board: Board, state: State, context: Context, candidates: Candidates) -> None:
    unit, mover, rim = context.unit, state.units[context.unit], rim_radius(board, context.unit)
    stride = stride_of(state, unit)
    for index in range(board.objective_count):
        marker = board.objectives[index]
        _add_move(
            board, state, unit, candidates, try_objective(board, state, context, no_move(state, unit), index, stride)
        )
        _add_toward(board, state, context, candidates, marker.x, marker.y, rim, _reach(state, unit))
        _add_toward(board, state, context, candidates, marker.x, marker.y, 0.0, stride)
        for across, up in COMPASS:
            _add(board, state, unit, candidates, marker.x + rim * across, marker.y + rim * up)
        for corner in range(marker.outline.corner_count):  # the shortest way to touch each edge of an area
            p, q = marker.outline.corners[corner], marker.outline.corners[corner + 1]
            x, y = nearest_on_line(mover.x, mover.y, p.x, p.y, q.x, q.y)
            short = board.profiles[unit].radius - MARGIN
            if length(x - mover.x, y - mover.y) < _reach(state, unit) + short:
                _add_toward(board, state, context, candidates, x, y, short, _reach(state, unit))


@jitable
def _add_open_ground(board: Board, state: State, unit: int, candidates: Candidates) -> None:
    mover, stride = state.units[unit], stride_of(state, unit)
    advance = _reach(state, unit) - stride
    for point in range(len(COMPASS)):
        across, up = COMPASS[point]
        for inches in (stride, stride / 2, stride + advance * (1 + point % 2) / 2):
            _add(board, state, unit, candidates, mover.x + inches * across, mover.y + inches * up)


@jitable
def _add_cover(board: Board, state: State, unit: int, candidates: Candidates) -> None:
    for index in range(board.terrain_count):
        piece = board.terrain[index]
        if gives_cover(piece):
            x, y = step_inside(piece, state.units[unit].x, state.units[unit].y)
            _add(board, state, unit, candidates, x, y)
            _add(board, state, unit, candidates, piece.x, piece.y)
            for corner in range(piece.outline.corner_count):
                edge = piece.outline.corners[corner]
                _add(board, state, unit, candidates, (3 * edge.x + piece.x) / 4, (3 * edge.y + piece.y) / 4)


@jitable
def _add_enemies(board: Board, state: State, context: Context, candidates: Candidates) -> None:
    unit, stride = context.unit, stride_of(state, context.unit)
    for enemy in enemies(board, unit):
        near = gap(board, state, unit, enemy) < stride + board.profiles[unit].useful_range + CHARGE_RANGE
        if near and on_table(state.units[enemy]):
            move = try_enemy(board, state, context, no_move(state, unit), enemy, stride)
            _add_move(board, state, unit, candidates, move)


@jitable
def _reach(state: State, unit: int) -> float:
    """With an average advance, if it may roll one."""
    may_roll = state.units[unit].engagements == 0 and known_roll(state, unit) == 0
    return stride_of(state, unit) + AVERAGE_ADVANCE * may_roll


@jitable
def _add_toward(
    board: Board, state: State, context: Context, candidates: Candidates, x: float, y: float, short: float, most: float
) -> None:
    unit, mover = context.unit, state.units[context.unit]
    inches = min(length(x - mover.x, y - mover.y) - short, most)
    _add_move(board, state, unit, candidates, try_toward(board, state, context, no_move(state, unit), x, y, inches))


@jitable
def _add_move(board: Board, state: State, unit: int, candidates: Candidates, move: Move) -> None:
    _add(board, state, unit, candidates, move.x, move.y)


@jitable
def _add(board: Board, state: State, unit: int, candidates: Candidates, x: float, y: float) -> None:
    """If it is legal once it is given to two decimals, as orders give it."""
    x, y = math.floor(x * 100 + 0.5) / 100, math.floor(y * 100 + 0.5) / 100
    travel = path_length(board, state, unit, x, y, _reach(state, unit) + MARGIN, NOBODY)
    if candidates.count == MOST_SPOTS or not 2 * MARGIN < travel <= _reach(state, unit) + MARGIN:
        return
    for index in range(board.terrain_count):
        if board.terrain[index].kind == Kind.WALL and contains(board.terrain[index].outline, x, y):
            return
    if spot_refusal(board, state, unit, x, y) == Rule.KEPT:
        spot = candidates.spots[candidates.count]
        spot.x, spot.y, spot.travel = x, y, travel
        candidates.count += 1


@jitable
def _appraise(board: Board, state: State, context: Context, spot: Spot) -> None:
    unit, x, y = context.unit, spot.x, spot.y
    spot.objectives, spot.in_cover = objectives_at(board, unit, x, y), cover_at(board, unit, x, y)
    spot.chance = arrival_chance(state, unit, spot.travel)
    spot.holding = holding_worth(board, state, context, x, y, spot.chance)
    spot.approach = holding_worth(board, state, context, x, y, 0.0)
    spot.attack = attack_worth(board, state, context, x, y, spot.travel)
    spot.staging = staging_worth(board, state, context, x, y)
    spot.exposure = 0.0 if is_last_turn(board, state) else exposure(board, state, unit, x, y, True)
