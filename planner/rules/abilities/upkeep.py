"""As a phase begins: uses run out, command points come in, and the units' own modifiers are read afresh."""

from planner.jit.decorators import jitable
from planner.jit.words import lowest_bit
from planner.rules.abilities.modifiers import add_up_unit
from planner.rules.abilities.records import Resources
from planner.rules.abilities.rerolls import refund_reroll
from planner.rules.attack.damage import recount
from planner.rules.board import Board, not_in_classic
from planner.rules.missions.control import release_lost_objectives
from planner.rules.position import Phase
from planner.rules.state import State
from planner.scenario import limits
from planner.scenario.effects.moments import Period

PHASE, TURN, ROUND = Period.PHASE.value, Period.TURN.value, Period.ROUND.value


@not_in_classic()
def keep_up(board: Board, state: State) -> None:
    new_turn, state.any_active = state.phase == Phase.COMMAND.value, False
    may_differ = board.has_standing_effects and state.phase != Phase.PSYCHIC.value
    for side in range(board.side_count):
        playbook, resources = board.sides[side].playbook, state.resources[side]
        refund_reroll(board, state, side)
        over, renewed = playbook.lasting_for[PHASE], playbook.once_in[PHASE]
        if new_turn:
            over |= playbook.lasting_for[TURN] | playbook.lasting_for[ROUND] * (side == state.side)
            renewed |= playbook.once_in[TURN] | playbook.once_in[ROUND] * (state.side == state.first_side)
            resources.has_gained &= state.side != state.first_side
            gain(resources, int(board.ruleset.command_points))
        may_differ |= resources.active & playbook.standing != 0
        _end(resources, over)
        resources.recent &= ~renewed
        state.any_active |= resources.active != 0
    for unit in range(board.unit_count if state.any_targeted else 0):
        state.units[unit].targeted = False
    state.any_targeted = False
    release_lost_objectives(board, state)
    if may_differ:
        read_modifiers(board, state)


@jitable
def gain(resources: Resources, points: int) -> None:
    resources.command_points = min(resources.command_points + points, limits.COMMAND_POINTS)


@jitable
def _end(resources: Resources, choices: int) -> None:
    choices &= resources.active
    resources.active &= ~choices
    while choices != 0:
        resources.users[lowest_bit(choices)] = resources.targets[lowest_bit(choices)] = 0
        choices &= choices - 1


@not_in_classic()
def read_modifiers(board: Board, state: State) -> None:
    state.any_screen = False
    for index in range(board.unit_count):
        unit, gifts = state.units[index], board.profiles[index].standing
        if gifts.count == 0 or unit.models == 0 or not (gifts.unchosen > 0 or state.any_active or unit.is_modified):
            continue
        modifiers = unit.modifiers
        before = modifiers.move, modifiers.least_move, modifiers.control
        unit.is_modified = add_up_unit(board, state, index)
        state.any_screen |= modifiers.cover_for_units_behind_it != 0
        if before != (modifiers.move, modifiers.least_move, modifiers.control):
            recount(board.profiles[index], unit)
