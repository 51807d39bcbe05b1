"""Who may shoot, charge or fight out of turn. Windows ask this, and so the phases that open them cannot hold it."""

from planner.jit.decorators import jitable
from planner.rules.attack.weapons import unused
from planner.rules.board import Board
from planner.rules.phases.targeting import OVERWATCH_RANGE, guns_that_bear, loaded_guns
from planner.rules.position import on_table
from planner.rules.state import State
from planner.rules.table.sight import sees
from planner.rules.table.units import gap

CHARGE_RANGE = 12


@jitable
def may_overwatch(board: Board, state: State, unit: int, enemy: int) -> bool:
    reach = min(OVERWATCH_RANGE, board.profiles[unit].longest_range)
    if (
        not on_table(state.units[enemy])
        or gap(board, state, unit, enemy) > reach
        or not sees(board, state, unit, enemy)
    ):
        return False
    return guns_that_bear(board, state, unit, enemy, loaded_guns(board, state, unit)) != 0


@jitable
def may_intervene_against(board: Board, state: State, unit: int, enemy: int, inches: int) -> bool:
    """Any enemy within so many inches, or with none given, one that has just charged."""
    free = state.units[unit].engagements == 0 and not (
        board.profiles[unit].aircraft or state.units[unit].may_not_charge
    )
    if not (free and on_table(state.units[enemy]) and (inches > 0 or state.units[enemy].charged)):
        return False
    return gap(board, state, unit, enemy) <= (inches or CHARGE_RANGE)


@jitable
def fights_first(board: Board, state: State, unit: int) -> bool:
    return board.profiles[unit].fights_first or state.units[unit].modifiers.fights_first != 0


@jitable
def may_strike(board: Board, state: State, unit: int, first_strikes: bool) -> bool:
    its_step = not first_strikes or state.units[unit].charged or fights_first(board, state, unit)
    its_step |= state.decision.unit == unit  # an effect has let it go next
    return state.units[unit].ready and its_step and unused_melee_weapons(board, state, unit) != 0


@jitable
def unused_melee_weapons(board: Board, state: State, unit: int) -> int:
    return unused(board.profiles[unit], state.units[unit], board.profiles[unit].melee_weapons)
