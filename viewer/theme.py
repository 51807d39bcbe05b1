"""Colours. The sides' are orange and sky blue, and each side has an emblem too, so hue is never the only cue."""

from functools import lru_cache

from viewer.replay import Phase

Colour = tuple[int, int, int, int]

WHITE: Colour = (255, 255, 255, 255)
INK: Colour = (10, 12, 16, 255)
BACKDROP: Colour = (17, 20, 26, 255)
PANEL: Colour = (26, 30, 39, 255)
RAISED: Colour = (43, 49, 63, 255)
TEXT: Colour = (234, 237, 242, 255)
MUTED: Colour = (158, 167, 183, 255)
FAINT: Colour = (128, 137, 154, 255)
WARNING: Colour = (240, 228, 66, 255)
NEUTRAL: Colour = (205, 205, 195, 255)

RED: Colour = (238, 104, 48, 255)
BLUE: Colour = (86, 180, 233, 255)
SIDES: tuple[Colour, ...] = (RED, BLUE, (0, 178, 130, 255), (214, 131, 177, 255))
EMBLEMS = ("triangle", "square", "diamond", "star")

PHASES: dict[Phase, Colour] = {
    "command": (190, 198, 212, 255),
    "movement": (150, 225, 195, 255),
    "psychic": (205, 155, 255, 255),
    "shooting": (255, 214, 120, 255),
    "charge": (255, 160, 150, 255),
    "fight": (250, 250, 250, 255),
}


def side_colours(names: list[str]) -> list[Colour]:
    """Red then blue, unless that would paint a side called Blue red, or one called Red blue."""
    first, second = (name.casefold().split() for name in names[:2])
    swapped = "blue" in first or "red" in second
    return [BLUE, RED, *SIDES[2:]] if swapped else list(SIDES)


def faded(colour: Colour, opacity: float) -> Colour:
    red, green, blue, alpha = colour
    return red, green, blue, round(alpha * opacity)


@lru_cache(maxsize=256)
def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue, alpha
