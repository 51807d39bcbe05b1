"""`for` and `target`: whom an effect reaches."""

from enum import IntEnum, auto


class Reach(IntEnum):
    NOBODY = 0
    UNIT = auto()
    TARGET = auto()
    FRIENDS = auto()  # with the unit itself
    OTHER_FRIENDS = auto()
    ENEMIES = auto()


TARGETS = {
    'friend (within N")': Reach.FRIENDS,
    'friendly KEYWORDS (within N")': Reach.FRIENDS,
    'enemy (within N")': Reach.ENEMIES,
    'enemy KEYWORDS (within N")': Reach.ENEMIES,
}
RECIPIENTS = {
    "unit": Reach.UNIT,
    "target": Reach.TARGET,
    "army": Reach.FRIENDS,
    'friends (within N")': Reach.FRIENDS,
    'friendly KEYWORDS (within N")': Reach.FRIENDS,
    'other friends (within N")': Reach.OTHER_FRIENDS,
    'other friendly KEYWORDS (within N")': Reach.OTHER_FRIENDS,
    'enemies (within N")': Reach.ENEMIES,
    'enemy KEYWORDS (within N")': Reach.ENEMIES,
}
