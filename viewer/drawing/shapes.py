"""White pictures of simple shapes, which the canvas stretches and tints."""

import cmath
import math

import numpy as np
from PIL import Image

from viewer.drawing.sketch import Sketch
from viewer.geometry import Box, Vec
from viewer.theme import INK, WHITE

UNIT_SQUARE = Box(-1, -1, 2, 2)
CLEAR = (0, 0, 0, 0)


def star(points: int, outer: float, inner: float) -> list[Vec]:
    return [cmath.rect(inner if n % 2 else outer, math.pi * (n / points - 0.5)) for n in range(2 * points)]


def _bar(left: float, right: float, half_height: float) -> list[Vec]:
    return [Vec(left, -half_height), Vec(right, -half_height), Vec(right, half_height), Vec(left, half_height)]


ICONS: dict[str, list[list[Vec]]] = {
    "triangle": [[-0.9j, 0.95 + 0.8j, -0.95 + 0.8j]],
    "square": [_bar(-0.75, 0.75, 0.75)],
    "diamond": [star(2, 0.95, 0.95)],
    "star": [star(5, 0.98, 0.45)],
    "burst": [star(8, 0.98, 0.4)],
    "arrowhead": [[0.95, -0.9 + 0.8j, -0.5, -0.9 - 0.8j]],
    "cross": [[point * cmath.rect(1, turn * math.pi / 4) for point in _bar(-1, 1, 0.2)] for turn in (1, -1)],
    "bolt": [[0.35 - 0.95j, -0.6 + 0.15j, -0.1 + 0.15j, -0.35 + 0.95j, 0.6 - 0.2j, 0.1 - 0.2j]],
    "play": [[0.85, -0.65 + 0.85j, -0.65 - 0.85j]],
    "pause": [_bar(-0.7, -0.2, 0.8), _bar(0.2, 0.7, 0.8)],
    "next": [[0.4, -0.8 + 0.75j, -0.8 - 0.75j], _bar(0.45, 0.75, 0.75)],
}

PIP_PAIRS = (0.46 - 0.46j, 0.46 + 0.46j, 0.46)


def paint_solid() -> Image.Image:
    return Image.new("RGBA", (2, 2), "white")


def paint_line(width: int) -> Image.Image:
    """A cross-section of a line, with a clear pixel each side to smooth its edges."""
    image = Image.new("RGBA", (2, width + 2), (255, 255, 255, 0))
    image.paste("white", (0, 1, 2, width + 1))
    return image


def paint_disc(pixels: int, hole: float = 0) -> Image.Image:
    sketch = Sketch(UNIT_SQUARE, pixels)
    sketch.oval(0, 1)
    if hole > 0:
        sketch.oval(0, hole, CLEAR)
    return sketch.stencil()


def paint_corner(pixels: int) -> Image.Image:
    return paint_disc(2 * pixels).crop((0, 0, pixels, pixels))


def paint_glow() -> Image.Image:
    across = np.linspace(-1, 1, 64)
    strength = np.clip(1 - np.hypot(*np.meshgrid(across, across)), 0, 1) ** 2
    image = Image.new("RGBA", strength.shape, "white")
    image.putalpha(Image.fromarray((255 * strength).astype(np.uint8)))
    return image


def paint_icon(name: str, pixels: int) -> Image.Image:
    sketch = Sketch(UNIT_SQUARE, pixels)
    for polygon in ICONS[name]:
        sketch.polygon(polygon)
    return sketch.stencil()


def paint_die(face: int, pixels: int) -> Image.Image:
    sketch = Sketch(UNIT_SQUARE, pixels, outline=INK, outline_width=0.07)
    sketch.block(-0.97 - 0.97j, 0.97 + 0.97j, WHITE, rounding=0.35)
    for pip in [0] * (face % 2) + [sign * pip for pip in PIP_PAIRS[: face // 2] for sign in (1, -1)]:
        sketch.oval(pip, 0.18, INK)
    return sketch.picture()
