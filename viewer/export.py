"""A replay as a picture or a film, made with no window."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from PIL import Image

from viewer.display import starting_opengl
from viewer.drawing.canvas import Canvas
from viewer.errors import ReplayError
from viewer.files import replacing
from viewer.gif import palette_for, write_gif
from viewer.mp4 import find_ffmpeg, write_mp4
from viewer.playback import Playback, Show
from viewer.scene import draw_scene

# By the number of replays.
PNG_SIZES = {1: (1440, 900), 2: (1920, 1080)}
GIF_SIZES = {1: (1024, 640), 2: (1360, 760)}
MP4_SIZES = {1: (1280, 800), 2: (1920, 1080)}

GIF_FRAME_MILLISECONDS = 80
LONGEST_GIF_SECONDS = 120  # a longer replay is speeded up to fit, unless a speed is asked for
MP4_FRAMES_A_SECOND = 30

Progress = Callable[[int, int], None]
Photographer = Callable[[float], Image.Image]


def export(
    show: Show, path: Path, *, at: float | None = None, speed: float | None = None, progress: Progress | None = None
) -> None:
    """Write a .png of the moment `at` seconds in, or a .gif or .mp4 from that moment on.

    `progress` is called with the frames done and the frames in all.
    """
    write = WRITERS.get(path.suffix.lower())
    if write is None:
        raise ReplayError(f"{path}: cannot export to this kind of file. End the name with {' or '.join(WRITERS)}.")
    if at is not None and not 0 <= at < math.inf:
        raise ReplayError(f"Cannot export the moment at {at} seconds. Give a time from 0 up.")
    playback = Playback.of(show, at=at, speed=speed or 1)
    if write is _write_png and at is None:
        playback.seek(_summing_up(playback))
    if write is _write_gif and speed is None:
        playback.speed = max(1, (playback.timeline.duration - playback.time) / LONGEST_GIF_SECONDS)
    with replacing(path) as scratch:
        write(playback, scratch, progress or (lambda done, total: None))


@contextmanager
def photographing(playback: Playback, size: tuple[int, int]) -> Iterator[Photographer]:
    """Yield a function from a time to the picture of that moment."""
    with starting_opengl():
        from viewer.drawing.offscreen import Offscreen

        offscreen = Offscreen(size)

    def photograph(time: float) -> Image.Image:
        canvas = Canvas(*size)
        draw_scene(canvas, replace(playback, time=min(time, playback.timeline.duration)), interactive=False)
        return offscreen.photograph(canvas)

    with closing(offscreen):
        yield photograph


def _summing_up(playback: Playback) -> float:
    """The plan of a single turn, or the end of a battle."""
    longer = any(timeline.has_orders(turn) for timeline in playback.timelines for turn in timeline.turns[1:])
    return playback.timeline.duration if longer else playback.timeline.keyframe_time(0)


def _write_png(playback: Playback, path: Path, progress: Progress) -> None:
    progress(0, 1)
    with photographing(playback, PNG_SIZES[len(playback.timelines)]) as photograph:
        photograph(playback.time).save(path)
    progress(1, 1)


def _write_gif(playback: Playback, path: Path, progress: Progress) -> None:
    with photographing(playback, GIF_SIZES[len(playback.timelines)]) as photograph:
        palette = palette_for(map(photograph, _varied_times(playback)))
        frames = _frames(photograph, playback, GIF_FRAME_MILLISECONDS / 1000, progress)
        write_gif(path, frames, palette, GIF_FRAME_MILLISECONDS)


def _write_mp4(playback: Playback, path: Path, progress: Progress) -> None:
    ffmpeg, size = find_ffmpeg(), MP4_SIZES[len(playback.timelines)]
    with photographing(playback, size) as photograph:
        frames = _frames(photograph, playback, 1 / MP4_FRAMES_A_SECOND, progress)
        write_mp4(ffmpeg, path, frames, size, MP4_FRAMES_A_SECOND)


def _frames(photograph: Photographer, playback: Playback, seconds: float, progress: Progress) -> Iterator[Image.Image]:
    """From the playback's time to the very end, each to be shown for `seconds`."""
    stride = seconds * playback.speed
    count = 1 + math.ceil((playback.timeline.duration - playback.time) / stride)
    for frame in range(count):
        yield photograph(playback.time + frame * stride)
        progress(frame + 1, count)


def _varied_times(playback: Playback) -> list[float]:
    """A moment of each kind of step, which between them show every colour."""
    kinds = {
        (step.action, step.succeeded, step.handover is None): timeline.keyframe_time(index)
        for timeline in playback.timelines
        for index, step in enumerate(timeline.replay.steps)
    }
    return [*kinds.values(), playback.timeline.duration]


WRITERS = {".png": _write_png, ".gif": _write_gif, ".mp4": _write_mp4}
