"""The fixed list of actions, and the order that each stands for at the decision at hand."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from planner.environment.layout import Layout
from planner.heuristics.entries import exit_range, is_entering, within_limits
from planner.heuristics.missions import best_action
from planner.heuristics.moves import MARGIN, stride_of
from planner.heuristics.spending import LAVISH
from planner.jit.decorators import entry_point, inlined, jitable
from planner.policies.script import plain_script_command
from planner.policies.script_melee import closing_move
from planner.policies.script_stratagems import use_before
from planner.rules.actions import Action, answers, attack_command, move_to, plain_command
from planner.rules.board import Board, are_enemies, army, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command, StoredCommand, store
from planner.rules.decisions import known_roll
from planner.rules.phases.deployment import scouting_range
from planner.rules.phases.movement import COMPASS, USUAL_ROLL
from planner.rules.phases.pile_in import may_close
from planner.rules.position import NOBODY, is_embarked, on_table
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.sequence import next_unit
from planner.rules.state import State
from planner.rules.table.geometry import length
from planner.rules.table.units import ENGAGEMENT_RANGE

Mask = NDArray[np.int8]
RINGS = ("short", "full", "advance")
DIRECTIONS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
PLACES = len(RINGS) * len(DIRECTIONS)
COLUMNS, ROWS = 6, 4  # the same actions, for a unit that is to be set down


class Fixed(IntEnum):
    """The first actions. After them come the places, the objectives and the other sides' units."""

    SCRIPT = 0
    WAIT = 1
    STRATAGEM = 2
    RESERVE = 3
    EMBARK = 4
    ACT = 5
    CLOSE_IN = 6


FIRST_PLACE = len(Fixed)
FIRST_OBJECTIVE = FIRST_PLACE + PLACES
_MOVES = (Action.MOVE.value, Action.ADVANCE.value, Action.DEPLOY.value, Action.ARRIVE.value)
_ATTACKS = (Action.SMITE.value, Action.SHOOT.value, Action.CHARGE.value, Action.FIGHT.value)


class Offer(StoredCommand):
    is_open: bool


def action_names(board: Board, layout: Layout) -> list[str]:
    return [
        *(each.name.lower().replace("_", "-") for each in Fixed),
        *(f"{ring} {direction}" for ring in RINGS for direction in DIRECTIONS),
        *(f"objective {slot}" for slot in range(board.objective_count)),
        *(f"other {slot}" for slot in range(layout.other_slots)),
    ]


@entry_point
def list_actions(board: Board, state: State, layout: Layout, offers: list[Offer], mask: Mask) -> None:
    """For the next unit. The script's order is always open, and is worked out only if chosen."""
    unit = next_unit(board, state)
    for action in range(len(offers)):
        offers[action].is_open = action == Fixed.SCRIPT
    if unit != NOBODY:
        _offer(board, state, offers, Fixed.WAIT.value, plain_command(Action.WAIT, unit))
        for action in _MOVES:
            if answers(action, state.decision.kind):
                _offer_moves(board, state, offers, layout, unit)
                break
        for action in _ATTACKS:
            if answers(action, state.decision.kind):
                _offer_attacks(board, state, offers, layout, unit, action)
        _offer_tournament_orders(board, state, offers, unit)
    for action in range(len(offers)):
        mask[action] = offers[action].is_open


@jitable
def _offer(board: Board, state: State, offers: list[Offer], action: int, command: Command) -> None:
    if refusal(board, state, command) == Rule.KEPT:
        store(command, offers[action])
        offers[action].is_open = True


@jitable
def _offer_attacks(board: Board, state: State, offers: list[Offer], layout: Layout, unit: int, action: int) -> None:
    for slot in range(layout.other_slots):
        enemy = layout.sides[state.decision.side].others[slot]
        if _is_a_target(board, state, unit, enemy):
            command = Command(action, unit, enemy, BEST_WEAPONS, 0.0, 0.0)
            _offer(board, state, offers, FIRST_OBJECTIVE + board.objective_count + slot, command)


@inlined
def _is_a_target(board: Board, state: State, unit: int, other: int) -> bool:
    return other != NOBODY and on_table(state.units[other]) and are_enemies(board, unit, other)


