"""What never changes in a battle: the table, the mission and the units' profiles."""

from enum import IntEnum
from typing import Annotated

from planner.jit.decorators import jitable
from planner.jit.records import Record
from planner.scenario import limits

UNITS = 2 * limits.UNITS_A_SIDE


class Kind(IntEnum):
    RUIN = 0
    COVER = 1
    WALL = 2
    IMPASSABLE = 3


class Dice(Record):
    number: int
    sides: int
    bonus: int


class Point(Record):
    x: float
    y: float


class Outline(Record):
    left: float
    right: float
    bottom: float
    top: float
    corner_count: int
    corners: Annotated[list[Point], limits.CORNERS + 1]  # the first comes again at the end


class Terrain(Record):
    kind: int
    x: float  # a point well inside
    y: float
    outline: Outline
    detour_count: int
    detours: Annotated[list[Point], limits.CORNERS]  # just outside its corners, where a path bends round it


class Objective(Record):
    x: float
    y: float
    points: int
    outline: Outline  # has no corners if the objective is a circle


class Weapon(Record):
    """One profile of one group's weapon. Sets of models, and of a unit's weapons, are the bits of an integer."""

    group: int
    bearers: int  # the models that carry it
    each: int  # how many each bearer has,
    one_more: int  # and the bearers with one more than that
    excludes: int  # the weapons that a model cannot use beside this one
    yields_to: int  # those of them that a model uses instead, if both are ordered
    replaced_by: int  # those of them that all its bearers carry
    melee: bool
    range: float
    attacks: Dice
    skill: int
    strength: int
    ap: int
    damage: Dice

    assault: bool
    blast: int
    cleave: int
    critical_hit: int
    devastating_wounds: bool
    extra_attacks: bool
    hazardous: bool
    heavy: bool
    ignores_cover: bool
    indirect_fire: bool
    lance: bool
    lethal_hits: bool
    melta: int
    one_shot: bool
    pistol: bool
    precision: bool
    psychic: bool
    rapid_fire: Dice
    reroll_hit_ones: bool
    reroll_hits: bool
    reroll_wound_ones: bool
    sustained_hits: Dice
    torrent: bool
    twin_linked: bool
    critical_wound: Annotated[list[int], UNITS]  # against each unit, given `anti` and its keywords

    rating: Annotated[list[float], UNITS]  # the points that one such weapon should remove from each unit


class Group(Record):
    models: int
    move: float
    toughness: int
    save: int
    invulnerable: int
    wounds: int
    leadership: int
    control: int
    character: bool


class Profile(Record):
    side: int
    radius: float
    points: int
    models: int  # at full strength, like `wounds`
    wounds: int
    wound_worth: float  # in points
    flies: bool
    on_foot: bool  # infantry, beasts and swarms
    large: bool  # monsters and vehicles

    damage_reduction: int
    deadly_demise: Dice
    feel_no_pain: int
    fights_first: bool
    lone_operative: bool
    smite: bool
    stealth: bool

    guns: int
    melee_weapons: int
    group_count: int
    weapon_count: int
    longest_range: float
    useful_range: float  # the mean range of its guns, weighted by their ratings
    firepower: Annotated[list[float], UNITS]  # the sum of its guns' ratings against each unit
    melee_power: Annotated[list[float], UNITS]
    groups: Annotated[list[Group], limits.GROUPS]
    weapons: Annotated[list[Weapon], limits.WEAPONS]


class Board(Record):
    width: float
    depth: float
    rounds: int
    scores_at_end_of_turn: bool
    kill_points: int
    first_unit: Annotated[list[int], 2]  # of each side
    army_size: Annotated[list[int], 2]
    unit_count: int
    terrain_count: int
    objective_count: int
    objectives: Annotated[list[Objective], limits.OBJECTIVES]
    terrain: Annotated[list[Terrain], limits.TERRAIN]
    profiles: Annotated[list[Profile], UNITS]


@jitable
def army(board: Board, side: int) -> range:
    return range(board.first_unit[side], board.first_unit[side] + board.army_size[side])


@jitable
def enemies(board: Board, unit: int) -> range:
    return army(board, 1 - board.profiles[unit].side)


@jitable
def includes(bits: int, member: int) -> bool:
    return (bits >> member) & 1 == 1
