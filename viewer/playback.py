"""What the user has chosen to look at, and the ways to change it."""

from dataclasses import dataclass
from typing import Literal

from viewer.camera import Camera
from viewer.geometry import Box, Vec, clamp
from viewer.timeline import Moment, Timeline

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
MAX_ZOOM = 8

Stride = Literal["order", "phase", "turn"]


@dataclass
class Playback:
    timeline: Timeline
    time: float = 0
    playing: bool = True
    speed: float = 1
    zoom: float = 1
    pan: Vec = 0
    pointer: Vec | None = None
    first_listed: int | None = None  # set while the user scrolls the orders; otherwise the list follows along
    showing_keys: bool = False

    @property
    def moment(self) -> Moment:
        return self.timeline.at(self.time)

    def camera(self, viewport: Box) -> Camera:
        return Camera(viewport, self.timeline.replay.table, self.zoom, self.pan)

    def advance(self, seconds: float) -> None:
        if self.playing:
            self.time = min(self.time + seconds * self.speed, self.timeline.duration)
            self.playing = self.time < self.timeline.duration

    def toggle(self) -> None:
        self.seek(0 if self.time >= self.timeline.duration else self.time)
        self.playing = not self.playing

    def seek(self, time: float) -> None:
        self.time = clamp(time, 0, self.timeline.duration)
        self.first_listed = None

    def show_step(self, index: int) -> None:
        self.seek(self.timeline.telling_time(index) if index >= 0 else 0)
        self.playing = False

    def skip(self, stride: Stride, *, back: bool = False) -> None:
        """Pause on the next order, or on the first order of the next phase or turn."""
        steps, now = len(self.timeline.replay.steps), self.moment.index
        runs = self.timeline.phases if stride == "phase" else self.timeline.turns
        stops = range(steps) if stride == "order" else [run.start for run in runs]
        if back:
            self.show_step(max((stop for stop in stops if stop < now), default=-1))
        else:
            self.show_step(min((stop for stop in stops if stop > now), default=steps))

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[int(clamp(SPEEDS.index(self.speed) + notches, 0, len(SPEEDS) - 1))]

    def zoom_by(self, factor: float, fixed: Vec | None = None) -> None:
        """Zoom so that the table point `fixed`, or else the middle of the view, stays where it is on the screen."""
        zoom = clamp(self.zoom * factor, 1, MAX_ZOOM)
        off_centre = 0 if fixed is None else fixed - Vec(*self.timeline.replay.table) / 2 - self.pan
        self.pan_by(off_centre * (1 - self.zoom / zoom))
        self.zoom = zoom
        if zoom == 1:
            self.fit()

    def pan_by(self, inches: Vec) -> None:
        self.pan = Box.around(0, *self.timeline.replay.table).nearest(self.pan + inches)

    def fit(self) -> None:
        self.zoom, self.pan = 1, 0

    def toggle_keys(self) -> None:
        self.showing_keys = not self.showing_keys
