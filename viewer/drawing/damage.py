"""What has changed between two frames. Software rendering pays by the pixel, so only that is drawn again."""

import math

from viewer.drawing.canvas import Canvas, Stamp
from viewer.geometry import Box

SOFT_EDGE = 0.07  # of its size, by which a stamp's clear border may stick out


def damage(old: Canvas | None, new: Canvas) -> list[Box]:
    """Boxes that between them cover every difference."""
    if old is None or [pane[:2] for pane in old.panes] != [pane[:2] for pane in new.panes]:
        return [new.area]
    boxes = []
    for before, after in zip(old.panes, new.panes, strict=True):
        if before.stamps == after.stamps:
            continue
        changed = set(before.stamps) ^ set(after.stamps)
        kept = [[stamp for stamp in pane.stamps if stamp not in changed] for pane in (before, after)]
        reordered = kept[0] != kept[1]
        boxes.append(after.box if reordered else _around(changed).within(after.box))
    return boxes


def _around(stamps: set[Stamp]) -> Box:
    boxes = [_bounds(stamp) for stamp in stamps]
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


def _bounds(stamp: Stamp) -> Box:
    cos, sin = abs(math.cos(stamp.angle)), abs(math.sin(stamp.angle))
    width, height = stamp.width * cos + stamp.height * sin, stamp.width * sin + stamp.height * cos
    return Box.around(stamp.centre, width, height).inset(-2 - SOFT_EDGE * min(stamp.width, stamp.height))
