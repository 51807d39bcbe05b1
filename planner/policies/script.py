"""A sensible player's rules of thumb. The orders follow from the position alone, with no dice and no memory."""

from planner.jit.decorators import entry_point, jitable
from planner.policies.script_melee import charge_command, fight_command
from planner.policies.script_moves import movement_command
from planner.policies.script_shooting import shooting_command
from planner.rules.board import Board
from planner.rules.phases.psychic import FIRST_CAST, GREAT_CAST, smite_target
from planner.rules.sequence import next_unit
from planner.rules.state import BEST_WEAPONS, NOBODY, Action, Command, Phase, State, attack_command, plain_command


@entry_point
def script_command(board: Board, state: State) -> Command:
    """A legal command for the side that must act, in a battle that is not over."""
    unit = next_unit(board, state)
    return plain_command(Action.END_PHASE, unit) if unit == NOBODY else script_command_for(board, state, unit)


@entry_point
def script_command_for(board: Board, state: State, unit: int) -> Command:
    """For a unit that may act now: it is ready, no other has a roll pending, and in a fight it is its turn."""
    if state.phase == Phase.MOVEMENT:
        return movement_command(board, state, unit)
    if state.phase == Phase.PSYCHIC:
        return _psychic_command(board, state, unit)
    if state.phase == Phase.SHOOTING:
        return shooting_command(board, state, unit)
    if state.phase == Phase.CHARGE:
        return charge_command(board, state, unit)
    return fight_command(board, state, unit)


@jitable
def _psychic_command(board: Board, state: State, unit: int) -> Command:
    target = smite_target(board, state, unit)
    if target == NOBODY or FIRST_CAST + state.casts > GREAT_CAST:  # the perils then outweigh the chance
        return plain_command(Action.WAIT, unit)
    return attack_command(Action.SMITE, unit, target, BEST_WEAPONS)
