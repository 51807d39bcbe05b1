"""The names of units and objectives, and the wound bars."""

from collections.abc import Callable

from viewer.board.placement import Request, place_labels
from viewer.board.stage import Stage
from viewer.drawing.lettering import shortened, width_of
from viewer.geometry import Box, Vec, direction, lerp
from viewer.replay import Objective
from viewer.theme import EMBLEMS, INK, NEUTRAL, RAISED, TEXT, WARNING, faded, mixed
from viewer.timeline import Pose

# Square pixels of board for each unit. Below the second, names would hide the armies, so only wound bars show.
ROOMY, CROWDED = 30_000, 4_500
ICON_ROOM = 12
NAME_WIDTHS = {12: 170, 10: 108}  # by type size


def draw_labels(stage: Stage, *, named: bool = True) -> list[Box]:
    """Returns the room that they take."""
    moment, units = stage.moment, len(stage.moment.replay.units)
    size, names = _names(stage)
    before, after = (label_places(stage, pose_of, named=named) for pose_of in (moment.before, moment.after))
    boxes = [_between(start, end, moment.travelled) for start, end in zip(before, after, strict=True)]
    for objective, box in zip(moment.replay.objectives, boxes[units:], strict=True):
        if box:
            stage.canvas.box(box, faded(INK, 0.6), rounding=3)
            stage.canvas.text(_title(objective), box.centre, 11, NEUTRAL, align="centre")
    living = [(unit, box) for unit, box in enumerate(boxes[:units]) if moment.now(unit).alive]
    for unit, box in living:
        if box:
            _draw_tether(stage, unit, box)
    for unit, box in living:
        if box:
            _draw_name(stage, unit, names[unit], size, box)
            _draw_wounds(stage, unit, Box(box.left, box.bottom - 3, box.width, 3))
        else:
            radius = stage.radius(unit)
            _draw_wounds(stage, unit, Box.around(stage.centre(unit) + radius * 1j, 2 * radius, 3))
    return [box for box in boxes if box]


def _room(stage: Stage) -> float:
    viewport = stage.camera.viewport
    return viewport.width * viewport.height * stage.camera.zoom**2 / max(1, len(stage.moment.replay.units))


def _names(stage: Stage) -> tuple[int, list[str]]:
    size = 12 if _room(stage) > ROOMY else 10
    return size, [shortened(unit.name, NAME_WIDTHS[size], size) for unit in stage.moment.replay.units]


def _title(objective: Objective) -> str:
    return shortened(objective.name, 110, 11)


def label_places(stage: Stage, pose_of: Callable[[int], Pose], *, named: bool = True) -> tuple[Box | None, ...]:
    """For each unit, then each objective. A name goes to the rear, out of the way of what its unit does."""
    camera, replay, (size, names) = stage.camera, stage.moment.replay, _names(stage)
    named = named and _room(stage) >= CROWDED
    requests: list[Request | None] = []
    for unit, name in enumerate(names):
        pose, width = pose_of(unit), width_of(name, size) + ICON_ROOM + 8 if named else 0
        above = stage.moment.timeline.pose(unit, 0).facing.imag < -0.5
        request = Request(camera.to_screen(pose.at), stage.radius(unit), width, size + 8, above)
        requests.append(request if pose.alive else None)
    for objective in replay.objectives:
        centre = camera.to_screen(Vec(*objective.at))
        requests.append(Request(centre, 0.8 * camera.scale, width_of(_title(objective), 11) + 8, 15))
    return place_labels(tuple(requests), camera.viewport)


def _between(start: Box | None, end: Box | None, share: float) -> Box | None:
    if start and end and start != end:
        return Box.around(lerp(start.centre, end.centre, share), end.width, end.height)
    return start if share < 1 else end


def _draw_tether(stage: Stage, unit: int, box: Box) -> None:
    centre = stage.centre(unit)
    end = box.nearest(centre)
    if abs(end - centre) > stage.radius(unit):
        stage.canvas.line(centre + direction(centre, end) * stage.radius(unit), end, stage.colour(unit), 1)


def _draw_name(stage: Stage, unit: int, name: str, size: int, box: Box) -> None:
    canvas, colour, middle = stage.canvas, stage.colour(unit), box.centre.imag - 1.5
    lit = unit in stage.involved
    canvas.box(box, TEXT if lit else faded(mixed(INK, colour, 0.1), 0.88))
    if stage.moment.now(unit).state.shocked:
        canvas.icon("bolt", Vec(box.left + 8, middle), 12, INK if lit else WARNING)
    else:
        canvas.icon(EMBLEMS[stage.moment.replay.units[unit].side], Vec(box.left + 8, middle), 8, colour)
    canvas.text(name, Vec(box.left + ICON_ROOM + 2, middle), size, INK if lit else TEXT)


def _draw_wounds(stage: Stage, unit: int, bar: Box) -> None:
    """What the unit has left, and in yellow what this step has just taken."""
    moment = stage.moment
    a_wound = bar.width / moment.replay.units[unit].full_wounds
    if moment.now(unit).state.wounds < moment.replay.units[unit].full_wounds:
        stage.canvas.box(bar, RAISED)
    if moment.before(unit).state.wounds > moment.now(unit).state.wounds:
        stage.canvas.box(bar._replace(width=a_wound * moment.before(unit).state.wounds), WARNING)
    stage.canvas.box(bar._replace(width=max(1, a_wound * moment.now(unit).state.wounds)), stage.colour(unit))
