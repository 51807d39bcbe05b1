"""A frame as panes of tinted pictures, back to front. Making one needs no OpenGL."""

import cmath
import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from PIL import Image

from viewer.drawing import shapes
from viewer.drawing.lettering import LINE_HEIGHT, paint_text, shortened, width_of
from viewer.geometry import Box, Vec, clamp, first_part, heading, length, trimmed
from viewer.theme import INK, TEXT, WHITE, Colour, faded

LARGEST_RING_PICTURE = 72  # radius in pixels; a larger ring is made of lines
MOST_DASHES = 200  # to a line, however far it is zoomed
ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}


class Picture(NamedTuple):
    """A recipe for an image, so that it is painted only the first time it is needed."""

    paint: Callable[..., Image.Image]
    arguments: tuple[Hashable, ...] = ()
    full_bleed: bool = False  # it is stretched to hard edges, with no clear border


class Stamp(NamedTuple):
    picture: Picture
    centre: Vec
    width: float
    height: float
    colour: Colour
    angle: float  # radians, clockwise


class Pane(NamedTuple):
    """A part of the screen, to which its stamps are clipped."""

    box: Box
    background: Colour | None
    stamps: list[Stamp]


SOLID = Picture(shapes.paint_solid, full_bleed=True)
GLOW = Picture(shapes.paint_glow)


