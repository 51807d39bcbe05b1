"""The current step in words: what happened, why it was ordered, and by which engine."""

from viewer.drawing.canvas import Canvas
from viewer.drawing.lettering import width_of, wrapped
from viewer.geometry import Box, Vec
from viewer.replay import Step
from viewer.theme import MUTED, PANEL, PHASES, TEXT, WARNING, percent
from viewer.timeline import Moment


def draw_caption(canvas: Canvas, area: Box, moment: Moment) -> None:
    step, headline = moment.step, Vec(area.left + 16, area.top + 17)
    canvas.begin_pane(area, PANEL)
    if step is None:
        ending = "End of the replay" if moment.replay.steps else "Nothing happens in this replay"
        canvas.text(moment.replay.result or ending, headline, 15, bold=True, room=area.width - 32)
        return
    canvas.box(area._replace(width=4), WARNING if step.refusal else PHASES[step.phase])
    facts = [*([] if step.chance is None else [f"{percent(step.chance)} chance"]), *filter(None, [step.engine])]
    corner = Vec(area.right - 14, headline.imag)
    room = area.width - 44 - canvas.text(" · ".join(facts), corner, 12, MUTED, align="right", room=220)
    canvas.text(step.text, headline, 15 if width_of(step.text, 15, True) <= room else 12, TEXT, bold=True, room=room)
    lines = wrapped(_explanation(step), area.width - 32, 12, 2)
    for number, line in enumerate(lines):
        below = 21 if len(lines) == 1 else 17 + 14 * number
        canvas.text(line, headline + below * 1j, 12, WARNING if step.refusal else MUTED)


def _explanation(step: Step) -> str:
    if step.refusal:
        return f"Refused: {step.refusal}"
    if step.reason:
        return f"Why: {step.reason}"
    return "Arrows show the turn’s orders, with the chance that each works." if step.action == "turn" else ""
