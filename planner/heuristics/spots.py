"""What a place to end a move is worth."""

from typing import NamedTuple

from planner.heuristics import weights
from planner.heuristics.attacks import is_better_close, melee_worth
from planner.heuristics.objectives import Destination, best_destinations, promise, turns_to_reach
from planner.heuristics.threat import (
    THROUGH_COVER,
    charge_odds,
    is_tied_up,
    points_left,
    share_that_bears,
    sighting_range,
    strength,
    threat,
)
from planner.jit.decorators import inlined, jitable
from planner.rules.attack.rolls import HEAVY_MOVE
from planner.rules.attack.weapons import number_used
from planner.rules.board import Board, enemies, includes
from planner.rules.decisions import known_roll
from planner.rules.phases.charge import charge_bonus
from planner.rules.phases.eligibility import CHARGE_RANGE
from planner.rules.phases.movement import advance_success
from planner.rules.phases.reserves import KEEP_AWAY
from planner.rules.phases.transports import lets_passengers_charge
from planner.rules.position import NOBODY, charges_after, in_reserve, is_embarked, is_hidden, on_table
from planner.rules.sequence import is_last_turn
from planner.rules.state import State
from planner.rules.table.sight import in_sight
from planner.rules.table.units import ENGAGEMENT_RANGE, cover_at, gap, gap_from, objectives_at

SPREAD_OF_RANGES = 6.0  # inches past its useful range that most of a unit's guns still reach
NEARBY = 12.0  # inches at which the pull of a unit's target is halved


class Context(NamedTuple):
    """What holds for a unit wherever it moves."""

    unit: int
    first: Destination
    second: Destination
    target: int  # the enemy that it would most like to be near
    # The shares of its fire from guns that are better in some way.
    assault: float
    heavy: float
    close: float
    may_charge: bool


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
            close += fire if is_better_close(gun) else 0.0
    mover = state.units[unit]
    first, second = best_destinations(board, state, unit, mover.x, mover.y, mover.objectives)
    charges = not (
        profile.aircraft or (is_embarked(mover) and not lets_passengers_charge(state.units[mover.transport]))
    )
    assault = total if mover.modifiers.shoots_after_advancing else assault
    return Context(unit, first, second, target, assault / total, heavy / total, close / total, charges)


@jitable
def context_at(board: Board, state: State, context: Context, x: float, y: float) -> Context:
    """For a unit that can be set down anywhere, and so has no objectives of its own."""
    unit, _, _, target, assault, heavy, close, charges = context
    first, second = best_destinations(board, state, unit, x, y, objectives_at(board, state, unit, x, y))
    return Context(unit, first, second, target, assault, heavy, close, charges)


@jitable
def _favourite_target(board: Board, state: State, unit: int) -> int:
    target, most = NOBODY, 0.0
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]):
            distance = KEEP_AWAY if in_reserve(state.units[unit]) else gap(board, state, unit, enemy)
            pull = _pull(board, state, unit, enemy, distance)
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
def spot_worth(board: Board, state: State, context: Context, x: float, y: float, travel: float, least: float) -> float:
    """For ending at (x, y) after a move of `travel` inches. A worth below `least` may be overstated, up to that."""
    worth = holding_worth(board, state, context, x, y, arrival_chance(state, context.unit, travel))
    worth += attack_worth(board, state, context, x, y, travel)
    if is_last_turn(board, state):
        return worth
    worth += staging_worth(board, state, context, x, y)
    return worth if worth < least else worth - exposure(board, state, context.unit, x, y, False)


@inlined
def arrival_chance(state: State, unit: int, travel: float) -> float:
    if travel > state.units[unit].move and known_roll(state, unit) == 0:
        return advance_success(state, unit, travel)
    return 1.0


@jitable
def holding_worth(board: Board, state: State, context: Context, x: float, y: float, chance: float) -> float:
    """For standing on one of its objectives, or on the way there. With no `chance`, only nearness counts."""
    touched = objectives_at(board, state, context.unit, x, y)
    return max(
        _destination_worth(board, state, context.unit, context.first, x, y, touched, chance),
        _destination_worth(board, state, context.unit, context.second, x, y, touched, chance),
    )


