"""Getting into and out of transports. Each order includes the move that goes with it."""

import math

from planner.jit.decorators import inlined, jitable
from planner.rules.attack.aftermath import FORCED_EXIT_RANGE, engages_only_opponents_of, settle_wrecks
from planner.rules.attack.combat import roll_hazards
from planner.rules.board import Board, army, not_in_classic
from planner.rules.commands import Command, Option
from planner.rules.missions.cards import clear_markers
from planner.rules.phases.movement import COMPASS, spot_refusal
from planner.rules.phases.reserves import arrival_limits, fits_in_reserve, is_sealed, set_up
from planner.rules.position import NOBODY, Location, Phase, Unit, in_reserve, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.geometry import TURNS, length
from planner.rules.table.paths import path_length, straight_path
from planner.rules.table.units import (
    CONTACT,
    ENGAGEMENT_RANGE,
    enemy_within,
    gap,
    gap_from,
    has_room,
    leeway,
    place,
    take_off_table,
)

DOOR_RANGE = 3.0


@jitable
def room_aboard(board: Board, state: State, transport: int) -> int:
    room = board.profiles[transport].capacity
    for unit in army(board, board.profiles[transport].side):
        room -= state.units[unit].models * (state.units[unit].transport == transport)
    return room


@not_in_classic(Rule.NO_TRANSPORT)
def embark_refusal(board: Board, state: State, command: Command) -> Rule:
    unit, transport = command.unit, command.target
    if transport == NOBODY or not board.profiles[transport].admits[unit] or state.units[transport].models == 0:
        return Rule.NO_TRANSPORT
    rider, carrier = state.units[unit], state.units[transport]
    if room_aboard(board, state, transport) < rider.models:
        return Rule.TRANSPORT_FULL
    if state.phase == Phase.DEPLOYMENT:
        if on_table(rider) or not rider.ready:
            return Rule.ALREADY_ACTED
        return Rule.RESERVES_FULL if in_reserve(carrier) and not fits_in_reserve(board, state, unit) else Rule.KEPT
    if not (on_table(rider) and on_table(carrier)) or rider.set_up or rider.engagements > 0:
        return Rule.CANNOT_EMBARK
    too_far = gap(board, state, unit, transport) - leeway(rider, DOOR_RANGE)
    reaches = too_far <= 0 or (rider.ready and too_far <= rider.move and _reaches_door(board, state, unit, transport))
    return Rule.KEPT if reaches else Rule.CANNOT_EMBARK


@jitable
def _reaches_door(board: Board, state: State, unit: int, transport: int) -> bool:
    """Whether a normal move can end near enough to get in."""
    rider, carrier = state.units[unit], state.units[transport]
    across, up = rider.x - carrier.x, rider.y - carrier.y
    for apart in (leeway(rider, DOOR_RANGE), CONTACT):
        scale = (carrier.radius + rider.radius + apart) / length(across, up)
        for cosine, sine in TURNS:
            x, y = carrier.x + scale * (across * cosine - up * sine), carrier.y + scale * (across * sine + up * cosine)
            free = spot_refusal(board, state, unit, x, y) == Rule.KEPT
            if free and path_length(board, state, unit, x, y, rider.move, NOBODY) < math.inf:
                return True
    return False


@not_in_classic()
def embark(board: Board, state: State, command: Command) -> None:
    rider, carrier = state.units[command.unit], state.units[command.target]
    straight_path(state, rider.x, rider.y, carrier.x, carrier.y)
    take_off_table(board, state, command.unit, Location.EMBARKED)
    rider.transport, rider.x, rider.y, rider.boarded = command.target, carrier.x, carrier.y, True


@inlined
def has_moved(transport: Unit) -> bool:
    return transport.moved > 0 or transport.set_up or transport.advanced


@inlined
def lets_passengers_charge(transport: Unit) -> bool:
    ramp = transport.modifiers.passengers_charge_after_it_moves != 0 and not (transport.set_up or transport.advanced)
    return ramp or not has_moved(transport)


@jitable
def may_disembark(state: State, unit: int) -> bool:
    rider = state.units[unit]
    carrier = state.units[rider.transport]
    return on_table(carrier) and not (rider.boarded or is_sealed(carrier))


