"""All that never changes: 37 spots on 21 lines, and the 24 dots around them from which pieces are pushed in.

A set of spots is a bitboard. Points are (x, y) from 0 to 8, and the spot at (x, y) is bit 8(x - 1) + y - 1, so that
a step along a line is a shift. Every eighth bit is spare, which keeps a shift from wrapping round to another line.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np

from planner.jit.decorators import inlined

Point = tuple[int, int]
CENTRE = 4  # its x and y, and its distance from the dots
DIRECTIONS = ((0, 1), (1, 0), (1, 1))
STEPS = tuple(8 * dx + dy for dx, dy in DIRECTIONS)


def ring(point: Point) -> int:
    """The distance from the centre."""
    x, y = point
    return max(abs(x - CENTRE), abs(y - CENTRE), abs(x - y))


def name(point: Point) -> str:
    """As players write it, from a1 to i5."""
    x, y = point
    return f"{'abcdefghi'[x]}{y + 1 - max(x - CENTRE, 0)}"


def bits(spots: Iterable[Point]) -> int:
    return sum(1 << 8 * (x - 1) + y - 1 for x, y in spots)


POINTS: list[Point] = [(x, y) for x, y in product(range(2 * CENTRE + 1), repeat=2) if ring((x, y)) <= CENTRE]
SPOTS = [point for point in POINTS if ring(point) < CENTRE]
DOTS = [point for point in POINTS if ring(point) == CENTRE]
ALL_SPOTS = bits(SPOTS)


def _line_from(dot: Point, direction: Point) -> list[Point]:
    """With the dots at both ends."""
    points = [(dot[0] + steps * direction[0], dot[1] + steps * direction[1]) for steps in range(2 * CENTRE + 1)]
    return [point for point in points if point in POINTS]


def _step(line: list[Point]) -> int:
    (x, y), (next_x, next_y) = line[:2]
    return 8 * (next_x - x) + next_y - y


_LINES = [line for dot, way in product(DOTS, DIRECTIONS) if set(line := _line_from(dot, way)) & set(SPOTS)]
_PUSHES = sorted(_LINES + [line[::-1] for line in _LINES])
LINES, PUSHES = len(_LINES), len(_PUSHES)

# Compiled code takes these tables for constants.
LINE_SPOTS = np.array([bits(line[1:-1]) for line in _LINES])
LINE_STEP = np.array([_step(line) for line in _LINES])
PUSH_SPOTS = np.array([bits(line[1:-1]) for line in _PUSHES])
PUSH_STEP = np.array([_step(line) for line in _PUSHES])
PUSH_ENTRY = np.array([bits(line[1:2]) for line in _PUSHES])
PUSH_NAMES = [f"{name(line[0])}-{name(line[1])}" for line in _PUSHES]


@inlined
def shifted(spots: int, step: int) -> int:
    return spots << step if step > 0 else spots >> -step


@inlined
def count(spots: int) -> int:
    """The compiler knows this loop, and makes one instruction of it."""
    found = 0
    while spots:
        spots, found = spots & (spots - 1), found + 1
    return found
