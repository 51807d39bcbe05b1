"""A position as numbers from -1 to 1, as one side sees it. It has no dice, no deck, and no secret formation."""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from planner.environment.layout import Layout, longest_side
from planner.environment.rewards import team_lead
from planner.jit.decorators import entry_point, inlined, jitable
from planner.rules.board import Board, are_enemies, includes
from planner.rules.missions.control import control_of, controller
from planner.rules.position import NOBODY, DecisionKind, Phase, in_reserve, is_embarked, is_hidden, on_table
from planner.rules.secrets import is_secret
from planner.rules.sequence import next_unit
from planner.rules.state import State
from planner.rules.table.geometry import length

Observation = NDArray[np.float32]
# What counts as 1.
MOST_POINTS, MOST_COMMAND_POINTS, MOST_ROLL = 100.0, 10.0, 12.0
MOST_MOVE, MOST_RANGE, MOST_TOUGHNESS, MOST_CONTROL, MOST_WOUNDS, NO_SAVE = 24.0, 48.0, 14.0, 40.0, 40.0, 7.0


class Numbered(IntEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class BattleFeature(Numbered):
    ROUND = auto()
    OWN_TURN = auto()
    TO_ACT = auto()
    GOES_FIRST = auto()
    SCORE = auto()
    LEAD = auto()
    COMMAND_POINTS = auto()
    OTHERS_COMMAND_POINTS = auto()
    ROLL = auto()


class UnitFeature(Numbered):
    ON_TABLE = auto()
    IN_RESERVE = auto()
    EMBARKED = auto()
    ENEMY = auto()
    X = auto()
    Y = auto()
    ACROSS = auto()  # from the acting unit, like the next two
    UP = auto()
    DISTANCE = auto()
    HEALTH = auto()
    WOUNDS = auto()
    POINTS = auto()
    MOVE = auto()
    RANGE = auto()
    TOUGHNESS = auto()
    SAVE = auto()
    CONTROL = auto()
    READY = auto()
    ENGAGED = auto()
    IN_COVER = auto()
    HIDDEN = auto()
    SHOCKED = auto()
    ON_OBJECTIVE = auto()
    ADVANCED = auto()
    FELL_BACK = auto()
    CHARGED = auto()
    HARM_BY_FIRE = auto()  # the share of it that the acting unit should remove
    HARM_BY_BLOWS = auto()
    THREAT = auto()  # the share of the acting unit that it should remove


class ObjectiveFeature(Numbered):
    X = auto()
    Y = auto()
    ACROSS = auto()
    UP = auto()
    DISTANCE = auto()
    CONTROLLER = auto()  # 1 for the side's team, and -1 for another
    TOUCHED = auto()  # by the acting unit


FIRST_KIND, UNIT_WIDTH, OBJECTIVE_WIDTH = len(BattleFeature), len(UnitFeature), len(ObjectiveFeature)
FIRST_UNIT = FIRST_KIND + len(DecisionKind)


def observation_names(board: Board, layout: Layout) -> list[str]:
    units = ["acting", *(f"own {slot}" for slot in range(layout.own_slots))]
    units += [f"other {slot}" for slot in range(layout.other_slots)]
    names = [each.name for each in BattleFeature] + [f"decision: {kind.name}" for kind in DecisionKind]
    names += [f"{unit}: {each.name}" for unit in units for each in UnitFeature]
    names += [f"objective {slot}: {each.name}" for slot in range(board.objective_count) for each in ObjectiveFeature]
    names += [f"card {card}: {whose}" for card in range(board.mission.card_count) for whose in ("own", "others")]
    return [name.lower().replace("_", "-") for name in names]


@entry_point
def observe(board: Board, state: State, layout: Layout, side: int, values: Observation) -> None:
    values[:] = 0
    seen, to_act = layout.sides[side], state.phase != Phase.OVER and state.decision.side == side
    acting = next_unit(board, state) if to_act else NOBODY
    _battle(board, state, side, to_act, values)
    _unit(board, state, seen.facing, side, acting, acting, values, FIRST_UNIT)
    start = FIRST_UNIT + UNIT_WIDTH
    for slot in range(layout.own_slots + layout.other_slots):
        unit = seen.own[slot] if slot < layout.own_slots else seen.others[slot - layout.own_slots]
        _unit(board, state, seen.facing, side, acting, unit, values, start)
        start += UNIT_WIDTH
    for slot in range(board.objective_count):
        _objective(board, state, seen.facing, side, acting, seen.objectives[slot], values, start)
        start += OBJECTIVE_WIDTH
    for holder in range(board.side_count):
        for card in range(board.mission.card_count):
            values[start + 2 * card + (holder != side)] += includes(state.scorecards[holder].hand, card)
    for index in range(len(values)):
        values[index] = min(max(values[index], -1), 1)


@jitable
def _battle(board: Board, state: State, side: int, to_act: bool, values: Observation) -> None:
    values[BattleFeature.ROUND.value] = state.battle_round / board.mission.rounds
    values[BattleFeature.OWN_TURN.value] = state.side == side
    values[BattleFeature.TO_ACT.value] = to_act
    values[BattleFeature.GOES_FIRST.value] = state.first_side == side
    values[BattleFeature.SCORE.value] = state.score[side] / MOST_POINTS
    values[BattleFeature.LEAD.value] = team_lead(board, state, side) / MOST_POINTS
    for each in range(board.side_count):
        feature = BattleFeature.COMMAND_POINTS if each == side else BattleFeature.OTHERS_COMMAND_POINTS
        values[feature.value] += state.resources[each].command_points / MOST_COMMAND_POINTS
    values[BattleFeature.ROLL.value] = state.decision.roll / MOST_ROLL
    values[FIRST_KIND + state.decision.kind] = 1


@jitable
def _unit(
    board: Board, state: State, facing: float, side: int, acting: int, index: int, values: Observation, start: int
) -> None:
    """An empty slot, and a destroyed unit, are all zeros."""
    if index == NOBODY or state.units[index].models == 0:
        return
    unit, profile = state.units[index], board.profiles[index]
    values[start + UnitFeature.ENEMY.value] = profile.team != board.sides[side].team
    values[start + UnitFeature.HEALTH.value] = unit.wounds / profile.wounds
    values[start + UnitFeature.WOUNDS.value] = unit.wounds / MOST_WOUNDS
    values[start + UnitFeature.POINTS.value] = profile.points / max(board.sides[profile.side].points, 1)
    values[start + UnitFeature.MOVE.value] = unit.move / MOST_MOVE
    values[start + UnitFeature.RANGE.value] = profile.useful_range / MOST_RANGE
    values[start + UnitFeature.TOUGHNESS.value] = unit.toughness / MOST_TOUGHNESS
    values[start + UnitFeature.SAVE.value] = 1 - profile.groups[0].save / NO_SAVE
    values[start + UnitFeature.CONTROL.value] = control_of(unit) / MOST_CONTROL
    if acting != NOBODY and are_enemies(board, acting, index):
        own, points = board.profiles[acting], max(profile.points, 1)
        values[start + UnitFeature.HARM_BY_FIRE.value] = own.firepower[index] / points
        values[start + UnitFeature.HARM_BY_BLOWS.value] = own.melee_power[index] / points
        values[start + UnitFeature.THREAT.value] = (profile.firepower[acting] + profile.melee_power[acting]) / max(
            own.points, 1
        )
    if is_secret(board, state, side, index):
        return
    values[start + UnitFeature.ON_TABLE.value] = on_table(unit)
    values[start + UnitFeature.IN_RESERVE.value] = in_reserve(unit)
    values[start + UnitFeature.EMBARKED.value] = is_embarked(unit)
    values[start + UnitFeature.READY.value] = unit.ready
    values[start + UnitFeature.ENGAGED.value] = unit.engagements > 0
    values[start + UnitFeature.IN_COVER.value] = unit.in_cover
    values[start + UnitFeature.HIDDEN.value] = is_hidden(unit)
    values[start + UnitFeature.SHOCKED.value] = unit.shocked
    values[start + UnitFeature.ON_OBJECTIVE.value] = unit.objectives != 0
    values[start + UnitFeature.ADVANCED.value] = unit.advanced
    values[start + UnitFeature.FELL_BACK.value] = unit.fell_back
    values[start + UnitFeature.CHARGED.value] = unit.charged
    if _has_a_place(state, index):
        _place(board, state, facing, acting, unit.x, unit.y, values, start + UnitFeature.X.value)


@jitable
def _objective(
    board: Board, state: State, facing: float, side: int, acting: int, index: int, values: Observation, start: int
) -> None:
    marker, holder = board.objectives[index], controller(board, state, index)
    _place(board, state, facing, acting, marker.x, marker.y, values, start + ObjectiveFeature.X.value)
    if holder != NOBODY:
        is_ours = board.sides[holder].team == board.sides[side].team
        values[start + ObjectiveFeature.CONTROLLER.value] = 1 if is_ours else -1
    values[start + ObjectiveFeature.TOUCHED.value] = acting != NOBODY and includes(
        state.units[acting].objectives, index
    )


@inlined
def _has_a_place(state: State, index: int) -> bool:
    unit = state.units[index]
    return on_table(state.units[unit.transport] if is_embarked(unit) else unit)


@inlined
def _place(
    board: Board, state: State, facing: float, acting: int, x: float, y: float, values: Observation, start: int
) -> None:
    """X, Y, ACROSS, UP and DISTANCE."""
    values[start], values[start + 1] = facing * (2 * x / board.width - 1), facing * (2 * y / board.depth - 1)
    if acting != NOBODY and _has_a_place(state, acting):
        across, up = (
            (x - state.units[acting].x) / longest_side(board),
            (y - state.units[acting].y) / longest_side(board),
        )
        values[start + 2], values[start + 3], values[start + 4] = facing * across, facing * up, length(across, up)
