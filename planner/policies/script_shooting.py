"""Whom the script shoots at, and with which guns. It may start an action instead, or stay hidden."""

from planner.heuristics import weights
from planner.heuristics.attacks import melee_worth, priority
from planner.heuristics.missions import best_action, hiding_worth
from planner.heuristics.threat import THROUGH_COVER, charge_odds, points_left
from planner.jit.decorators import jitable
from planner.rules.actions import Action, attack_command, plain_command
from planner.rules.attack.weapons import best_of, number_used, rating
from planner.rules.board import Board, enemies, includes, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.phases.eligibility import CHARGE_RANGE
from planner.rules.phases.targeting import guns_that_bear, loaded_guns
from planner.rules.position import NOBODY, on_table
from planner.rules.state import State
from planner.rules.table.units import gap

BETTER_USE = 1.1  # how much more a gun must do elsewhere for the unit to split its fire


@jitable
def shooting_command(board: Board, state: State, unit: int) -> Command:
    profile, firer, loaded = board.profiles[unit], state.units[unit], loaded_guns(board, state, unit)
    target, chosen, most = NOBODY, 0, -1.0
    for enemy in enemies(board, unit):
        if not on_table(state.units[enemy]):
            continue
        appeal, left = _appeal(board, state, unit, enemy), weights.OVERKILL * points_left(board, state, enemy)
        if appeal * min(profile.firepower[enemy], left) <= most:  # sight is the dear test, so it comes last
            continue
        guns = guns_that_bear(board, state, unit, enemy, loaded)
        if guns != 0:
            guns = best_of(profile, guns, enemy)
            worth = appeal * min(rating(profile, firer, guns, enemy), left)
            if worth > most:
                target, chosen, most = enemy, guns, worth
    card, gain = best_action(board, state, unit)
    if card != NOBODY and gain > max(most, 0.0) + _charge_worth(board, state, unit):
        return attack_command(Action.ACT, unit, card, BEST_WEAPONS)
    if target == NOBODY:
        return plain_command(Action.WAIT, unit)
    if most < hiding_worth(board, state, unit, most):
        return plain_command(Action.HOLD_FIRE, unit)
    return attack_command(Action.SHOOT, unit, target, guns_for(board, state, unit, target, chosen))


@not_in_classic(0.0)
def _charge_worth(board: Board, state: State, unit: int) -> float:
    most = 0.0
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]) and gap(board, state, unit, enemy) < CHARGE_RANGE:
            most = max(most, charge_odds(gap(board, state, unit, enemy)) * melee_worth(board, state, unit, enemy))
    return most


@jitable
def _appeal(board: Board, state: State, unit: int, target: int) -> float:
    return priority(board, state, unit, target) * (THROUGH_COVER if state.units[target].in_cover else 1.0)


@jitable
def guns_for(board: Board, state: State, unit: int, target: int, guns: int) -> int:
    """Keep back the guns that suit another target better, or that this one should not need."""
    if guns & (guns - 1) == 0:
        return guns
    profile, fired, needed = board.profiles[unit], 0, points_left(board, state, target)
    for index in range(profile.weapon_count):
        number = number_used(profile, state.units[unit], index, guns) if includes(guns, index) else 0
        if number > 0 and needed > 0 and not _has_better_use(board, state, unit, index, target):
            fired |= 1 << index
            needed -= number * profile.weapons[index].rating[target]
    return fired if fired != 0 else guns


@jitable
def _has_better_use(board: Board, state: State, unit: int, index: int, target: int) -> bool:
    weapon = board.profiles[unit].weapons[index]
    here = BETTER_USE * weapon.rating[target] * _appeal(board, state, unit, target)
    for enemy in enemies(board, unit):
        suits = on_table(state.units[enemy]) and weapon.rating[enemy] > weapon.rating[target]
        better = suits and weapon.rating[enemy] * _appeal(board, state, unit, enemy) > here
        if better and guns_that_bear(board, state, unit, enemy, 1 << index) != 0:
            return True
    return False
