"""The portfolio: a few ways for one unit to play."""

import math
from enum import IntEnum

from planner.heuristics.candidates import list_candidates
from planner.heuristics.shortlist import STYLES, best_spot
from planner.heuristics.threat import points_left
from planner.jit.decorators import jitable
from planner.policies.script import after_any_use, script_command_for
from planner.policies.script_stratagems import USUAL_THRIFT
from planner.rules.actions import Action, plain_command
from planner.rules.board import enemies
from planner.rules.commands import Command
from planner.rules.decisions import is_reaction
from planner.rules.position import NOBODY, Phase
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.table.units import gap
from planner.search.proposals import attack_on, move_to_spot
from planner.search.simulator import BattleSimulator


class Script(IntEnum):
    """After the first, each moves by the style of its name."""

    USUAL = 0  # the `script` agent's
    EVEN = 1  # attacks whatever loses most
    FIERCE = 2  # attacks whatever it comes nearest to destroying
    WARY = 3  # attacks the nearest, and never charges
    HASTY = 4  # attacks the nearest


@jitable
def scripted_command(game: BattleSimulator, unit: int, script: int) -> Command:
    """A legal command for a unit that may act now."""
    board, state = game.board, game.state
    if script != Script.USUAL and state.phase != Phase.PSYCHIC and not is_reaction(state):
        command = _move(game, unit, script) if state.phase == Phase.MOVEMENT else _attack(game, unit, script)
        if refusal(board, state, command) == Rule.KEPT:
            return after_any_use(board, state, command, USUAL_THRIFT)
    return script_command_for(board, state, unit)


@jitable
def _move(game: BattleSimulator, unit: int, script: int) -> Command:
    candidates = game.shortlist.candidates
    list_candidates(game.board, game.state, unit, candidates)
    return move_to_spot(game.state, unit, candidates.spots[best_spot(candidates, STYLES[script - 1], NOBODY)])


@jitable
def _attack(game: BattleSimulator, unit: int, script: int) -> Command:
    best, most = plain_command(Action.WAIT, unit), -math.inf
    if script == Script.WARY and game.state.phase == Phase.CHARGE:
        return best
    for enemy in enemies(game.board, unit):
        command, harm = attack_on(game.board, game.state, unit, enemy)
        appeal = _appeal(game, unit, script, enemy, harm) if harm > 0 else -math.inf
        if appeal > most:
            best, most = command, appeal
    return best


@jitable
def _appeal(game: BattleSimulator, unit: int, script: int, enemy: int, harm: float) -> float:
    if script == Script.EVEN:
        return harm
    if script == Script.FIERCE:
        return harm / points_left(game.board, game.state, enemy)
    return -gap(game.board, game.state, unit, enemy)
