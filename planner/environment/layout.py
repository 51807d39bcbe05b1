"""Where each unit and objective stands in the arrays, as each side sees the table."""

from statistics import fmean
from typing import Annotated

from planner.jit.decorators import inlined
from planner.jit.records import Record
from planner.rules.board import Board, Point, army
from planner.rules.position import NOBODY, Unit, on_table
from planner.rules.state import State
from planner.scenario import limits


class Perspective(Record):
    """A side that starts in the far half sees the table turned round, so that one policy can play any side."""

    facing: float  # 1, or -1 if it is turned
    own: Annotated[list[int], limits.UNITS_A_SIDE]  # a unit in each slot, or NOBODY
    others: Annotated[list[int], limits.UNITS]
    objectives: Annotated[list[int], limits.OBJECTIVES]


class Layout(Record):
    """The slots are as many as any side needs."""

    own_slots: int
    other_slots: int
    sides: Annotated[list[Perspective], limits.SIDES]


def layout_of(board: Board, opening: State) -> Layout:
    layout, sides = Layout.blank(), range(board.side_count)
    sizes = [len(army(board, side)) for side in sides]
    layout.own_slots, layout.other_slots = max(sizes), board.unit_count - min(sizes)
    for side, seen in zip(sides, layout.sides, strict=False):
        own = [*army(board, side)]
        others = [unit for later in sides[1:] for unit in army(board, (side + later) % board.side_count)]
        seen.own[:], seen.others[:] = (
            units + [NOBODY] * (len(slots) - len(units)) for units, slots in ((own, seen.own), (others, seen.others))
        )
        seen.facing = _facing(board, opening, side)
        places = [(seen.facing * each.y, seen.facing * each.x) for each in board.objectives[: board.objective_count]]
        seen.objectives[: len(places)] = sorted(range(len(places)), key=places.__getitem__)
    return layout


def _facing(board: Board, opening: State, side: int) -> float:
    zone, units = board.sides[side].zone, [opening.units[unit] for unit in army(board, side)]
    points: list[Point | Unit] = [*zone.corners[: zone.corner_count]] or [unit for unit in units if on_table(unit)]
    if not points:
        return 1.0
    across, up = fmean(each.x for each in points) / board.width, fmean(each.y for each in points) / board.depth
    return -1.0 if max(across - 0.5, up - 0.5, key=abs) > 0 else 1.0


@inlined
def longest_side(board: Board) -> float:
    return max(board.width, board.depth)
