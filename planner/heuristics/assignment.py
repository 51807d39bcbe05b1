"""Which objective each unit should be heading for."""

from typing import Annotated

from planner.jit.decorators import jitable
from planner.jit.records import Record
from planner.rules.board import UNITS, Board, army, team_enemies
from planner.rules.missions.scoring import control_of
from planner.rules.position import NOBODY, on_table
from planner.rules.state import State
from planner.rules.table.geometry import length
from planner.scenario import limits
from planner.scenario.schema import OBJECTIVE_RADIUS

USUAL_ADVANCE = 2.0  # inches that a unit can count on
STILL_WANTED_IF_WON = 0.3
STILL_WANTED_IF_SAFE = 0.05
SAFE = 2.5  # turns from the nearest enemy
STILL_WANTED_IF_CONTESTED = 0.8


class Errands(Record):
    objective: Annotated[list[int], UNITS]  # of each unit, or NOBODY
    opposition: Annotated[list[int], limits.OBJECTIVES]  # enemy control that could be there next turn
    threatened: Annotated[list[int], limits.OBJECTIVES]  # by so many enemy units
    sent: Annotated[list[int], limits.OBJECTIVES]
    wanted: Annotated[list[float], limits.OBJECTIVES]


@jitable
def turns_to_reach(board: Board, state: State, unit: int, x: float, y: float, objective: int) -> float:
    marker = board.objectives[objective]
    distance = length(marker.x - x, marker.y - y) - OBJECTIVE_RADIUS - board.profiles[unit].radius
    return max(distance, 0.0) / (state.units[unit].move + USUAL_ADVANCE)


@jitable
def assign_errands(board: Board, state: State, errands: Errands) -> None:
    """Pair off units and objectives, the nearest first. An objective is wanted less with each unit sent to it."""
    for objective in range(board.objective_count):
        errands.wanted[objective], errands.sent[objective] = board.objectives[objective].points, 0
        errands.opposition[objective] = errands.threatened[objective] = 0
        for enemy in team_enemies(board, board.sides[state.side].team):
            unit = state.units[enemy]
            if on_table(unit):
                turns = turns_to_reach(board, state, enemy, unit.x, unit.y, objective)
                errands.opposition[objective] += control_of(unit) * (turns <= 1)
                errands.threatened[objective] += turns < SAFE
    for index in army(board, state.side):
        errands.objective[index] = NOBODY
    while _send_one(board, state, errands):
        pass


@jitable
def _send_one(board: Board, state: State, errands: Errands) -> bool:
    runner, goal, most = NOBODY, NOBODY, 0.0
    for index in army(board, state.side):
        unit = state.units[index]
        if errands.objective[index] == NOBODY and unit.control > 0:
            for objective in range(board.objective_count):
                appeal = errands.wanted[objective] / (
                    1 + turns_to_reach(board, state, index, unit.x, unit.y, objective)
                )
                if appeal > most:
                    runner, goal, most = index, objective, appeal
    if runner != NOBODY:
        errands.objective[runner] = goal
        errands.sent[goal] += state.units[runner].control
        if errands.sent[goal] <= errands.opposition[goal]:
            errands.wanted[goal] *= STILL_WANTED_IF_CONTESTED
        else:
            errands.wanted[goal] *= STILL_WANTED_IF_WON if errands.threatened[goal] else STILL_WANTED_IF_SAFE
    return runner != NOBODY
