"""For those with time to look further than the script: the places that a unit could move to, and their worth."""

import math
from typing import Annotated

from planner.heuristics.entries import (
    best_entry,
    closest_landing,
    entry_travel,
    exit_range,
    is_entering,
    is_on_a_wall,
    may_enter,
    within_limits,
)
from planner.heuristics.missions import cards_worth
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
    context_at,
    context_of,
    exposure,
    holding_worth,
    staging_worth,
)
from planner.jit.decorators import jitable
from planner.jit.records import Record
from planner.rules.board import Board, enemies, not_in_classic
from planner.rules.decisions import known_roll
from planner.rules.phases.deployment import scouting_range
from planner.rules.phases.eligibility import CHARGE_RANGE
from planner.rules.phases.movement import spot_refusal
from planner.rules.position import NOBODY, Phase, is_embarked, on_table
from planner.rules.refusals import Rule
from planner.rules.sequence import is_last_turn
from planner.rules.state import State
from planner.rules.table.geometry import length, nearest_on_line
from planner.rules.table.paths import path_length
from planner.rules.table.terrain import gives_cover
from planner.rules.table.units import ENGAGEMENT_RANGE, cover_at, gap, objectives_at
from planner.rules.what_if import as_if_moved, remember_unit

MOST_SPOTS = 400
AVERAGE_ADVANCE = 4
GRID = 10  # steps along each side of the table, for a unit that may be set down anywhere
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
    moves = mover.ready and (state.phase == Phase.MOVEMENT or state.phase == Phase.DEPLOYMENT)
    if moves and is_entering(state, unit):
        _add_move(board, state, unit, candidates, best_entry(board, state, context))
        candidates.usual = candidates.count - 1
        _add_entries(board, state, unit, candidates)
    elif moves:
        _add_move(board, state, unit, candidates, best_move(board, state, context))
        candidates.usual = candidates.count - 1
        _add_objectives(board, state, context, candidates)
        _add_open_ground(board, state, unit, candidates)
        _add_cover(board, state, unit, candidates)
        _add_enemies(board, state, context, candidates)
    for index in range(candidates.count):
        spot, anywhere = candidates.spots[index], not (on_table(mover) or is_embarked(mover))
        _appraise(board, state, context_at(board, state, context, spot.x, spot.y) if anywhere else context, spot)
    if not on_table(mover):
        here.objectives, here.in_cover, here.attack, here.exposure = 0, False, 0.0, 0.0
        here.approach, here.staging = here.approach * is_embarked(mover), here.staging * is_embarked(mover)
        here.holding = here.approach
    if board.mission.card_count > 0 and state.phase == Phase.MOVEMENT:
        _add_worth_of_cards(board, state, unit, candidates)


@not_in_classic()
def _add_worth_of_cards(board: Board, state: State, unit: int, candidates: Candidates) -> None:
    before, staying = remember_unit(state, unit), cards_worth(board, state, unit)
    for index in range(1, candidates.count):
        spot = candidates.spots[index]
        as_if_moved(board, state, unit, before, spot.x, spot.y, spot.travel)
        spot.holding += spot.chance * (cards_worth(board, state, unit) - staying)
    as_if_moved(board, state, unit, before, before.x, before.y, 0.0)


@not_in_classic()
def _add_entries(board: Board, state: State, unit: int, candidates: Candidates) -> None:
    mover, rim = state.units[unit], rim_radius(state, unit)
    for index in range(board.objective_count):
        marker = board.objectives[index]
        _add(board, state, unit, candidates, marker.x, marker.y)
        _add_ring(board, state, unit, candidates, marker.x, marker.y, rim)
    if on_table(mover) or is_embarked(mover):
        most = exit_range(state, unit)[1] if is_embarked(mover) else scouting_range(board, state, unit) - MARGIN
        _add_ring(board, state, unit, candidates, mover.x, mover.y, most)
        _add_ring(board, state, unit, candidates, mover.x, mover.y, most * 2 / 3)
    else:
        for column in range(GRID + 1):
            for row in range(GRID + 1):
                x, y = within_limits(board, state, unit, board.width * column / GRID, board.depth * row / GRID)
                _add(board, state, unit, candidates, x, y)
    _add_cover(board, state, unit, candidates)
    for enemy in enemies(board, unit):
        other = state.units[enemy]
        beside = mover.radius + other.radius + ENGAGEMENT_RANGE + MARGIN
        if on_table(other):
            inches = beside if is_embarked(mover) else closest_landing(state, unit, enemy)
            _add_ring(board, state, unit, candidates, other.x, other.y, inches)


@jitable
def _add_ring(board: Board, state: State, unit: int, candidates: Candidates, x: float, y: float, inches: float) -> None:
    for across, up in COMPASS:
        _add(board, state, unit, candidates, x + inches * across, y + inches * up)


@jitable
def _add_objectives(board: Board, state: State, context: Context, candidates: Candidates) -> None:
    unit, mover, rim = context.unit, state.units[context.unit], rim_radius(state, context.unit)
    stride = stride_of(state, unit)
    for index in range(board.objective_count):
        marker = board.objectives[index]
        _add_move(
            board, state, unit, candidates, try_objective(board, state, context, no_move(state, unit), index, stride)
        )
        _add_toward(board, state, context, candidates, marker.x, marker.y, rim, _reach(state, unit))
        _add_toward(board, state, context, candidates, marker.x, marker.y, 0.0, stride)
        _add_ring(board, state, unit, candidates, marker.x, marker.y, rim)
        for corner in range(marker.outline.corner_count):  # the shortest way to touch each edge of an area
            p, q = marker.outline.corners[corner], marker.outline.corners[corner + 1]
            x, y = nearest_on_line(mover.x, mover.y, p.x, p.y, q.x, q.y)
            short = mover.radius - MARGIN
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
    if move.travel > 0:
        _add(board, state, unit, candidates, move.x, move.y)


@jitable
def _add(board: Board, state: State, unit: int, candidates: Candidates, x: float, y: float) -> None:
    """If it is legal once it is given to two decimals, as orders give it."""
    x, y = math.floor(x * 100 + 0.5) / 100, math.floor(y * 100 + 0.5) / 100
    if is_entering(state, unit):
        travel, legal = entry_travel(state, unit), may_enter(board, state, unit, x, y)
    else:
        travel = path_length(board, state, unit, x, y, _reach(state, unit) + MARGIN, NOBODY)
        legal = 2 * MARGIN < travel <= _reach(state, unit) + MARGIN and not is_on_a_wall(board, x, y)
        legal = legal and spot_refusal(board, state, unit, x, y) == Rule.KEPT
    if legal and candidates.count < MOST_SPOTS:
        spot = candidates.spots[candidates.count]
        spot.x, spot.y, spot.travel = x, y, travel
        candidates.count += 1


@jitable
def _appraise(board: Board, state: State, context: Context, spot: Spot) -> None:
    unit, x, y = context.unit, spot.x, spot.y
    spot.objectives, spot.in_cover = objectives_at(board, state, unit, x, y), cover_at(board, unit, x, y)
    spot.chance = arrival_chance(state, unit, spot.travel)
    spot.holding = holding_worth(board, state, context, x, y, spot.chance)
    spot.approach = holding_worth(board, state, context, x, y, 0.0)
    spot.attack = attack_worth(board, state, context, x, y, spot.travel)
    spot.staging = staging_worth(board, state, context, x, y)
    spot.exposure = 0.0 if is_last_turn(board, state) else exposure(board, state, unit, x, y, True)
