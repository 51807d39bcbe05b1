"""Smooth-edged pictures, drawn with Pillow in whatever units suit them."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from viewer.geometry import Box, Vec
from viewer.theme import INK, WHITE, Colour


class Sketch:
    """The region `area`, to be painted `width` pixels wide."""

    def __init__(self, area: Box, width: int, *, outline: Colour | None = None, outline_width: float = 0) -> None:
        self._size = (width, max(1, round(width * area.height / area.width)))
        oversampling = 4 if max(self._size) <= 256 else 2
        self._corner = Vec(area.left, area.top)
        self._scale = width * oversampling / area.width
        self._outline = outline
        self._outline_width = round(outline_width * self._scale)
        self._image = Image.new("RGBA", (self._size[0] * oversampling, self._size[1] * oversampling))
        self._draw = ImageDraw.Draw(self._image)

    def oval(self, centre: Vec, radius: float, colour: Colour = WHITE, *, stretch: float = 1) -> None:
        reach = Vec(radius, radius * stretch)
        self._draw.ellipse(self._pixels([centre - reach, centre + reach]), colour, self._outline, self._outline_width)

    def block(self, corner: Vec, opposite: Vec, colour: Colour = WHITE, *, rounding: float = 0) -> None:
        (left, top), (right, bottom) = self._pixels([corner, opposite])
        bounds = (min(left, right), min(top, bottom), max(left, right), max(top, bottom))
        self._draw.rounded_rectangle(bounds, int(rounding * self._scale), colour, self._outline, self._outline_width)

    def polygon(self, points: Iterable[Vec], colour: Colour = WHITE) -> None:
        self._draw.polygon(self._pixels(points), colour, self._outline, self._outline_width)

    def stroke(self, points: Iterable[Vec], width: float, colour: Colour = WHITE) -> None:
        self._draw.line(self._pixels(points), colour, max(1, round(width * self._scale)), joint="curve")

    def clip(self, points: Iterable[Vec]) -> None:
        """Erase what has been drawn outside a polygon."""
        outside = Image.new("1", self._image.size, 1)
        ImageDraw.Draw(outside).polygon(self._pixels(points), 0)
        self._image.paste(0, mask=outside)

    def cast_shadow(self, offset: Vec, opacity: float) -> None:
        """Put a shadow under all that has been drawn."""
        shape = self._image.getchannel("A").point(lambda alpha: alpha * opacity)
        shadow, shift = Image.new("RGBA", self._image.size), offset * self._scale
        shadow.paste(INK, (round(shift.real), round(shift.imag)), shape)
        self._image.paste(Image.alpha_composite(shadow, self._image))

    def picture(self) -> Image.Image:
        return self._image.resize(self._size, Image.Resampling.BOX)

    def stencil(self) -> Image.Image:
        """The picture in pure white, even where it is clear, so that it takes any tint without a dark fringe."""
        image = Image.new("RGBA", self._size, "white")
        image.putalpha(self.picture().getchannel("A"))
        return image

    def _pixels(self, points: Iterable[Vec]) -> list[tuple[float, float]]:
        scaled = ((point - self._corner) * self._scale for point in points)
        return [(point.real, point.imag) for point in scaled]
