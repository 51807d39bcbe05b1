"""When the script charges, and whom it fights."""

from planner.heuristics.attacks import melee_worth, priority
from planner.heuristics.charges import best_charge
from planner.heuristics.threat import points_left, strength
from planner.jit.decorators import jitable
from planner.rules.actions import NO_COMMAND, Action, attack_command, move_command, plain_command
from planner.rules.board import Board, enemies, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import known_roll
from planner.rules.phases.pile_in import WAYS, closing_refusal, way_to_goal
from planner.rules.position import NOBODY, DecisionKind
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.units import engaged_with, engagements_at, nearest_enemy, objectives_at


@jitable
def charge_command(board: Board, state: State, unit: int) -> Command:
    """Name the best target however far it is: a low roll costs nothing, and leaves the nearer ones open."""
    target = best_charge(board, state, unit, known_roll(state, unit))[0]
    if target == NOBODY:
        return plain_command(Action.WAIT, unit)
    return attack_command(Action.CHARGE, unit, target, BEST_WEAPONS)


@jitable
def fight_command(board: Board, state: State, unit: int) -> Command:
    if state.units[unit].engagements == 0:
        return closing_command(board, state, unit)
    target, most = NOBODY, -1.0
    for enemy in enemies(board, unit):
        if engaged_with(board, state, unit, enemy):
            dealt = board.profiles[unit].melee_power[enemy] * strength(board, state, unit)
            worth = min(dealt, points_left(board, state, enemy)) * priority(board, state, unit, enemy)
            if worth > most:
                target, most = enemy, worth
    return attack_command(Action.FIGHT, unit, target, BEST_WEAPONS)


@not_in_classic(NO_COMMAND)
def closing_command(board: Board, state: State, unit: int) -> Command:
    """It never leaves an objective for this, nor picks a fight that does not pay."""
    mover, enemy = state.units[unit], nearest_enemy(board, state, unit)
    for way in range(WAYS):
        command = closing_move(board, state, unit, way)
        keeps_ground = mover.objectives & ~objectives_at(board, state, unit, command.x, command.y) == 0
        if keeps_ground and closing_refusal(board, state, command) == Rule.KEPT:
            picks_a_fight = mover.engagements == 0 and engagements_at(board, state, unit, command.x, command.y) > 0
            return (
                plain_command(Action.WAIT, unit)
                if picks_a_fight and melee_worth(board, state, unit, enemy) < 0
                else command
            )
    return plain_command(Action.WAIT, unit)


@jitable
def closing_move(board: Board, state: State, unit: int, way: int) -> Command:
    x, y = way_to_goal(board, state, unit, way)
    action = Action.CONSOLIDATE if state.decision.kind == DecisionKind.CONSOLIDATION else Action.PILE_IN
    return move_command(action, unit, x, y)
