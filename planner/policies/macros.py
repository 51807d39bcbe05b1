"""Plain orders that a playout may give in place of the script's, when a unit is to move or charge."""

from enum import IntEnum

from planner.heuristics.moves import MARGIN, Move, no_move, stride_of, try_objective, try_toward
from planner.heuristics.spots import context_of
from planner.jit.decorators import entry_point, jitable
from planner.policies.script import after_any_use, plain_script_command
from planner.policies.script_stratagems import USUAL_THRIFT
from planner.rules.actions import Action, attack_command, move_to, plain_command
from planner.rules.board import Board
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import is_interrupted
from planner.rules.phases.charge import charge_needed
from planner.rules.phases.eligibility import CHARGE_RANGE
from planner.rules.position import NOBODY, Phase, on_table
from planner.rules.state import State
from planner.rules.table.units import ENGAGEMENT_RANGE, gap, nearest_enemy


class Macro(IntEnum):
    SCRIPT = 0
    STAY = 1
    CLOSE_IN = 2
    BACK_AWAY = 3
    FIRST_OBJECTIVE = 4
    SECOND_OBJECTIVE = 5


@jitable
def has_macros(state: State, unit: int) -> bool:
    on_its_own = unit != NOBODY and on_table(state.units[unit])
    return on_its_own and not is_interrupted(state) and state.phase in (Phase.MOVEMENT.value, Phase.CHARGE.value)


@entry_point
def macro_command(board: Board, state: State, unit: int, macro: int) -> Command:
    """A macro that makes no sense here gives the script's order."""
    return after_any_use(board, state, _plain_macro_command(board, state, unit, macro), USUAL_THRIFT)


@jitable
def _plain_macro_command(board: Board, state: State, unit: int, macro: int) -> Command:
    if macro == Macro.STAY:
        return plain_command(Action.WAIT, unit)
    enemy = NOBODY if macro == Macro.SCRIPT else nearest_enemy(board, state, unit)
    if enemy != NOBODY and state.phase == Phase.MOVEMENT:
        choice = _place(board, state, unit, enemy, macro)
        if choice.travel > 0:
            return move_to(state, unit, choice.x, choice.y, choice.travel)
    elif enemy != NOBODY and macro == Macro.CLOSE_IN and charge_needed(board, state, unit, enemy) <= CHARGE_RANGE:
        return attack_command(Action.CHARGE, unit, enemy, BEST_WEAPONS)
    return plain_script_command(board, state, unit)


@jitable
def _place(board: Board, state: State, unit: int, enemy: int, macro: int) -> Move:
    mover, other, context = state.units[unit], state.units[enemy], context_of(board, state, unit)
    nowhere, stride = no_move(state, unit), stride_of(state, unit)
    if macro == Macro.CLOSE_IN:
        room = gap(board, state, unit, enemy) - ENGAGEMENT_RANGE - MARGIN
        return try_toward(board, state, context, nowhere, other.x, other.y, min(room, stride))
    if macro == Macro.BACK_AWAY:
        return try_toward(board, state, context, nowhere, 2 * mover.x - other.x, 2 * mover.y - other.y, stride)
    objective = context.first.objective if macro == Macro.FIRST_OBJECTIVE else context.second.objective
    return try_objective(board, state, context, nowhere, objective, stride) if stride > 0 else nowhere
