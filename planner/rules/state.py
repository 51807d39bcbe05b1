"""What changes in a battle, and the commands that change it."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.rules.board import UNITS, Board
from planner.scenario import limits

NOBODY = -1
BEST_WEAPONS = 0  # in a command, leaves the choice of weapons to the referee
WAYPOINTS = 400
EVENTS = 600


class Phase(IntEnum):
    COMMAND = 0
    MOVEMENT = 1
    PSYCHIC = 2
    SHOOTING = 3
    CHARGE = 4
    FIGHT = 5
    OVER = 6


class Action(IntEnum):
    MOVE = 0
    ADVANCE = 1
    FALL_BACK = 2
    HOLD = 3
    SMITE = 4
    SHOOT = 5
    CHARGE = 6
    FIGHT = 7
    WAIT = 8  # the unit does nothing more in this phase
    END_PHASE = 9


class Command(NamedTuple):
    """An order as the engine sees it."""

    action: int
    unit: int
    target: int  # an enemy unit, or the objective to hold
    weapons: int
    x: float
    y: float


class Unit(Record):
    x: float
    y: float
    # Totals of the living models, kept up to date by `damage.recount`.
    models: int
    wounds: int
    control: int
    toughness: int
    move: float
    # Kept up to date by `table.place`.
    engagements: int  # how many enemy units it is engaged with
    objectives: int  # the set that it touches
    in_cover: bool

    ready: bool  # it has yet to act in this phase
    shocked: bool
    removed: bool  # destroyed, and taken off the table
    moved: float  # inches, this turn
    advanced: bool
    fell_back: bool
    charged: bool
    used: int  # the weapons used in this phase
    spent: int  # the `one shot` weapons used in this battle
    partial_wound: int  # the part of a wound that average dice have taken, in levels
    alive: Annotated[list[int], limits.GROUPS]
    hurt: Annotated[list[int], limits.GROUPS]  # wounds lost by each group's wounded model


class Waypoint(Record):
    x: float
    y: float
    cost: float  # inches from the start
    remaining: float  # in a straight line to the end
    previous: int
    settled: bool


class EventKind(IntEnum):
    TURN = 0
    SHOCK_TEST = 1
    SCORE = 2
    ROLL = 3
    VOLLEY = 4
    DAMAGE = 5  # the whole of an order's damage to its target
    PERILS = 6
    HAZARD = 7
    EXPLOSION = 8


class Event(Record):
    kind: int
    battle_round: int
    side: int
    phase: int
    unit: int
    target: int
    amount: int  # the roll, the points or the wounds
    needed: int
    faces: Annotated[list[int], 2]
    weapon: int
    attacks: int
    hits: int
    wounds: int
    after: Annotated[list[Unit], 1]  # the target, once this had happened
    score: Annotated[list[int], 2]


class State(Record):
    battle_round: int
    side: int  # whose turn it is
    actor: int  # who gives the next order; the other side only in the fight phase
    phase: int
    score: Annotated[list[int], 2]
    casts: int  # smites tried this turn
    roller: int  # the unit that has rolled to advance or charge, and must now decide
    roll: int
    first_strikes: bool  # those who charged or fight first are not yet done
    units: Annotated[list[Unit], UNITS]

    dice: int  # the generator's state
    average: bool  # dice give their average
    opening: Annotated[list[Unit], UNITS]  # the units as this turn found them, under average dice

    # Working space, which is never copied.
    faces: Annotated[list[int], 2]  # of the last roll
    spare: Annotated[list[Unit], 1]
    waypoints: Annotated[list[Waypoint], WAYPOINTS]
    recording: bool
    event_count: int
    events: Annotated[list[Event], EVENTS]


@entry_point
def copy_position(board: Board, source: State, copy: State) -> None:
    """Copy all but the dice, so that no copy can tell what the original will roll."""
    copy.battle_round, copy.side, copy.actor, copy.phase = source.battle_round, source.side, source.actor, source.phase
    copy.score[0], copy.score[1] = source.score[0], source.score[1]
    copy.casts, copy.roller, copy.roll = source.casts, source.roller, source.roll
    copy.first_strikes = source.first_strikes
    for unit in range(board.unit_count):
        copy.units[unit] = source.units[unit]
        if copy.average:
            copy.opening[unit] = source.opening[unit] if source.average else source.units[unit]


@jitable
def remember_opening(board: Board, state: State) -> None:
    if state.average:
        for unit in range(board.unit_count):
            state.opening[unit] = state.units[unit]


@jitable
def note(state: State, kind: EventKind, unit: int, target: int, amount: int) -> Event:
    """Log an event if a replay is being recorded. The caller may add to what is returned."""
    event = state.events[state.event_count]
    if state.recording:
        state.event_count = min(state.event_count + 1, EVENTS - 1)
        event.kind, event.unit, event.target, event.amount = kind.value, unit, target, amount
        event.battle_round, event.side, event.phase = state.battle_round, state.side, state.phase
        event.faces[0], event.faces[1] = state.faces[0], state.faces[1]
        event.score[0], event.score[1] = state.score[0], state.score[1]
        event.after[0] = state.units[max(target, 0)]
    return event


@jitable
def move_command(action: Action, unit: int, x: float, y: float) -> Command:
    return Command(action.value, unit, NOBODY, BEST_WEAPONS, x, y)


@jitable
def attack_command(action: Action, unit: int, target: int, weapons: int) -> Command:
    return Command(action.value, unit, target, weapons, 0.0, 0.0)


@jitable
def plain_command(action: Action, unit: int) -> Command:
    return Command(action.value, unit, NOBODY, BEST_WEAPONS, 0.0, 0.0)
