"""Units on the table: distance, cover, room and engagement."""

from planner.jit.decorators import inlined, jitable
from planner.rules.board import Board, Kind, enemies
from planner.rules.position import Location, on_table
from planner.rules.state import State
from planner.rules.table.geometry import contains, length, touches
from planner.rules.table.terrain import first_pieces, gives_cover, pieces_near, pieces_of
from planner.scenario.consistency import TOLERANCE
from planner.scenario.schema import OBJECTIVE_RADIUS

ENGAGEMENT_RANGE = 2.0


@inlined
def gap_from(board: Board, state: State, unit: int, x: float, y: float, other: int) -> float:
    """Edge to edge, if the unit stood at (x, y). An exact 12" counts as within 12" despite rounding."""
    between_centres = length(state.units[other].x - x, state.units[other].y - y)
    return between_centres - board.profiles[unit].radius - board.profiles[other].radius - TOLERANCE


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
def objectives_at(board: Board, unit: int, x: float, y: float) -> int:
    radius, touched = board.profiles[unit].radius + TOLERANCE, 0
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
    radius = board.profiles[unit].radius - TOLERANCE
    if not (radius <= x <= board.width - radius and radius <= y <= board.depth - radius):
        return False
    for other in range(board.unit_count):
        across, up, apart = state.units[other].x - x, state.units[other].y - y, radius + board.profiles[other].radius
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
    placed.in_cover = cover_at(board, unit, x, y)
    placed.objectives = objectives_at(board, unit, x, y)
    for enemy in enemies(board, unit):
        if engaged_with(board, state, unit, enemy):
            placed.engagements += 1
            state.units[enemy].engagements += 1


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
    taken.location, taken.objectives, taken.ready = location.value, 0, False
