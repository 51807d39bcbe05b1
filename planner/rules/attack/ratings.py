"""What each weapon should remove from each enemy, worked out once for a battle."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.abilities.modifiers import steady_gifts
from planner.rules.attack.combat import mean_hazard_wounds
from planner.rules.attack.damage import struck_group
from planner.rules.attack.odds import mean, outcome_of
from planner.rules.attack.rolls import Situation
from planner.rules.attack.weapons import best_of, number_used, rating
from planner.rules.board import Board, Weapon, enemies
from planner.rules.dice import d6_chance
from planner.rules.state import State

SAMPLE_MODELS = 3  # enough to show the damage that a weapon wastes, and few enough to be quick


@entry_point
def rate_weapons(board: Board, full_strength: State) -> None:
    """Fill in the ratings by which weapons are chosen and threats are judged."""
    for unit in range(board.unit_count):
        profile, models = board.profiles[unit], full_strength.units[unit]
        weighted_range = weight = 0.0
        for target in enemies(board, unit):
            for index in range(profile.weapon_count):
                weapon = profile.weapons[index]
                weapon.rating[target] = _rate(board, full_strength, unit, index, target)
            guns = best_of(profile, profile.guns, target)
            profile.firepower[target] = rating(profile, models, guns, target)
            profile.melee_power[target] = rating(
                profile, models, best_of(profile, profile.melee_weapons, target), target
            )
            for index in range(profile.weapon_count):
                share = rating(profile, models, guns & (1 << index), target)
                weighted_range, weight = weighted_range + share * profile.weapons[index].range, weight + share
                profile.overwatch_power[target] += share * overwatch_share(profile.weapons[index])
        profile.useful_range = weighted_range / weight if weight > 0 else 0.0
        for index in range(profile.weapon_count):
            weapon, total = profile.weapons[index], 0.0
            group = profile.groups[weapon.group]
            for target in enemies(board, unit):
                total += weapon.rating[target]
            if weapon.melee:
                group.melee_rating = max(group.melee_rating, total)
            else:
                group.gun_rating = max(group.gun_rating, total)


@jitable
def overwatch_share(gun: Weapon) -> float:
    """Of its rating, when only sixes hit."""
    return 1.0 if gun.torrent else d6_chance(6) / d6_chance(min(gun.skill, 6))


@jitable
def _rate(board: Board, state: State, unit: int, index: int, target: int) -> float:
    profile, attacker, victim = board.profiles[unit], state.units[unit], state.units[target]
    weapon = profile.weapons[index]
    in_the_open = Situation(
        gap=weapon.range,
        cover=False,
        unseen=False,
        spotted=False,
        steady=False,
        charged=True,
        firer_engaged=False,
        target_engaged=False,
        toughness=victim.toughness,
        models=victim.models,
        struck=max(struck_group(board.profiles[target], victim, False), 0),
        overwatch=False,
        offence=steady_gifts(board, state, profile.offence, unit, target),
        defence=steady_gifts(board, state, board.profiles[target].defence, target, unit),
    )
    sample = min(SAMPLE_MODELS, attacker.alive[weapon.group])
    while (1 << sample) <= weapon.bearers & -weapon.bearers:  # as far as the first model that carries it
        sample += 1
    attacker.alive[weapon.group] = sample
    number = number_used(profile, attacker, index, 0)
    wounds = mean(outcome_of(board, state, unit, 1 << index, target, victim, in_the_open).wounds)
    attacker.alive[weapon.group] = profile.groups[weapon.group].models
    worth = wounds / number * board.profiles[target].wound_worth
    if weapon.hazardous:
        return max(worth - mean_hazard_wounds(profile, 1) * profile.wound_worth, worth / 10)
    return worth
