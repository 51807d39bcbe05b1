"""The short moves of the fight phase: piling in before the blows, and consolidating after them."""

import math

from planner.jit.decorators import jitable
from planner.rules.board import Board, enemies, not_in_classic
from planner.rules.commands import Command, Option
from planner.rules.missions.cards import clear_markers
from planner.rules.position import NOBODY, DecisionKind, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.footprints import nearest_of_objective
from planner.rules.table.geometry import TURNS, length
from planner.rules.table.paths import path_length
from planner.rules.table.units import (
    CONTACT,
    ENGAGEMENT_RANGE,
    engaged_with,
    gap,
    gap_from,
    has_room,
    nearest_enemy,
    objectives_at,
    place,
)
from planner.scenario.schema import OBJECTIVE_RADIUS

SHORT_MOVE = 3.0
OVERRUN_RANGE = 5.0  # to the enemy that an unengaged unit may pile in on
TOUCHING = 0.1  # a gap that counts as contact
WAYS = 9  # that are tried: straight on, and then more and more to each side


@jitable
def _range_now(state: State) -> float:
    return SHORT_MOVE if state.decision.kind == DecisionKind.CONSOLIDATION else OVERRUN_RANGE


@jitable
def goal_of(board: Board, state: State, index: int) -> tuple[float, float, float]:
    """Where its move would head, and how far it would go: nowhere, if it has none to make."""
    unit = state.units[index]
    if not (unit.ready and on_table(unit)) or board.profiles[index].aircraft:
        return unit.x, unit.y, 0.0
    enemy = nearest_enemy(board, state, index)
    if enemy != NOBODY and gap(board, state, index, enemy) <= _range_now(state):
        apart = gap(board, state, index, enemy)
        done = apart <= TOUCHING or (state.decision.kind == DecisionKind.FIGHT and unit.engagements > 0)
        return state.units[enemy].x, state.units[enemy].y, 0.0 if done else min(apart, SHORT_MOVE) - CONTACT
    for objective in range(board.objective_count if state.decision.kind == DecisionKind.CONSOLIDATION else 0):
        x, y = nearest_of_objective(board, objective, unit.x, unit.y)
        rim = unit.radius + (0.0 if board.objectives[objective].outline.corner_count > 0 else OBJECTIVE_RADIUS)
        if unit.objectives == 0 and length(x - unit.x, y - unit.y) - rim < SHORT_MOVE - CONTACT:
            return x, y, min(length(x - unit.x, y - unit.y), SHORT_MOVE - CONTACT)
    return unit.x, unit.y, 0.0


@not_in_classic(False)
def may_close(board: Board, state: State, unit: int) -> bool:
    return board.ruleset.pile_in and goal_of(board, state, unit)[2] > 0


@jitable
def way_to_goal(board: Board, state: State, index: int, way: int) -> tuple[float, float]:
    unit, (x, y, inches), (cosine, sine) = state.units[index], goal_of(board, state, index), TURNS[way]
    across, up = x - unit.x, y - unit.y
    scale = inches / max(length(across, up), CONTACT)
    return unit.x + scale * (across * cosine - up * sine), unit.y + scale * (across * sine + up * cosine)


@not_in_classic(Rule.CANNOT_CLOSE)
def closing_refusal(board: Board, state: State, command: Command) -> Rule:
    unit, x, y = command.unit, command.x, command.y
    if not may_close(board, state, unit):
        return Rule.CANNOT_CLOSE
    if not has_room(board, state, unit, x, y):
        return Rule.NO_ROOM
    if path_length(board, state, unit, x, y, SHORT_MOVE, NOBODY) == math.inf:
        return Rule.TOO_FAR
    return Rule.KEPT if _closes(board, state, unit, x, y) else Rule.MUST_CLOSE


@jitable
def _closes(board: Board, state: State, unit: int, x: float, y: float) -> bool:
    any_near = reaches_one = engages = False
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]):
            engaged = gap_from(board, state, unit, x, y, enemy) <= ENGAGEMENT_RANGE
            if engaged_with(board, state, unit, enemy) and not engaged:
                return False
            near = gap(board, state, unit, enemy) <= _range_now(state)
            any_near, reaches_one, engages = any_near or near, reaches_one or (near and engaged), engages or engaged
    if state.units[unit].engagements > 0:
        opponent = nearest_enemy(board, state, unit)
        return gap_from(board, state, unit, x, y, opponent) < gap(board, state, unit, opponent)
    return reaches_one if any_near else not engages and objectives_at(board, state, unit, x, y) != 0


@not_in_classic()
def close_in(board: Board, state: State, command: Command) -> None:
    """A unit that piles in when its turn to fight has come then fights at once."""
    path_length(board, state, command.unit, command.x, command.y, SHORT_MOVE, NOBODY)  # for the replay
    place(board, state, command.unit, command.x, command.y)
    clear_markers(board, state, command.unit)
    if state.decision.kind == DecisionKind.CONSOLIDATION:  # it gives up any blows that it has not struck
        state.units[command.unit].used |= board.profiles[command.unit].melee_weapons
    if state.decision.kind == DecisionKind.FIGHT:
        state.decision.unit, state.chooses_again = command.unit, True
    else:
        state.units[command.unit].ready = False
    join_the_fight(board, state)


@not_in_classic()
def join_the_fight(board: Board, state: State) -> None:
    """Units that have just become engaged. Those drawn in by a consolidation fight when all have been made."""
    for index in range(board.unit_count if state.decision.kind != DecisionKind.CONSOLIDATION else 0):
        unit = state.units[index]
        if unit.engagements > 0 and not unit.in_fight:
            unit.in_fight = unit.ready = True


def closing_options(board: Board, state: State, unit: int) -> list[Option]:
    ways = range(WAYS if may_close(board, state, unit) else 0)
    return [Option(NOBODY, float(x), float(y)) for x, y in (way_to_goal(board, state, unit, way) for way in ways)]
