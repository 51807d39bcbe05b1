"""When the script charges, and whom it fights."""

from planner.rules.board import Board, enemies, includes
from planner.rules.charge import CHARGE_RANGE, charge_needed
from planner.rules.compiling import jitable
from planner.rules.paths import END
from planner.rules.state import BEST_WEAPONS, NOBODY, Action, Command, State, attack_command, plain_command
from planner.rules.table import engaged_with, gap, objectives_at
from planner.tactics import script_weights as weights
from planner.tactics.script_objectives import held_by_friends, is_last_turn, objective_worth
from planner.tactics.script_targets import priority
from planner.tactics.threats import points_left, strength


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


@jitable
def charge_command(board: Board, state: State, unit: int) -> Command:
    """Name the best target however far it is: a low roll costs nothing, and leaves the nearer ones open."""
    reach = state.roll if state.roller == unit else CHARGE_RANGE
    standing = _ground_worth(board, state, unit, state.units[unit].objectives)
    target, most = NOBODY, 0.0
    for enemy in enemies(board, unit):
        if state.units[enemy].models == 0 or gap(board, state, unit, enemy) > reach:
            continue
        worth = melee_worth(board, state, unit, enemy) - standing
        if (worth > most or state.units[enemy].objectives != 0) and charge_needed(board, state, unit, enemy) <= reach:
            landing = state.waypoints[END]
            worth += _ground_worth(board, state, unit, objectives_at(board, unit, landing.x, landing.y))
            if worth > most:
                target, most = enemy, worth
    if target == NOBODY:
        return plain_command(Action.WAIT, unit)
    return attack_command(Action.CHARGE, unit, target, BEST_WEAPONS)


@jitable
def _ground_worth(board: Board, state: State, unit: int, objectives: int) -> float:
    worth = 0.0
    for objective in range(board.objective_count):
        if includes(objectives, objective):
            worth += objective_worth(board, state, unit, objective, held_by_friends(board, state, unit))
    return weights.GROUND * worth


@jitable
def fight_command(board: Board, state: State, unit: int) -> Command:
    target, most = NOBODY, -1.0
    for enemy in enemies(board, unit):
        if engaged_with(board, state, unit, enemy):
            dealt = board.profiles[unit].melee_power[enemy] * strength(board, state, unit)
            worth = min(dealt, points_left(board, state, enemy)) * priority(board, state, unit, enemy)
            if worth > most:
                target, most = enemy, worth
    return attack_command(Action.FIGHT, unit, target, BEST_WEAPONS)
