"""Checks across a whole scenario: names are unique and known, and everything stands where it can."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn

import shapely
from pydantic_core import PydanticCustomError

from planner.scenario import limits
from planner.scenario.values import name_key
from planner.spelling import did_you_mean

if TYPE_CHECKING:
    from planner.scenario.schema import Scenario, Table, Terrain, Unit

Place = tuple[str | int, ...]  # the keys and indices that lead to a value
TOLERANCE = 1e-6  # inches by which footprints may seem to overlap through rounding


def check_scenario(scenario: Scenario) -> None:
    units = units_by_place(scenario).items()
    if len(units) > limits.UNITS:
        refuse(("sides",), f"the sides have {len(units)} units in all, and the limit is {limits.UNITS}. Remove some.")
    check_unique("unit", ((place, unit.name) for place, unit in units))
    check_unique("side", ((("sides", s), side.name) for s, side in enumerate(scenario.sides)))
    check_unique("objective", ((("objectives", o), each.name) for o, each in enumerate(scenario.objectives)))
    _check_teams(scenario)
    _check_references(scenario)
    _check_shapes(scenario)
    placed: list[Unit] = []
    for place, unit in units:
        if unit.survivors and unit.location == "table":
            if fault := placement_fault(
                unit, scenario.table, scenario.terrain, placed, shrunk=scenario.rules == "tournament"
            ):
                refuse((*place, "at"), f"'{unit.name}' {fault}.")
            placed.append(unit)


def units_by_place(scenario: Scenario) -> dict[Place, Unit]:
    sides = enumerate(scenario.sides)
    return {("sides", s, "units", u): unit for s, side in sides for u, unit in enumerate(side.units)}


def placement_fault(
    unit: Unit, table: Table, terrain: list[Terrain], others: list[Unit], *, shrunk: bool = False
) -> str | None:
    """All these units stand on the table."""
    assert unit.at
    (x, y), radius = unit.at, unit.footprint(shrunk=shrunk)
    if min(x, y, table.width - x, table.depth - y) < radius - TOLERANCE:
        size = f"{table.width:g} × {table.depth:g}"
        return f'is off the {size} table. Keep its centre {_up(radius)}" or more inside each edge'
    for other in others:
        if other.at and math.dist(unit.at, other.at) < (apart := radius + other.footprint(shrunk=shrunk)) - TOLERANCE:
            return f"overlaps '{other.name}'. Keep their centres {_up(apart)}\" or more apart"
    for piece in terrain:
        if piece.kind == "impassable" and shapely.Polygon(piece.polygon).dwithin(
            shapely.Point(x, y), radius - TOLERANCE
        ):
            return f"overlaps the impassable '{piece.name}'. Keep its centre {_up(radius)}\" or more from it"
    return None


def _up(inches: float) -> float:
    return math.ceil(inches * 100) / 100


def refuse(place: Place, message: str) -> NoReturn:
    raise PydanticCustomError("fault", "{message}", {"below": place, "message": message})


def check_unique(what: str, names: Iterable[tuple[Place, str]]) -> None:
    seen = set()
    for place, name in names:
        if name_key(name) in seen:
            refuse((*place, "name"), f"duplicate {what} name '{name}'. Give each {what} a name of its own.")
        seen.add(name_key(name))


def check_known(place: Place, what: str, name: str | None, names: list[str]) -> None:
    if name is not None and name_key(name) not in map(name_key, names):
        refuse(place, f"there is no {what} named '{name}'.{did_you_mean(name, names)}")


def _check_teams(scenario: Scenario) -> None:
    if len(scenario.teams) == 1:
        last = max(s for s, side in enumerate(scenario.sides) if side.team)
        refuse(("sides", last, "team"), "every side is in one team, so none has an enemy. Change a side's `team`.")


def _check_references(scenario: Scenario) -> None:
    if scenario.round > scenario.rounds:
        refuse(("round",), f"the battle has only {scenario.rounds} rounds. Lower `round`, or raise `rounds`.")
    check_known(("to_move",), "side", scenario.to_move, [side.name for side in scenario.sides])
    for s, side in enumerate(scenario.sides):
        enemies = [unit.name for other in scenario.opponents(s) for unit in scenario.sides[other].units]
        for g, goal in enumerate(side.goals):
            check_known(("sides", s, "goals", g), "objective", goal.hold, [each.name for each in scenario.objectives])
            check_known(("sides", s, "goals", g), "enemy unit", goal.destroy, enemies)


def _check_shapes(scenario: Scenario) -> None:
    shapes: list[tuple[Place, list[tuple[float, float]]]] = [
        (("terrain", t, "polygon"), piece.polygon) for t, piece in enumerate(scenario.terrain)
    ]
    for o, objective in enumerate(scenario.objectives):
        if objective.at:
            shapes.append((("objectives", o, "at"), [objective.at]))
        if objective.polygon:
            shapes.append((("objectives", o, "polygon"), objective.polygon))
    for s, side in enumerate(scenario.sides):
        shapes += [(("sides", s, key), shape) for key in ("zone", "territory") if (shape := getattr(side, key))]
    width, depth = scenario.table.width, scenario.table.depth
    for place, points in shapes:
        for x, y in points:
            if x > width or y > depth:
                refuse(place, f"[{x:g}, {y:g}] is off the {width:g} × {depth:g} table. Move it inside.")
        if len(points) > 1 and not shapely.Polygon(points).is_valid:
            refuse(place, "the outline crosses itself or has no area. List its corners in order around it.")
