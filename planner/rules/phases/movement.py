"""The movement phase."""

import math

from planner.jit.decorators import entry_point, jitable
from planner.rules.abilities.records import RollKind
from planner.rules.abilities.rerolls import kept_roll, uses_reroll
from planner.rules.abilities.windows import reach_for_opponents, reach_moment
from planner.rules.attack.aftermath import settle_wrecks
from planner.rules.attack.combat import roll_hazards
from planner.rules.board import Board, army, includes, not_in_classic
from planner.rules.commands import Command, Option
from planner.rules.decisions import interrupt, known_roll, resume
from planner.rules.dice import d6_chance, roll_d6, with_reroll
from planner.rules.missions.cards import clear_markers
from planner.rules.phases.reserves import end_move, may_arrive, ready_passengers
from planner.rules.position import NOBODY, DecisionKind, is_embarked, on_table
from planner.rules.refusals import Rule
from planner.rules.state import EventKind, State, note
from planner.rules.table.paths import path_length
from planner.rules.table.units import engagements_at, has_room, place
from planner.scenario.checks.consistency import TOLERANCE
from planner.scenario.effects.moments import When

USUAL_ROLL = 3  # that the advances among the legal orders count on
COMPASS = tuple((math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)) for eighth in range(8))


@jitable
def may_move(board: Board, state: State, unit: int) -> bool:
    return board.profiles[unit].side == state.side and not board.profiles[unit].aircraft


@not_in_classic()
def begin_movement(board: Board, state: State) -> None:
    for index in army(board, state.side):
        unit = state.units[index]
        unit.ready |= may_arrive(board, state, index) or (is_embarked(unit) and on_table(state.units[unit.transport]))


@not_in_classic()
def end_movement(board: Board, state: State) -> None:
    reach_for_opponents(board, state, state.side, When.ENEMY_MOVEMENT_ENDS.value)
    reach_moment(board, state, state.side, When.MOVEMENT_ENDS.value, NOBODY)


@not_in_classic(True)
def is_next_to_move(board: Board, state: State, unit: int) -> bool:
    """Passengers choose before their transport does, since its move limits theirs."""
    for friend in army(board, state.side) if board.profiles[unit].capacity > 0 else range(0):
        if state.units[friend].transport == unit and state.units[friend].ready:
            return False
    return True


@jitable
def longest_move(state: State, unit: int, advancing: bool) -> float:
    mover, roll = state.units[unit], known_roll(state, unit)
    if state.decision.kind == DecisionKind.EXTRA_MOVE.value:
        return float(state.decision.inches)
    if roll == 0 and not advancing:
        return mover.move
    return mover.move + max((roll or mover.modifiers.fixed_advance or 6) + mover.modifiers.advance, 0)


@jitable
def advance_needed(state: State, unit: int, distance: float) -> int:
    modifiers = state.units[unit].modifiers
    needed = max(1, math.ceil(distance - state.units[unit].move - modifiers.advance - TOLERANCE))
    return 1 if needed <= modifiers.fixed_advance else needed


@jitable
def advance_success(state: State, unit: int, distance: float) -> float:
    chance = d6_chance(advance_needed(state, unit, distance))
    return with_reroll(chance) if state.units[unit].modifiers.reroll_advances else chance


@jitable
def spot_refusal(board: Board, state: State, unit: int, x: float, y: float) -> Rule:
    if not has_room(board, state, unit, x, y):
        return Rule.NO_ROOM
    return Rule.ENDS_ENGAGED if engagements_at(board, state, unit, x, y) > 0 else Rule.KEPT


@entry_point
def move_distance(board: Board, state: State, command: Command, advancing: bool) -> float:
    most = longest_move(state, command.unit, advancing)
    return path_length(board, state, command.unit, command.x, command.y, most, NOBODY)


@jitable
def _refusal(board: Board, state: State, command: Command, advancing: bool, falling_back: bool) -> Rule:
    mover = state.units[command.unit]
    if not mover.ready:
        return Rule.AIRCRAFT if board.profiles[command.unit].aircraft else Rule.ALREADY_ACTED
    if (mover.engagements > 0) != falling_back:
        return Rule.NOT_ENGAGED if falling_back else Rule.ENGAGED_MOVE
    if not move_distance(board, state, command, advancing) < math.inf:
        return Rule.TOO_FAR
    return spot_refusal(board, state, command.unit, command.x, command.y)