class Canvas:
    """Draws in points from the top left. `density` is the screen's pixels to a point."""

    def __init__(self, width: int, height: int, density: int = 1) -> None:
        self.area = Box(0, 0, width, height)
        self.density = density
        self.panes: list[Pane] = []

    def begin_pane(self, box: Box, background: Colour | None = None) -> None:
        """What is drawn from now on lies over the earlier panes."""
        self.panes.append(Pane(box, background, []))

    def begin_layer(self) -> None:
        """A clear pane over the last. A stamp more or less makes the renderer touch the rest of its pane only."""
        self.begin_pane(self.panes[-1].box)

    def remembered(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """As `draw(canvas, *arguments)`, which is not run again for the same arguments."""
        self.panes[-1].stamps.extend(_stamps_of(draw, self.panes[-1].box, self.density, arguments))

    def stamp(
        self, picture: Picture, centre: Vec, width: float, height: float, colour: Colour = WHITE, angle: float = 0
    ) -> None:
        (left, top, across, down), _, stamps = self.panes[-1]
        reach = (width + height) / 2
        in_view = -reach < centre.real - left < across + reach and -reach < centre.imag - top < down + reach
        if in_view and colour[3] and width > 0 and height > 0:
            stamps.append(Stamp(picture, centre, width, height, colour, angle))

    def detail(self, size: float, most: int = 256) -> int:
        """Pixels to paint a picture with. Sizes go up by half-octaves, so zooming repaints it only now and then."""
        return min(most, round(2 ** (math.ceil(2 * math.log2(max(size * self.density, 8))) / 2)))

    def box(self, box: Box, colour: Colour, rounding: int = 0) -> None:
        left, top, width, height = map(round, box)
        if not rounding:
            self.stamp(SOLID, Vec(left + width / 2, top + height / 2), width, height, colour)
            return
        self.box(Box(left, top + rounding, width, height - 2 * rounding), colour)
        for edge in (top, top + height - rounding):
            self.box(Box(left + rounding, edge, width - 2 * rounding, rounding), colour)
        corner = Picture(shapes.paint_corner, (rounding * self.density,))
        for quarter, (across, down) in enumerate(((0, 0), (1, 0), (1, 1), (0, 1))):
            offset = Vec(across * (width - rounding), down * (height - rounding)) + Vec(rounding, rounding) / 2
            self.stamp(corner, Vec(left, top) + offset, rounding, rounding, colour, quarter * math.pi / 2)

    def disc(self, centre: Vec, radius: float, colour: Colour) -> None:
        self.stamp(Picture(shapes.paint_disc, (self.detail(2 * radius),)), centre, 2 * radius, 2 * radius, colour)

    def glow(self, centre: Vec, radius: float, colour: Colour) -> None:
        self.stamp(GLOW, centre, 2 * radius, 2 * radius, colour)

    def ring(self, centre: Vec, radius: float, colour: Colour, width: float = 2, *, dash: float = 0) -> None:
        if dash or radius > LARGEST_RING_PICTURE:
            corners = 2 * round(clamp(math.pi * radius / (dash or 10), 6, 120))
            points = [centre + cmath.rect(radius, math.tau * n / corners) for n in range(corners + 1)]
            for start, end in list(pairwise(points))[:: 2 if dash else 1]:
                self.line(start, end, colour, width)
            return
        outer = round(radius + width / 2) or 1
        picture = Picture(shapes.paint_disc, (2 * outer * self.density, 1 - width / outer))
        self.stamp(picture, centre, 2 * outer, 2 * outer, colour)

    def icon(self, name: str, centre: Vec, size: float, colour: Colour, angle: float = 0) -> None:
        self.stamp(Picture(shapes.paint_icon, (name, self.detail(size))), centre, size, size, colour, angle)

    def line(self, start: Vec, end: Vec, colour: Colour, width: float = 2) -> None:
        picture = Picture(shapes.paint_line, (round(width),), full_bleed=True)
        self.stamp(picture, (start + end) / 2, abs(end - start), width + 1, colour, cmath.phase(end - start))

    def path(self, points: Sequence[Vec], colour: Colour, width: float = 2, *, dash: float = 0) -> None:
        for start, end in pairwise(points):
            pieces = 2 * min(MOST_DASHES, round(abs(end - start) / dash / 2)) + 1 if dash else 1
            piece = (end - start) / pieces
            for n in range(0, pieces, 2):
                self.line(start + piece * n, start + piece * (n + 1), colour, width)

    def arrow(
        self, points: Sequence[Vec], colour: Colour, width: float = 2, *, dash: float = 0, heads: int = 1
    ) -> None:
        head = 7 + 2.5 * width
        if onward := heading(points):
            shaft = trimmed(points, 0, 0.7 * head)
            self.path(shaft, faded(INK, 0.35 * colour[3] / 255), width + 2)
            self.path(shaft, colour, width, dash=dash)
            for number in range(heads):
                neck = first_part(points, length(points) - head * (0.5 + 0.85 * number))[-1]
                self.icon("arrowhead", neck, head, colour, cmath.phase(onward))

    def text(
        self,
        text: str,
        at: Vec,
        size: int = 13,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        room: float = 4000,
    ) -> float:
        """Write one line with its middle at the height of `at`, shortened to fit `room`. Returns its width."""
        text = shortened(text, room, size, bold)
        pixel_size = size * self.density
        width = (math.ceil(width_of(text, pixel_size, bold)) + 2) / self.density
        height = round(pixel_size * LINE_HEIGHT) / self.density
        # On whole pixels, or the letters blur.
        corner = Vec(round(at.real - width * ALIGNMENTS[align]), round(at.imag - height / 2))
        picture = Picture(paint_text, (text, pixel_size, bold))
        self.stamp(picture, corner + Vec(width, height) / 2, width, height, colour)
        return width

    def tag(self, text: str, centre: Vec, colour: Colour, plate: Colour = INK, size: int = 12) -> None:
        """A few bold words on a rounded plate."""
        box = tag_box(text, centre, size)
        self.box(box, plate, rounding=4)
        self.text(text, box.centre, size, colour, bold=True, align="centre")


@lru_cache(maxsize=64)
def _stamps_of(draw: Callable[..., None], box: Box, density: int, arguments: tuple[Hashable, ...]) -> list[Stamp]:
    scratch = Canvas(int(box.right), int(box.bottom), density)
    scratch.begin_pane(box)
    draw(scratch, *arguments)
    return scratch.panes[0].stamps


def tag_box(text: str, centre: Vec, size: int = 12) -> Box:
    return Box.around(centre, width_of(text, size, True) + size, size + 7)
