"""A number that may have to be rolled."""

from planner.jit.decorators import jitable
from planner.jit.records import Record


class Dice(Record):
    number: int
    sides: int
    bonus: int


@jitable
def mean_of(dice: Dice) -> float:
    return dice.number * (dice.sides + 1) / 2 + dice.bonus
