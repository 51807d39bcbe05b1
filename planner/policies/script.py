"""A sensible player's rules of thumb. The orders follow from the position alone, with no dice and no memory."""

from planner.heuristics.moves import best_move
from planner.heuristics.spots import context_of
from planner.jit.decorators import entry_point, jitable
from planner.jit.switch import switch
from planner.policies.script_melee import charge_command, fight_command
from planner.policies.script_shooting import shooting_command
from planner.rules.actions import Action, attack_command, move_to, plain_command
from planner.rules.board import Board
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.phases.psychic import FIRST_CAST, GREAT_CAST, smite_target
from planner.rules.position import NOBODY, DecisionKind
from planner.rules.sequence import next_unit
from planner.rules.state import State


@entry_point
def script_command(board: Board, state: State) -> Command:
    """A legal command for the side that must act, in a battle that is not over."""
    unit = next_unit(board, state)
    return plain_command(Action.END_PHASE, unit) if unit == NOBODY else script_command_for(board, state, unit)


@entry_point
def script_command_for(board: Board, state: State, unit: int) -> Command:
    """For a unit that may act now: it is ready, no other has a roll pending, and in a fight it is its turn."""
    return _answer(state.decision.kind, board, state, unit)


@jitable
def _movement_command(board: Board, state: State, unit: int) -> Command:
    move = best_move(board, state, context_of(board, state, unit))
    return move_to(state, unit, move.x, move.y, move.travel)


@jitable
def _psychic_command(board: Board, state: State, unit: int) -> Command:
    target = smite_target(board, state, unit)
    if target == NOBODY or FIRST_CAST + state.casts > GREAT_CAST:  # the perils then outweigh the chance
        return plain_command(Action.WAIT, unit)
    return attack_command(Action.SMITE, unit, target, BEST_WEAPONS)


_answer = switch(
    "answer",
    {
        DecisionKind.MOVEMENT: _movement_command,
        DecisionKind.SHORT_ADVANCE: _movement_command,
        DecisionKind.PSYCHIC: _psychic_command,
        DecisionKind.SHOOTING: shooting_command,
        DecisionKind.CHARGE: charge_command,
        DecisionKind.SHORT_CHARGE: charge_command,
        DecisionKind.FIGHT: fight_command,
    },
)
