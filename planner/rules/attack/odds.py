"""The exact outcome of an attack, computed by pushing a distribution over the target's states through each roll.

A state is the wounds lost by the bodyguards and by the characters. Within each of the two the order of
casualties is fixed, so the pair says which model is struck next and how much it has left.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.jit.decorators import jitable
from planner.rules.amounts import Dice, mean_of
from planner.rules.attack.damage import LEVELS_PER_WOUND, as_levels, lose_wounds, next_in_line
from planner.rules.attack.rolls import (
    Attack,
    Defence,
    Situation,
    attack_with,
    chance_of_face,
    damage_dealt,
    defence_of,
    sustained_hits,
)
from planner.rules.attack.weapons import number_used
from planner.rules.board import Board, Profile, Weapon, includes
from planner.rules.dice import d6_chance
from planner.rules.position import NOBODY, Unit
from planner.rules.state import State

Chances = NDArray[np.float64]


class WoundTrack(NamedTuple):
    """A box for each wound that the target can lose: the bodyguards' first, then the characters'."""

    group: NDArray[np.float64]
    left: NDArray[np.float64]  # wounds that the model has at this box
    bodyguard_wounds: int
    character_wounds: int


class Harm(NamedTuple):
    """What one weapon's wound does to each group."""

    saved: Chances
    damage: Chances  # of losing so many wounds; for each group there is a row, and then one for a devastating wound
    row: int  # the length of one


class Outcome(NamedTuple):
    wounds: Chances  # of losing exactly so many
    kills: Chances
    states: Chances  # by the wounds that the bodyguards lose, and within that by those that the characters do


@jitable
def outcome_of(
    board: Board, state: State, unit: int, weapons: int, target: int, victim: Unit, situation: Situation
) -> Outcome:
    attacker, defender = board.profiles[unit], board.profiles[target]
    track = _wound_track(state, defender, victim)
    states = _certain((track.bodyguard_wounds + 1) * (track.character_wounds + 1))
    for index in range(attacker.weapon_count):
        if includes(weapons, index):
            weapon, number = attacker.weapons[index], number_used(attacker, state.units[unit], index, weapons)
            attack = attack_with(board, state, unit, index, target, situation)
            extra_hits = _rolled(sustained_hits(state, weapon, attack), False, 0)
            harm = _harm_of(board, state, unit, index, target, situation, attack)
            states = _after_weapon(states, track, weapon, number, attack, harm, extra_hits)
    return _summed(states, track, victim)


@jitable
def mean(chances: Chances) -> float:
    total = 0.0
    for value in range(len(chances)):
        total += value * chances[value]
    return total


@jitable
def average_levels(wounds: Chances) -> int:
    """Average dice destroy the target if the attack more often does than not, and otherwise deal the mean."""
    everything = (len(wounds) - 1) * LEVELS_PER_WOUND
    return everything if wounds[-1] >= 0.5 else min(as_levels(mean(wounds)), everything - 1)


@jitable
def _after_weapon(
    states: Chances, track: WoundTrack, weapon: Weapon, number: int, attack: Attack, harm: Harm, extra_hits: Chances
) -> Chances:
    attacks, each = _certain(1), _rolled(weapon.attacks, attack.rerolls_attacks, attack.more_attacks)
    for _ in range(number):
        attacks = _sum_of(attacks, each)
        if attack.rapid_fire:
            attacks = _sum_of(attacks, _rolled(weapon.rapid_fire, False, 0))
    hit = 1.0 if weapon.torrent else chance_of_face(attack.hit, attack.hit.needed)
    special = (attack.lethal or len(extra_hits) > 1) and not weapon.torrent
    critical = chance_of_face(attack.hit, attack.hit.critical) if special else 0.0
    unsaveable = chance_of_face(attack.wound, attack.wound.critical) if attack.devastating else 0.0
    saveable = chance_of_face(attack.wound, attack.wound.needed) - unsaveable
    ordinary = (hit - critical) / (1 - critical)  # the chance of a hit, given that it is not critical

    result = np.zeros(len(states))
    for made in range(len(attacks)):
        _add(result, states, attacks[made])
        if special:  # a critical hit goes its own way, and rejoins below
            branch = np.zeros(len(states))
            _add(branch, states, critical)
            _add(states, branch, -1.0)
        _strike(states, track, attack.precision, harm, ordinary * saveable, ordinary * unsaveable)
        if special:
            if attack.lethal:
                _strike(branch, track, attack.precision, harm, 1.0, 0.0)
            else:
                _strike(branch, track, attack.precision, harm, saveable, unsaveable)
            for extra in range(len(extra_hits)):
                _add(states, branch, extra_hits[extra])
                _strike(branch, track, attack.precision, harm, saveable, unsaveable)
    return result


