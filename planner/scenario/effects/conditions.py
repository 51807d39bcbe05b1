"""`if`: what must be true of the unit, of the other party, or of the attack."""

import re
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from planner.scenario.effects.phrases import plain, read_phrase


class Test(IntEnum):
    # Of a unit.
    KEYWORDS = 0
    LED = auto()
    BELOW_FULL_STRENGTH = auto()
    BELOW_HALF_STRENGTH = auto()
    MODELS = auto()
    WOUNDS_LEFT = auto()
    CHARGED = auto()
    ADVANCED = auto()
    FELL_BACK = auto()
    STATIONARY = auto()
    SET_UP = auto()
    ENGAGED = auto()
    SHOCKED = auto()
    IN_COVER = auto()
    ON_OBJECTIVE = auto()
    HOLDS_OBJECTIVE = auto()
    IN_OWN_ZONE = auto()
    CAN_SHOOT = auto()
    NEAR_FRIEND = auto()
    NEAR_ENEMY = auto()
    DURING = auto()
    USING = auto()
    OWN_TURN = auto()
    FROM_ROUND = auto()
    # Of the other party, as the unit finds it.
    WITHIN = auto()
    CLOSEST = auto()
    VISIBLE = auto()
    HIT = auto()
    # Of the weapon.
    MELEE = auto()
    RANGED = auto()
    PSYCHIC = auto()
    STRONGER = auto()


OF_A_UNIT = {
    "led": Test.LED,
    "charged": Test.CHARGED,
    "advanced": Test.ADVANCED,
    "fell back": Test.FELL_BACK,
    "stationary": Test.STATIONARY,
    "set up": Test.SET_UP,
    "engaged": Test.ENGAGED,
    "shocked": Test.SHOCKED,
    "in cover": Test.IN_COVER,
    "on an objective": Test.ON_OBJECTIVE,
    "holds an objective": Test.HOLDS_OBJECTIVE,
    "in own zone": Test.IN_OWN_ZONE,
    "can shoot": Test.CAN_SHOOT,
    "below full strength": Test.BELOW_FULL_STRENGTH,
    "below half strength": Test.BELOW_HALF_STRENGTH,
    "at least N models": Test.MODELS,
    "at most N wounds": Test.WOUNDS_LEFT,
    'within N" of (a) friend': Test.NEAR_FRIEND,
    'within N" of (a) friendly KEYWORDS': Test.NEAR_FRIEND,
    'within N" of (an) enemy (KEYWORDS)': Test.NEAR_ENEMY,
    "has keyword[s] KEYWORDS": Test.KEYWORDS,
}
OF_THE_UNIT_ALONE = {
    "during NAME": Test.DURING,
    "using NAME": Test.USING,
    "own turn": Test.OWN_TURN,
    "from round N": Test.FROM_ROUND,
    "melee": Test.MELEE,
    "ranged": Test.RANGED,
    "psychic": Test.PSYCHIC,
    "strength above toughness": Test.STRONGER,
}
OF_THE_OTHER_ALONE = {
    'within N"': Test.WITHIN,
    "closest": Test.CLOSEST,
    "visible": Test.VISIBLE,
    "hit (by it)": Test.HIT,
}
_SHAPE = re.compile(r"(?P<first>not )?(?P<other>(?:target|attacker) )?(?:is )?(?P<second>not )?(?P<rest>.*)")


class Condition(NamedTuple):
    test: Test
    negated: bool
    of_other: bool  # the target of the unit's attack or of the effect, or the unit's attacker
    number: int
    text: str

    @property
    def is_of_the_weapon(self) -> bool:
        return self.test >= Test.MELEE


@lru_cache(maxsize=4096)
def read_condition(text: str) -> Condition:
    """`[target|attacker] [is] [not] PHRASE`"""
    shape = _SHAPE.fullmatch(plain(text))
    assert shape
    phrase = read_phrase(shape["rest"], OF_A_UNIT | (OF_THE_OTHER_ALONE if shape["other"] else OF_THE_UNIT_ALONE))
    negated = bool(shape["first"]) != bool(shape["second"])
    return Condition(phrase.meaning, negated, bool(shape["other"]), phrase.number, phrase.text)
