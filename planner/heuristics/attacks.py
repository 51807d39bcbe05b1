"""What it is worth to attack a unit."""

import math

from planner.heuristics import weights
from planner.heuristics.threat import THROUGH_COVER, points_left, strength
from planner.jit.decorators import entry_point, inlined, jitable
from planner.rules.attack.weapons import rating
from planner.rules.board import Board, Weapon
from planner.rules.missions.control import control_of
from planner.rules.phases.charge import charge_bonus, charge_success
from planner.rules.phases.eligibility import fights_first
from planner.rules.phases.psychic import MEAN_D3, smite_target
from planner.rules.phases.shooting import best_guns
from planner.rules.position import charges_after
from planner.rules.sequence import is_last_turn
from planner.rules.state import State
from planner.rules.table.units import ENGAGEMENT_RANGE, gap


@jitable
def priority(board: Board, state: State, unit: int, target: int) -> float:
    """The worth of each point that the unit takes off the target."""
    profile, enemy = board.profiles[target], state.units[target]
    spoils = weights.HOLDING * board.mission.kill_points + (
        weights.HOLDERS * control_of(enemy) if enemy.objectives else 0.0
    )
    danger = weights.DANGEROUS * (profile.firepower[unit] + profile.melee_power[unit])
    wounded = weights.WOUNDED * (profile.wounds - enemy.wounds) * profile.wound_worth
    return 1 + (danger + wounded) / (profile.wounds * profile.wound_worth) + spoils / points_left(board, state, target)


@jitable
def melee_worth(board: Board, state: State, unit: int, target: int) -> float:
    """What the unit gains by striking first at the target, less the blows and the shooting that it costs."""
    ours, theirs, left = board.profiles[unit], board.profiles[target], points_left(board, state, target)
    our_strength = strength(board, state, unit)
    dealt = min(ours.melee_power[target] * our_strength, left)
    survivors = strength(board, state, target) * (1.0 if fights_first(board, state, target) else 1 - dealt / left)
    taken = min(theirs.melee_power[unit] * survivors, points_left(board, state, unit))
    worth = dealt * priority(board, state, unit, target) - weights.STRUCK_BACK * taken
    if not is_last_turn(board, state):
        worth += 0.0 if theirs.large else weights.SILENCING * theirs.firepower[unit] * survivors
        worth += 0.0 if ours.large else weights.SHELTER * points_left(board, state, unit) * survivors
    return worth


@entry_point
def harm_this_turn(board: Board, state: State, unit: int, enemy: int) -> tuple[float, float]:
    """From where the unit stands, the points that it should remove at range, and by charging or fighting."""
    profile, attacker, left = board.profiles[unit], state.units[unit], points_left(board, state, enemy)
    guns, distance, close = best_guns(board, state, unit, enemy), gap(board, state, unit, enemy), 0
    for index in range(profile.weapon_count):
        close |= (is_better_close(profile.weapons[index]) and 2 * distance <= profile.weapons[index].range) << index
    fire = rating(profile, attacker, guns, enemy) + weights.CLOSE_SHOT * rating(profile, attacker, guns & close, enemy)
    fire *= THROUGH_COVER if state.units[enemy].in_cover else 1.0
    if profile.smite and smite_target(board, state, unit) == enemy:
        fire += MEAN_D3 * board.profiles[enemy].wound_worth
    needed = math.ceil(distance) - charge_bonus(state, unit, enemy)
    chance = 1.0 if distance <= ENGAGEMENT_RANGE else charge_success(state, unit, needed)
    blows = profile.melee_power[enemy] * strength(board, state, unit)
    blows *= charges_after(attacker, attacker.advanced, attacker.fell_back)
    return min(fire, left), min(chance * blows, left)


@inlined
def is_better_close(gun: Weapon) -> bool:
    return gun.melta + gun.rapid_fire.number + gun.rapid_fire.bonus > 0
