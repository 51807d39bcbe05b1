"""The dataset's tournament layouts, as terrain, objectives and deployment zones."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely import affinity

from planner.errors import InputError
from planner.scenario.checks.tournament import FEATURES
from planner.scenario.dataset import Record, records, require
from planner.scenario.generation.ground import Ground, compass_point
from planner.scenario.schema import Objective, Rules, Table, Terrain
from planner.spelling import did_you_mean

FULL_TABLE = {"width": 60, "height": 44}
# Inches by which a simplified outline may stray. The ragged edge of an area's card is within this of a straight one.
STRAY = {"ruin": 0.6, "wall": 0.1, "impassable": 0.2, "cover": 0.6, "light": 0.1, "dense": 0.1}
SEAM = 0.2  # inches; linked areas are joined across a crack of twice this
WALL_THICKNESS = 0.5  # where the dataset gives none


class Piece(NamedTuple):
    """Terrain with its outline as the dataset has it."""

    kind: str
    shape: shapely.Polygon


def layout_names() -> list[str]:
    return [layout["id"] for layout in records("terrain_layouts")]


def layout_name(name: str) -> str:
    """As `layout_names` gives it."""
    return str(_find(name)["id"])


def layout_matchups() -> dict[str, str]:
    """The missions that each layout was made for, if any."""
    return {each["id"]: matchup for each in records("terrain_layouts") if (matchup := each.get("mission_matchup_id"))}


def load_layout(name: str, rules: Rules = "classic") -> Ground:
    layout = _find(name)
    table, areas = _table(layout), _areas(layout)
    numbers: Counter[str] = Counter()
    terrain = []
    for kind, shape in exact_terrain(name, rules):
        numbers[kind] += 1
        terrain.append(Terrain(name=f"{kind.title()} {numbers[kind]}", kind=kind, polygon=_corners(shape, STRAY[kind])))
    objectives = [_objective(piece, shape, table, rules) for piece, shape in areas if piece.get("is_objective")]
    zones, territories = (_regions(layout, key) for key in ("zones", "territories"))
    return Ground(layout["name"], table, terrain, objectives, zones, territories, layout.get("mission_matchup_id"))


def exact_terrain(name: str, rules: Rules = "classic") -> list[Piece]:
    """An area with scenery on it obscures, so it is a ruin. Only what is tall stops a vehicle.

    The classic rules take every area for a ruin, and have no use for low scenery.
    """
    layout = _find(name)
    scenery, areas = list(_scenery(layout)), [shape for piece, shape in _areas(layout) if piece.get("terrain", True)]
    if rules == "classic":
        return [*(Piece("ruin", area) for area in areas), *(each for each in scenery if each.kind not in FEATURES)]
    features = [each.shape for each in scenery]
    return [Piece("ruin" if area.intersects(features).any() else "cover", area) for area in areas] + scenery


def _find(name: str) -> Record:
    """By its id or its title, whatever the letter case and punctuation."""
    require("A tournament layout")
    for layout in records("terrain_layouts"):
        if _key(name) in (_key(layout["id"]), _key(layout["name"])):
            return layout
    hint = did_you_mean(name, layout_names())
    raise InputError(f"there is no layout named '{name}'.{hint} `warplan list` names them all.")


def _key(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|[1-9]\d*", name.casefold())


def _table(layout: Record) -> Table:
    board = layout.get("board", FULL_TABLE)
    return Table(width=board["width"], depth=board["height"])


def _resolved(layout: Record) -> list[Record]:
    from wh40kdc.terrain.resolve import resolve_layout

    return resolve_layout(layout, records("terrain_templates"))


def _points(points: list[Record], layout: Record) -> list[tuple[float, float]]:
    """The dataset measures down from the top edge, and a scenario up from the bottom."""
    depth = _table(layout).depth
    return [(point["x"], depth - point["y"]) for point in points]


def _areas(layout: Record) -> list[tuple[Record, shapely.Polygon]]:
    """Linked areas are one piece of terrain, and one objective."""
    outlines = {piece["id"]: piece["vertices"] for piece in _resolved(layout)}
    groups = defaultdict(list)
    for piece in layout["pieces"]:
        if piece["piece_type"] == "area":
            groups[piece.get("link_group", piece["id"])].append(piece)
    return [
        (pieces[0], _joined([shapely.Polygon(_points(outlines[piece["id"]], layout)) for piece in pieces]))
        for pieces in groups.values()
    ]


def _joined(shapes: list[shapely.Polygon]) -> shapely.Polygon:
    if len(shapes) == 1:
        return shapes[0]
    whole = shapely.union_all(shapely.buffer(shapes, SEAM, join_style="mitre")).buffer(-SEAM, join_style="mitre")
    return shapely.Polygon(whole.exterior)


def _scenery(layout: Record) -> Iterator[Piece]:
    templates = {piece["id"]: piece.get("template") for piece in layout["pieces"]}
    for feature in _resolved(layout):
        if feature["piece_type"] != "feature":
            continue
        if feature["id"] in templates:  # set down by itself, so its footprint is the wall
            kind = "impassable" if templates[feature["id"]] == "impassable-wall" else "wall"
            yield Piece(kind, shapely.Polygon(_points(feature["vertices"], layout)))
        else:
            kind = "wall" if feature.get("has_roof") else feature.get("terrain_category", "light")
            for wall in feature.get("walls", []):
                line = shapely.LineString(_points(wall["points"], layout))
                solid = line.buffer(wall.get("thickness", WALL_THICKNESS) / 2, cap_style="flat", join_style="mitre")
                yield Piece(kind, shapely.Polygon(solid.exterior))


def _corners(shape: shapely.Polygon, stray: float) -> list[tuple[float, float]]:
    return [(round(x, 2), round(y, 2)) for x, y in shape.simplify(stray).exterior.coords[:-1]]


def _objective(piece: Record, shape: shapely.Polygon, table: Table, rules: Rules) -> Objective:
    """An objective is its whole area, or a marker where the area is bare ground."""
    x, y = shape.centroid.coords[0]
    name = _objective_name(piece["objective_role"], x - table.width / 2, y - table.depth / 2)
    role = None if rules == "classic" else piece["objective_role"].replace("center", "central")
    if piece.get("terrain", True):
        return Objective(name=name, role=role, polygon=_corners(shape, STRAY["ruin"]))
    return Objective(name=name, role=role, at=(round(x, 2), round(y, 2)))


def _objective_name(role: str, east: float, north: float) -> str:
    if math.hypot(east, north) < 1:
        return "Centre"
    return compass_point(math.atan2(north, east)) + {"center": " centre", "home": " home"}.get(role, "")


def _regions(layout: Record, key: str) -> tuple[shapely.Polygon, ...]:
    """The attacker's zone or territory, then the defender's."""
    pattern = next(each for each in records("deployment_patterns") if each["id"] == layout["deployment_pattern_id"])
    regions = {region["player"]: _zone(region, layout) for region in pattern.get(key, [])}
    return tuple(regions[player] for player in sorted(regions))


def _zone(zone: Record, layout: Record) -> shapely.Polygon:
    from wh40kdc.terrain.resolve import footprint_vertices

    shape = shapely.Polygon(_points(footprint_vertices(zone["shape"]), layout))
    return affinity.translate(shape, zone["position"]["x"], -zone["position"]["y"])
