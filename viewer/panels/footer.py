"""The timeline, and the buttons that drive it."""

import math
from functools import partial

from viewer.drawing.canvas import Canvas
from viewer.geometry import Box, Vec
from viewer.panels.layout import Button
from viewer.playback import Playback
from viewer.theme import INK, MUTED, PANEL, RAISED, TEXT, WARNING, mixed


def track_of(area: Box, *, interactive: bool = True) -> Box:
    left, right = (122, 270) if interactive else (16, 104)
    return Box(area.left + left, area.centre.imag - 4, area.width - left - right, 8)


def draw_footer(canvas: Canvas, area: Box, playback: Playback, *, interactive: bool) -> list[Button]:
    track = track_of(area, interactive=interactive)
    canvas.begin_pane(area, mixed(PANEL, INK, 0.5))
    _draw_track(canvas, track, playback)
    clock = f"{_clock(playback.time)} / {_clock(playback.timeline.duration)}"
    canvas.text(clock, Vec(track.right + 54, area.centre.imag), 12, MUTED, align="centre")
    return _draw_buttons(canvas, area, playback) if interactive else []


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _draw_track(canvas: Canvas, track: Box, playback: Playback) -> None:
    timeline = playback.timeline
    scale = track.width / timeline.duration
    playhead = track.left + playback.time * scale
    canvas.box(track, RAISED)
    for phase in timeline.phases:
        colour = timeline.colours[timeline.replay.steps[phase.start].side]
        left, right = (round(track.left + timeline.starts[index] * scale) for index in (phase.start, phase.stop))
        width = max(1, right - left - 1)
        canvas.box(Box(left, track.top, width, track.height), mixed(colour, PANEL, 0.6))
        canvas.box(Box(left, track.top, min(width, playhead - left), track.height), colour)
    marks = {round(timeline.starts[index] * scale) for index in timeline.surprises}
    for offset in sorted(marks):
        canvas.box(Box(track.left + offset, track.top - 6, 2, 4), WARNING)
    canvas.disc(Vec(playhead, track.centre.imag), 7, TEXT)


def _draw_buttons(canvas: Canvas, area: Box, playback: Playback) -> list[Button]:
    def slot(left: float, width: float = 30) -> Box:
        return Box(left, area.top + 7, width, 26)

    back = Button("back", slot(area.left + 10), partial(playback.skip, "order", back=True))
    toggle = Button("toggle", slot(area.left + 43), playback.toggle)
    forward = Button("forward", slot(area.left + 76), partial(playback.skip, "order"))
    slower = Button("slower", slot(area.right - 166, 24), partial(playback.change_speed, -1))
    faster = Button("faster", slot(area.right - 98, 24), partial(playback.change_speed, 1))
    keys = Button("keys", slot(area.right - 66, 56), playback.toggle_keys)
    buttons = [back, toggle, forward, slower, faster, keys]
    for button in buttons:
        pointed_at = playback.pointer is not None and button.box.contains(playback.pointer)
        canvas.box(button.box, mixed(RAISED, TEXT, 0.15 * pointed_at), rounding=5)
    canvas.icon("next", back.box.centre, 12, TEXT, math.pi)
    canvas.icon("pause" if playback.playing else "play", toggle.box.centre, 13, TEXT)
    canvas.icon("next", forward.box.centre, 12, TEXT)
    for button, label in ((slower, "−"), (faster, "+"), (keys, "? Keys")):
        canvas.text(label, button.box.centre, 12, bold=True, align="centre")
    canvas.text(f"{playback.speed:g}×", (slower.box.centre + faster.box.centre) / 2, 12, align="centre")
    return buttons
