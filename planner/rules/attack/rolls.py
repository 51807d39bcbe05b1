"""What an attack needs to roll. The dice in `combat` and the exact `odds` both work from this."""

from typing import NamedTuple

from planner.jit.decorators import jitable
from planner.rules.board import Board, Group, Profile, Weapon, friends
from planner.rules.position import Unit, on_table
from planner.rules.state import State
from planner.rules.table.sight import sees
from planner.rules.table.units import ENGAGEMENT_RANGE, gap
from planner.scenario.consistency import TOLERANCE

HEAVY_MOVE = 3.0
MODELS_PER_BLAST = 5


class Situation(NamedTuple):
    """All that affects an order's attacks, fixed before the first die is rolled."""

    gap: float
    cover: bool
    unseen: bool
    spotted: bool  # the firer stayed still, and a friend sees the unseen target
    steady: bool
    charged: bool
    firer_engaged: bool
    target_engaged: bool
    toughness: int
    models: int


class Roll(NamedTuple):
    """Unmodified faces: it succeeds from `needed`, is critical from `critical`, and is re-rolled below `reroll`."""

    needed: int
    critical: int
    reroll: int


class Attack(NamedTuple):
    hit: Roll
    wound: Roll
    more_attacks: int  # for each weapon
    more_damage: int
    half_range: bool


@jitable
def situation_of(board: Board, state: State, unit: int, target: int, victim: Unit) -> Situation:
    attacker, engaged = state.units[unit], state.units[unit].engagements > 0
    unseen, spotted = not sees(board, state, unit, target), False
    if unseen and attacker.moved == 0:
        for friend in friends(board, unit):
            spotted = spotted or (on_table(state.units[friend]) and sees(board, state, friend, target))
    return Situation(
        gap=gap(board, state, unit, target),
        cover=victim.in_cover,
        unseen=unseen,
        spotted=spotted,
        steady=attacker.moved <= HEAVY_MOVE + TOLERANCE and (board.ruleset.heavy_while_engaged or not engaged),
        charged=attacker.charged,
        firer_engaged=engaged,
        target_engaged=state.units[target].engagements > 0,
        toughness=victim.toughness,
        models=victim.models,
    )


@jitable
def attack_with(weapon: Weapon, target: int, situation: Situation) -> Attack:
    half_range = not weapon.melee and situation.gap <= weapon.range / 2
    return Attack(
        hit=hit_roll(weapon, situation),
        wound=wound_roll(weapon, target, situation),
        more_attacks=(weapon.blast + weapon.cleave) * (situation.models // MODELS_PER_BLAST),
        more_damage=weapon.melta if half_range else 0,
        half_range=half_range,
    )


@jitable
def hit_roll(weapon: Weapon, situation: Situation) -> Roll:
    skill, modifier, critical = weapon.skill, 0, weapon.critical_hit
    indirect = situation.unseen and not weapon.melee
    if not weapon.melee:
        if (situation.cover or indirect) and not (weapon.ignores_cover or weapon.psychic):
            skill = min(skill + 1, 6)
        if weapon.heavy and situation.steady:
            modifier += 1
        point_blank = weapon.pistol and situation.gap <= ENGAGEMENT_RANGE
        if not (point_blank or weapon.psychic):
            modifier -= int(situation.firer_engaged)
            modifier -= int(situation.target_engaged and situation.gap > ENGAGEMENT_RANGE)
    needed = max(2, min(skill - max(modifier, -1), critical))
    if indirect:
        least = 4 if situation.spotted else 6
        return Roll(max(needed, least), max(critical, least), 0)
    return Roll(needed, critical, needed if weapon.reroll_hits else 2 if weapon.reroll_hit_ones else 0)


@jitable
def wound_roll(weapon: Weapon, target: int, situation: Situation) -> Roll:
    modifier, critical = int(weapon.lance and situation.charged), weapon.critical_wound[target]
    needed = max(2, min(wound_roll_needed(weapon.strength, situation.toughness) - modifier, critical))
    return Roll(needed, critical, needed if weapon.twin_linked else 2 if weapon.reroll_wound_ones else 0)


@jitable
def wound_roll_needed(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


@jitable
def save_needed(weapon: Weapon, model: Group) -> int:
    return min(model.save - weapon.ap, model.invulnerable)


@jitable
def reduced(damage: int, victim: Profile) -> int:
    return max(1, damage - victim.damage_reduction)