@not_in_classic(Rule.WRONG_LOCATION)
def disembark_refusal(board: Board, state: State, command: Command) -> Rule:
    unit, x, y, rider = command.unit, command.x, command.y, state.units[command.unit]
    if not may_disembark(state, unit):
        return Rule.CANNOT_DISEMBARK
    if not has_room(board, state, unit, x, y):
        return Rule.NO_ROOM
    carrier, apart = state.units[rider.transport], gap_from(board, state, unit, x, y, rider.transport)
    engaged = enemy_within(board, state, unit, x, y, ENGAGEMENT_RANGE)
    if apart <= leeway(rider, DOOR_RANGE) and not engaged:
        deep_strike = board.profiles[rider.transport].deep_strike
        return arrival_limits(board, state, unit, x, y, deep_strike) if carrier.set_up else Rule.KEPT
    if has_moved(carrier) or _find_door(board, state, unit, x, y):
        if engaged:
            return Rule.ENDS_ENGAGED
        return Rule.FAR_FROM_TRANSPORT if has_moved(carrier) or _walk(board, state, command) == math.inf else Rule.KEPT
    if apart > leeway(rider, FORCED_EXIT_RANGE):
        return Rule.FAR_FROM_TRANSPORT
    return Rule.KEPT if engages_only_opponents_of(board, state, unit, x, y, rider.transport) else Rule.ENDS_ENGAGED


@jitable
def _find_door(board: Board, state: State, unit: int, x: float, y: float) -> bool:
    """Where the unit can get out unengaged, as near to (x, y) as may be. It is left in `state.door`."""
    rider, door = state.units[unit], state.door
    across, up = x - rider.x, y - rider.y
    for apart in (leeway(rider, DOOR_RANGE), CONTACT):
        scale = (state.units[rider.transport].radius + rider.radius + apart) / length(across, up)
        for cosine, sine in TURNS:
            door.x = rider.x + scale * (across * cosine - up * sine)
            door.y = rider.y + scale * (across * sine + up * cosine)
            clear = not enemy_within(board, state, unit, door.x, door.y, ENGAGEMENT_RANGE)
            if clear and has_room(board, state, unit, door.x, door.y):
                return True
    return False


@jitable
def _walk(board: Board, state: State, command: Command) -> float:
    """From the door."""
    rider = state.units[command.unit]
    x, y, rider.x, rider.y = rider.x, rider.y, state.door.x, state.door.y
    inches = path_length(board, state, command.unit, command.x, command.y, rider.move, NOBODY)
    rider.x, rider.y = x, y
    return inches


@not_in_classic()
def disembark(board: Board, state: State, command: Command) -> None:
    """Rapid if the transport has moved. Otherwise tactical, or combat if there is no room for that."""
    unit, x, y, rider = command.unit, command.x, command.y, state.units[command.unit]
    carrier = state.units[rider.transport]
    beside = gap_from(board, state, unit, x, y, rider.transport) <= leeway(rider, DOOR_RANGE)
    beside = beside and not enemy_within(board, state, unit, x, y, ENGAGEMENT_RANGE)
    if not beside and _find_door(board, state, unit, x, y):
        rider.moved, rider.set_up, rider.ready = _walk(board, state, command), True, False
        place(board, state, unit, x, y)
    else:
        set_up(board, state, command)
        straight_path(state, carrier.x, carrier.y, x, y)
        rider.ready = beside and not has_moved(carrier)
        rider.may_not_charge = not (beside and lets_passengers_charge(carrier))
        if not beside:
            rider.shocked = True
            roll_hazards(board, state, unit, rider.models)
            settle_wrecks(board, state)
    clear_markers(board, state, unit)


def embark_options(board: Board, state: State, unit: int) -> list[Option]:
    return [Option(each) for each in army(board, board.profiles[unit].side) if board.profiles[each].capacity]


def disembark_options(board: Board, state: State, unit: int) -> list[Option]:
    rider = state.units[unit]
    beside = state.units[rider.transport].radius + rider.radius + leeway(rider, DOOR_RANGE) - CONTACT
    return [
        Option(NOBODY, float(rider.x + inches * across), float(rider.y + inches * up))
        for inches in (beside, beside + rider.move)
        for across, up in COMPASS
    ]
