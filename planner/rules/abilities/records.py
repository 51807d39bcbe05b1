"""Effects as the engine holds them. One that takes an order is a choice, and has a number among its side's."""

from enum import IntEnum
from typing import Annotated

from planner.jit.records import Record
from planner.rules.amounts import Dice
from planner.scenario import limits
from planner.scenario.effects.moments import Period, When

MELEE, RANGED, PSYCHIC, STRONGER = 1, 2, 4, 8  # what an attack may be


class AttackModifiers(Record):
    """All that effects do to one weapon's attacks on one kind of model. 0 is no change."""

    hit: int
    wound: int
    skill: int
    strength: int
    attacks: int
    damage: int
    ap: int
    reroll_hits: int
    reroll_wounds: int
    reroll_damage: int
    reroll_attacks: int
    critical_hit: int
    critical_wound: int
    sustained_hits: int
    sustained_d3: int
    rapid_fire: int
    melta: int
    lethal_hits: int
    devastating_wounds: int
    ignores_cover: int
    ignores_hit_modifiers: int
    precision: int
    lance: int
    heavy: int

    be_hit: int
    be_wounded: int
    toughness: int
    save: int
    enemy_ap: int
    damage_reduction: int
    half_damage: int
    invulnerable: int
    feel_no_pain: int
    feel_no_mortal_wounds: int
    cover: int


class UnitModifiers(Record):
    """All that effects do to a unit itself."""

    move: int
    least_move: int
    control: int
    leadership: int
    advance: int
    fixed_advance: int
    charge: int
    be_charged: int
    reroll_advances: int
    reroll_charges: int
    shoots_after_advancing: int
    charges_after_advancing: int
    shoots_after_falling_back: int
    charges_after_falling_back: int
    passengers_charge_after_it_moves: int
    passengers_disembark_after_it_advances: int
    fights_first: int
    fights_on_death: int
    targeted_within: int
    cover_for_units_behind_it: int


class Stacking(IntEnum):
    SUM = 0
    GREATEST = 1
    LEAST = 2  # of those that are not 0


class Change(Record):
    word: int  # of the record of modifiers
    value: int
    stacking: int


class Changes(Record):
    count: int
    each: Annotated[list[Change], limits.CHANGES]


class Condition(Record):
    test: int
    negated: bool
    of_other: bool
    number: int  # or the set of choices that it names,
    side: int  # which are this side's
    among: Annotated[list[bool], limits.UNITS]  # those with its keywords


class Conditions(Record):
    count: int
    each: Annotated[list[Condition], limits.EFFECT_CONDITIONS]


class Effect(Record):
    side: int
    source: int  # the unit that has it, or NOBODY if the army does
    givers: int  # the groups of which one must live, or 0
    groups: int  # of its own unit, that it may heal or bring back
    twins: int  # the same for effects that do not stack with each other
    moment: int
    reach: int
    range: float  # of its aura, or 0
    recipients: Annotated[list[bool], limits.UNITS]  # those of the right side and keywords
    lasting: Conditions  # for its modifiers to hold
    beforehand: Conditions  # for it to be used, or to happen
    needs: int  # of the attack
    forbids: int
    is_steady: bool  # wherever the units stand, and whatever the turn

    offence: Changes
    defence: Changes
    standing: Changes
    deed: int
    amount: Dice
    roll_needed: int  # or 0
    dice_rolled: int  # or 0 for one for each model

    choice: int  # or NOBODY
    is_stratagem: bool
    is_the_armys: bool  # it makes no odds which unit gives the order
    is_named: bool  # by a condition of another
    cost: int
    uses: int  # in a battle, or 0
    aim: int
    aim_range: float
    targets: Annotated[list[bool], limits.UNITS]
    namesakes: int  # the choices that one order names, with this one
    rivals: int  # and those that cannot be used in the same phase
    # For the script: roughly the share by which it adds to the harm that is dealt, and takes from that suffered.
    boost: float
    shield: float
    grants_precision: bool
    is_only_cover: bool  # its defence, and so no use to a unit that has cover


class Gift(Record):
    """An effect that may reach a unit."""

    effect: int
    weapons: int
    groups: int


class Gifts(Record):
    count: int
    unchosen: int  # how many of them need no order
    each: Annotated[list[Gift], limits.RECEIVED_EFFECTS]


class Playbook(Record):
    """One side's effects. Sets of choices are the bits of an integer."""

    choices: Annotated[list[int], limits.CHOSEN_EFFECTS]  # the effect of each
    at_moment: Annotated[list[int], len(When)]
    stratagems: int
    standing: int  # those that change units themselves, or that a condition names
    affordable: Annotated[list[int], limits.DEAREST + 1]  # with so many command points
    lasting_for: Annotated[list[int], len(Period)]
    once_in: Annotated[list[int], len(Period)]
    trigger_moments: int  # the set of those at which an effect happens by itself
    trigger_count: int
    triggers: Annotated[list[int], limits.ARMY_EFFECTS]


class RollKind(IntEnum):
    """What a command re-roll can be kept for."""

    NONE = 0
    ADVANCE = 1
    CHARGE = 2
    ATTACKS = 3
    HIT = 4
    WOUND = 5
    DAMAGE = 6
    HAZARD = 7
    SAVE = 8


class Resources(Record):
    """What one side has to spend, and what it has used."""

    command_points: int
    has_gained: bool  # a point in this round, beside those of the command phases
    active: int  # the choices whose modifiers hold
    recent: int  # and those that cannot be used again yet
    kept_roll: int  # that a re-roll has been paid for
    kept_for: int  # a unit
    kept_by: int  # the choice, which is taken back if the roll needs none
    times: Annotated[list[int], limits.CHOSEN_EFFECTS]
    users: Annotated[list[int], limits.CHOSEN_EFFECTS]
    targets: Annotated[list[int], limits.CHOSEN_EFFECTS]
