"""The score round by round, and what each side holds and has left."""

from viewer.drawing.canvas import Canvas
from viewer.drawing.lettering import width_of
from viewer.geometry import Box, Vec, clamp
from viewer.panels.layout import SCORE_HEADING_HEIGHT, SCORE_ROW_HEIGHT, TEAM_ROW_HEIGHT
from viewer.theme import BACKDROP, EMBLEMS, FAINT, MUTED, PANEL, RAISED, TEXT
from viewer.timeline import Moment
from viewer.wording import counted

ROUNDS_SHOWN = 5
COLUMN = 22
MARGINS = 76  # the emblem and the total


def points_by_round(moment: Moment) -> dict[int, list[int]]:
    """What each side has gained in each round begun so far."""
    timeline, gains = moment.timeline, dict[int, list[int]]()
    for turn in timeline.turns:
        if turn.start <= moment.latest:
            before, after = timeline.standing(turn.start), timeline.standing(min(turn.stop, moment.steps_done))
            row = gains.setdefault(moment.replay.steps[turn.start].round, [0] * len(before.score))
            for side, (old, new) in enumerate(zip(before.score, after.score, strict=True)):
                row[side] += new - old
    return gains


def draw_score(canvas: Canvas, area: Box, moment: Moment) -> None:
    canvas.begin_pane(area, PANEL)
    canvas.remembered(_draw_rows, area, moment.settled)


def draw_teams(canvas: Canvas, area: Box, moment: Moment) -> dict[int, float]:
    """Each team's name and total, with room under it for its sides. Returns the top of each side's row."""
    replay, top, tops = moment.replay, area.top + SCORE_HEADING_HEIGHT, {}
    for sides in replay.team_sides:
        if replay.teams:
            band = Box(area.left, top - 3, area.width, TEAM_ROW_HEIGHT - 2)
            start, total = Vec(band.left + 12, band.centre.imag), sum(moment.standing.score[side] for side in sides)
            canvas.box(band, BACKDROP)
            taken = canvas.text(str(total), start + band.width - 22, 18, bold=True, align="right")
            canvas.text(replay.teams[sides[0]], start, 13, bold=True, room=band.width - taken - 32)
            top += TEAM_ROW_HEIGHT
        for side in sides:
            tops[side] = top
            top += SCORE_ROW_HEIGHT
    return tops


def _draw_rows(canvas: Canvas, area: Box, moment: Moment) -> None:
    replay, gains = moment.replay, points_by_round(moment)
    latest = max(gains, default=1)
    shared = area.width - MARGINS  # by the names and the rounds; in a narrow panel the rounds give way
    names = max(width_of(name, 13, True) for name in replay.sides)
    shown = int(clamp((shared - names) // COLUMN, 1, ROUNDS_SHOWN))
    rounds = range(1, min(replay.rounds, max(latest, shown)) + 1)[-shown:]
    columns = {round_: area.right - 44 - COLUMN * (rounds.stop - round_ - 0.5) for round_ in rounds}
    canvas.box(Box(area.left, area.top, area.width, 1), RAISED)
    canvas.text("SCORE", Vec(area.left + 12, area.top + 16), 10, FAINT, bold=True)
    for round_, x in columns.items():
        canvas.text(f"R{round_}", Vec(x, area.top + 16), 10, TEXT if round_ == latest else FAINT, align="centre")
    for side, top in draw_teams(canvas, area, moment).items():
        y, name, colour = top + 8, replay.sides[side], moment.timeline.colours[side]
        canvas.icon(EMBLEMS[side], Vec(area.left + 18, y), 11, colour)
        canvas.text(name, Vec(area.left + 28, y), 13, colour, bold=True, room=shared - COLUMN * len(rounds))
        for round_, x in columns.items():
            canvas.text(str(gains[round_][side]) if round_ in gains else "·", Vec(x, y), 11, MUTED, align="centre")
        size = 13 if replay.teams else 18  # it is the team's total that wins
        canvas.text(str(moment.standing.score[side]), Vec(area.right - 10, y), size, bold=True, align="right")
        canvas.text(_forces(moment, side), Vec(area.left + 28, y + 17), 11, MUTED, room=area.width - 38)


def _forces(moment: Moment, side: int) -> str:
    units = [(unit, moment.now(index).state) for index, unit in enumerate(moment.replay.units) if unit.side == side]
    models = sum(sum(state.models) for _, state in units)
    if not models:
        return "Wiped out" if units else "No army"
    strength = sum(unit.points * state.wounds / unit.full_wounds for unit, state in units)
    held = [counted(moment.standing.control.count(side), "objective")] if moment.replay.objectives else []
    return " · ".join([*held, counted(models, "model"), f"{strength:.0f} pts"])
