"""What the script thinks of a place to end a move."""

from typing import NamedTuple

from planner.heuristics import weights
from planner.heuristics.assignment import turns_to_reach
from planner.heuristics.attacks import melee_worth
from planner.heuristics.objectives import Errand, best_errands, promise
from planner.heuristics.threat import THROUGH_COVER, points_left, strength
from planner.jit.decorators import inlined, jitable
from planner.rules.attack.rolls import HEAVY_MOVE
from planner.rules.attack.weapons import number_used
from planner.rules.board import Board, enemies, includes
from planner.rules.decisions import known_roll
from planner.rules.dice import d6_chance
from planner.rules.phases.charge import CHARGE_RANGE
from planner.rules.phases.movement import advance_needed
from planner.rules.phases.shooting import LONE_OPERATIVE_RANGE
from planner.rules.position import NOBODY, on_table
from planner.rules.sequence import is_last_turn
from planner.rules.state import State
from planner.rules.table.units import ENGAGEMENT_RANGE, cover_at, gap, gap_from, in_sight, objectives_at

SURE_CHARGE = 3.0  # inches; from here to the longest charge its chance falls roughly in a line
SPREAD_OF_RANGES = 6.0  # inches past its useful range that most of a unit's guns still reach
NEARBY = 12.0  # inches at which the pull of a unit's target is halved


class Context(NamedTuple):
    """What holds for a unit wherever it moves."""

    unit: int
    first: Errand
    second: Errand
    target: int  # the enemy that it would most like to be near
    # The shares of its fire from guns that are better in some way.
    assault: float
    heavy: float
    close: float


@jitable
def context_of(board: Board, state: State, unit: int) -> Context:
    profile, target = board.profiles[unit], _favourite_target(board, state, unit)
    assault = heavy = close = 0.0
    total = 1e-9
    for index in range(profile.weapon_count):
        if target != NOBODY and includes(profile.guns, index):
            gun = profile.weapons[index]
            fire = number_used(profile, state.units[unit], index, 0) * gun.rating[target]
            total, assault, heavy = total + fire, assault + fire * gun.assault, heavy + fire * gun.heavy
            close += fire if gun.melta + gun.rapid_fire.number + gun.rapid_fire.bonus > 0 else 0.0
    first, second = best_errands(board, state, unit)
    return Context(unit, first, second, target, assault / total, heavy / total, close / total)


@jitable
def _favourite_target(board: Board, state: State, unit: int) -> int:
    target, most = NOBODY, 0.0
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]):
            pull = _pull(board, state, unit, enemy, gap(board, state, unit, enemy))
            if pull > most:
                target, most = enemy, pull
    return target


@inlined
def _pull(board: Board, state: State, unit: int, enemy: int, distance: float) -> float:
    profile = board.profiles[unit]
    shooting = profile.firepower[enemy] / (NEARBY + max(distance - profile.useful_range, 0.0))
    melee = profile.melee_power[enemy] / (NEARBY + distance)
    return min(NEARBY * (shooting + melee) * strength(board, state, unit), points_left(board, state, enemy))


@jitable
def spot_worth(board: Board, state: State, context: Context, x: float, y: float, travel: float) -> float:
    """For ending at (x, y) after a move of `travel` inches."""
    unit = context.unit
    touched, chance = objectives_at(board, unit, x, y), 1.0
    if travel > state.units[unit].move and known_roll(state, unit) == 0:
        chance = d6_chance(advance_needed(state, unit, travel))
    worth = max(
        _errand_worth(board, state, unit, context.first, x, y, touched, chance),
        _errand_worth(board, state, unit, context.second, x, y, touched, chance),
    )
    worth += _attack_worth(board, state, context, x, y, travel)
    if is_last_turn(board, state):
        return worth
    if context.target != NOBODY and state.battle_round < board.mission.rounds:
        distance = gap_from(board, state, unit, x, y, context.target)
        worth += weights.CLOSING_IN * _pull(board, state, unit, context.target, distance)
    return worth - _exposure(board, state, unit, x, y)


