"""`when`, `uses` and `lasts`."""

from enum import IntEnum, auto


class When(IntEnum):
    ALWAYS = 0
    MOVING = auto()
    SHOOTING = auto()
    CHARGING = auto()
    FIGHTING = auto()
    SHOT_AT = auto()
    ATTACKED_IN_MELEE = auto()
    ROLLING = auto()
    # The rest are points in a turn, at which something happens or may be used.
    BEFORE_BATTLE_SHOCK = auto()
    COMMAND_PHASE = auto()
    MOVEMENT_ENDS = auto()
    AFTER_SHOOTING = auto()
    AFTER_CHARGING = auto()
    FIGHT_PHASE_BEGINS = auto()
    AFTER_FIGHTING = auto()
    FIGHT_PHASE_ENDS = auto()
    ENEMY_MOVEMENT_ENDS = auto()
    ENEMY_SHOOTING_BEGINS = auto()
    ENEMY_CHARGES_END = auto()
    AFTER_ENEMY_FIGHTS = auto()
    ENEMY_TURN_ENDS = auto()

    @property
    def is_trigger(self) -> bool:
        return self >= When.BEFORE_BATTLE_SHOCK


class Period(IntEnum):
    PHASE = 0
    TURN = 1
    ROUND = 2  # as a duration, until the side's next command phase
    BATTLE = 3


WHEN = {each.name.lower().replace("_", " "): each for each in When}
LASTS = {f"(the) {each.name.lower()}": each for each in Period}
USES = {f"once {word} {each.name.lower()}": (1, each) for each in Period for word in ("a", "per")}
USES |= {f"twice {word} battle": (2, Period.BATTLE) for word in ("a", "per")}
USES |= {f"N times {word} battle": (0, Period.BATTLE) for word in ("a", "per")}
