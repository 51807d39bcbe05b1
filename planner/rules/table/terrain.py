"""Which pieces of terrain a line or a footprint could meet, from tables made once for a battle."""

import numpy as np

from planner.jit.decorators import inlined
from planner.jit.words import lowest_bit
from planner.rules.board import SET_BITS, Axis, Board, Kind, Terrain
from planner.scenario import limits


def index_terrain(board: Board) -> None:
    index, inches = board.terrain_index, np.arange(limits.TABLE_INCHES + 1)
    for number, piece in enumerate(board.terrain[: board.terrain_count]):
        bit, box = 1 << number % SET_BITS, piece.outline
        index.of_kind[piece.kind] |= bit
        for axis, low, high in ((index.across, box.left, box.right), (index.up, box.bottom, box.top)):
            np.asarray(axis.begun)[inches >= _inch(low)] |= bit
            np.asarray(axis.unfinished)[inches <= _inch(high)] |= bit


@inlined
def pieces_of(board: Board, kind: Kind) -> int:
    return board.terrain_index.of_kind[kind.value]


@inlined
def pieces_near(board: Board, ax: float, ay: float, bx: float, by: float) -> int:
    """Those whose bounds may meet the box with these opposite corners."""
    return _between(board.terrain_index.across, ax, bx) & _between(board.terrain_index.up, ay, by)


@inlined
def _between(axis: Axis, one: float, other: float) -> int:
    return axis.begun[_inch(max(one, other))] & axis.unfinished[_inch(min(one, other))]


@inlined
def _inch(place: float) -> int:
    return min(max(int(place), 0), limits.TABLE_INCHES)


@inlined
def first_pieces(board: Board, pieces: int) -> range:
    """Those that share the set's lowest bit: one, on any but the most crowded table."""
    return range(lowest_bit(pieces), board.terrain_count, SET_BITS)


@inlined
def gives_cover(piece: Terrain) -> bool:
    return piece.kind == Kind.RUIN or piece.kind == Kind.COVER
