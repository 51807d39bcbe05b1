"""A table that is ready for two armies."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from planner.scenario.schema import OBJECTIVE_RADIUS, Objective, Table, Terrain

Points = NDArray[np.float64]  # a row of x and y for each


@dataclass(frozen=True)
class Ground:
    name: str
    table: Table
    terrain: list[Terrain]
    objectives: list[Objective]
    zones: tuple[shapely.Polygon, shapely.Polygon]  # where each side deploys

    def shapes(self, *kinds: str) -> list[shapely.Polygon]:
        return [shapely.Polygon(piece.polygon) for piece in self.terrain if piece.kind in kinds]


def area_of(objective: Objective) -> shapely.Polygon:
    if objective.polygon:
        return shapely.Polygon(objective.polygon)
    return shapely.Point(objective.at).buffer(OBJECTIVE_RADIUS)


def clear_lines(
    starts: Points, ends: Points, *, walls: Iterable[shapely.Polygon], ruins: Iterable[shapely.Polygon] = ()
) -> NDArray[np.bool_]:
    """Whether each line misses every wall, and every ruin that has neither of its ends."""
    starts, ends = np.broadcast_arrays(starts, ends)
    lines = shapely.linestrings(np.stack([starts, ends], axis=-2).reshape(-1, 2, 2)).reshape(starts.shape[:-1])
    blocked = np.zeros(lines.shape, dtype=bool)
    for wall in walls:
        shapely.prepare(wall)
        blocked |= shapely.intersects(wall, lines)
    for ruin in ruins:
        shapely.prepare(ruin)
        inside = shapely.intersects_xy(ruin, starts[..., 0], starts[..., 1])
        inside |= shapely.intersects_xy(ruin, ends[..., 0], ends[..., 1])
        blocked |= shapely.intersects(ruin, lines) & ~inside
    return ~blocked
