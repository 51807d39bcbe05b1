"""The referee: `refusal` says which rule a command breaks, and `carry_out` plays one that breaks none."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.attack.damage import remove_destroyed
from planner.rules.board import Board, includes
from planner.rules.phases.charge import charge, charge_refusal
from planner.rules.phases.fight import alternate, fight, fight_refusal
from planner.rules.phases.movement import move, move_refusal
from planner.rules.phases.psychic import smite, smite_refusal
from planner.rules.phases.shooting import shoot, shot_refusal
from planner.rules.refusals import Rule
from planner.rules.sequence import end_phase, next_unit
from planner.rules.state import NOBODY, Action, Command, Phase, State


@jitable
def phase_of(action: int) -> int:
    if action <= Action.HOLD:
        return Phase.MOVEMENT.value
    return Phase.PSYCHIC.value + action - Action.SMITE.value


@entry_point
def refusal(board: Board, state: State, command: Command) -> Rule:
    if state.phase == Phase.OVER:
        return Rule.BATTLE_OVER
    if state.roller != NOBODY and (command.unit != state.roller or command.action == Action.END_PHASE):
        return Rule.ROLL_PENDING
    if command.action == Action.END_PHASE:
        return Rule.MUST_FIGHT if state.phase == Phase.FIGHT and next_unit(board, state) != NOBODY else Rule.KEPT
    unit = state.units[command.unit]
    if unit.models == 0:
        return Rule.UNIT_DESTROYED
    if command.action != Action.WAIT and phase_of(command.action) != state.phase:
        return Rule.WRONG_PHASE
    if board.profiles[command.unit].side != state.actor:
        return Rule.WRONG_SIDE
    if command.action == Action.HOLD:  # it only states where the unit ended, so it may follow a move
        return Rule.KEPT if command.target >= 0 and includes(unit.objectives, command.target) else Rule.OFF_OBJECTIVE
    broken = _action_refusal(board, state, command)
    if unit.ready or (broken != Rule.KEPT and state.phase != Phase.MOVEMENT):
        return broken
    return Rule.ALREADY_ACTED


@jitable
def _action_refusal(board: Board, state: State, command: Command) -> Rule:
    if command.action == Action.WAIT:
        return Rule.MUST_FIGHT if state.phase == Phase.FIGHT else Rule.KEPT
    if state.phase == Phase.MOVEMENT:
        return move_refusal(board, state, command)
    if state.phase == Phase.PSYCHIC:
        return smite_refusal(board, state, command)
    if command.target == NOBODY or board.profiles[command.target].side == state.actor:
        return Rule.NO_TARGET
    if state.units[command.target].models == 0:
        return Rule.TARGET_DESTROYED
    if state.phase == Phase.SHOOTING:
        return shot_refusal(board, state, command)
    if state.phase == Phase.CHARGE:
        return charge_refusal(board, state, command)
    return fight_refusal(board, state, command)


@entry_point
def carry_out(board: Board, state: State, command: Command) -> None:
    if command.action == Action.END_PHASE:
        end_phase(board, state)
    elif command.action == Action.WAIT or command.action == Action.HOLD:
        state.units[command.unit].ready, state.roller = False, NOBODY
    elif state.phase == Phase.MOVEMENT:
        move(board, state, command)
    elif state.phase == Phase.CHARGE:
        charge(board, state, command)
    else:
        if state.phase == Phase.PSYCHIC:
            smite(board, state, command.unit)
        elif state.phase == Phase.SHOOTING:
            shoot(board, state, command)
        else:
            fight(board, state, command)
        remove_destroyed(board, state)
        if state.phase == Phase.FIGHT:
            alternate(board, state, 1 - state.actor)
