"""Lines of sight."""

from planner.jit.decorators import entry_point, inlined, jitable
from planner.rules.board import Board, Kind
from planner.rules.state import SIGHT_LINES, State
from planner.rules.table.geometry import contains, crosses, is_line, line_hash
from planner.rules.table.terrain import first_pieces, pieces_near


@entry_point
def sees(board: Board, state: State, unit: int, other: int) -> bool:
    viewer, target = state.units[unit], state.units[other]
    return in_sight(board, state, viewer.x, viewer.y, target.x, target.y)


@inlined
def in_sight(board: Board, state: State, ax: float, ay: float, bx: float, by: float) -> bool:
    line = state.sight_lines[line_hash(ax, ay, bx, by) % SIGHT_LINES]
    if not is_line(line, ax, ay, bx, by):
        line.ax, line.ay, line.bx, line.by, line.blocked = ax, ay, bx, by, _is_blocked(board, ax, ay, bx, by)
    return not line.blocked


@jitable
def _is_blocked(board: Board, ax: float, ay: float, bx: float, by: float) -> bool:
    near = pieces_near(board, ax, ay, bx, by)
    while near != 0:
        for index in first_pieces(board, near):
            piece = board.terrain[index]
            if piece.kind == Kind.COVER or not crosses(piece.outline, ax, ay, bx, by):
                continue
            if piece.kind != Kind.RUIN or not (contains(piece.outline, ax, ay) or contains(piece.outline, bx, by)):
                return True
        near &= near - 1
    return False
