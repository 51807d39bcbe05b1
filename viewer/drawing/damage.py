"""What has changed between two frames. Software rendering pays by the pixel, so only that is drawn again."""

import math

from viewer.drawing.canvas import Canvas, Pane, Stamp
from viewer.geometry import Box

MOST_MEASURED = 150  # changed stamps; to measure more takes as long as to draw the whole pane
SOFT_EDGE = 0.07  # of its size, by which a stamp's clear border may stick out


def damage(old: Canvas | None, new: Canvas) -> list[Box]:
    """Boxes that between them cover every difference."""
    if old is None or [pane[:2] for pane in old.panes] != [pane[:2] for pane in new.panes]:
        return [new.area]
    boxes: list[Box] = []
    for before, after in zip(old.panes, new.panes, strict=True):
        if after.box not in boxes and before.stamps != after.stamps:
            box = _changed_part(before, after)
            # Layers of one part of the screen tend to change in the same place.
            boxes.append(_union([boxes.pop(), box]) if boxes and boxes[-1].overlaps(box) else box)
    return boxes


def _changed_part(before: Pane, after: Pane) -> Box:
    pairs = enumerate(zip(before.stamps, after.stamps, strict=False))
    same = next((n for n, (one, other) in pairs if one is not other and one != other), 0)
    tails = before.stamps[same:], after.stamps[same:]
    changed = set(tails[0]) ^ set(tails[1])
    kept = [[stamp for stamp in tail if stamp not in changed] for tail in tails]
    if len(changed) > MOST_MEASURED or kept[0] != kept[1]:
        return after.box
    return _union([_bounds(stamp) for stamp in changed]).within(after.box)


def _union(boxes: list[Box]) -> Box:
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


def _bounds(stamp: Stamp) -> Box:
    cos, sin = abs(math.cos(stamp.angle)), abs(math.sin(stamp.angle))
    width, height = stamp.width * cos + stamp.height * sin, stamp.width * sin + stamp.height * cos
    return Box.around(stamp.centre, width, height).inset(-2 - SOFT_EDGE * min(stamp.width, stamp.height))
