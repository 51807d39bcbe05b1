"""A replay as a picture or a film, made with no window."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from viewer.display import starting_opengl
from viewer.drawing.canvas import Canvas
from viewer.errors import ReplayError
from viewer.files import replacing
from viewer.gif import palette_for, write_gif
from viewer.playback import Playback
from viewer.replay import Replay
from viewer.scene import draw_scene
from viewer.timeline import Timeline

PNG_SIZE = (1440, 900)
GIF_SIZE = (1024, 640)
GIF_FRAME_MILLISECONDS = 80
LONGEST_GIF_SECONDS = 120  # a longer replay is speeded up to fit

Progress = Callable[[int, int], None]
Photographer = Callable[[float], Image.Image]


def export(replay: Replay, path: Path, *, at: float | None = None, progress: Progress | None = None) -> None:
    """Write a .png of the moment `at` seconds in, or a .gif from that moment on.

    `progress` is called with the frames done and the frames in all.
    """
    write = WRITERS.get(path.suffix.lower())
    if write is None:
        raise ReplayError(f"{path}: cannot export to this kind of file. End the name with {' or '.join(WRITERS)}.")
    if at is not None and not 0 <= at < math.inf:
        raise ReplayError(f"Cannot export the moment at {at} seconds. Give a time from 0 up.")
    with replacing(path) as scratch:
        write(Timeline(replay), scratch, at, progress or (lambda done, total: None))


@contextmanager
def photographing(timeline: Timeline, size: tuple[int, int]) -> Iterator[Photographer]:
    """Yield a function from a time to the picture of that moment."""
    with starting_opengl():
        from viewer.drawing.offscreen import Offscreen

        offscreen = Offscreen(size)

    def photograph(time: float) -> Image.Image:
        canvas = Canvas(*size)
        draw_scene(canvas, Playback(timeline, min(time, timeline.duration)), interactive=False)
        return offscreen.photograph(canvas)

    with closing(offscreen):
        yield photograph


def _write_png(timeline: Timeline, path: Path, at: float | None, progress: Progress) -> None:
    if at is None:
        at = timeline.duration if any(map(timeline.has_orders, timeline.turns[1:])) else timeline.telling_time(0)
    with photographing(timeline, PNG_SIZE) as photograph:
        photograph(at).save(path)
    progress(1, 1)


def _write_gif(timeline: Timeline, path: Path, at: float | None, progress: Progress) -> None:
    start = min(at or 0, timeline.duration)
    seconds = min(timeline.duration - start, LONGEST_GIF_SECONDS)
    times = np.linspace(start, timeline.duration, 1 + round(seconds * 1000 / GIF_FRAME_MILLISECONDS)).tolist()
    with photographing(timeline, GIF_SIZE) as photograph:
        palette = palette_for(map(photograph, _varied_times(timeline)))
        write_gif(path, _frames(photograph, times, progress), palette, GIF_FRAME_MILLISECONDS)


def _frames(photograph: Photographer, times: list[float], progress: Progress) -> Iterator[Image.Image]:
    for done, time in enumerate(times, start=1):
        yield photograph(time)
        progress(done, len(times))


def _varied_times(timeline: Timeline) -> list[float]:
    """A moment of each kind of step, which between them show every colour."""
    kinds = {(step.action, step.succeeded): index for index, step in enumerate(timeline.replay.steps)}
    return [*map(timeline.telling_time, kinds.values()), timeline.duration]


WRITERS = {".png": _write_png, ".gif": _write_gif}
