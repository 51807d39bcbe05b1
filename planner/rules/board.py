"""What never changes in a battle: the rules, the mission, the table, the teams and the units' profiles."""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated

from planner.jit.decorators import Function, inlined, jitable, jitable_with
from planner.jit.records import Record
from planner.rules.abilities.records import Effect, Gifts, Playbook
from planner.rules.amounts import Dice
from planner.rules.missions.mission import REGIONS, Mission
from planner.rules.ruleset import Ruleset
from planner.scenario import limits

UNITS = limits.UNITS
SET_BITS = 62


class Kind(IntEnum):
    RUIN = 0
    COVER = 1
    WALL = 2
    IMPASSABLE = 3
    LIGHT = 4
    DENSE = 5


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
    site: int  # its bit, if it is an area under rules that have them
    x: float  # a point well inside
    y: float
    outline: Outline
    detour_count: int
    detours: Annotated[list[Point], limits.CORNERS]  # just outside its corners, where a path bends round it


class Axis(Record):
    """For each inch along it, the pieces that begin before its end, and those that end after its start."""

    begun: Annotated[list[int], limits.TABLE_INCHES + 1]
    unfinished: Annotated[list[int], limits.TABLE_INCHES + 1]


class TerrainIndex(Record):
    """Sets of pieces. Piece n has bit n % SET_BITS, so a set may hold more than it should, but never less."""

    of_kind: Annotated[list[int], len(Kind)]
    across: Axis
    up: Axis


class Objective(Record):
    x: float
    y: float
    points: int
    worth: int  # for the heuristics: its points, or what the primary cards pay for it in a mean round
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
    character: bool  # a leader, joined to the unit
    is_character: bool  # that, or one who stands alone
    base: float  # its radius
    gun_rating: float  # of its best, against the whole enemy army
    melee_rating: float


class Profile(Record):
    side: int
    team: int
    radius: float  # at full strength
    points: int
    models: int  # at full strength, like `wounds`
    wounds: int
    wound_worth: float  # in points
    flies: bool  # at no cost
    flight_cost: float  # otherwise, in inches: infinite if it cannot fly
    own_moves: bool
    on_foot: bool  # infantry, beasts and swarms
    large: bool  # monsters and vehicles
    aircraft: bool
    dedicated_transport: bool
    fortification: bool
    titanic: bool
    capacity: int
    admits: Annotated[list[int], UNITS]  # 1 for each unit that it can carry

    damage_reduction: int
    deadly_demise: Dice
    deep_strike: bool
    feel_no_pain: int
    fights_first: bool
    firing_deck: int
    hover: bool
    infiltrators: bool
    lone_operative: bool
    scouts: int
    smite: bool
    stealth: bool

    offence: Gifts
    defence: Gifts
    standing: Gifts
    choices: int  # the set of its side's that it may use

    guns: int
    melee_weapons: int
    group_count: int
    weapon_count: int
    longest_range: float
    useful_range: float  # the mean range of its guns, weighted by their ratings
    firepower: Annotated[list[float], UNITS]  # the sum of its guns' ratings against each unit
    overwatch_power: Annotated[list[float], UNITS]
    melee_power: Annotated[list[float], UNITS]
    groups: Annotated[list[Group], limits.GROUPS]
    weapons: Annotated[list[Weapon], limits.WEAPONS]


class Side(Record):
    team: int
    first_unit: int
    army_size: int
    opponent_count: int
    opponents: Annotated[list[int], limits.SIDES]  # in the order of their next turns
    points: int  # of its army
    zone: Outline  # has no corners if the scenario gives none
    territory: Outline
    primary: int  # a card
    fixed: int  # a set of cards
    regions: Annotated[list[int], len(REGIONS)]  # the sites that each means to this side
    playbook: Playbook
    sites_by_distance: Annotated[list[int], limits.OBJECTIVES + limits.AREAS]  # the bit of each, from its zone outward


class Team(Record):
    unit_count: int
    enemy_count: int
    units: Annotated[list[int], UNITS]
    enemies: Annotated[list[int], UNITS]


class Board(Record):
    ruleset: Ruleset
    mission: Mission
    width: float
    depth: float
    side_count: int
    team_count: int
    unit_count: int
    terrain_count: int
    objective_count: int
    large_count: int
    large_units: Annotated[list[int], UNITS]
    sides: Annotated[list[Side], limits.SIDES]
    teams: Annotated[list[Team], limits.SIDES]
    objectives: Annotated[list[Objective], limits.OBJECTIVES]
    terrain: Annotated[list[Terrain], limits.TERRAIN]
    terrain_index: TerrainIndex
    pieces_by_site: Annotated[list[int], limits.OBJECTIVES + limits.AREAS]
    has_standing_effects: bool  # that need no order
    asks_who_hit: bool
    has_triggers: bool  # effects that happen by themselves after the command phase, and may roll dice
    effects: Annotated[list[Effect], limits.SIDES * (limits.ARMY_EFFECTS + limits.CHOSEN_EFFECTS)]
    profiles: Annotated[list[Profile], UNITS]


# Each has machine code of its own, so that a classic battle with no effects need not wait for the rest to compile.
# Neither extends the other, or Numba might give it the other's code.
class ClassicBoard(Board):
    classic: bool


class TournamentBoard(Board):
    beyond_classic: bool


def not_in_classic(otherwise: object = None) -> Callable[[Function], Function]:
    """In place of `jitable`, for a function of a board that classic never reaches, or that then only returns this."""
    return jitable_with("beyond_classic", otherwise)


@jitable
def army(board: Board, side: int) -> range:
    return range(board.sides[side].first_unit, board.sides[side].first_unit + board.sides[side].army_size)


@jitable
def opponents(board: Board, side: int) -> list[int]:
    return board.sides[side].opponents[: board.sides[side].opponent_count]


@inlined
def team_units(board: Board, team: int) -> list[int]:
    return board.teams[team].units[: board.teams[team].unit_count]


@inlined
def team_enemies(board: Board, team: int) -> list[int]:
    return board.teams[team].enemies[: board.teams[team].enemy_count]


@inlined
def friends(board: Board, unit: int) -> list[int]:
    """The units of its team, with the unit itself."""
    return team_units(board, board.profiles[unit].team)


@inlined
def enemies(board: Board, unit: int) -> list[int]:
    return team_enemies(board, board.profiles[unit].team)


@jitable
def are_enemies(board: Board, unit: int, other: int) -> bool:
    return board.profiles[unit].team != board.profiles[other].team


@inlined
def effect_of(board: Board, side: int, choice: int) -> Effect:
    return board.effects[board.sides[side].playbook.choices[choice]]


@jitable
def includes(bits: int, member: int) -> bool:
    return (bits >> member) & 1 == 1


@inlined
def side_enemies(board: Board, side: int) -> list[int]:
    return team_enemies(board, board.sides[side].team)


@jitable
def size(bits: int) -> int:
    members = 0
    while bits != 0:
        bits &= bits - 1
        members += 1
    return members
