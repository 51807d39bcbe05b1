"""From inches on the table (y up) to pixels on the screen (y down)."""

from dataclasses import dataclass
from functools import cached_property

from viewer.geometry import Box, Vec

RULER_MARGIN = 24


@dataclass(frozen=True)
class Camera:
    viewport: Box
    table: tuple[float, float]
    zoom: float = 1  # 1 fits the whole table
    pan: Vec = 0  # inches from the middle of the table to the middle of the view

    @cached_property
    def scale(self) -> float:
        """Pixels to the inch."""
        room = self.viewport.inset(RULER_MARGIN)
        return self.zoom * min(room.width / self.table[0], room.height / self.table[1])

    @cached_property
    def _origin(self) -> Vec:
        return self.viewport.centre - (Vec(*self.table) / 2 + self.pan).conjugate() * self.scale

    @property
    def mat(self) -> Box:
        width, depth = (inches * self.scale for inches in self.table)
        return Box(self._origin.real, self._origin.imag - depth, width, depth)

    def to_screen(self, point: Vec) -> Vec:
        return self._origin + point.conjugate() * self.scale

    def to_table(self, pixel: Vec) -> Vec:
        return (pixel - self._origin).conjugate() / self.scale
