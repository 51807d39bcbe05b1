"""A sensible player's rules of thumb. The orders follow from the position alone, with no dice and no memory."""

from planner.heuristics.entries import best_entry, is_entering
from planner.heuristics.moves import best_move
from planner.heuristics.spots import context_of
from planner.jit.decorators import entry_point, jitable
from planner.jit.switch import switch
from planner.policies.script_melee import charge_command, closing_command, fight_command
from planner.policies.script_shooting import shooting_command
from planner.policies.script_stratagems import (
    USUAL_THRIFT,
    extra_move_command,
    overwatch_command,
    use_before,
    window_command,
)
from planner.rules.actions import NO_COMMAND, Action, attack_command, move_to, plain_command
from planner.rules.board import Board, army, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.phases.deployment import reserve_refusal
from planner.rules.phases.psychic import FIRST_CAST, GREAT_CAST, smite_target
from planner.rules.phases.reserves import reserved_points
from planner.rules.phases.transports import embark_refusal
from planner.rules.position import NOBODY, DecisionKind
from planner.rules.refusals import Rule
from planner.rules.sequence import next_unit
from planner.rules.state import State
from planner.scenario.checks.tournament import RESERVED_SHARE


@entry_point
def script_command(board: Board, state: State) -> Command:
    """A legal command for the side that must act, in a battle that is not over."""
    return script_command_for(board, state, next_unit(board, state))


@entry_point
def script_command_for(board: Board, state: State, unit: int) -> Command:
    """For a unit that may act now: it is ready, no other has a roll pending, and in a fight it is its turn."""
    return after_any_use(board, state, plain_script_command(board, state, unit), USUAL_THRIFT)


@jitable
def plain_script_command(board: Board, state: State, unit: int) -> Command:
    """With no stratagem or ability."""
    return plain_command(Action.END_PHASE, unit) if unit == NOBODY else _answer(state.decision.kind, board, state, unit)


@jitable
def after_any_use(board: Board, state: State, command: Command, thrift: float) -> Command:
    """The stratagem or ability that should come first, or else the command."""
    use = use_before(board, state, command, thrift)
    return command if use.unit == NOBODY else use


@jitable
def _movement_command(board: Board, state: State, unit: int) -> Command:
    context = context_of(board, state, unit)
    move = best_entry(board, state, context) if is_entering(state, unit) else best_move(board, state, context)
    if move.travel == 0 and state.decision.kind == DecisionKind.DEPLOYMENT:
        return plain_command(Action.RESERVE, unit)
    return move_to(state, unit, move.x, move.y, move.travel)


@not_in_classic(NO_COMMAND)
def _formation_command(board: Board, state: State, unit: int) -> Command:
    """Deep strikers wait in reserve, up to a share of the army. Others ride if they can."""
    profile = board.profiles[unit]
    room = RESERVED_SHARE * board.sides[profile.side].points - reserved_points(board, state, profile.side)
    reserve = plain_command(Action.RESERVE, unit)
    if profile.deep_strike and profile.points <= room and reserve_refusal(board, state, reserve) == Rule.KEPT:
        return reserve
    for transport in army(board, profile.side) if not profile.infiltrators else range(0):
        embark = attack_command(Action.EMBARK, unit, transport, BEST_WEAPONS)
        if embark_refusal(board, state, embark) == Rule.KEPT:
            return embark
    return plain_command(Action.WAIT, unit)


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
        DecisionKind.FORMATIONS: _formation_command,
        DecisionKind.DEPLOYMENT: _movement_command,
        DecisionKind.SCOUTING: _movement_command,
        DecisionKind.WINDOW: window_command,
        DecisionKind.INGRESS: _movement_command,
        DecisionKind.OVERWATCH: overwatch_command,
        DecisionKind.INTERVENTION: charge_command,
        DecisionKind.EXTRA_MOVE: extra_move_command,
        DecisionKind.PILE_IN: closing_command,
        DecisionKind.CONSOLIDATION: closing_command,
    },
)
