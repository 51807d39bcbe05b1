"""The exact outcome of an attack, computed by pushing a distribution over the target's states through each roll.

A state is the wounds lost by the bodyguards and by the characters. Within each of the two the order of
casualties is fixed, so the pair says which model is struck next and how much it has left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.jit.decorators import jitable
from planner.rules.attack.damage import LEVELS_PER_WOUND, as_levels, lose_wounds, next_in_line
from planner.rules.attack.rolls import Attack, Situation, attack_with, chance_of_face, reduced, save_needed
from planner.rules.attack.weapons import number_used
from planner.rules.board import Board, Dice, Profile, Weapon, includes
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
            states = _after_weapon(states, track, weapon, number, attack_with(weapon, target, situation), defender)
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
    states: Chances, track: WoundTrack, weapon: Weapon, number: int, attack: Attack, defender: Profile
) -> Chances:
    attacks = _plus_dice(_certain(1), weapon.attacks, number, attack.more_attacks)
    if attack.half_range:
        attacks = _plus_dice(attacks, weapon.rapid_fire, number, 0)
    damage = _damage(weapon, attack, defender)
    extra_hits = _plus_dice(_certain(1), weapon.sustained_hits, 1, 0)
    hit = 1.0 if weapon.torrent else chance_of_face(attack.hit, attack.hit.needed)
    special = (attack.lethal or len(extra_hits) > 1) and not weapon.torrent
    critical = chance_of_face(attack.hit, attack.hit.critical) if special else 0.0
    unsaveable = chance_of_face(attack.wound, attack.wound.critical) if weapon.devastating_wounds else 0.0
    saveable = chance_of_face(attack.wound, attack.wound.needed) - unsaveable
    ordinary = (hit - critical) / (1 - critical)  # the chance of a hit, given that it is not critical

    result = np.zeros(len(states))
    for made in range(len(attacks)):
        _add(result, states, attacks[made])
        if special:  # a critical hit goes its own way, and rejoins below
            branch = np.zeros(len(states))
            _add(branch, states, critical)
            _add(states, branch, -1.0)
        _strike(states, track, weapon, defender, damage, ordinary * saveable, ordinary * unsaveable)
        if special:
            if attack.lethal:
                _strike(branch, track, weapon, defender, damage, 1.0, 0.0)
            else:
                _strike(branch, track, weapon, defender, damage, saveable, unsaveable)
            for extra in range(len(extra_hits)):
                _add(states, branch, extra_hits[extra])
                _strike(branch, track, weapon, defender, damage, saveable, unsaveable)
    return result


@jitable
def _strike(
    states: Chances,
    track: WoundTrack,
    weapon: Weapon,
    defender: Profile,
    damage: Chances,
    saveable: float,
    unsaveable: float,
) -> None:
    """Apply one possible wound. Chance only flows to later states, so going backwards needs no copy."""
    row = track.character_wounds + 1
    for bodyguards in range(track.bodyguard_wounds, -1, -1):
        for characters in range(track.character_wounds, -1, -1):
            here = bodyguards * row + characters
            if here == len(states) - 1 or states[here] == 0:
                continue
            exposed = weapon.precision or bodyguards == track.bodyguard_wounds
            on_character = exposed and characters < track.character_wounds
            box, stride = (track.bodyguard_wounds + characters, 1) if on_character else (bodyguards, row)
            saved = d6_chance(save_needed(weapon, defender.groups[int(track.group[box])]))
            through = states[here] * (saveable * (1 - saved) + unsaveable)
            states[here] -= through
            for wounds in range(len(damage)):
                states[here + stride * min(wounds, int(track.left[box]))] += through * damage[wounds]


@jitable
def _damage(weapon: Weapon, attack: Attack, defender: Profile) -> Chances:
    rolled = _plus_dice(_certain(1), weapon.damage, 1, attack.more_damage)
    ignored = d6_chance(defender.feel_no_pain)
    felt, damage = _certain(len(rolled)), np.zeros(len(rolled))  # `felt` is binomial, over the wounds dealt
    for dealt in range(1, len(rolled)):
        for wounds in range(dealt, 0, -1):
            felt[wounds] = felt[wounds] * ignored + felt[wounds - 1] * (1 - ignored)
        felt[0] *= ignored
        for face in range(1, len(rolled)):
            if reduced(face, defender) == dealt:
                _add(damage, felt, rolled[face])
    return damage


@jitable
def _plus_dice(chances: Chances, dice: Dice, times: int, bonus: int) -> Chances:
    shift = times * (dice.bonus + bonus)
    total = np.zeros(len(chances) + shift + times * dice.number * dice.sides)
    for value in range(len(chances)):
        total[value + shift] = chances[value]
    for _ in range(times * dice.number):
        for value in range(len(total) - 1, -1, -1):
            total[value] = 0.0
            for face in range(1, min(dice.sides, value) + 1):
                total[value] += total[value - face] / dice.sides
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