@jitable
def _offer_moves(board: Board, state: State, offers: list[Offer], layout: Layout, unit: int) -> None:
    mover, seen = state.units[unit], layout.sides[state.decision.side]
    if not (on_table(mover) or is_embarked(mover)):
        _offer_landings(board, state, offers, layout, unit)
        return
    least, most = _range_of(board, state, unit)
    may_roll = not is_entering(state, unit) and known_roll(state, unit) == 0
    for place in range(PLACES if may_roll else PLACES - len(COMPASS)):
        across, up = COMPASS[place % len(COMPASS)]
        inches = (max(least, most / 2), most, most + USUAL_ROLL)[place // len(COMPASS)]
        _offer_move(board, state, offers, FIRST_PLACE + place, unit, seen.facing * across, seen.facing * up, inches)
    for slot in range(board.objective_count):
        marker = board.objectives[seen.objectives[slot]]
        across, up = marker.x - mover.x, marker.y - mover.y
        _offer_move(board, state, offers, FIRST_OBJECTIVE + slot, unit, across, up, min(length(across, up), most))
    for slot in range(layout.other_slots):
        if _is_a_target(board, state, unit, seen.others[slot]):
            enemy, action = state.units[seen.others[slot]], FIRST_OBJECTIVE + board.objective_count + slot
            across, up = enemy.x - mover.x, enemy.y - mover.y
            room = length(across, up) - mover.radius - enemy.radius - ENGAGEMENT_RANGE - MARGIN
            _offer_move(board, state, offers, action, unit, across, up, min(room, most))


@jitable
def _range_of(board: Board, state: State, unit: int) -> tuple[float, float]:
    """The least and the most inches that it can go with no further roll."""
    if is_embarked(state.units[unit]):
        return exit_range(state, unit)
    return 0.0, scouting_range(board, state, unit) - MARGIN if is_entering(state, unit) else stride_of(state, unit)


@jitable
def _offer_move(
    board: Board, state: State, offers: list[Offer], action: int, unit: int, across: float, up: float, inches: float
) -> None:
    if inches > MARGIN:
        mover, scale = state.units[unit], inches / length(across, up)
        _offer(
            board, state, offers, action, move_to(state, unit, mover.x + scale * across, mover.y + scale * up, inches)
        )


@not_in_classic()
def _offer_landings(board: Board, state: State, offers: list[Offer], layout: Layout, unit: int) -> None:
    """On a grid over its deployment zone, or else over the table; or on an objective."""
    seen, zone = layout.sides[state.decision.side], board.sides[state.decision.side].zone
    left, right, bottom, top = 0.0, board.width, 0.0, board.depth
    if state.battle_round == 0 and zone.corner_count > 0 and not board.profiles[unit].infiltrators:
        left, right, bottom, top = zone.left, zone.right, zone.bottom, zone.top
    for place in range(PLACES):
        across, up = (place % COLUMNS + 0.5) / COLUMNS - 0.5, (place // COLUMNS + 0.5) / ROWS - 0.5
        x, y = left + (0.5 + seen.facing * across) * (right - left), bottom + (0.5 + seen.facing * up) * (top - bottom)
        x, y = within_limits(board, state, unit, x, y)
        _offer(board, state, offers, FIRST_PLACE + place, move_to(state, unit, x, y, MARGIN))
    for slot in range(board.objective_count):
        marker = board.objectives[seen.objectives[slot]]
        _offer(board, state, offers, FIRST_OBJECTIVE + slot, move_to(state, unit, marker.x, marker.y, MARGIN))


@not_in_classic()
def _offer_tournament_orders(board: Board, state: State, offers: list[Offer], unit: int) -> None:
    kind = state.decision.kind
    use = use_before(board, state, plain_script_command(board, state, unit), LAVISH)
    if use.unit != NOBODY:
        _offer(board, state, offers, Fixed.STRATAGEM.value, use)
    _offer(board, state, offers, Fixed.RESERVE.value, plain_command(Action.RESERVE, unit))
    for friend in army(board, state.decision.side) if answers(Action.EMBARK.value, kind) else range(0):
        if board.profiles[friend].admits[unit] and not offers[Fixed.EMBARK.value].is_open:
            _offer(board, state, offers, Fixed.EMBARK.value, attack_command(Action.EMBARK, unit, friend, BEST_WEAPONS))
    if answers(Action.ACT.value, kind):
        card = best_action(board, state, unit)[0]
        if card != NOBODY:
            _offer(board, state, offers, Fixed.ACT.value, attack_command(Action.ACT, unit, card, BEST_WEAPONS))
    closes = answers(Action.PILE_IN.value, kind) or answers(Action.CONSOLIDATE.value, kind)
    if closes and may_close(board, state, unit):
        _offer(board, state, offers, Fixed.CLOSE_IN.value, closing_move(board, state, unit, 0))
