"""The current step in words: what happened, why it was ordered, and by which engine."""

from viewer.drawing.canvas import Canvas
from viewer.drawing.lettering import width_of, wrapped
from viewer.geometry import Box, Vec
from viewer.replay import Step
from viewer.theme import MUTED, PANEL, PHASES, TEXT, WARNING
from viewer.timeline import Moment
from viewer.wording import chance_in_words


def draw_caption(canvas: Canvas, area: Box, moment: Moment) -> None:
    step, headline = moment.step, Vec(area.left + 16, area.top + 17)
    canvas.begin_pane(area, PANEL)
    if step is None:
        ending = "End of the replay" if moment.replay.steps else "Nothing happens in this replay"
        canvas.text(moment.replay.result or ending, headline, 15, bold=True, room=area.width - 32)
        return
    canvas.box(area._replace(width=4), WARNING if step.refusal else PHASES[step.phase])
    facts = filter(None, [chance_in_words(step), step.engine])
    corner = Vec(area.right - 14, headline.imag)
    room = area.width - 44 - canvas.text(" · ".join(facts), corner, 12, MUTED, align="right", room=220)
    text = step.text.removesuffix(f" is refused: {step.refusal}")  # the line below says so
    canvas.text(text, headline, 15 if width_of(text, 15, True) <= room else 12, TEXT, bold=True, room=room)
    lines = wrapped(_explanation(step, moment), area.width - 32, 12, 2)
    for number, line in enumerate(lines):
        below = 21 if len(lines) == 1 else 17 + 14 * number
        canvas.text(line, headline + below * 1j, 12, WARNING if step.refusal else MUTED)


def _explanation(step: Step, moment: Moment) -> str:
    if step.refusal:
        return f"Refused: {step.refusal}"
    if step.reason:
        return f"Why: {step.reason}"
    if step.action == "turn" and moment.timeline.has_orders(moment.turn):
        return "Arrows show the turn’s orders, with the chance to make each roll, or to kill the target."
    return ""