@jitable
def move_refusal(board: Board, state: State, command: Command) -> Rule:
    return _refusal(board, state, command, False, False)


@jitable
def advance_refusal(board: Board, state: State, command: Command) -> Rule:
    return _refusal(board, state, command, True, False)


@jitable
def fall_back_refusal(board: Board, state: State, command: Command) -> Rule:
    return _refusal(board, state, command, False, True)


@jitable
def hold_refusal(board: Board, state: State, command: Command) -> Rule:
    touches_it = command.target >= 0 and includes(state.units[command.unit].objectives, command.target)
    return Rule.KEPT if touches_it else Rule.OFF_OBJECTIVE


@jitable
def move(board: Board, state: State, command: Command) -> None:
    """A unit that leaves a fight has fallen back."""
    distance = move_distance(board, state, command, False)
    if state.decision.kind == DecisionKind.EXTRA_MOVE.value:
        _make_extra_move(board, state, command, distance)
    else:
        _go(board, state, command, distance)


@not_in_classic()
def _make_extra_move(board: Board, state: State, command: Command, distance: float) -> None:
    """It cancels an action, and the unit cannot charge afterwards."""
    mover = state.units[command.unit]
    mover.ready, mover.may_not_charge, mover.action_card, mover.action_site = False, True, 0, 0
    mover.moved += distance
    place(board, state, command.unit, command.x, command.y)
    clear_markers(board, state, command.unit)
    resume(state)


@jitable
def advance(board: Board, state: State, command: Command) -> None:
    """If the roll falls short, the unit chooses again, knowing it."""
    unit, distance = command.unit, move_distance(board, state, command, True)
    if known_roll(state, unit) == 0:
        needed, roll = advance_needed(state, unit, distance), roll_d6(state, 1)
        if roll < needed and _rerolls_at_once(board, state, unit):
            roll = roll_d6(state, 1)
        state.units[unit].advanced = True
        ready_passengers(board, state, unit)  # they stay aboard, even if it goes nowhere
        if state.units[unit].modifiers.fixed_advance == 0:
            note(state, EventKind.ROLL, unit, NOBODY, roll).needed = needed
        if roll < needed:
            interrupt(state, state.decision.side, DecisionKind.SHORT_ADVANCE.value, unit, roll)
            return
    resume(state)
    _go(board, state, command, distance)


@not_in_classic(False)
def _rerolls_at_once(board: Board, state: State, index: int) -> bool:
    unit = state.units[index]
    unit.rerolled = not state.average and (
        unit.modifiers.reroll_advances != 0 or uses_reroll(board, state, index, RollKind.ADVANCE.value)
    )
    return unit.rerolled


@jitable
def reroll_advance(state: State, unit: int) -> None:
    """Of one that has fallen short. The unit then chooses again."""
    state.units[unit].rerolled, state.decision.roll = True, roll_d6(state, 1)
    note(state, EventKind.ROLL, unit, NOBODY, state.decision.roll).needed = 0


@jitable
def _go(board: Board, state: State, command: Command, distance: float) -> None:
    mover = state.units[command.unit]
    mover.moved, mover.fell_back, mover.ready = distance, mover.engagements > 0, False
    place(board, state, command.unit, command.x, command.y)
    end_move(board, state, command.unit)
    if board.ruleset.crossing_units and mover.shocked and mover.fell_back:
        roll_hazards(board, state, command.unit, mover.models)
        settle_wrecks(board, state)


def move_options(board: Board, state: State, unit: int) -> list[Option]:
    return around(state, unit, longest_move(state, unit, False) / 2) + fall_back_options(board, state, unit)


def fall_back_options(board: Board, state: State, unit: int) -> list[Option]:
    return around(state, unit, longest_move(state, unit, False))


def advance_options(board: Board, state: State, unit: int) -> list[Option]:
    return around(state, unit, longest_move(state, unit, False) + (0 if known_roll(state, unit) else USUAL_ROLL))


def around(state: State, unit: int, inches: float) -> list[Option]:
    x, y, inches = float(state.units[unit].x), float(state.units[unit].y), float(inches)
    return [Option(NOBODY, x + inches * across, y + inches * up) for across, up in COMPASS]


def advance_chance(board: Board, state: State, command: Command) -> float:
    chance = advance_success(state, command.unit, min(move_distance(board, state, command, True), 1e3))
    free = state.units[command.unit].modifiers.reroll_advances
    return with_reroll(chance) if kept_roll(board, state, command.unit) == RollKind.ADVANCE and not free else chance
