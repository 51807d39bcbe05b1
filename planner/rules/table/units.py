"""Units on the table: distance, cover, room and engagement."""

import math

from planner.jit.decorators import inlined, jitable
from planner.rules.board import Board, Kind, army, enemies, not_in_classic
from planner.rules.position import NOBODY, Location, Unit, on_table
from planner.rules.state import State
from planner.rules.table.geometry import contains, length, touches
from planner.rules.table.terrain import first_pieces, gives_cover, pieces_near, pieces_of
from planner.scenario.checks.consistency import TOLERANCE
from planner.scenario.schema import OBJECTIVE_RADIUS

ENGAGEMENT_RANGE = 2.0
CONTACT = 0.02  # inches left between footprints in contact
LEAST_LEEWAY = 0.5


@inlined
def gap_from(board: Board, state: State, unit: int, x: float, y: float, other: int) -> float:
    """Edge to edge, if the unit stood at (x, y). An exact 12" counts as within 12" despite rounding."""
    between_centres = length(state.units[other].x - x, state.units[other].y - y)
    return between_centres - state.units[unit].radius - state.units[other].radius - TOLERANCE


@inlined
def gap(board: Board, state: State, unit: int, other: int) -> float:
    return gap_from(board, state, unit, state.units[unit].x, state.units[unit].y, other)


@jitable
def engaged_with(board: Board, state: State, unit: int, enemy: int) -> bool:
    return on_table(state.units[enemy]) and gap(board, state, unit, enemy) <= ENGAGEMENT_RANGE


@jitable
def cover_at(board: Board, unit: int, x: float, y: float) -> bool:
    near = pieces_near(board, x, y, x, y) if board.profiles[unit].on_foot else 0
    while near != 0:
        for index in first_pieces(board, near):
            if gives_cover(board.terrain[index]) and contains(board.terrain[index].outline, x, y):
                return True
        near &= near - 1
    return board.profiles[unit].stealth


@jitable
def objectives_at(board: Board, state: State, unit: int, x: float, y: float) -> int:
    radius, touched = state.units[unit].radius + TOLERANCE, 0
    for index in range(board.objective_count):
        objective = board.objectives[index]
        if objective.outline.corner_count > 0:
            touching = touches(objective.outline, x, y, radius)
        else:
            touching = length(objective.x - x, objective.y - y) <= OBJECTIVE_RADIUS + radius
        if touching:
            touched |= 1 << index
    return touched


@jitable
def has_room(board: Board, state: State, unit: int, x: float, y: float) -> bool:
    radius = state.units[unit].radius - TOLERANCE
    if not (radius <= x <= board.width - radius and radius <= y <= board.depth - radius):
        return False
    for other in range(board.unit_count):
        across, up, apart = state.units[other].x - x, state.units[other].y - y, radius + state.units[other].radius
        if across * across + up * up < apart * apart and other != unit and on_table(state.units[other]):
            return False
    for index in range(board.terrain_count if pieces_of(board, Kind.IMPASSABLE) != 0 else 0):
        if board.terrain[index].kind == Kind.IMPASSABLE and touches(board.terrain[index].outline, x, y, radius):
            return False
    return True


@jitable
def engagements_at(board: Board, state: State, unit: int, x: float, y: float) -> int:
    engagements = 0
    for enemy in enemies(board, unit):
        engagements += (on_table(state.units[enemy])) & (gap_from(board, state, unit, x, y, enemy) <= ENGAGEMENT_RANGE)
    return engagements


@jitable
def place(board: Board, state: State, unit: int, x: float, y: float) -> None:
    disengage(board, state, unit)
    placed = state.units[unit]
    placed.location, placed.x, placed.y = Location.TABLE.value, x, y
    placed.transport, placed.has_arrived = NOBODY, True
    survey(board, state, unit)
    for friend in army(board, board.profiles[unit].side) if board.profiles[unit].capacity > 0 else range(0):
        if state.units[friend].transport == unit:
            state.units[friend].x, state.units[friend].y = x, y
    for enemy in enemies(board, unit):
        if engaged_with(board, state, unit, enemy):
            placed.engagements += 1
            state.units[enemy].engagements += 1


@jitable
def survey(board: Board, state: State, index: int) -> None:
    """Work out what the unit stands on."""
    unit = state.units[index]
    unit.in_cover = cover_at(board, index, unit.x, unit.y)
    unit.objectives = objectives_at(board, state, index, unit.x, unit.y)
    if board.ruleset.terrain_areas:
        _survey_areas(board, index, unit)


@not_in_classic()
def _survey_areas(board: Board, index: int, unit: Unit) -> None:
    unit.areas, unit.in_ruin = 0, False
    near = pieces_near(board, unit.x - unit.radius, unit.y - unit.radius, unit.x + unit.radius, unit.y + unit.radius)
    near &= pieces_of(board, Kind.RUIN) | pieces_of(board, Kind.COVER)
    while near != 0:
        for number in first_pieces(board, near):
            piece = board.terrain[number]
            if piece.site != 0 and touches(piece.outline, unit.x, unit.y, unit.radius):
                unit.areas |= piece.site
                hides = piece.kind == Kind.RUIN and board.profiles[index].on_foot
                unit.in_ruin |= hides and contains(piece.outline, unit.x, unit.y)
        near &= near - 1


@jitable
def nearest_enemy(board: Board, state: State, unit: int) -> int:
    nearest, least = NOBODY, math.inf
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]) and gap(board, state, unit, enemy) < least:
            nearest, least = enemy, gap(board, state, unit, enemy)
    return nearest


@jitable
def enemy_within(board: Board, state: State, unit: int, x: float, y: float, inches: float) -> bool:
    reach = inches + state.units[unit].radius + TOLERANCE
    for enemy in enemies(board, unit):
        other = state.units[enemy]
        across, up, apart = other.x - x, other.y - y, reach + other.radius
        if across * across + up * up <= apart * apart and on_table(other):
            return True
    return False


@jitable
def leeway(unit: Unit, inches: float) -> float:
    """The widest gap at which it is wholly within so many inches. A squad too deep for that spreads along the edge."""
    return max(inches - 2 * unit.radius, LEAST_LEEWAY)


@jitable
def disengage(board: Board, state: State, unit: int) -> None:
    if state.units[unit].engagements > 0:
        state.units[unit].engagements = 0
        for enemy in enemies(board, unit):
            if engaged_with(board, state, unit, enemy):
                state.units[enemy].engagements -= 1


@jitable
def take_off_table(board: Board, state: State, unit: int, location: Location) -> None:
    disengage(board, state, unit)
    taken = state.units[unit]
    taken.location, taken.transport, taken.ready = location.value, NOBODY, False
    taken.objectives, taken.areas, taken.in_ruin = 0, 0, False
