"""The portfolio: a few ways for one unit to play."""

import math
from enum import IntEnum

from planner.rules.board import enemies
from planner.rules.compiling import jitable
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.state import Action, Command, Phase, plain_command
from planner.rules.table import gap
from planner.search.battlefield import Battlefield
from planner.search.proposals import TEMPERAMENTS, attack_on, move_to, spot_merit
from planner.tactics.script import script_command_for
from planner.tactics.survey import size_up, survey_spots
from planner.tactics.threats import points_left


class Script(IntEnum):
    """After the first, each moves by the temperament of its name."""

    USUAL = 0  # the `script` agent's
    EVEN = 1  # attacks whatever loses most
    FIERCE = 2  # attacks whatever it comes nearest to destroying
    WARY = 3  # attacks the nearest, and never charges
    HASTY = 4  # attacks the nearest


@jitable
def scripted_command(field: Battlefield, unit: int, script: int) -> Command:
    """A legal command for a unit that may act now."""
    board, state = field.board, field.state
    if script != Script.USUAL and state.phase != Phase.PSYCHIC:
        command = _move(field, unit, script) if state.phase == Phase.MOVEMENT else _attack(field, unit, script)
        if refusal(board, state, command) == Rule.KEPT:
            return command
    return script_command_for(board, state, unit)


@jitable
def _move(field: Battlefield, unit: int, script: int) -> Command:
    board, state, survey = field.board, field.state, field.survey
    size_up(board, state, survey)
    survey_spots(board, state, unit, survey)
    best, most = 0, -math.inf
    for index in range(survey.count):
        merit = spot_merit(board, state, unit, field.itinerary, survey.spots[index], TEMPERAMENTS[script - 1])
        if merit > most:
            best, most = index, merit
    return move_to(state, unit, survey.spots[best]) if best > 0 else plain_command(Action.WAIT, unit)


@jitable
def _attack(field: Battlefield, unit: int, script: int) -> Command:
    best, most = plain_command(Action.WAIT, unit), -math.inf
    if script == Script.WARY and field.state.phase == Phase.CHARGE:
        return best
    for enemy in enemies(field.board, unit):
        command, harm = attack_on(field.board, field.state, unit, enemy)
        appeal = _appeal(field, unit, script, enemy, harm) if harm > 0 else -math.inf
        if appeal > most:
            best, most = command, appeal
    return best


@jitable
def _appeal(field: Battlefield, unit: int, script: int, enemy: int, harm: float) -> float:
    if script == Script.EVEN:
        return harm
    if script == Script.FIERCE:
        return harm / points_left(field.board, field.state, enemy)
    return -gap(field.board, field.state, unit, enemy)
