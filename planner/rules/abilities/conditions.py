"""Whether an effect reaches a unit, and whether its conditions hold."""

from planner.jit.decorators import inlined, jitable
from planner.jit.words import lowest_bit
from planner.rules.abilities.records import Condition, Conditions, Effect
from planner.rules.board import Board, effect_of, enemies, friends, includes
from planner.rules.missions.control import held_by
from planner.rules.position import NOBODY, fled, is_embarked, on_table
from planner.rules.state import State
from planner.rules.table.geometry import contains
from planner.rules.table.sight import sees
from planner.rules.table.units import gap
from planner.scenario.effects.conditions import Test
from planner.scenario.effects.scopes import Reach


@inlined
def is_in_force(board: Board, state: State, effect: Effect, unit: int, other: int) -> bool:
    """For one of its recipients. `other` is the enemy that attacks or is attacked, or NOBODY."""
    if effect.choice != NOBODY and not includes(state.resources[effect.side].active, effect.choice):
        return False
    unconditional = effect.lasting.count == 0
    return covers(board, state, effect, unit, other) and (
        unconditional or all_hold(board, state, effect.lasting, unit, other)
    )


@jitable
def covers(board: Board, state: State, effect: Effect, unit: int, other: int) -> bool:
    """If it is a choice, it is active."""
    if effect.choice == NOBODY:
        return reaches(board, state, effect, effect.source, NOBODY, unit)
    resources = state.resources[effect.side]
    target = resources.targets[effect.choice]
    is_a_mark = effect.aim == Reach.ENEMIES.value and effect.reach != Reach.TARGET.value
    if is_a_mark and other != target and other != NOBODY:
        return False
    return reaches(board, state, effect, resources.users[effect.choice], target, unit)


@jitable
def reaches(board: Board, state: State, effect: Effect, source: int, target: int, unit: int) -> bool:
    if effect.reach == Reach.TARGET.value:
        return unit == target
    if source == NOBODY:
        return True
    if not giver_lives(board, state, effect, source):
        return False
    if effect.reach == Reach.UNIT.value or unit == source:
        return unit == source and effect.reach != Reach.OTHER_FRIENDS.value
    if effect.range == 0:
        return effect.choice != NOBODY or (state.units[source].models > 0 and not is_embarked(state.units[source]))
    both_here = on_table(state.units[source]) and on_table(state.units[unit])
    return both_here and gap(board, state, source, unit) <= effect.range


@jitable
def giver_lives(board: Board, state: State, effect: Effect, source: int) -> bool:
    givers = effect.givers
    while givers != 0 and state.units[source].alive[lowest_bit(givers)] == 0:
        givers &= givers - 1
    return givers != 0 or effect.givers == 0


@jitable
def all_hold(board: Board, state: State, conditions: Conditions, unit: int, other: int) -> bool:
    for index in range(conditions.count):
        condition = conditions.each[index]
        if condition.of_other and other == NOBODY:
            return False
        subject, counterpart = (other, unit) if condition.of_other else (unit, other)
        if _is_true(board, state, condition, subject, counterpart) == condition.negated:
            return False
    return True


@jitable
def _is_true(board: Board, state: State, condition: Condition, subject: int, counterpart: int) -> bool:
    test = condition.test
    if test == Test.KEYWORDS.value:
        return condition.among[subject] != 0
    if test <= Test.WOUNDS_LEFT.value:
        return _is_its_strength(board, state, test, condition.number, subject)
    if test <= Test.CAN_SHOOT.value:
        return _is_its_state(board, state, test, subject)
    if test <= Test.NEAR_ENEMY.value:
        return _is_near_one(board, state, condition, subject)
    if test <= Test.USING.value:
        return _names_a_use(board, state, condition, subject, counterpart)
    if test == Test.OWN_TURN.value:
        return board.profiles[subject].side == state.side
    if test == Test.FROM_ROUND.value:
        return state.battle_round >= condition.number
    if test == Test.WITHIN.value:
        return gap(board, state, counterpart, subject) <= condition.number
    if test == Test.HIT.value:
        return state.units[subject].hit_by == counterpart + 1
    if test == Test.VISIBLE.value:
        return sees(board, state, counterpart, subject)
    return _is_closest(board, state, counterpart, subject)


@jitable
def _is_its_strength(board: Board, state: State, test: int, number: int, index: int) -> bool:
    profile, unit = board.profiles[index], state.units[index]
    left, full = (unit.models, profile.models) if profile.models > 1 else (unit.wounds, profile.wounds)
    if test == Test.BELOW_FULL_STRENGTH.value:
        return left < full
    if test == Test.BELOW_HALF_STRENGTH.value:
        return 2 * left < full
    if test == Test.LED.value:
        return is_led(board, state, index)
    return unit.models >= number if test == Test.MODELS.value else unit.wounds <= number


@jitable
def is_led(board: Board, state: State, index: int) -> bool:
    leaders = 0
    for group in range(board.profiles[index].group_count):
        leaders += state.units[index].alive[group] * board.profiles[index].groups[group].character
    return 0 < leaders < state.units[index].models


@jitable
def _is_its_state(board: Board, state: State, test: int, index: int) -> bool:
    unit, side = state.units[index], board.profiles[index].side
    if test == Test.CHARGED.value:
        return unit.charged
    if test == Test.ADVANCED.value:
        return unit.advanced
    if test == Test.FELL_BACK.value:
        return unit.fell_back
    if test == Test.STATIONARY.value:
        return unit.moved == 0 and not unit.set_up and side == state.side
    if test == Test.SET_UP.value:
        return unit.set_up
    if test == Test.ENGAGED.value:
        return unit.engagements > 0
    if test == Test.SHOCKED.value:
        return unit.shocked
    if test == Test.IN_COVER.value:
        return unit.in_cover
    if test == Test.ON_OBJECTIVE.value:
        return unit.objectives != 0
    if test == Test.HOLDS_OBJECTIVE.value:
        return unit.objectives != 0 and held_by(board, state, side, unit.objectives) != 0
    if test == Test.IN_OWN_ZONE.value:
        return on_table(unit) and contains(board.sides[side].zone, unit.x, unit.y)
    return unit.used == 0 and unit.action_site == 0 and not fled(unit)


@jitable
def _is_near_one(board: Board, state: State, condition: Condition, unit: int) -> bool:
    for other in friends(board, unit) if condition.test == Test.NEAR_FRIEND.value else enemies(board, unit):
        counts = condition.among[other] and other != unit and on_table(state.units[other])
        if counts and gap(board, state, unit, other) <= condition.number:
            return on_table(state.units[unit])
    return False


@jitable
def _names_a_use(board: Board, state: State, condition: Condition, unit: int, other: int) -> bool:
    side = condition.side
    choices = state.resources[side].active & condition.number
    while choices != 0:
        effect = effect_of(board, side, lowest_bit(choices))
        if condition.test == Test.USING.value:
            if state.resources[side].users[effect.choice] == unit:
                return True
        elif effect.recipients[unit] and covers(board, state, effect, unit, other):
            return True
        choices &= choices - 1
    return False


@jitable
def _is_closest(board: Board, state: State, unit: int, target: int) -> bool:
    """Of the enemies that it sees."""
    distance = gap(board, state, unit, target)
    for enemy in enemies(board, unit):
        if (
            on_table(state.units[enemy])
            and gap(board, state, unit, enemy) < distance
            and sees(board, state, unit, enemy)
        ):
            return False
    return True
