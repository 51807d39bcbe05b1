"""What a command re-roll gains, in army points, if the roll for which it is kept goes badly."""

from planner.heuristics.charges import best_charge
from planner.heuristics.objectives import best_destinations, inches_to_reach
from planner.heuristics.stratagems import harm_to
from planner.heuristics.threat import points_left
from planner.jit.decorators import jitable
from planner.rules.abilities.records import MELEE, RANGED, RollKind
from planner.rules.amounts import mean_of
from planner.rules.attack.volleys import GRAVE_DAMAGE, weapon_to_reroll
from planner.rules.board import Board
from planner.rules.decisions import known_roll
from planner.rules.dice import d6_chance, two_d6_chance
from planner.rules.phases.charge import charge_needed
from planner.rules.phases.movement import advance_needed
from planner.rules.position import NOBODY, Phase
from planner.rules.state import State

USUAL_HIT, USUAL_SAVE = 2 / 3, 0.4
BETTER_DIE = 0.25  # of its sides: what a damage roll below the mean gains


@jitable
def attack_reroll(board: Board, state: State, unit: int, target: int, weapons: int) -> tuple[int, float]:
    """The best kind of roll, and the gain."""
    profile, defender = board.profiles[unit], board.profiles[target]
    index = weapon_to_reroll(profile, weapons, target, RollKind.WOUND.value)
    if index == NOBODY:
        return RollKind.WOUND.value, 0.0
    weapon, left = profile.weapons[index], points_left(board, state, target)
    wound = weapon.rating[target] / mean_of(weapon.attacks) / (1.0 if weapon.torrent else USUAL_HIT)
    tough_enough = defender.groups[0].wounds >= mean_of(weapon.damage) and state.units[target].wounds > mean_of(
        weapon.damage
    )
    damage = BETTER_DIE * weapon.damage.sides * weapon.damage.number * defender.wound_worth * tough_enough
    return RollKind.DAMAGE.value if damage > wound else RollKind.WOUND.value, min(max(damage, wound), left / 2)


@jitable
def save_reroll(board: Board, state: State, unit: int, least: float) -> float:
    """Below `least` it may be too low."""
    profile = board.profiles[unit]
    gain = USUAL_SAVE * min(profile.groups[0].wounds, GRAVE_DAMAGE + 1) * profile.wound_worth
    if gain <= least or profile.groups[0].wounds < GRAVE_DAMAGE:
        return 0.0
    return min(gain, harm_to(board, state, unit, MELEE if state.phase == Phase.FIGHT.value else RANGED) / 4)


@jitable
def short_charge_reroll(board: Board, state: State, unit: int) -> float:
    """Against making do with the roll."""
    target, worth = best_charge(board, state, unit, 0)
    if target == NOBODY:
        return 0.0
    as_it_is = best_charge(board, state, unit, known_roll(state, unit))[1]
    return two_d6_chance(charge_needed(board, state, unit, target)) * worth - as_it_is


@jitable
def short_advance_reroll(board: Board, state: State, index: int) -> float:
    """For an objective that the roll has missed."""
    unit = state.units[index]
    goal = best_destinations(board, state, index, unit.x, unit.y, unit.objectives)[0]
    if goal.objective == NOBODY:
        return 0.0
    needed = advance_needed(state, index, inches_to_reach(board, state, index, unit.x, unit.y, goal.objective))
    return d6_chance(needed) * goal.worth * (needed > known_roll(state, index))
