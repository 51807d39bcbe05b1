"""Random tables that are the same for every team, since each team's share is the first turned about the centre."""

import cmath
import math
import random

import shapely

from planner.scenario import limits
from planner.scenario.generation.ground import Ground, compass_point
from planner.scenario.schema import Objective, Table, Terrain

Point = tuple[float, float]

# The most units a team that each table is used for. Two teams face each other from the long edges.
LONG_TABLES = {6: (44, 30), 20: (60, 44), 45: (96, 60), limits.UNITS_A_SIDE: (150, 84)}
SQUARE_TABLES = {6: (48, 48), 12: (60, 60), 20: (72, 72), 45: (108, 108), limits.UNITS_A_SIDE: (132, 132)}
NO_MANS_LAND = 0.4  # of a long table's depth
GAP_BETWEEN_NEIGHBOURS = 0.25  # of a square table's width
FIRST_BEARING = {3: -math.tau / 4, 4: -3 * math.tau / 8}  # of the first zone: south, or a corner if there is one each
AREA_FOR_A_PIECE = 210
# For each piece in turn: its kind, its name, and the ranges of its length and breadth.
PIECES = [
    ("ruin", "Ruin", (6, 9), (4, 6)),
    ("wall", "Wall", (5, 8), (1, 1)),
    ("cover", "Wood", (5, 7), (4, 5)),
    ("ruin", "Ruin", (5, 8), (4, 6)),
    ("impassable", "Rocks", (3, 4), (2, 4)),
]


def tables_for(teams: int) -> dict[int, Table]:
    """From the smallest, by the most units a team."""
    sizes = LONG_TABLES if teams == 2 else SQUARE_TABLES
    return {most: Table(width=width, depth=depth) for most, (width, depth) in sizes.items()}


def random_ground(name: str, table: Table, teams: int, rng: random.Random) -> Ground:
    objectives = _two_teams_objectives(table, rng) if teams == 2 else _ring_of_objectives(table, teams, rng)
    return Ground(name, table, _terrain(table, teams, objectives, rng), objectives, zones_on(table, teams))


def turned(point: Point, table: Table, share: float) -> Point:
    """Anticlockwise about the table's centre, by a share of a full turn."""
    return _from_centre(table, (complex(*point) - _centre(table)) * cmath.rect(1, math.tau * share))


def zone_depth(table: Table) -> float:
    return table.depth * (1 - NO_MANS_LAND) / 2


def zones_on(table: Table, teams: int) -> tuple[shapely.Polygon, ...]:
    if teams == 2:
        deep = zone_depth(table)
        return shapely.box(0, 0, table.width, deep), shapely.box(0, table.depth - deep, table.width, table.depth)
    edges = (FIRST_BEARING[teams] + half * math.tau / teams for half in (-0.5, 0.5))
    sector = [_from_centre(table, offset) for offset in (0, *(cmath.rect(4 * table.width, edge) for edge in edges))]
    # A third of a turn does not map a square onto itself, so a zone keeps to what every team would have.
    common = shapely.intersection_all(_copies(_corners(_outline(table)), table, teams))
    first = shapely.Polygon(sector).buffer(-GAP_BETWEEN_NEIGHBOURS * table.width / 2).intersection(common)
    return tuple(_copies(_corners(first.simplify(0.01)), table, teams))


def _centre(table: Table) -> complex:
    return complex(table.width, table.depth) / 2


def _from_centre(table: Table, offset: complex) -> Point:
    point = _centre(table) + offset
    return round(point.real, 2) or 0.0, round(point.imag, 2) or 0.0  # never -0.0


def _outline(table: Table) -> shapely.Polygon:
    return shapely.box(0, 0, table.width, table.depth)


def _corners(shape: shapely.Polygon) -> list[Point]:
    return list(shape.exterior.coords)[:-1]


def _copies(corners: list[Point], table: Table, teams: int) -> list[shapely.Polygon]:
    return [shapely.Polygon([turned(corner, table, team / teams) for corner in corners]) for team in range(teams)]


def _point(table: Table, rng: random.Random, across: tuple[float, float], up: tuple[float, float]) -> tuple[int, int]:
    return round(table.width * rng.uniform(*across)), round(table.depth * rng.uniform(*up))


def _two_teams_objectives(table: Table, rng: random.Random) -> list[Objective]:
    home = _point(table, rng, (0.4, 0.75), (0.15, 0.22))
    flank = _point(table, rng, (0.12, 0.24), (0.4, 0.6))
    places = {
        "Centre": (table.width / 2, table.depth / 2),
        "South": home,
        "North": turned(home, table, 1 / 2),
        "West": flank,
        "East": turned(flank, table, 1 / 2),
    }
    return [Objective(name=name, at=at) for name, at in places.items()]


def _ring_of_objectives(table: Table, teams: int, rng: random.Random) -> list[Objective]:
    """The centre, one in each zone, and one between every two neighbours."""
    home = abs(complex(*zones_on(table, teams)[0].centroid.coords[0]) - _centre(table)) * rng.uniform(0.9, 1.05)
    flank = table.width * rng.uniform(0.25, 0.35)
    objectives = [Objective(name="Centre", at=_from_centre(table, 0))]
    for number in range(2 * teams):
        bearing = FIRST_BEARING[teams] + number * math.pi / teams
        at = _from_centre(table, cmath.rect(flank if number % 2 else home, bearing))
        objectives.append(Objective(name=compass_point(bearing), at=at))
    return objectives


def _terrain(table: Table, teams: int, objectives: list[Objective], rng: random.Random) -> list[Terrain]:
    terrain: list[Terrain] = []
    taken: list[shapely.Polygon] = []
    markers = shapely.MultiPoint([objective.at for objective in objectives])
    for number in range(round(table.width * table.depth / (AREA_FOR_A_PIECE * teams))):
        kind, name, lengths, breadths = PIECES[number % len(PIECES)]
        for _ in range(100):
            x, y = _point(table, rng, (0.02, 0.9), (0.12, 0.5))
            box = shapely.box(x, y, x + rng.randint(*lengths), y + rng.randint(*breadths))
            copies = _copies(_corners(box), table, teams)
            crowded = any(box.dwithin(other, 3) for other in [*taken, *copies[1:]])
            blocks_objective = kind in ("wall", "impassable") and box.dwithin(markers, 3)
            if _outline(table).covers(copies).all() and not crowded and not blocks_objective:
                for copy in copies:
                    taken.append(copy)
                    terrain.append(Terrain(name=f"{name} {len(taken)}", kind=kind, polygon=_corners(copy)))
                break
    return terrain
