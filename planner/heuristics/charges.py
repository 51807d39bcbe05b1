"""Which charge is worth most."""

from planner.heuristics import weights
from planner.heuristics.attacks import melee_worth
from planner.heuristics.objectives import held_by_friends, objective_worth
from planner.jit.decorators import jitable
from planner.rules.board import Board, enemies, includes
from planner.rules.phases.charge import charge_reach, roll_reaches
from planner.rules.position import NOBODY, on_table
from planner.rules.state import State
from planner.rules.table.paths import END
from planner.rules.table.units import gap, objectives_at


@jitable
def best_charge(board: Board, state: State, unit: int, roll: int) -> tuple[int, float]:
    """The target, or NOBODY, and its worth: among those that the roll reaches, or that any would if it is 0."""
    standing = ground_worth(board, state, unit, state.units[unit].objectives)
    target, most = NOBODY, 0.0
    for enemy in enemies(board, unit):
        if not on_table(state.units[enemy]) or gap(board, state, unit, enemy) > charge_reach(state, unit, enemy, roll):
            continue
        worth = melee_worth(board, state, unit, enemy) - standing
        if (worth > most or state.units[enemy].objectives != 0) and roll_reaches(board, state, unit, enemy, roll):
            landing = state.waypoints[END]
            worth += ground_worth(board, state, unit, objectives_at(board, state, unit, landing.x, landing.y))
            if worth > most:
                target, most = enemy, worth
    return target, most


@jitable
def ground_worth(board: Board, state: State, unit: int, objectives: int) -> float:
    worth = 0.0
    for objective in range(board.objective_count):
        if includes(objectives, objective):
            worth += objective_worth(board, state, unit, objective, held_by_friends(board, state, unit))
    return weights.GROUND * worth
