"""Fair random scenarios: the second half of everything is the first, turned about the table's centre."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import shapely

from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.consistency import placement_fault
from planner.scenario.document import read_document
from planner.scenario.generation.deployment import NoRoom, covered_area
from planner.scenario.generation.ground import Ground
from planner.scenario.generation.matchup import deploy_armies
from planner.scenario.schema import Army, Objective, Scenario, Side, Table, Terrain, Unit

# The most units a side that each table is used for.
TABLES = {6: (44, 30), 20: (60, 44), 45: (96, 60), limits.UNITS_A_SIDE: (150, 84)}
NO_MANS_LAND = 0.4  # of the table's depth
SMALL_GAME = 1000  # the most points that the smallest table is used for
FULLEST_ZONE = 0.45  # the share of a deployment zone that an army may cover, if there is a larger table
AREA_FOR_A_PAIR_OF_PIECES = 420
# For each piece in turn: its kind, its name, and the ranges of its length and breadth.
PIECES = [
    ("ruin", "Ruin", (6, 9), (4, 6)),
    ("wall", "Wall", (5, 8), (1, 1)),
    ("cover", "Wood", (5, 7), (4, 5)),
    ("ruin", "Ruin", (5, 8), (4, 6)),
    ("impassable", "Rocks", (3, 4), (2, 4)),
]


def generate_scenario(units: int, *, seed: int = 0) -> Scenario:
    """A scenario with `units` units a side, in which both sides have the same army and the same ground."""
    if not 1 <= units <= limits.UNITS_A_SIDE:
        raise InputError(f"a side has from 1 to {limits.UNITS_A_SIDE} units, not {units}")
    rng = random.Random(f"{units} {seed}")
    width, depth = next(size for most, size in TABLES.items() if units <= most)
    table = Table(width=width, depth=depth)
    objectives = _objectives(table, rng)
    terrain = _terrain(table, objectives, rng)
    army = _deployed(_army(units, rng), table, terrain, rng)
    red = [unit.model_copy(update={"name": f"Red {unit.name}"}) for unit in army]
    blue = [unit.model_copy(update={"name": f"Blue {unit.name}", "at": _opposite(unit.at, table)}) for unit in army]
    return Scenario(
        format=1,
        name=f"Generated {units} v {units}, seed {seed}",
        table=table,
        terrain=terrain,
        objectives=objectives,
        sides=[Side(name="Red", units=red), Side(name="Blue", units=blue)],
    )


def generate_army(units: int, *, seed: int = 0) -> Army:
    return Army(units=_army(units, random.Random(f"{units} {seed}")))


def deploy_on_random_ground(armies: Sequence[Army], *, seed: int = 0) -> Scenario:
    """Deploy two armies on the smallest of the tables that suits them."""
    *smaller, largest = (Table(width=width, depth=depth) for width, depth in TABLES.values())
    points = max(sum(unit.points for unit in army.units) for army in armies)
    covered = max(covered_area(army.units) for army in armies)
    for table in smaller[1:] if points > SMALL_GAME else smaller:
        if covered <= FULLEST_ZONE * table.width * _zone_depth(table):
            with suppress(NoRoom):
                return deploy_armies(armies, _ground(table, seed), seed=seed)
    return deploy_armies(armies, _ground(largest, seed), seed=seed)


def _ground(table: Table, seed: int) -> Ground:
    rng, deep = random.Random(seed), _zone_depth(table)
    objectives = _objectives(table, rng)
    zones = shapely.box(0, 0, table.width, deep), shapely.box(0, table.depth - deep, table.width, table.depth)
    return Ground(f"random table {seed}", table, _terrain(table, objectives, rng), objectives, zones)


def _zone_depth(table: Table) -> float:
    return table.depth * (1 - NO_MANS_LAND) / 2


@cache
def _catalogue() -> list[Unit]:
    return Army.model_validate(read_document(Path(__file__).with_name("catalogue.yaml")).data).units


def _opposite(point: tuple[float, float], table: Table) -> tuple[float, float]:
    return round(table.width - point[0], 1), round(table.depth - point[1], 1)


def _point(table: Table, rng: random.Random, across: tuple[float, float], up: tuple[float, float]) -> tuple[int, int]:
    return round(table.width * rng.uniform(*across)), round(table.depth * rng.uniform(*up))


def _objectives(table: Table, rng: random.Random) -> list[Objective]:
    home = _point(table, rng, (0.4, 0.75), (0.15, 0.22))
    flank = _point(table, rng, (0.12, 0.24), (0.4, 0.6))
    places = {
        "Centre": (table.width / 2, table.depth / 2),
        "South": home,
        "North": _opposite(home, table),
        "West": flank,
        "East": _opposite(flank, table),
    }
    return [Objective(name=name, at=at) for name, at in places.items()]


def _terrain(table: Table, objectives: list[Objective], rng: random.Random) -> list[Terrain]:
    terrain: list[Terrain] = []
    taken: list[shapely.Polygon] = []
    markers = shapely.MultiPoint([objective.at for objective in objectives])
    for number in range(round(table.width * table.depth / AREA_FOR_A_PAIR_OF_PIECES)):
        kind, name, lengths, breadths = PIECES[number % len(PIECES)]
        for _ in range(100):
            x, y = _point(table, rng, (0.02, 0.9), (0.12, 0.5))
            box = shapely.box(x, y, x + rng.randint(*lengths), y + rng.randint(*breadths))
            corners = list(box.exterior.coords)[:-1]
            twin = [_opposite(corner, table) for corner in corners]
            crowded = any(box.dwithin(other, 3) for other in [*taken, shapely.Polygon(twin)])
            blocks_objective = kind in ("wall", "impassable") and box.dwithin(markers, 3)
            if box.bounds[2] <= table.width and not crowded and not blocks_objective:
                for polygon in (corners, twin):
                    taken.append(shapely.Polygon(polygon))
                    terrain.append(Terrain(name=f"{name} {len(taken)}", kind=kind, polygon=polygon))
                break
    return terrain


def _army(size: int, rng: random.Random) -> list[Unit]:
    """Deal from whole shuffled catalogues, so that no kind repeats before each has had its turn."""
    army = []
    for deal in range(1, math.ceil(size / len(_catalogue())) + 1):
        for unit in rng.sample(_catalogue(), len(_catalogue())):
            army.append(unit.model_copy(update={"name": unit.name.lower() + (f" {deal}" if deal > 1 else "")}))
    return army[:size]


def _deployed(army: list[Unit], table: Table, terrain: list[Terrain], rng: random.Random) -> list[Unit]:
    """Place the largest first, each as near the front of the zone as a few tries find."""
    front = _zone_depth(table)
    walls = shapely.union_all([shapely.Polygon(piece.polygon) for piece in terrain if piece.kind == "wall"])
    placed: dict[str, Unit] = {}
    for unit in sorted(army, key=lambda unit: -unit.radius):
        tries = 0
        while unit.name not in placed:
            tries += 1
            at = (
                round(rng.uniform(0.05, 0.95) * table.width, 1),
                round(front - unit.radius - rng.uniform(0, min(tries, front)), 1),
            )
            moved = unit.model_copy(update={"at": at})
            if not placement_fault(moved, table, terrain, list(placed.values())) and not walls.dwithin(
                shapely.Point(at), unit.radius
            ):
                placed[unit.name] = moved
    return [placed[unit.name] for unit in army]
