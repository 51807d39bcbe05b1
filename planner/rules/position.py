"""All that changes in a battle, in one record."""

from enum import IntEnum
from typing import Annotated

from planner.jit.decorators import inlined
from planner.jit.records import Record
from planner.scenario import limits

NOBODY = -1
MOST_INTERRUPTED = 3  # decisions


class Phase(IntEnum):
    COMMAND = 0
    MOVEMENT = 1
    PSYCHIC = 2
    SHOOTING = 3
    CHARGE = 4
    FIGHT = 5
    OVER = 6


class Location(IntEnum):
    TABLE = 0
    RESERVE = 1
    EMBARKED = 2
    DESTROYED = 3


class DecisionKind(IntEnum):
    NONE = 0
    MOVEMENT = 1
    PSYCHIC = 2
    SHOOTING = 3
    CHARGE = 4
    FIGHT = 5
    SHORT_ADVANCE = 6  # where to go, now that the roll has fallen short
    SHORT_CHARGE = 7  # whether to charge another enemy, which the roll does reach


class Decision(Record):
    """Who must choose now, what kind of choice, and for which unit."""

    side: int
    kind: int
    unit: int  # or NOBODY, if the side may pick any unit that is ready
    roll: int  # that the choice must make do with, or 0


class Unit(Record):
    location: int
    x: float
    y: float
    # Totals of the living models, kept up to date by `damage.recount`.
    models: int
    wounds: int
    control: int
    toughness: int
    move: float
    # Kept up to date by `units.place`.
    engagements: int  # how many enemy units it is engaged with
    objectives: int  # the set that it touches
    in_cover: bool

    ready: bool  # it has yet to act in this phase
    shocked: bool
    may_explode: bool  # it has just been destroyed, and has yet to roll for that
    moved: float  # inches, this turn
    advanced: bool
    fell_back: bool
    charged: bool
    used: int  # the weapons used in this phase
    spent: int  # the `one shot` weapons used in this battle
    partial_wound: int  # the part of a wound that average dice have taken, in levels
    alive: Annotated[list[int], limits.GROUPS]
    hurt: Annotated[list[int], limits.GROUPS]  # wounds lost by each group's wounded model


class Position(Record):
    """It is copied and hashed whole, so a field that no longer applies goes back to zero."""

    battle_round: int
    side: int  # whose turn it is
    phase: int
    score: Annotated[list[int], limits.SIDES]
    casts: int  # smites tried this turn
    first_strikes: bool  # those who charged or fight first are not yet done
    decision: Decision
    interrupted_count: int
    interrupted: Annotated[list[Decision], MOST_INTERRUPTED]  # a stack, to go back to once `decision` is made
    units: Annotated[list[Unit], limits.UNITS]  # last, so that those not in use can be left out


@inlined
def on_table(unit: Unit) -> bool:
    return unit.location == Location.TABLE.value