@jitable
def _errand_worth(
    board: Board, state: State, unit: int, errand: Errand, x: float, y: float, touched: int, chance: float
) -> float:
    if errand.objective == NOBODY:
        return 0.0
    if includes(touched, errand.objective):
        return errand.worth * (chance + (1 - chance) * promise(board, state, 0.0))
    return errand.worth * promise(board, state, turns_to_reach(board, state, unit, x, y, errand.objective))


@jitable
def _attack_worth(board: Board, state: State, context: Context, x: float, y: float, travel: float) -> float:
    """Its best shot and its best charge from there."""
    unit = context.unit
    profile, mover = board.profiles[unit], state.units[unit]
    advancing = mover.advanced or travel > mover.move
    if (mover.engagements > 0 and travel > 0) or (advancing and context.assault == 0):
        return 0.0
    guns = strength(board, state, unit) * (
        context.assault if advancing else int(mover.engagements == 0 or profile.large)
    )
    guns *= 1 + (weights.STEADY_SHOT * context.heavy if travel <= HEAVY_MOVE else 0.0)
    shot = charge = melee = 0.0
    for index in enemies(board, unit):
        enemy = state.units[index]
        if not on_table(enemy):
            continue
        distance = gap_from(board, state, unit, x, y, index)
        if distance <= _sighting_range(board, unit, index) and (enemy.engagements == 0 or board.profiles[index].large):
            fire = guns * profile.firepower[index] * (THROUGH_COVER if enemy.in_cover else 1.0)
            if distance > profile.useful_range + SPREAD_OF_RANGES:
                fire /= 2
            elif 2 * distance <= profile.longest_range:
                fire *= 1 + weights.CLOSE_SHOT * context.close
            fire = min(fire, points_left(board, state, index))
            if fire > shot and in_sight(board, x, y, enemy.x, enemy.y):
                shot = fire
        if mover.engagements > 0:
            melee += melee_worth(board, state, unit, index) if distance <= ENGAGEMENT_RANGE else 0.0
        elif distance < CHARGE_RANGE and not advancing:
            gain = melee_worth(board, state, unit, index)
            if context.first.objective != NOBODY and includes(enemy.objectives, context.first.objective):
                gain += weights.STORMING * context.first.worth
            charge = max(charge, _charge_chance(distance) * gain)
    return weights.FIRE * shot + weights.ASSAULT * charge + weights.LOCKED_IN * melee


@jitable
def _exposure(board: Board, state: State, unit: int, x: float, y: float) -> float:
    """The unit's share of the enemy's reply."""
    fire = melee = 0.0
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]):
            profile, power = board.profiles[enemy], strength(board, state, enemy)
            closest = gap_from(board, state, unit, x, y, enemy) - state.units[enemy].move
            in_range = closest <= min(profile.useful_range, _sighting_range(board, enemy, unit))
            fire += power * profile.firepower[unit] * in_range
            melee += power * profile.melee_power[unit] * _charge_chance(closest)
    fire *= weights.COVERED if cover_at(board, unit, x, y) else 1.0
    threat, at_stake = weights.UNDER_FIRE * fire + weights.UNDER_CHARGE * melee, points_left(board, state, unit)
    return threat * at_stake / (at_stake + weights.CROWDING * threat)


@jitable
def _sighting_range(board: Board, unit: int, target: int) -> float:
    longest = board.profiles[unit].longest_range
    return min(longest, LONE_OPERATIVE_RANGE) if board.profiles[target].lone_operative else longest


@jitable
def _charge_chance(distance: float) -> float:
    return min(max((CHARGE_RANGE - 1 - distance) * (1 / (CHARGE_RANGE - 1 - SURE_CHARGE)), 0.0), 1.0)
