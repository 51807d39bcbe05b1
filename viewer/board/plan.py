"""A turn's orders as arrows with their chances, shown before it plays."""

from typing import NamedTuple

from viewer.board.stage import Stage
from viewer.drawing.canvas import tag_box
from viewer.geometry import Box, Vec, direction, first_part, length, ramp, trimmed
from viewer.replay import Step
from viewer.theme import INK, PHASES, WARNING, Colour, faded
from viewer.wording import mark_of

DASHES = {"shoot": 5, "smite": 3}
TAG_SPOTS = (0.5, 0.35, 0.65, 0.2, 0.8)  # shares of the way along an arrow
TAG_SIZE = 11
SIDESTEP = 9j


class Arrow(NamedTuple):
    step: Step
    points: list[Vec]
    colour: Colour


def planned_arrows(stage: Stage) -> list[Arrow]:
    """One for each order of the side to move that leads somewhere. A unit's guns share one to the same target."""
    replay = stage.moment.replay
    arrows: dict[tuple[object, ...], Arrow] = {}
    for index in range(stage.moment.index + 1, stage.moment.turn.stop):
        step = replay.steps[index]
        if step.unit is None or replay.units[step.unit].side != step.side or step.action == "mortal-wounds":
            continue
        if step.action != "fight" and (points := route(stage, index)):
            colour = WARNING if step.refusal else PHASES[step.phase]
            if step.action == "smite":  # beside the line of a shot or a charge at the same target
                points = [point + SIDESTEP * direction(points[0], points[-1]) for point in points]
            arrows.setdefault((step.unit, step.action, step.target), Arrow(step, points, colour))
    return list(arrows.values())


def route(stage: Stage, index: int) -> list[Vec]:
    """Where the order of step `index` points, from the unit's edge as it will then stand."""
    timeline, step = stage.moment.timeline, stage.moment.replay.steps[index]
    if step.unit is None:
        return []
    start = stage.camera.to_screen(timeline.pose(step.unit, index).at)
    if step.target is not None and step.target != step.unit:
        points = [*(stage.pixels(step.path) or [start]), stage.camera.to_screen(timeline.pose(step.target, index).at)]
        points = trimmed(points, 0, stage.radius(step.target))
    elif step.path:
        points = stage.pixels(step.path)
    elif step.refusal and step.objective is not None:
        points = [start, *stage.pixels([timeline.replay.objectives[step.objective].at])]
    else:
        return []
    return trimmed(points, min(stage.radius(step.unit), max(0, length(points) - 16)), 0)


def draw_arrows(stage: Stage, arrows: list[Arrow]) -> None:
    opacity = _opacity(stage)
    for step, points, colour in arrows:
        if step.unit is not None and step.path and not step.refusal:
            (end,) = stage.pixels(step.path[-1:])
            stage.canvas.disc(end, stage.radius(step.unit), faded(stage.colour(step.unit), 0.2 * opacity))
            stage.canvas.ring(end, stage.radius(step.unit), faded(stage.colour(step.unit), 0.8 * opacity), 1, dash=4)
        grown = first_part(points, length(points) * ramp(stage.moment.progress, 0, 0.25))
        dash = 8 if step.refusal else DASHES.get(step.action, 0)
        stage.canvas.arrow(grown, faded(colour, opacity), 2 if dash else 3, dash=dash)


def draw_chances(stage: Stage, arrows: list[Arrow], taken: list[Box]) -> None:
    """A tag on each arrow, where one fits clear of the labels and the other tags."""
    opacity, taken = _opacity(stage) * ramp(stage.moment.progress, 0.15, 0.25), list(taken)
    for step, points, colour in arrows:
        if not (text := mark_of(step)):
            continue
        spots = (first_part(points, length(points) * share)[-1] for share in TAG_SPOTS)
        boxes = (tag_box(text, spot, TAG_SIZE) for spot in spots)
        if box := next((box for box in boxes if not any(map(box.overlaps, taken))), None):
            stage.canvas.tag(text, box.centre, faded(INK, opacity), faded(colour, opacity), TAG_SIZE)
            taken.append(box)


def _opacity(stage: Stage) -> float:
    return 1 - ramp(stage.moment.progress, 0.92, 1)
