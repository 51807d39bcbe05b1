"""The list of orders, which follows the replay, and under it the dice of the current attack."""

from functools import partial

from viewer.drawing.canvas import Canvas
from viewer.geometry import Box, Vec, clamp, length
from viewer.panels.layout import Button
from viewer.playback import Playback
from viewer.replay import Replay, Step, Volley
from viewer.theme import BACKDROP, EMBLEMS, FAINT, MUTED, PANEL, PHASES, RAISED, TEXT, VERBS, WARNING, faded
from viewer.wording import mark_of

ROW = 36
VOLLEY_ROW = 18
MOST_VOLLEYS = 6
STAGES = ("Att", "Hit", "Wnd", "Uns")


def first_listed(area: Box, playback: Playback, scroll: int = 0) -> int:
    rows = int(area.height // ROW)
    wanted = max(0, playback.moment.index - rows // 3) if playback.first_listed is None else playback.first_listed
    # A little room stays at the foot, where an attack's dice would hide the last orders.
    return int(clamp(wanted + scroll, 0, len(playback.timeline.replay.steps) - rows + min(4, rows // 2)))


def draw_orders(canvas: Canvas, area: Box, playback: Playback) -> list[Button]:
    moment, steps = playback.moment, playback.timeline.replay.steps
    canvas.begin_pane(area, PANEL)
    canvas.box(area._replace(height=1), RAISED)
    if not steps:
        canvas.text("No orders", Vec(area.centre.real, area.top + 30), 13, FAINT, align="centre")
    volleys = moment.step.volleys[:MOST_VOLLEYS] if moment.step else []
    dice_height = VOLLEY_ROW * (len(volleys) + 1) + 10 if volleys else 0
    buttons = []
    for row, index in enumerate(
        range(first_listed(area, playback), len(steps))[: int(area.height - dice_height) // ROW]
    ):
        box = Box(area.left, area.top + 1 + row * ROW, area.width, ROW)
        if index == moment.index or (playback.pointer is not None and box.contains(playback.pointer)):
            canvas.box(box, faded(RAISED, 1 if index == moment.index else 0.5))
        _draw_row(canvas, box, playback, steps[index], played=index <= moment.index)
        buttons.append(Button(f"order {index}", box, partial(playback.show_step, index)))
    if volleys:
        _draw_volleys(canvas, Box(area.left, area.bottom - dice_height, area.width, dice_height), volleys)
    return buttons


def _draw_row(canvas: Canvas, box: Box, playback: Playback, step: Step, *, played: bool) -> None:
    replay, opacity = playback.timeline.replay, 1 if played else 0.7
    subject = step.unit if step.unit is not None else step.target
    side = step.side if subject is None else replay.units[subject].side
    colour = faded(playback.timeline.colours[side], opacity)
    if step.action == "turn":
        title = f"Round {step.round} · {replay.sides[side]}"
        canvas.text(title, Vec(box.left + 12, box.centre.imag), 13, colour, bold=True, room=box.width - 24)
        canvas.box(Box(box.left + 12, box.bottom - 4, box.width - 24, 1), faded(colour, 0.5))
        return
    upper, lower = Vec(box.left + 28, box.top + 11), Vec(box.left + 28, box.top + 26)
    canvas.box(Box(box.left, box.top + 1, 3, ROW - 2), faded(PHASES[step.phase], opacity))
    canvas.icon(EMBLEMS[side], upper - 10, 9, colour)
    mark_colour = faded(WARNING if step.refusal else PHASES[step.phase], opacity)
    mark_width = canvas.text(mark_of(step), upper + box.width - 38, 11, mark_colour, bold=True, align="right")
    engine_colour = WARNING if step.handover else FAINT
    engine = step.engine if len(playback.timeline.engines) > 1 else None  # the same on every row would be noise
    engine_width = canvas.text(engine or "", lower + box.width - 38, 10, engine_colour, align="right", room=80)
    name = replay.sides[side] if subject is None else replay.units[subject].name
    canvas.text(name, upper, 12, faded(TEXT, opacity), bold=True, room=box.width - 44 - mark_width)
    canvas.text(_order(replay, step), lower, 11, faded(MUTED, opacity), room=box.width - 44 - engine_width)


def _order(replay: Replay, step: Step) -> str:
    """The order without its outcome, which the list should not give away."""
    if step.unit is not None and step.target is not None and step.target != step.unit:
        return f"{VERBS[step.action]} → {replay.units[step.target].name}"
    if step.objective is not None:
        return f"{VERBS[step.action]} → {replay.objectives[step.objective].name}"
    if step.path:
        return f'{VERBS[step.action]} {length([Vec(*point) for point in step.path]):.1f}"'
    return VERBS[step.action]


def _draw_volleys(canvas: Canvas, area: Box, volleys: list[Volley]) -> None:
    canvas.box(area, BACKDROP)
    rows = [("WEAPON", STAGES), *((v.weapon, (v.attacks, v.hits, v.wounds, v.unsaved)) for v in volleys)]
    for row, (weapon, counts) in enumerate(rows):
        y = area.top + 14 + row * VOLLEY_ROW
        size, colour = (12, TEXT) if row else (10, FAINT)
        canvas.text(weapon, Vec(area.left + 12, y), size, colour, room=area.width - 140)
        for column, count in enumerate(counts):
            canvas.text(str(count), Vec(area.right - 100 + 30 * column, y), size, colour, align="right")
