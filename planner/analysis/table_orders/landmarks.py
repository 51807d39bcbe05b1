"""Names for objectives and terrain that a player can say, and that no two pieces share."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, pairwise
from typing import NamedTuple

import shapely

from planner.scenario.checks.tournament import AREAS, FEATURES
from planner.scenario.generation.ground import compass_point
from planner.scenario.regions import area_of
from planner.scenario.schema import Scenario, Terrain
from planner.scenario.values import name_key

NOUNS = {"impassable": "obstacle", "light": "barricade", "dense": "thicket"}  # any other kind is its own noun
VAGUE = {"terrain", "piece", "area", "feature"}
RANKS = {1: [""], 2: ["inner", "outer"], 3: ["inner", "middle", "outer"]}
CENTRAL = 0.08  # of the table's width and depth, from its centre
PLAINLY_FURTHER = 1.0  # inches, for one piece to be called outer and another inner
PLAINLY_LARGER = 1.5  # times the area


class Landmark(NamedTuple):
    name: str
    shape: shapely.Polygon
    labelled: bool = True  # on the map. Scenery that stands on an area goes by that area's name.

    def __str__(self) -> str:
        return self.name if re.match(r"the |objective ", self.name, re.I) else f"the {self.name}"


class Landmarks:
    """One for each objective and each piece of terrain, in the scenario's order."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._shapes = [shapely.Polygon(piece.polygon) for piece in scenario.terrain]
        self.objectives = [Landmark(_with_noun(each.name, "objective"), area_of(each)) for each in scenario.objectives]
        own = self._own_names()
        hosts = {number: host for number in range(len(self._shapes)) if (host := self._host(number)) is not None}
        names = own | self._names_by_place(own, [n for n in range(len(self._shapes)) if n not in own | hosts])
        self.terrain = [
            Landmark(names[number], shape, scenario.terrain[number].kind not in FEATURES or number in own)
            if number in names
            else Landmark(f"{_noun(scenario.terrain[number])} of {Landmark(names[hosts[number]], shape)}", shape, False)
            for number, shape in enumerate(self._shapes)
        ]

    def _own_names(self) -> dict[int, str]:
        """Such as Chapel, but not Ruin 7, nor a name that two pieces share."""
        terrain, objectives = self._scenario.terrain, {name_key(each.name) for each in self._scenario.objectives}
        uses = Counter(name_key(piece.name) for piece in terrain)
        return {
            number: _with_noun(piece.name, _kind_noun(piece)) if name_key(piece.name) in objectives else piece.name
            for number, piece in enumerate(terrain)
            if uses[name_key(piece.name)] == 1 and not _is_dull(piece)
        }

    def _host(self, number: int) -> int | None:
        """The area on which a wall or the like stands."""
        terrain, shape = self._scenario.terrain, self._shapes[number]
        areas = (
            other for other, piece in enumerate(terrain) if piece.kind in AREAS and terrain[number].kind not in AREAS
        )
        return next((other for other in areas if self._shapes[other].contains(shape.point_on_surface())), None)

    def _names_by_place(self, own: dict[int, str], pieces: list[int]) -> dict[int, str]:
        """After the objective that a piece is, or else by the compass, from the centre outward."""
        wishes, groups = dict[int, str](), defaultdict[str, list[int]](list)
        for number in sorted(pieces, key=self._inches_out):
            noun = _noun(self._scenario.terrain[number])
            if objective := self._objective_of(number):
                wishes[number] = f"{objective} {noun}"
            else:
                groups[f"{self._compass(number)} {noun}"].append(number)
        for name, numbers in groups.items():
            wishes |= zip(numbers, self._told_apart(name, numbers), strict=True)
        taken = {name_key(name): 0.0 for name in (*own.values(), *(each.name for each in self.objectives))}  # areas
        for number, wish in wishes.items():
            is_small = PLAINLY_LARGER * self._shapes[number].area <= taken.get(name_key(wish), 0)
            wishes[number] = next(name for name in _variants(wish, is_small) if name_key(name) not in taken)
            taken[name_key(wishes[number])] = self._shapes[number].area
        return wishes

    def _told_apart(self, name: str, numbers: list[int]) -> list[str]:
        distances, areas = [*map(self._inches_out, numbers)], [self._shapes[number].area for number in numbers]
        if len(numbers) in RANKS and all(far - near >= PLAINLY_FURTHER for near, far in pairwise(distances)):
            return [f"{rank} {name}".strip() for rank in RANKS[len(numbers)]]
        if len(numbers) == 2 and max(areas) >= PLAINLY_LARGER * min(areas):
            return [f"{'large' if area == max(areas) else 'small'} {name}" for area in areas]
        return [f"{name} {rank + 1}" for rank in range(len(numbers))]

    def _objective_of(self, number: int) -> str | None:
        pairs = zip(self._scenario.objectives, self.objectives, strict=True)
        return next((each.name for each, landmark in pairs if landmark.shape.equals(self._shapes[number])), None)

    def _offset(self, number: int) -> tuple[float, float]:
        centre, table = self._shapes[number].centroid, self._scenario.table
        return centre.x - table.width / 2, centre.y - table.depth / 2

    def _inches_out(self, number: int) -> float:
        return math.hypot(*self._offset(number))

    def _compass(self, number: int) -> str:
        (east, north), table = self._offset(number), self._scenario.table
        east, north = east / table.width, north / table.depth
        return "central" if math.hypot(east, north) < CENTRAL else compass_point(math.atan2(north, east)).lower()


def _stem(piece: Terrain) -> str:
    """Its name with no number or letter at the end."""
    return re.sub(r"([\s#_-]*\d+|\s[a-z])$", "", name_key(piece.name))


def _is_dull(piece: Terrain) -> bool:
    return _stem(piece) != name_key(piece.name) or _stem(piece) in {piece.kind, *VAGUE}


def _kind_noun(piece: Terrain) -> str:
    return NOUNS.get(piece.kind, piece.kind)


def _noun(piece: Terrain) -> str:
    """`Wood 3` is a wood, but `Terrain 3` or `T3` goes by its kind."""
    stem = _stem(piece)
    return _kind_noun(piece) if len(stem) < 3 or stem in {piece.kind, *VAGUE} else stem


def _with_noun(name: str, noun: str) -> str:
    return name if noun in name_key(name) else f"{name} {noun}"


def _variants(name: str, is_small: bool) -> Iterator[str]:
    yield from (name, *[f"small {name}"] * is_small, f"other {name}")
    yield from (f"{name} {number}" for number in count(3))
