"""What is not on the table: each side's cards, and its units in reserve."""

from viewer.drawing.canvas import Canvas
from viewer.drawing.lettering import wrapped
from viewer.geometry import Box, Vec
from viewer.panels.layout import MISSION_LINE, mission_lines
from viewer.theme import EMBLEMS, FAINT, MUTED, PANEL, RAISED, TEXT
from viewer.timeline import Moment


def draw_missions(canvas: Canvas, area: Box, moment: Moment) -> None:
    canvas.begin_pane(area, PANEL)
    canvas.remembered(_draw_sides, area, moment.settled)


def _draw_sides(canvas: Canvas, area: Box, moment: Moment) -> None:
    replay, missions = moment.replay, moment.timeline.missions(moment.steps_done)
    canvas.box(area._replace(height=1), RAISED)
    for side in range(len(replay.sides)):
        at, room = Vec(area.left + 28, area.top + 12 + side * mission_lines(replay) * MISSION_LINE), area.width - 38
        canvas.icon(EMBLEMS[side], at - 10, 9, moment.timeline.colours[side])
        if missions:
            hand = wrapped(", ".join(missions.hands[side]) or "No secondaries", room, 11, 2)
            points = f"{missions.command_points[side]} CP · " if missions.command_points else ""
            canvas.text(points + (missions.primaries[side] or "Objectives"), at, 11, TEXT, bold=True, room=room)
            for number, line in enumerate(hand, 1):
                canvas.text(line, at + number * MISSION_LINE * 1j, 11, MUTED)
            at += (1 + len(hand)) * MISSION_LINE * 1j
        reserves = _reserves(moment, side)
        canvas.text(reserves or "No reserves", at, 11, MUTED if reserves else FAINT, room=room)


def _reserves(moment: Moment, side: int) -> str:
    poses = [(unit, moment.now(index)) for index, unit in enumerate(moment.replay.units) if unit.side == side]
    waiting = sum(pose.alive and pose.state.location == "undeployed" for _, pose in poses)
    names = [unit.name for unit, pose in poses if pose.alive and pose.state.location == "reserve"]
    parts = [f"{waiting} to deploy"] * bool(waiting) + [f"{len(names)} in reserve: {', '.join(names)}"] * bool(names)
    return " · ".join(parts)
