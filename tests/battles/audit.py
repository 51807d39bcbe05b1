"""A compiled battle of wild orders and the script's, with the invariants checked after each."""

import math
from enum import IntEnum, auto

import numpy as np

from planner.jit.decorators import entry_point, jitable
from planner.policies.script import script_command
from planner.rules.actions import Action, is_once_a_phase, phase_of
from planner.rules.board import Kind
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import is_interrupted
from planner.rules.dice import die
from planner.rules.position import Phase, on_table
from planner.rules.referee import carry_out, refusal
from planner.rules.refusals import Rule
from planner.rules.table.geometry import touches

SLACK = 1e-5
TRIES = 200
ACTION_COUNT = len(Action)
ORDERS_A_UNIT_A_TURN = 20


class Fault(IntEnum):
    NONE = auto()
    ILLEGAL_SCRIPT = auto()
    ACTED_TWICE = auto()
    OVERLAP = auto()
    OFF_THE_TABLE = auto()
    WRONG_WOUNDS = auto()
    WRONG_ENGAGEMENTS = auto()
    ENDLESS = auto()


@entry_point
def audit(board, state, whims, wild_in_six, played):
    """Play to the end or the first fault. `whims` rolls for the wild orders; `played` counts orders by action."""
    acted = np.zeros(board.unit_count, np.bool_)
    for _ in range(board.side_count * board.mission.rounds * board.unit_count * ORDERS_A_UNIT_A_TURN):
        if state.phase == Phase.OVER:
            return Fault.NONE
        command = script_command(board, state)
        if refusal(board, state, command) != Rule.KEPT:
            return Fault.ILLEGAL_SCRIPT
        for _ in range(TRIES if die(whims, 6) <= wild_in_six else 0):
            wild = wild_command(board, state, whims)
            if refusal(board, state, wild) == Rule.KEPT:
                command = wild
                break
        used = state.units[command.unit].used
        carry_out(board, state, command)
        played[command.action] += 1
        if command.action == Action.END_PHASE:
            for unit in range(board.unit_count):
                acted[unit] = False
        elif acted[command.unit]:
            return Fault.ACTED_TWICE
        elif command.action == Action.SHOOT:  # split fire takes several orders, each with weapons not yet used
            if state.units[command.unit].used == used or used & ~state.units[command.unit].used != 0:
                return Fault.ACTED_TWICE
        else:
            acted[command.unit] = not is_interrupted(state)
        for unit in range(board.unit_count):
            fault = unit_fault(board, state, unit)
            if fault != Fault.NONE:
                return fault
    return Fault.ENDLESS


@jitable
def wild_command(board, state, whims):
    """Any unit and target, so that it is the referee who keeps order."""
    unit, target = die(whims, board.unit_count) - 1, die(whims, board.unit_count) - 1
    action = die(whims, ACTION_COUNT) - 1
    while phase_of(action) != state.phase or not is_once_a_phase(action):
        action = die(whims, ACTION_COUNT) - 1
    if die(whims, 100) == 1:
        action = Action.WAIT.value if die(whims, 10) > 1 else Action.END_PHASE.value
    weapons = BEST_WEAPONS if die(whims, 2) == 1 else die(whims, 1 << board.profiles[unit].weapon_count) - 1
    x, y = state.units[unit].x + die(whims, 280) / 10 - 14, state.units[unit].y + die(whims, 280) / 10 - 14
    return Command(action, unit, target, weapons, x, y)


@jitable
def unit_fault(board, state, index):
    unit, profile, wounds, engagements = state.units[index], board.profiles[index], 0, 0
    for group in range(profile.group_count):
        if unit.alive[group] < 0 or not 0 <= unit.hurt[group] < profile.groups[group].wounds:
            return Fault.WRONG_WOUNDS
        wounds += unit.alive[group] * profile.groups[group].wounds - unit.hurt[group]
    if unit.wounds != wounds or not 0 <= unit.models <= wounds:
        return Fault.WRONG_WOUNDS
    if on_table(unit) != (unit.models > 0):
        return Fault.OFF_THE_TABLE
    if unit.models == 0:
        return Fault.NONE if unit.engagements == 0 else Fault.WRONG_ENGAGEMENTS
    if min(unit.x, unit.y, board.width - unit.x, board.depth - unit.y) < profile.radius - SLACK:
        return Fault.OFF_THE_TABLE
    for piece in range(board.terrain_count):
        terrain = board.terrain[piece]
        if terrain.kind == Kind.IMPASSABLE and touches(terrain.outline, unit.x, unit.y, profile.radius - SLACK):
            return Fault.OVERLAP
    for other in range(board.unit_count):
        if other != index and state.units[other].models > 0:
            across, up = unit.x - state.units[other].x, unit.y - state.units[other].y
            gap = math.sqrt(across * across + up * up) - profile.radius - board.profiles[other].radius
            if gap < -SLACK:
                return Fault.OVERLAP
            if board.profiles[other].team != profile.team and gap <= 2 + 1e-6:
                engagements += 1
    return Fault.NONE if engagements == unit.engagements else Fault.WRONG_ENGAGEMENTS