@jitable
def staging_worth(board: Board, state: State, context: Context, x: float, y: float) -> float:
    """For being near its target next turn."""
    if context.target == NOBODY or state.battle_round >= board.mission.rounds:
        return 0.0
    distance = gap_from(board, state, context.unit, x, y, context.target)
    return weights.CLOSING_IN * _pull(board, state, context.unit, context.target, distance)


@jitable
def _destination_worth(
    board: Board, state: State, unit: int, destination: Destination, x: float, y: float, touched: int, chance: float
) -> float:
    if destination.objective == NOBODY:
        return 0.0
    if includes(touched, destination.objective):
        return destination.worth * (chance + (1 - chance) * promise(board, state, 0.0))
    return destination.worth * promise(board, state, turns_to_reach(board, state, unit, x, y, destination.objective))


@jitable
def attack_worth(board: Board, state: State, context: Context, x: float, y: float, travel: float) -> float:
    """Its best shot and its best charge from there."""
    unit = context.unit
    profile, mover = board.profiles[unit], state.units[unit]
    advancing, fleeing = mover.advanced or travel > mover.move, mover.engagements > 0 and travel > 0
    charges = context.may_charge and charges_after(mover, advancing, fleeing)
    if fleeing:
        guns = float(mover.modifiers.shoots_after_falling_back)
    else:
        guns = context.assault if advancing else 1.0 - is_tied_up(board, state, unit)
    if (fleeing or advancing) and guns == 0 and not charges:
        return 0.0
    guns *= strength(board, state, unit)
    guns *= 1 + (weights.STEADY_SHOT * context.heavy if travel <= HEAVY_MOVE else 0.0)
    shot = charge = melee = 0.0
    for index in enemies(board, unit):
        enemy = state.units[index]
        if not on_table(enemy):
            continue
        distance = gap_from(board, state, unit, x, y, index)
        if distance <= sighting_range(board, state, unit, index, is_hidden(enemy)) and not is_tied_up(
            board, state, index
        ):
            fire = guns * profile.firepower[index] * (THROUGH_COVER if enemy.in_cover else 1.0)
            if distance > profile.useful_range + SPREAD_OF_RANGES:
                fire /= 2
            elif 2 * distance <= profile.longest_range:
                fire *= 1 + weights.CLOSE_SHOT * context.close
            fire = min(fire, points_left(board, state, index))
            if fire > shot and in_sight(board, state, unit, x, y, index):
                shot = fire
        if mover.engagements > 0 and not fleeing:
            melee += melee_worth(board, state, unit, index) if distance <= ENGAGEMENT_RANGE else 0.0
        elif distance < CHARGE_RANGE and charges:
            gain = melee_worth(board, state, unit, index)
            if context.first.objective != NOBODY and includes(enemy.objectives, context.first.objective):
                gain += weights.STORMING * context.first.worth
            charge = max(charge, charge_odds(distance - charge_bonus(state, unit, index)) * gain)
    return weights.FIRE * shot + weights.ASSAULT * charge + weights.LOCKED_IN * melee


@jitable
def exposure(board: Board, state: State, unit: int, x: float, y: float, minds_sight: bool) -> float:
    """The unit's share of the enemy's reply."""
    fire = melee = 0.0
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]):
            shots, blows = threat(board, state, enemy, unit, gap_from(board, state, unit, x, y, enemy), False)
            fire += shots * share_that_bears(board, state, enemy, unit, x, y) if minds_sight and shots > 0 else shots
            melee += blows
    fire *= weights.COVERED if cover_at(board, unit, x, y) else 1.0
    danger, at_stake = weights.UNDER_FIRE * fire + weights.UNDER_CHARGE * melee, points_left(board, state, unit)
    return danger * at_stake / (at_stake + weights.CROWDING * danger)
