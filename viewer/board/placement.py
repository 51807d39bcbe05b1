"""Finding room for labels: each beside its subject, clear of the other labels, and of the units where it can be."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from viewer.geometry import Box, Vec

# Below and above first, where a wide label sits closest.
DIRECTIONS = np.array([1j, -1j, 1, -1, 0.7 + 0.8j, -0.7 + 0.8j, 0.7 - 0.8j, -0.7 - 0.8j])
GAPS = np.array([4, 14, 28, 46, 70])
BEARINGS, DISTANCES = np.tile(DIRECTIONS, len(GAPS)), np.repeat(GAPS, len(DIRECTIONS))
RELUCTANCE = DISTANCES + np.tile(np.arange(len(DIRECTIONS)), len(GAPS))
COST_OF_COVERING = 9  # for each pixel that a label reaches into a unit
SPACING = 2


class Request(NamedTuple):
    centre: Vec
    radius: float
    width: float
    height: float


@lru_cache(maxsize=8)
def place_labels(requests: tuple[Request | None, ...], viewport: Box) -> tuple[Box | None, ...]:
    """A box for each request, first come first served; None where there is no room or the subject is out of view."""
    subjects = [request for request in requests if request]
    centres = np.array([subject.centre for subject in subjects], dtype=complex)
    radii = np.array([subject.radius for subject in subjects])
    placed: list[Box | None] = []
    for request in requests:
        if request is None or not viewport.inset(-request.radius).contains(request.centre):
            placed.append(None)
            continue
        half = Vec(request.width, request.height) / 2
        spots = request.centre + BEARINGS * (request.radius + DISTANCES)
        spots += BEARINGS.real * half.real + 1j * BEARINGS.imag * half.imag
        across, down = _gaps(spots, half, centres, np.zeros_like(centres))
        covering = np.maximum(0, radii - np.hypot(np.maximum(across, 0), np.maximum(down, 0))).sum(axis=1)
        costs = np.where(_free(spots, half, placed, viewport), RELUCTANCE + COST_OF_COVERING * covering, np.inf)
        best = Box.around(complex(spots[costs.argmin()]), request.width, request.height)
        placed.append(best if np.isfinite(costs.min()) else None)
    return tuple(placed)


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
