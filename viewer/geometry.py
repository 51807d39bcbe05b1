"""Points, boxes and paths. A point is a complex number, which gives vector arithmetic for free."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

Vec = complex


class Box(NamedTuple):
    """A rectangle on the screen, in pixels from the top left."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Vec, width: float, height: float) -> "Box":
        return cls(centre.real - width / 2, centre.imag - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Vec:
        return Vec(self.left + self.width / 2, self.top + self.height / 2)

    def contains(self, point: Vec) -> bool:
        return self.left <= point.real < self.right and self.top <= point.imag < self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def inset(self, margin: float) -> "Box":
        return Box(self.left + margin, self.top + margin, self.width - 2 * margin, self.height - 2 * margin)

    def shifted(self, offset: Vec) -> "Box":
        return Box(self.left + offset.real, self.top + offset.imag, self.width, self.height)

    def nearest(self, point: Vec) -> Vec:
        return Vec(clamp(point.real, self.left, self.right), clamp(point.imag, self.top, self.bottom))

    def within(self, outer: "Box") -> "Box":
        """The part that lies in `outer`, which may be empty."""
        corner, opposite = outer.nearest(Vec(self.left, self.top)), outer.nearest(Vec(self.right, self.bottom))
        return Box(corner.real, corner.imag, opposite.real - corner.real, opposite.imag - corner.imag)

    def kept_inside(self, outer: "Box") -> "Box":
        left = clamp(self.left, outer.left, outer.right - self.width)
        return Box(left, clamp(self.top, outer.top, outer.bottom - self.height), self.width, self.height)


def clamp(value: float, low: float = 0, high: float = 1) -> float:
    return max(low, min(high, value))


def ramp(value: float, start: float, end: float) -> float:
    """0 until `start`, 1 from `end` on, and a straight line between."""
    return clamp((value - start) / (end - start))


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


def lerp(start: Vec, end: Vec, share: float) -> Vec:
    return start + (end - start) * share


def direction(start: Vec, end: Vec) -> Vec:
    return (end - start) / abs(end - start) if end != start else 1


def length(path: Sequence[Vec]) -> float:
    return sum(abs(end - start) for start, end in pairwise(path))


def first_part(path: Sequence[Vec], distance: float) -> list[Vec]:
    """The path as far as `distance` along it."""
    walked = [path[0]]
    for start, end in pairwise(path):
        if distance < abs(end - start):
            return [*walked, start + direction(start, end) * max(distance, 0)]
        distance -= abs(end - start)
        walked.append(end)
    return walked


def trimmed(path: Sequence[Vec], head: float, tail: float) -> list[Vec]:
    """The path without its first `head` and its last `tail` of length."""
    kept = first_part(path, length(path) - tail)
    return first_part(kept[::-1], length(kept) - head)[::-1]


def heading(path: Sequence[Vec]) -> Vec | None:
    """The direction in which the path ends, if it goes anywhere."""
    return next((direction(start, path[-1]) for start in reversed(path) if start != path[-1]), None)
