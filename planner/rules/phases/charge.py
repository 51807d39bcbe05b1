"""The charge phase."""

import math

from planner.jit.decorators import entry_point, jitable
from planner.rules.board import Board, enemies
from planner.rules.commands import Command, target_refusal
from planner.rules.decisions import interrupt, known_roll, resume
from planner.rules.dice import roll_d6, two_d6_chance
from planner.rules.position import DecisionKind, on_table
from planner.rules.refusals import Rule
from planner.rules.state import EventKind, State, note
from planner.rules.table.geometry import length
from planner.rules.table.paths import END, path_length, terrain_allows
from planner.rules.table.units import engagements_at, gap, has_room, place
from planner.scenario.consistency import TOLERANCE

CHARGE_RANGE = 12
OUT_OF_REACH = 13
CONTACT = 0.02  # inches left between footprints in contact
# Places round the target as (cosine, sine) from the line of approach, nearest first.
TURNS = tuple((math.cos(angle), math.sin(angle)) for angle in map(math.radians, sorted(range(165, -181, -15), key=abs)))


@jitable
def may_charge(board: Board, state: State, unit: int) -> bool:
    charger = state.units[unit]
    if board.profiles[unit].side == state.side and not (
        charger.advanced or charger.fell_back or charger.engagements > 0
    ):
        for enemy in enemies(board, unit):
            if on_table(state.units[enemy]) and gap(board, state, unit, enemy) <= CHARGE_RANGE:
                return True
    return False


@entry_point
def charge_needed(board: Board, state: State, unit: int, target: int) -> int:
    """The roll that reaches the target. The END waypoint is then where the unit would stand."""
    enemy, radii = state.units[target], board.profiles[unit].radius + board.profiles[target].radius
    distance = path_length(board, state, unit, enemy.x, enemy.y, CHARGE_RANGE + radii, target) - radii
    if not on_table(enemy) or distance == math.inf or not _find_landing(board, state, unit, target):
        return OUT_OF_REACH
    return max(2, math.ceil(distance - 2 * TOLERANCE))


@jitable
def _find_landing(board: Board, state: State, unit: int, target: int) -> bool:
    """The nearest place in contact that engages the target alone, or else the nearest with room."""
    enemy, end = state.units[target], state.waypoints[END]
    across, up = state.waypoints[end.previous].x - enemy.x, state.waypoints[end.previous].y - enemy.y
    scale = (board.profiles[unit].radius + board.profiles[target].radius + CONTACT) / length(across, up)
    found = False
    for cosine, sine in TURNS:
        x, y = enemy.x + scale * (across * cosine - up * sine), enemy.y + scale * (across * sine + up * cosine)
        if not has_room(board, state, unit, x, y):
            continue
        alone = engagements_at(board, state, unit, x, y) == 1
        if (alone or not found) and terrain_allows(board, state, unit, target, enemy.x, enemy.y, x, y):
            end.x, end.y, found = x, y, True
            if alone:
                break
    return found


@jitable
def charge_refusal(board: Board, state: State, command: Command) -> Rule:
    charger, roll = state.units[command.unit], known_roll(state, command.unit)
    broken = target_refusal(board, state, command)
    if broken != Rule.KEPT:
        return broken
    if charger.fell_back:
        return Rule.FELL_BACK
    if charger.advanced or (charger.engagements > 0 and not charger.charged):
        return Rule.CANNOT_CHARGE
    if gap(board, state, command.unit, command.target) > CHARGE_RANGE:
        return Rule.CHARGE_TOO_FAR
    if roll > 0 and charge_needed(board, state, command.unit, command.target) > roll:
        return Rule.ROLL_TOO_LOW
    return Rule.KEPT


@jitable
def charge(board: Board, state: State, command: Command) -> None:
    """If the roll misses this target but reaches another, the unit may pick that one."""
    unit, charger = command.unit, state.units[command.unit]
    needed, roll = charge_needed(board, state, unit, command.target), known_roll(state, unit)
    if roll == 0:
        roll = roll_d6(state, 2)
        note(state, EventKind.ROLL, unit, command.target, roll).needed = needed
    resume(state)
    charger.ready = False
    if roll >= needed:
        place(board, state, unit, state.waypoints[END].x, state.waypoints[END].y)
        charger.charged = True
        return
    for enemy in enemies(board, unit):
        if gap(board, state, unit, enemy) <= roll and charge_needed(board, state, unit, enemy) <= roll:
            charger.ready = True
            interrupt(state, state.decision.side, DecisionKind.SHORT_CHARGE.value, unit, roll)
            return


def charge_chance(board: Board, state: State, command: Command) -> float:
    return two_d6_chance(charge_needed(board, state, command.unit, command.target))
