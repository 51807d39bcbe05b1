"""What it is worth to attack a unit."""

from planner.heuristics import weights
from planner.heuristics.threat import points_left, strength
from planner.jit.decorators import jitable
from planner.rules.board import Board
from planner.rules.missions.scoring import control_of
from planner.rules.sequence import is_last_turn
from planner.rules.state import State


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
    survivors = strength(board, state, target) * (1.0 if theirs.fights_first else 1 - dealt / left)
    taken = min(theirs.melee_power[unit] * survivors, points_left(board, state, unit))
    worth = dealt * priority(board, state, unit, target) - weights.STRUCK_BACK * taken
    if not is_last_turn(board, state):
        worth += 0.0 if theirs.large else weights.SILENCING * theirs.firepower[unit] * survivors
        worth += 0.0 if ours.large else weights.SHELTER * points_left(board, state, unit) * survivors
    return worth
