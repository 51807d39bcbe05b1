"""The battle's name, whose turn it is, and the phase bar."""

from functools import partial

from viewer.drawing.canvas import Canvas
from viewer.geometry import Box, Vec, clamp
from viewer.panels.layout import Button
from viewer.playback import Playback
from viewer.theme import EMBLEMS, FAINT, INK, MUTED, PANEL, PHASES, RAISED, TEXT, mixed


def draw_header(canvas: Canvas, area: Box, playback: Playback) -> list[Button]:
    moment, replay = playback.moment, playback.timeline.replay
    bar_width = clamp(area.width * 0.55, 480, 660)
    bar = Box(area.right - bar_width - 10, area.top + 12, bar_width, 28)
    canvas.begin_pane(area, PANEL)
    canvas.text(replay.name, Vec(14, area.top + 17), 16, bold=True, room=bar.left - 30)
    if moment.turn:
        step = replay.steps[moment.turn.start]
        colour, at = playback.timeline.colours[step.side], Vec(14, area.top + 37)
        at += canvas.text(f"Round {step.round} of {replay.rounds}", at, 12, MUTED) + 14
        canvas.icon(EMBLEMS[step.side], at, 10, colour)
        name = replay.sides[step.side]
        whose = f"{name}’" if name.endswith("s") else f"{name}’s"
        canvas.text(f"{whose} turn", at + 9, 12, colour, bold=True, room=bar.left - at.real - 24)
    return _draw_phases(canvas, bar, playback)


def _draw_phases(canvas: Canvas, bar: Box, playback: Playback) -> list[Button]:
    moment, width = playback.moment, bar.width // len(PHASES)
    first_steps = {moment.replay.steps[index].phase: index for index in reversed(moment.turn)}
    buttons = []
    for number, (phase, colour) in enumerate(PHASES.items()):
        box = Box(bar.left + number * width, bar.top, width - 4, bar.height)
        if moment.step and moment.step.phase == phase:
            plate, ink = colour, INK
        else:
            plate, ink = (RAISED, TEXT) if phase in first_steps else (mixed(PANEL, RAISED, 0.35), FAINT)
        canvas.box(box, plate, rounding=5)
        canvas.text(phase.capitalize(), box.centre, 12, ink, bold=True, align="centre")
        if phase in first_steps:
            buttons.append(Button(phase, box, partial(playback.show_step, first_steps[phase])))
    return buttons
