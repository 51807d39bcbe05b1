"""Words and numbers over the table: dice, losses, refusals, the handover sign and the result."""

from random import Random

from viewer.board.stage import Stage
from viewer.drawing.canvas import Picture, tag_box
from viewer.drawing.lettering import width_of, wrapped
from viewer.drawing.shapes import paint_die
from viewer.geometry import Box, Vec, ramp
from viewer.replay import Action, Roll, Step
from viewer.theme import INK, MUTED, TEXT, WARNING, WHITE, faded
from viewer.timeline import IMPACT

DIE = 24
MOST_DICE = 6
DICE_SETTLE = 0.28  # of the step's time
FAILURES: dict[Action, str] = {"charge": "falls short", "battle-shock": "shocked"}


def draw_callouts(stage: Stage) -> None:
    step = stage.moment.step
    _draw_handover(stage)
    if step is None:
        _draw_result(stage)
        return
    if step.unit is not None and step.refusal:
        box = _beside_actor(stage, step, step.unit, tag_box("REFUSED", 0, 13))
        stage.canvas.tag("REFUSED", box.centre, INK, WARNING, 13)
    elif step.unit is not None and step.roll:
        _draw_roll(stage, step, step.unit, step.roll)
    if stage.moment.progress >= IMPACT:
        for unit in step.changes:
            _draw_losses(stage, unit)


def _beside_actor(stage: Stage, step: Step, unit: int, box: Box) -> Box:
    """The box moved above the unit, or below it when the action is above."""
    start = stage.camera.to_screen(stage.moment.before(unit).at)
    action = stage.centre(step.target) if step.target is not None else stage.pixels(step.path[-1:] or [(0, -1)])[0]
    away = 1j if action.imag < start.imag else -1j
    centre = start + away * (stage.radius(unit) + box.height / 2 + 28)
    return Box.around(centre, box.width, box.height).kept_inside(stage.camera.viewport.inset(4))


def _draw_roll(stage: Stage, step: Step, unit: int, roll: Roll) -> None:
    canvas, progress, faces = stage.canvas, stage.moment.progress, roll.faces[:MOST_DICE]
    total = str(roll.total) if faces else f"Average {roll.total}"
    verdict = total if step.succeeded else f"{total} {FAILURES.get(step.action, 'fails')}"
    note = roll.label[:24] + ("" if roll.needed is None else f", needs {roll.needed}")
    dice_width = len(faces) * (DIE + 4)
    width = dice_width + max(width_of(verdict, 14, True), width_of(note, 11)) + 20
    box = _beside_actor(stage, step, unit, Box(0, 0, width, 40))
    canvas.box(box, faded(INK, 0.92), rounding=6)
    tumbling = 1 - ramp(progress, 0, DICE_SETTLE)
    for number, face in enumerate(faces):
        shown = Random(f"{number} {int(progress * 25)}").randint(1, 6) if tumbling else face
        centre = Vec(round(box.left) + 8 + DIE / 2 + number * (DIE + 4), round(box.centre.imag))
        die = Picture(paint_die, (shown, DIE * canvas.density))
        canvas.stamp(die, centre, DIE, DIE, WHITE, tumbling**2 * (5 + 2 * number))
    words = Vec(box.left + dice_width + 9, box.centre.imag)
    if not (tumbling and faces):
        canvas.text(verdict, words - 7j, 14, TEXT if step.succeeded else WARNING, bold=True)
    canvas.text(note, words + 9j, 11, MUTED)


def _draw_losses(stage: Stage, unit: int) -> None:
    before, after = stage.moment.before(unit), stage.moment.after(unit)
    wounds, slain = before.state.wounds - after.state.wounds, sum(before.state.models) - sum(after.state.models)
    if wounds <= 0:
        return
    text = f"−{wounds}" + (" · destroyed" if not after.alive else f" · {slain} slain" if slain else "")
    rise = stage.radius(unit) + 12 + 14 * ramp(stage.moment.progress, IMPACT, 1)
    box = tag_box(text, stage.centre(unit) - rise * 1j, 14).kept_inside(stage.camera.viewport)
    opacity = 1 - ramp(stage.moment.progress, 0.9, 1)
    stage.canvas.tag(text, box.centre, faded(INK, opacity), faded(WHITE, opacity), 14)


def _draw_handover(stage: Stage) -> None:
    """The sign stays up while the orders of the engine that took over play out."""
    moment, viewport = stage.moment, stage.camera.viewport
    so_far = moment.replay.steps[moment.turn.start : moment.index + 1]
    step = next((step for step in reversed(so_far) if step.handover), None)
    if step is None or step.handover is None or moment.step is None:
        return
    title = f"{(step.engine or 'another engine')[:24].upper()} TAKES OVER"
    title_width = width_of(title, 12, True) + 20
    lines = wrapped(step.handover, viewport.width - title_width - 60, 13, 2)
    width = title_width + max(width_of(line, 13) for line in lines) + 22
    box = Box(viewport.centre.real - width / 2, viewport.top + 4, width, 8 + 18 * len(lines))
    stage.canvas.box(box, faded(INK, 0.92), rounding=5)
    stage.canvas.box(box._replace(width=title_width), WARNING, rounding=5)
    stage.canvas.text(title, Vec(box.left + 9, box.centre.imag), 12, INK, bold=True)
    for number, line in enumerate(lines):
        stage.canvas.text(line, Vec(box.left + title_width + 10, box.top + 13 + 18 * number))


def _draw_result(stage: Stage) -> None:
    result, viewport = stage.moment.replay.result, stage.camera.viewport
    if result:
        opacity = ramp(stage.moment.progress, 0, 0.3)
        width = min(width_of(result, 22, True) + 56, viewport.width - 20)
        box = Box.around(Vec(viewport.centre.real, viewport.top + 28), width, 44)
        stage.canvas.box(box, faded(INK, 0.9 * opacity), rounding=8)
        stage.canvas.text(result, box.centre, 22, faded(TEXT, opacity), bold=True, align="centre", room=width - 20)
