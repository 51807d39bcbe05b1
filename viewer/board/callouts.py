"""Words and numbers beside the units of a step: dice, losses and refusals."""

from random import Random

from viewer.board.labels import label_places
from viewer.board.placement import Request, find_room
from viewer.board.plan import route
from viewer.board.stage import Stage
from viewer.drawing.canvas import Picture, tag_box
from viewer.drawing.lettering import width_of
from viewer.drawing.shapes import paint_die
from viewer.geometry import Box, Vec, first_part, length, ramp, trimmed
from viewer.replay import Action, Roll, Step
from viewer.theme import FAINT, INK, MUTED, PHASES, TEXT, WARNING, WHITE, Colour, faded
from viewer.timeline import IMPACT
from viewer.wording import ATTACKS, counted

DIE = 24
MOST_DICE = 6
DICE_SETTLE = 0.28  # of the step's time
PLATE_HEIGHT = 40
STAGES = {"attacks": "attacks", "hits": "hit", "wounds": "wound", "unsaved": "unsaved"}
STAGE_WIDTH = 42
FAILURES: dict[Action, str] = {"advance": "falls short", "charge": "falls short", "battle-shock": "shocked"}
# For each square pixel that a callout hides.
COST_OF_THE_ACTION, COST_OF_A_BYSTANDER = 1, 0.02


class Space:
    """Hands out room for a step's callouts. It goes by where the step begins and ends, so they keep still."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._obstacles = stage, list[tuple[Box, float]]()
        moment, way = stage.moment, route(stage, stage.moment.index)
        for pose_of in (moment.before, moment.after):
            labels = label_places(stage, pose_of)
            for unit in range(len(moment.replay.units)):
                if pose_of(unit).alive:
                    width = 2 * stage.radius(unit)
                    boxes = Box.around(stage.camera.to_screen(pose_of(unit).at), width, width), labels[unit]
                    cost = COST_OF_THE_ACTION if unit in stage.involved else COST_OF_A_BYSTANDER
                    self._obstacles += [(box, cost) for box in boxes if box]
        for tenth in range(11 if way else 0):
            point = first_part(way, length(way) * tenth / 10)[-1]
            self._obstacles.append((Box.around(point, 12, 12), COST_OF_THE_ACTION))

    def beside(self, unit: int, width: float, height: float) -> Box:
        centre = self._stage.camera.to_screen(self._stage.moment.before(unit).at)
        request = Request(centre, self._stage.radius(unit) + 4, width, height, above=True)
        box = find_room(request, self._stage.camera.viewport, self._obstacles)
        self._obstacles.append((box.inset(-3), COST_OF_THE_ACTION))
        return box


def draw_callouts(stage: Stage) -> None:
    step = stage.moment.step
    if step is None:
        return
    outcomes = _outcomes(stage, step)
    if not (outcomes or step.refusal or step.roll or step.volleys):
        return
    space = Space(stage)
    tags = [(unit, text, plate, space.beside(unit, *tag_box(text, 0, 14)[2:])) for unit, text, plate in outcomes]
    if step.unit is not None and step.refusal:
        box = space.beside(step.unit, *tag_box("REFUSED", 0, 13)[2:])
        stage.canvas.tag("REFUSED", box.centre, INK, WARNING, 13)
    elif step.unit is not None and step.roll:
        _draw_roll(stage, step, step.unit, step.roll, space)
    elif step.unit is not None and step.volleys:
        _draw_attack(stage, step, step.unit, space)
    if stage.moment.progress >= IMPACT:
        for unit, text, plate, box in tags:
            _draw_pointer(stage, unit, box, plate)
            drop = 8 * (1 - ramp(stage.moment.progress, IMPACT, IMPACT + 0.1))
            stage.canvas.tag(text, box.centre + drop * 1j, INK, plate, 14)


def _outcomes(stage: Stage, step: Step) -> list[tuple[int, str, Colour]]:
    outcomes = []
    for unit in step.changes:
        before, after = stage.moment.before(unit), stage.moment.after(unit)
        wounds, slain = before.state.wounds - after.state.wounds, sum(before.state.models) - sum(after.state.models)
        if wounds > 0:
            toll = " · destroyed" if not after.alive else f" · {slain} slain" if slain else ""
            outcomes.append((unit, f"−{wounds}{toll}" if toll else f"−{counted(wounds, 'wound')}", WARNING))
    if not outcomes and step.action in ATTACKS and step.target is not None and not step.refusal:
        return [(step.target, "no damage", MUTED)]
    return outcomes


def _draw_pointer(stage: Stage, unit: int, box: Box, colour: Colour) -> None:
    centre, radius = stage.camera.to_screen(stage.moment.before(unit).at), stage.radius(unit) + 3
    if abs(box.nearest(centre) - centre) > radius:
        stage.canvas.path(trimmed([centre, box.nearest(centre)], radius, 0), colour, 1)


def _draw_plate(stage: Stage, unit: int, box: Box) -> None:
    _draw_pointer(stage, unit, box, MUTED)
    stage.canvas.box(box.inset(-1), FAINT, rounding=7)
    stage.canvas.box(box, INK, rounding=6)


def _draw_roll(stage: Stage, step: Step, unit: int, roll: Roll, space: Space) -> None:
    canvas, progress, faces = stage.canvas, stage.moment.progress, roll.faces[:MOST_DICE]
    total = str(roll.total) if faces else f"Average roll: {roll.total}"
    verdict = total if step.succeeded else f"{total} {FAILURES.get(step.action, 'fails')}"
    note = roll.label[:24] + ("" if roll.needed is None else f", needs {roll.needed}")
    dice_width = len(faces) * (DIE + 4)
    box = space.beside(unit, dice_width + max(width_of(verdict, 14, True), width_of(note, 11)) + 20, PLATE_HEIGHT)
    _draw_plate(stage, unit, box)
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


def _draw_attack(stage: Stage, step: Step, unit: int, space: Space) -> None:
    """How many of the dice get through each stage, told one stage after another."""
    box = space.beside(unit, len(STAGES) * STAGE_WIDTH + 10, PLATE_HEIGHT)
    _draw_plate(stage, unit, box)
    for number, (field, word) in enumerate(STAGES.items()):
        at = Vec(box.left + 3 + STAGE_WIDTH * (number + 0.5), box.centre.imag)
        told = stage.moment.progress >= IMPACT * number / (len(STAGES) - 1)
        count = str(sum(getattr(volley, field) for volley in step.volleys)) if told else "·"
        colour = PHASES["shooting"] if field == "unsaved" else TEXT
        stage.canvas.text(count, at - 7j, 14, colour, bold=True, align="centre")
        stage.canvas.text(word, at + 9j, 10, faded(MUTED, 1 if told else 0.6), align="centre")
