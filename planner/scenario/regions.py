"""The parts of the table that cards name, such as a side's home objective or the enemy's territory."""

import shapely

from planner.scenario import limits
from planner.scenario.cards import Region
from planner.scenario.checks.tournament import AREAS
from planner.scenario.schema import OBJECTIVE_RADIUS, Objective, Scenario

SLIVER = 1.0  # square inches by which a shape may stray over a line and not count as within it
CENTRAL = 6.0  # inches from the table's centre, for an objective with no `role`


def area_of(objective: Objective) -> shapely.Polygon:
    if objective.polygon:
        return shapely.Polygon(objective.polygon)
    return shapely.Point(objective.at).buffer(OBJECTIVE_RADIUS)


def area_sites(scenario: Scenario) -> dict[int, int]:
    """By site, the number of each piece of terrain that is an area."""
    pieces = (number for number, piece in enumerate(scenario.terrain) if piece.kind in AREAS)
    return dict(enumerate(pieces, limits.OBJECTIVES))


def territory_of(scenario: Scenario, side: int) -> shapely.Polygon:
    if given := scenario.sides[side].territory:
        return shapely.Polygon(given)
    table = shapely.box(0, 0, scenario.table.width, scenario.table.depth)
    centres = [shapely.Polygon(each.zone).centroid for each in scenario.sides]
    cells = shapely.voronoi_polygons(shapely.MultiPoint(centres), extend_to=table).geoms
    return next((cell.intersection(table) for cell in cells if cell.intersects(centres[side])), table)


class Sites:
    """The objectives and areas of a scenario in which every side has a zone."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.zones = [shapely.Polygon(side.zone) for side in scenario.sides]
        self.territories = [territory_of(scenario, side) for side in range(len(scenario.sides))]
        self.shapes = dict(enumerate(map(area_of, scenario.objectives)))
        self.objectives = set(self.shapes)
        self.shapes |= {site: shapely.Polygon(scenario.terrain[n].polygon) for site, n in area_sites(scenario).items()}

    def regions(self, side: int) -> dict[Region, set[int]]:
        """As on the tabletop, a site is within a zone or a territory if any of it is."""
        opponents, everywhere = self.scenario.opponents(side), set(self.shapes)
        areas, markers = (
            everywhere - self.objectives,
            [self.shapes[each].point_on_surface() for each in self.objectives],
        )
        return {
            "any": everywhere,
            "objectives": self.objectives,
            "home": self._homes([side]),
            "not-home": self.objectives - self._homes([side]),
            "enemy-home": self._homes(opponents),
            "central": self._with_role("central"),
            "expansion": self._with_role("expansion"),
            "no-mans-land": self.objectives - self._with_role("home"),
            "areas": areas,
            "objective-areas": {site for site in areas if self.shapes[site].contains(markers).any()},
            "enemy-territory": self._within([self.territories[each] for each in opponents]),
            "outside-territory": everywhere - self._within([self.territories[side]]),
            "outside-zone": everywhere - self._within([self.zones[side]]),
        }

    def _within(self, grounds: list[shapely.Polygon]) -> set[int]:
        return {site for site, shape in self.shapes.items() if shapely.area(shape.intersection(grounds)).sum() > SLIVER}

    def _homes(self, sides: list[int]) -> set[int]:
        distances = {site: self.shapes[site].centroid.distance(self.zones) for site in self._with_role("home")}
        return {site for site, each in distances.items() if each[sides].min() == each.min()}

    def _with_role(self, role: str) -> set[int]:
        return {site for site in self.objectives if self._role(site) == role}

    def _role(self, site: int) -> str:
        table, centre = self.scenario.table, self.shapes[site].centroid
        central = centre.distance(shapely.Point(table.width / 2, table.depth / 2)) <= CENTRAL
        by_place = "home" if centre.within(self.zones).any() else "central" if central else "expansion"
        return self.scenario.objectives[site].role or by_place