@jitable
def _strike(
    states: Chances, track: WoundTrack, precision: bool, harm: Harm, saveable: float, unsaveable: float
) -> None:
    """Apply one possible wound. Chance only flows to later states, so going backwards needs no copy."""
    row = track.character_wounds + 1
    for bodyguards in range(track.bodyguard_wounds, -1, -1):
        for characters in range(track.character_wounds, -1, -1):
            here = bodyguards * row + characters
            if here == len(states) - 1 or states[here] == 0:
                continue
            exposed = precision or bodyguards == track.bodyguard_wounds
            on_character = exposed and characters < track.character_wounds
            box, stride = (track.bodyguard_wounds + characters, 1) if on_character else (bodyguards, row)
            group, chance = int(track.group[box]), states[here]
            through, first = chance * (saveable * (1 - harm.saved[group]) + unsaveable), 2 * group * harm.row
            states[here] -= through
            for wounds in range(harm.row):
                usual, devastating = harm.damage[first + wounds], harm.damage[first + harm.row + wounds]
                after = here + stride * min(wounds, int(track.left[box]))
                states[after] += through * usual + chance * unsaveable * (devastating - usual)


@jitable
def _harm_of(
    board: Board, state: State, unit: int, index: int, target: int, situation: Situation, attack: Attack
) -> Harm:
    rolled = _rolled(board.profiles[unit].weapons[index].damage, attack.rerolls_damage, 0)
    groups, row = board.profiles[target].group_count, len(rolled) + max(attack.more_damage, 0)
    harm = Harm(np.zeros(groups), np.zeros(2 * groups * row), row)
    for group in range(groups):
        defence = defence_of(board, state, unit, index, target, group, situation)
        harm.saved[group] = d6_chance(defence.save)
        for number, needed in enumerate((defence.feel_no_pain, defence.feel_no_mortal_wounds), 2 * group):
            _add_damage(harm.damage[number * row : (number + 1) * row], rolled, attack, defence, d6_chance(needed))
    return harm


@jitable
def _add_damage(damage: Chances, rolled: Chances, attack: Attack, defence: Defence, ignored: float) -> None:
    felt = _certain(len(damage))  # it is binomial, over the wounds dealt
    for dealt in range(1, len(damage)):
        for wounds in range(dealt, 0, -1):
            felt[wounds] = felt[wounds] * ignored + felt[wounds - 1] * (1 - ignored)
        felt[0] *= ignored
        for face in range(1, len(rolled)):
            if damage_dealt(face, attack, defence) == dealt:
                _add(damage, felt, rolled[face])


@jitable
def _rolled(dice: Dice, rerolls: bool, more: int) -> Chances:
    """If it `rerolls`, a total below the mean is rolled again."""
    chances, again = np.zeros(dice.bonus + more + dice.number * dice.sides + 1), 0.0
    least = dice.bonus + more + dice.number
    chances[least] = 1.0
    for _ in range(dice.number):
        for value in range(len(chances) - 1, least - 1, -1):
            total = 0.0
            for face in range(min(dice.sides, value - least + 1)):
                total += chances[value - face] / dice.sides
            chances[value] = total
    keeps = math.ceil(mean_of(dice)) + more if rerolls else 0
    for value in range(keeps):
        again += chances[value]
    for value in range(len(chances)):
        chances[value] *= again + (value >= keeps)
    return chances


@jitable
def _sum_of(first: Chances, second: Chances) -> Chances:
    total = np.zeros(len(first) + len(second) - 1)
    for value in range(len(second)):
        if second[value] > 0:
            _add(total[value:], first, second[value])
    return total


@jitable
def _certain(size: int) -> Chances:
    chances = np.zeros(size)
    chances[0] = 1.0
    return chances


@jitable
def _add(total: Chances, part: Chances, weight: float) -> None:
    for index in range(len(part)):
        total[index] += part[index] * weight


@jitable
def _wound_track(state: State, profile: Profile, victim: Unit) -> WoundTrack:
    state.spare[0] = victim
    unit, bodyguard_wounds = state.spare[0], 0
    groups, left = np.zeros(victim.wounds), np.zeros(victim.wounds)
    for box in range(victim.wounds):
        group = next_in_line(profile, unit, False)
        if group == NOBODY:
            group = next_in_line(profile, unit, True)
        else:
            bodyguard_wounds += 1
        groups[box], left[box] = group, profile.groups[group].wounds - unit.hurt[group]
        lose_wounds(profile, unit, group, 1)
    return WoundTrack(groups, left, bodyguard_wounds, victim.wounds - bodyguard_wounds)


@jitable
def _summed(states: Chances, track: WoundTrack, victim: Unit) -> Outcome:
    wounds, kills = np.zeros(victim.wounds + 1), np.zeros(victim.models + 1)
    dead_bodyguards = 0
    for bodyguards in range(track.bodyguard_wounds + 1):
        dead_bodyguards += int(bodyguards > 0 and track.left[bodyguards - 1] == 1)
        dead = dead_bodyguards
        for characters in range(track.character_wounds + 1):
            dead += int(characters > 0 and track.left[track.bodyguard_wounds + characters - 1] == 1)
            chance = max(states[bodyguards * (track.character_wounds + 1) + characters], 0.0)
            wounds[bodyguards + characters] += chance
            kills[dead] += chance
    return Outcome(wounds, kills, states)
