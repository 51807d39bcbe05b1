"""When the script charges, and whom it fights."""

from planner.heuristics import weights
from planner.heuristics.attacks import melee_worth, priority
from planner.heuristics.objectives import held_by_friends, objective_worth
from planner.heuristics.threat import points_left, strength
from planner.jit.decorators import jitable
from planner.rules.actions import Action, attack_command, plain_command
from planner.rules.board import Board, enemies, includes
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import known_roll
from planner.rules.phases.charge import CHARGE_RANGE, charge_needed
from planner.rules.position import NOBODY, on_table
from planner.rules.state import State
from planner.rules.table.paths import END
from planner.rules.table.units import engaged_with, gap, objectives_at


@jitable
def charge_command(board: Board, state: State, unit: int) -> Command:
    """Name the best target however far it is: a low roll costs nothing, and leaves the nearer ones open."""
    reach = known_roll(state, unit) or CHARGE_RANGE
    standing = _ground_worth(board, state, unit, state.units[unit].objectives)
    target, most = NOBODY, 0.0
    for enemy in enemies(board, unit):
        if not on_table(state.units[enemy]) or gap(board, state, unit, enemy) > reach:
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
