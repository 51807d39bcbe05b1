"""What every part of the board is drawn from."""

from dataclasses import dataclass
from functools import cached_property

from viewer.camera import Camera
from viewer.drawing.canvas import Canvas
from viewer.geometry import Vec
from viewer.replay import Point
from viewer.theme import Colour
from viewer.timeline import Moment


@dataclass(frozen=True)
class Stage:
    """A moment, seen through a camera. Its answers are in pixels."""

    canvas: Canvas
    camera: Camera
    moment: Moment

    @cached_property
    def _centres(self) -> list[Vec]:
        return [self.camera.to_screen(self.moment.position(unit)) for unit in range(len(self.moment.replay.units))]

    @cached_property
    def involved(self) -> list[int]:
        """The unit that acts in this step, and its target."""
        step = self.moment.step
        return [unit for unit in dict.fromkeys((step.unit, step.target)) if unit is not None] if step else []

    def centre(self, unit: int) -> Vec:
        return self._centres[unit]

    def radius(self, unit: int) -> float:
        return self.moment.replay.units[unit].radius * self.camera.scale

    def colour(self, unit: int) -> Colour:
        return self.moment.timeline.colours[self.moment.replay.units[unit].side]

    def pixels(self, points: list[Point]) -> list[Vec]:
        return [self.camera.to_screen(Vec(*point)) for point in points]
