"""Points, lines and outlines on a flat table."""

import math

import numpy as np
from numpy.typing import NDArray

from planner.jit.decorators import inlined, jitable
from planner.rules.board import Outline
from planner.rules.state import Line
from planner.scenario.checks.consistency import TOLERANCE

# As (cosine, sine) from some direction, the nearest to it first.
TURNS = tuple((math.cos(angle), math.sin(angle)) for angle in map(math.radians, sorted(range(165, -181, -15), key=abs)))


@jitable
def length(across: float, up: float) -> float:
    return math.sqrt(across * across + up * up)


@jitable
def distance_to_line(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    """From a point to the stretch of line between a and b."""
    near_x, near_y = nearest_on_line(x, y, ax, ay, bx, by)
    return length(near_x - x, near_y - y)


@inlined
def nearest_on_line(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> tuple[float, float]:
    across, up = bx - ax, by - ay
    along = ((x - ax) * across + (y - ay) * up) / (across * across + up * up + 1e-18)
    along = min(max(along, 0.0), 1.0)
    return ax + along * across, ay + along * up


@inlined
def contains(outline: Outline, x: float, y: float) -> bool:
    """The edges count as inside, all alike, so that a mirrored table is fair."""
    return _meets_box(outline, x, y, x, y) and _encloses(outline, x, y)


@inlined
def _meets_box(outline: Outline, left: float, bottom: float, right: float, top: float) -> bool:
    """A quick test that rules out most terrain. With `&` it is one branch for the processor to guess, not four."""
    return (right >= outline.left) & (left <= outline.right) & (top >= outline.bottom) & (bottom <= outline.top)


@jitable
def _encloses(outline: Outline, x: float, y: float) -> bool:
    inside = False
    for corner in range(outline.corner_count):
        p, q = outline.corners[corner], outline.corners[corner + 1]
        if _turn(p.x, p.y, q.x, q.y, x, y) == 0 and (p.x - x) * (q.x - x) + (p.y - y) * (q.y - y) <= 0:
            return True
        if (p.y > y) != (q.y > y) and x < p.x + (y - p.y) * (q.x - p.x) / (q.y - p.y):
            inside = not inside
    return inside


@jitable
def touches(outline: Outline, x: float, y: float, radius: float) -> bool:
    if not _meets_box(outline, x - radius, y - radius, x + radius, y + radius):
        return False
    for corner in range(outline.corner_count):
        p, q = outline.corners[corner], outline.corners[corner + 1]
        if distance_to_line(x, y, p.x, p.y, q.x, q.y) <= radius:
            return True
    return contains(outline, x, y)


@inlined
def crosses(outline: Outline, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether the line from a to b crosses an edge. To graze a corner counts, so that no seam leaks."""
    near = _meets_box(outline, min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))
    return near and not _passes_by(outline, ax, ay, bx, by) and _crosses_an_edge(outline, ax, ay, bx, by)


@jitable
def _passes_by(outline: Outline, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether the outline's box lies well to one side of the line."""
    offset = _turn(ax, ay, bx, by, (outline.left + outline.right) / 2, (outline.bottom + outline.top) / 2)
    breadth = abs(bx - ax) * (outline.top - outline.bottom) + abs(by - ay) * (outline.right - outline.left)
    return abs(offset) > breadth / 2 + 1e-6


@jitable
def _crosses_an_edge(outline: Outline, ax: float, ay: float, bx: float, by: float) -> bool:
    if ax > bx or (ax == bx and ay > by):  # so that a line which grazes a corner is the same from both ends
        ax, ay, bx, by = bx, by, ax, ay
    for corner in range(outline.corner_count):
        p, q = outline.corners[corner], outline.corners[corner + 1]
        straddles = _turn(ax, ay, bx, by, p.x, p.y) * _turn(ax, ay, bx, by, q.x, q.y) <= 0
        if straddles and _turn(p.x, p.y, q.x, q.y, ax, ay) * _turn(p.x, p.y, q.x, q.y, bx, by) < 0:
            return True
    return False


@jitable
def _turn(ax: float, ay: float, bx: float, by: float, x: float, y: float) -> float:
    """Positive if the point is to the left of the line from a to b."""
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax)


@inlined
def line_hash(ax: float, ay: float, bx: float, by: float) -> int:
    return int(ax * 918_273.1 + ay * 1_299_709.7 + bx * 754_121.3 + by * 1_583_591.9)


@inlined
def is_line(line: Line, ax: float, ay: float, bx: float, by: float) -> bool:
    return (line.ax == ax) & (line.ay == ay) & (line.bx == bx) & (line.by == by)


def overlaps(x: NDArray[np.float64], y: NDArray[np.float64], radii: NDArray[np.float64]) -> NDArray[np.bool_]:
    """For each pair of circles."""
    return np.asarray((x - x[:, None]) ** 2 + (y - y[:, None]) ** 2 < (radii + radii[:, None]) ** 2)


@jitable
def inches_from(outline: Outline, x: float, y: float) -> float:
    """To its edge: negative inside it, and infinite if it has no corners."""
    least = math.inf
    for corner in range(outline.corner_count):
        p, q = outline.corners[corner], outline.corners[corner + 1]
        least = min(least, distance_to_line(x, y, p.x, p.y, q.x, q.y))
    return -least if contains(outline, x, y) else least


@jitable
def holds(outline: Outline, x: float, y: float, radius: float) -> bool:
    """Whether the circle is wholly within it."""
    return contains(outline, x, y) and inches_from(outline, x, y) <= TOLERANCE - radius
