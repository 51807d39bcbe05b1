"""A table that is ready for armies."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from planner.scenario.schema import OBJECTIVE_RADIUS, Objective, Scenario, Side, Table, Terrain

Points = NDArray[np.float64]  # a row of x and y for each
COMPASS = ("East", "North-east", "North", "North-west", "West", "South-west", "South", "South-east")


@dataclass(frozen=True)
class Ground:
    name: str
    table: Table
    terrain: list[Terrain]
    objectives: list[Objective]
    zones: tuple[shapely.Polygon, ...]  # where each team deploys

    def shapes(self, *kinds: str) -> list[shapely.Polygon]:
        return [shapely.Polygon(piece.polygon) for piece in self.terrain if piece.kind in kinds]

    def scenario(self, name: str, sides: list[Side]) -> Scenario:
        return Scenario(
            format=1, name=name, table=self.table, terrain=self.terrain, objectives=self.objectives, sides=sides
        )


def compass_point(bearing: float) -> str:
    """The nearest to an angle in radians, anticlockwise from east."""
    return COMPASS[round(bearing / math.tau * len(COMPASS)) % len(COMPASS)]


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
