"""Reserves: keeping a unit back, and bringing it on as its move."""

import numpy as np

from planner.jit.decorators import inlined, jitable
from planner.rules.attack.damage import destroy
from planner.rules.board import Board, army, not_in_classic, opponents, side_enemies
from planner.rules.commands import Command, Option
from planner.rules.decisions import resume
from planner.rules.missions.cards import clear_markers
from planner.rules.position import NOBODY, Location, Unit, in_reserve, on_table
from planner.rules.refusals import Rule
from planner.rules.state import EventKind, State, note
from planner.rules.table.geometry import touches
from planner.rules.table.paths import straight_path
from planner.rules.table.units import enemy_within, has_room, leeway, place, take_off_table

FIRST_ROUND, LAST_ROUND = 2, 3
KEEP_AWAY = 8.0  # inches from the enemy
EDGE_RANGE = 6.0
LISTED_STEP = 6.0  # inches between the places among the legal orders


@jitable
def reserved_points(board: Board, state: State, side: int) -> int:
    points = 0
    for unit in army(board, side):
        points += board.profiles[unit].points * starts_in_reserve(state, unit)
    return points


@jitable
def starts_in_reserve(state: State, index: int) -> bool:
    unit = state.units[index]
    return in_reserve(unit if unit.transport == NOBODY else state.units[unit.transport])


@jitable
def fits_in_reserve(board: Board, state: State, unit: int) -> bool:
    """With its passengers."""
    side, points = board.profiles[unit].side, board.profiles[unit].points
    for friend in army(board, side):
        points += board.profiles[friend].points * (state.units[friend].transport == unit)
    return 2 * (reserved_points(board, state, side) + points) <= board.sides[side].points


@jitable
def may_arrive(board: Board, state: State, unit: int) -> bool:
    return in_reserve(state.units[unit]) and state.battle_round >= FIRST_ROUND


@jitable
def arrival_limits(board: Board, state: State, unit: int, x: float, y: float, deep_strike: bool) -> Rule:
    radius = state.units[unit].radius
    if not deep_strike and min(x, y, board.width - x, board.depth - y) > radius + leeway(state.units[unit], EDGE_RANGE):
        return Rule.FAR_FROM_EDGE
    if enemy_within(board, state, unit, x, y, KEEP_AWAY):
        return Rule.NEAR_ENEMY
    for opponent in opponents(board, board.profiles[unit].side):
        if not deep_strike and state.battle_round < LAST_ROUND and touches(board.sides[opponent].zone, x, y, radius):
            return Rule.ENEMY_ZONE
    return Rule.KEPT if has_room(board, state, unit, x, y) else Rule.NO_ROOM


@not_in_classic(Rule.WRONG_LOCATION)
def arrival_refusal(board: Board, state: State, command: Command) -> Rule:
    if state.battle_round < FIRST_ROUND:
        return Rule.TOO_EARLY
    return arrival_limits(board, state, command.unit, command.x, command.y, board.profiles[command.unit].deep_strike)


@jitable
def set_up(board: Board, state: State, command: Command) -> None:
    straight_path(state, command.x, command.y, command.x, command.y)
    place(board, state, command.unit, command.x, command.y)
    state.units[command.unit].set_up, state.units[command.unit].ready = True, False


@not_in_classic()
def arrive(board: Board, state: State, command: Command) -> None:
    set_up(board, state, command)
    end_move(board, state, command.unit)
    resume(state)


@not_in_classic()
def end_move(board: Board, state: State, unit: int) -> None:
    clear_markers(board, state, unit)
    ready_passengers(board, state, unit)


@not_in_classic()
def ready_passengers(board: Board, state: State, unit: int) -> None:
    """They may get out after its move, even those who chose to stay before it."""
    mover = state.units[unit]
    for friend in army(board, board.profiles[unit].side) if board.profiles[unit].capacity > 0 else range(0):
        rider = state.units[friend]
        if rider.transport == unit:
            rider.ready = not (rider.boarded or is_sealed(mover))


@inlined
def is_sealed(transport: Unit) -> bool:
    """Its move keeps its passengers aboard."""
    return transport.fell_back or (
        transport.advanced and transport.modifiers.passengers_disembark_after_it_advances == 0
    )


@not_in_classic()
def recall_aircraft(board: Board, state: State) -> None:
    """At the end of an enemy's turn."""
    for unit in side_enemies(board, state.side):
        if board.profiles[unit].aircraft and on_table(state.units[unit]):
            take_off_table(board, state, unit, Location.RESERVE)
            note(state, EventKind.RETURN, unit, unit, 0)


@not_in_classic()
def lose_stragglers(board: Board, state: State) -> None:
    """Those who have never arrived. Passengers go first, while their transport is still in reserve."""
    for passengers in (True, False):
        for index in range(board.unit_count):
            unit = state.units[index]
            carrier = unit if unit.transport == NOBODY else state.units[unit.transport]
            if in_reserve(carrier) and not carrier.has_arrived and (unit.transport != NOBODY) == passengers:
                unit.models = unit.wounds = unit.control = 0
                for group in range(board.profiles[index].group_count):
                    unit.alive[group] = unit.hurt[group] = 0
                note(state, EventKind.LOST, index, index, 0)
                destroy(board, state, index, index)


def places_on_the_table(board: Board, state: State, unit: int) -> list[Option]:
    """A grid that reaches the edges."""
    margin = float(state.units[unit].radius)
    across, up = (
        np.linspace(margin, size - margin, int(size / LISTED_STEP) + 2).tolist() for size in (board.width, board.depth)
    )
    return [Option(NOBODY, x, y) for x in across for y in up]
