"""All that changes in a battle, in one record."""

from enum import IntEnum
from typing import Annotated

from planner.jit.decorators import inlined
from planner.jit.records import Record
from planner.rules.abilities.records import Resources, UnitModifiers
from planner.scenario import limits

NOBODY = -1
MOST_INTERRUPTED = 3 * limits.SIDES  # decisions


class Phase(IntEnum):
    COMMAND = 0
    MOVEMENT = 1
    PSYCHIC = 2
    SHOOTING = 3
    CHARGE = 4
    FIGHT = 5
    OVER = 6
    DEPLOYMENT = 7  # all of round 0


class Location(IntEnum):
    TABLE = 0
    RESERVE = 1
    EMBARKED = 2
    DESTROYED = 3
    UNDEPLOYED = 4


class DecisionKind(IntEnum):
    NONE = 0
    MOVEMENT = 1
    PSYCHIC = 2
    SHOOTING = 3
    CHARGE = 4
    FIGHT = 5
    SHORT_ADVANCE = 6  # where to go, now that the roll has fallen short
    SHORT_CHARGE = 7  # whether to charge another enemy, which the roll does reach
    FORMATIONS = 8  # whether a unit starts in reserve, or in a transport
    DEPLOYMENT = 9
    SCOUTING = 10
    PILE_IN = 11
    CONSOLIDATION = 12
    WINDOW = 13  # whether to use a stratagem or an ability. The rest follow from one.
    INGRESS = 14
    OVERWATCH = 15
    INTERVENTION = 16
    EXTRA_MOVE = 17


class Decision(Record):
    """Who must choose now, what kind of choice, and for which unit."""

    side: int
    kind: int
    unit: int  # or NOBODY, if the side may pick any unit that is ready
    roll: int  # that the choice must make do with, or 0
    inches: int  # that an effect lets the unit move or charge, or 0
    moment: int  # of a window
    asked: int  # in a window, the first unit with something to use


class Unit(Record):
    location: int
    transport: int  # that it is in, or NOBODY
    x: float  # a passenger's place is that of its transport
    y: float
    radius: float
    # Totals of the living models, kept up to date by `damage.recount`.
    models: int
    wounds: int
    control: int
    toughness: int
    move: float
    # Kept up to date by `units.place`.
    engagements: int  # how many enemy units it is engaged with
    objectives: int  # the set that it touches
    areas: int  # likewise, in bits that follow those of the objectives. Both are sites.
    in_cover: bool
    in_ruin: bool  # it is on foot there, and can hide

    ready: bool  # it has yet to act in this phase
    shocked: bool
    wrecks: int  # its losses that have yet to roll for an explosion
    revealed: int  # the turns, with this one, for which its shooting keeps it from hiding
    has_arrived: bool  # it has been on the table, and so cannot be lost in reserve
    may_scout: bool
    moved: float  # inches, this turn
    advanced: bool
    fell_back: bool
    charged: bool
    set_up: bool  # it has arrived or disembarked this turn
    boarded: bool
    may_not_charge: bool
    in_fight: bool  # it may fight in this phase, even if its enemy is gone
    used: int  # the weapons used in this phase
    spent: int  # the `one shot` weapons used in this battle
    partial_wound: int  # the part of a wound that average dice have taken, in levels
    alive: Annotated[list[int], limits.GROUPS]
    hurt: Annotated[list[int], limits.GROUPS]  # wounds lost by each group's wounded model
    idle: Annotated[list[int], limits.GROUPS]  # models that are out of reach, or find no room on a firing deck

    # For missions: how it began the turn, and what it has done.
    began_at: int  # a location
    began_on: int  # sites
    began_with: Annotated[list[int], limits.GROUPS]
    has_killed: bool
    killed_from_objective: bool
    consecrates: bool
    condemned: bool
    action_card: int  # whose action it has started, if it has an `action_site`
    action_site: int
    action_done: bool

    targeted: bool  # by a stratagem, in this phase
    hit_by: int  # 1 more than the last unit to hit it in this phase, if an effect may ask; or 0
    rerolled: bool  # its advance or its charge, in this phase
    fearless: bool  # it passes the battle-shock test that is about to come
    is_modified: bool
    modifiers: UnitModifiers  # as the phase began, or an effect was last used


class Scorecard(Record):
    """Sets of cards and of sites are the bits of an integer."""

    primary: int
    secondary: int
    primary_this_round: int
    secondary_this_round: int
    fixed_points: Annotated[list[int], 2]
    hand: int  # with its fixed cards
    deck: int  # which has no order: a card is picked at random when it is drawn
    held_at_start: int  # of its turn
    kept: int  # the objectives that an effect keeps its own, with nobody on them
    lost_last_turn: int  # units
    marked: int  # the sites on which it has ever put a marker
    markers: int  # and those that still have one
    stacked: Annotated[list[int], limits.OBJECTIVES]  # markers beyond the first


class Position(Record):
    """It is copied and hashed whole, so a field that no longer applies goes back to zero."""

    battle_round: int
    side: int  # whose turn it is
    first_side: int  # in each round
    phase: int
    score: Annotated[list[int], limits.SIDES]
    casts: int  # smites tried this turn
    first_strikes: bool  # those who charged or fight first are not yet done
    consolidated: bool
    fights_over: bool
    under_way: bool  # an order has been given in this turn, so it is too late for the command phase's abilities
    closing: bool  # the phase ends once its windows have closed
    # So that a battle does not pay for effects that nobody has used.
    any_active: bool
    any_targeted: bool
    any_screen: bool
    hand_dealt: bool  # the scenario gave the cards for its first turn
    owed_placement: bool  # a titanic unit has just been deployed, so the next side places two
    chooses_again: bool  # the side that gave the last order gives the next too
    scorecards: Annotated[list[Scorecard], limits.SIDES]
    resources: Annotated[list[Resources], limits.SIDES]
    decision: Decision
    interrupted_count: int
    interrupted: Annotated[list[Decision], MOST_INTERRUPTED]  # a stack, to go back to once `decision` is made
    units: Annotated[list[Unit], limits.UNITS]  # last, so that those not in use can be left out


@inlined
def on_table(unit: Unit) -> bool:
    return unit.location == Location.TABLE.value


@inlined
def is_embarked(unit: Unit) -> bool:
    return unit.location == Location.EMBARKED.value


@inlined
def in_reserve(unit: Unit) -> bool:
    return unit.location == Location.RESERVE.value


@inlined
def is_hidden(unit: Unit) -> bool:
    return unit.in_ruin and unit.revealed == 0


@inlined
def fled(unit: Unit) -> bool:
    """So that it cannot shoot."""
    return unit.fell_back and unit.modifiers.shoots_after_falling_back == 0


@inlined
def charges_after(unit: Unit, advancing: bool, falling_back: bool) -> bool:
    """Whether such a move would leave it free to charge."""
    if advancing and unit.modifiers.charges_after_advancing == 0:
        return False
    return not falling_back or unit.modifiers.charges_after_falling_back != 0


@inlined
def firing_platform(position: Position, unit: int) -> int:
    """A passenger shoots as though it were its transport."""
    return position.units[unit].transport if is_embarked(position.units[unit]) else unit
