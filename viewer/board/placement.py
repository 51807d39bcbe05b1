"""Finding room for labels: each beside its subject, clear of the other labels, and of the units where it can be."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from viewer.geometry import Box, Vec

# Below and above first, where a wide label sits closest.
DIRECTIONS = np.array([1j, -1j, 1, -1, 0.7 + 0.8j, -0.7 + 0.8j, 0.7 - 0.8j, -0.7 - 0.8j])
GAPS = np.array([4, 14, 28, 46, 70])
BEARINGS, DISTANCES = np.tile(DIRECTIONS, len(GAPS)), np.repeat(GAPS, len(DIRECTIONS))
RELUCTANCE = DISTANCES + np.tile(np.arange(len(DIRECTIONS)), len(GAPS))
COST_OF_COVERING = 9  # for each pixel that a label reaches into a unit
COST_OF_DISTANCE = 3  # for each pixel between a callout and its unit
SPACING = 2


class Request(NamedTuple):
    centre: Vec
    radius: float
    width: float  # 0 if the subject is only to be kept clear of
    height: float
    above: bool = False  # is tried before below


def place_labels(requests: Sequence[Request | None], viewport: Box, kept: Mapping[int, Box]) -> list[Box | None]:
    """A box for each request, first come first served after those `kept`; None where there is no room."""
    subjects = [request for request in requests if request]
    centres = np.array([subject.centre for subject in subjects], dtype=complex)
    radii = np.array([subject.radius for subject in subjects])
    placed = [kept.get(number) for number in range(len(requests))]
    for number, request in enumerate(requests):
        if request is None or not request.width or number in kept:
            continue
        half = Vec(request.width, request.height) / 2
        spots = _spots(request)
        across, down = _gaps(spots, half, centres, np.zeros_like(centres))
        covering = np.maximum(0, radii - np.hypot(np.maximum(across, 0), np.maximum(down, 0))).sum(axis=1)
        costs = np.where(_free(spots, half, placed, viewport), RELUCTANCE + COST_OF_COVERING * covering, np.inf)
        best = Box.around(complex(spots[costs.argmin()]), request.width, request.height)
        placed[number] = best if np.isfinite(costs.min()) else None
    return placed


def find_room(request: Request, viewport: Box, obstacles: Sequence[tuple[Box, float]]) -> Box:
    """A box that must be shown: where it hides the least, at each obstacle's cost for a square pixel."""
    half, room = Vec(request.width, request.height) / 2, viewport.inset(4)
    boxes = [Box.around(spot, request.width, request.height).kept_inside(room) for spot in _spots(request).tolist()]
    left, top, width, height = np.array([box for box, _ in obstacles]).reshape(-1, 4).T
    halves = (width + 1j * height) / 2
    across, down = _gaps(np.array([box.centre for box in boxes]), half, left + 1j * top + halves, halves)
    hidden = np.clip(-across, 0, width) * np.clip(-down, 0, height)
    return boxes[int((COST_OF_DISTANCE * RELUCTANCE + hidden @ np.array([cost for _, cost in obstacles])).argmin())]


def _spots(request: Request) -> np.ndarray:
    """Where the middle of the box could go."""
    bearings = BEARINGS.conjugate() if request.above else BEARINGS
    corner = bearings.real * request.width / 2 + 1j * bearings.imag * request.height / 2
    spots: np.ndarray = request.centre + bearings * (request.radius + DISTANCES) + corner
    return spots


def _free(spots: np.ndarray, half: Vec, placed: list[Box | None], viewport: Box) -> np.ndarray:
    left, top, width, height = np.array([box for box in placed if box]).reshape(-1, 4).T
    halves = (width + 1j * height) / 2
    across, down = _gaps(spots, half, left + 1j * top + halves, halves)
    clear: np.ndarray = (np.maximum(across, down) >= SPACING).all(axis=1)
    offsets = spots - viewport.centre
    clear &= abs(offsets.real) + half.real <= viewport.width / 2
    clear &= abs(offsets.imag) + half.imag <= viewport.height / 2
    return clear


def _gaps(spots: np.ndarray, half: Vec, centres: np.ndarray, halves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The room across and down between a box at each spot and each other box; negative where they overlap."""
    offsets, reach = spots[:, np.newaxis] - centres, half + halves
    return abs(offsets.real) - reach.real, abs(offsets.imag) - reach.imag
