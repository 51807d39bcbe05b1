"""Playing on from the end of a turn to the horizon."""

import os
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from planner.evaluation.evaluator import Evaluator, evaluate
from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.mcts.simulator import mix
from planner.policies.decision_tree import DecisionTree, pick_macro
from planner.policies.macros import Macro, has_macros, macro_command
from planner.policies.script import script_command
from planner.rules.actions import is_use
from planner.rules.board import Board
from planner.rules.commands import Command
from planner.rules.dice import set_dice
from planner.rules.position import NOBODY, Phase
from planner.rules.referee import carry_out
from planner.rules.sequence import next_unit, turns_left
from planner.rules.state import State
from planner.scenario import limits
from planner.search.lessons import SHIPPED, Lessons, evaluation_named, load_lessons, load_tree, load_weights
from planner.search.settings import BattleSettings

TO_THE_END = 1000  # turns
SPARE_DICE = 7919  # so that a re-roll does not come up as the roll did
LAST_MACRO = max(Macro).value


class Playouts(Record):
    """How playouts are played and judged."""

    horizon: int  # turns, the one at hand included, if there are two sides
    blend: float
    variety: float  # the chance that a unit departs from the script, in a move or a charge
    evaluator: Evaluator
    uses_tree: bool
    tree: DecisionTree
    scores: Annotated[list[float], limits.SIDES]  # of each team, from the last playout


def new_playouts(settings: BattleSettings) -> Playouts:
    path = settings.lessons or SHIPPED
    playouts = copy(_taught(path, os.path.exists(path) and path.stat().st_mtime_ns, settings.evaluation))  # noqa: PTH110
    playouts.horizon = TO_THE_END if settings.horizon is None else max(settings.horizon, 1)
    playouts.blend, playouts.uses_tree = settings.blend, settings.playouts == "tree"
    playouts.variety = settings.variety
    return playouts


@lru_cache(maxsize=16)
def _read(path: Path, _modified: int) -> Lessons:
    """It takes longer than all of a forecast's time."""
    return load_lessons(path)


@lru_cache(maxsize=16)
def _taught(path: Path, modified: int, evaluation: str) -> Playouts:
    playouts, lessons = Playouts.blank(), _read(path, modified)
    load_weights(playouts.evaluator, evaluation_named(lessons, evaluation))
    load_tree(playouts.tree, lessons.rollout_policy)
    return playouts


@entry_point
def play_on(playouts: Playouts, board: Board, state: State, seed: int) -> None:
    """Fill in `playouts.scores`."""
    play_the_rest(playouts, board, state, seed, 0)


@jitable
def play_the_rest(playouts: Playouts, board: Board, state: State, seed: int, played: int) -> None:
    """After so many turns. Evaluations on the way know less than the last, but carry less of the dice's noise."""
    weight = 1.0
    for team in range(board.team_count):
        playouts.scores[team] = 0.0
    while state.phase != Phase.OVER and played < horizon_in_turns(playouts, board):
        if playouts.blend > 0 and played >= board.side_count:  # before the replies, a rash move looks too good
            _add_evaluation(playouts, board, state, weight * playouts.blend)
            weight *= 1 - playouts.blend
        turns, played = turns_left(board, state), played + 1
        while state.phase == Phase.COMMAND or (state.phase != Phase.OVER and turns_left(board, state) == turns):
            carry_out_on_common_dice(board, state, _varied_command(playouts, board, state, seed), seed)
    _add_evaluation(playouts, board, state, weight)


@jitable
def horizon_in_turns(playouts: Playouts, board: Board) -> int:
    """With more sides it covers as many rounds as it would with two."""
    return playouts.horizon * board.side_count // 2 if playouts.horizon > 1 else playouts.horizon


@jitable
def _add_evaluation(playouts: Playouts, board: Board, state: State, weight: float) -> None:
    evaluate(playouts.evaluator, board, state)
    for team in range(board.team_count):
        playouts.scores[team] += weight * playouts.evaluator.scores[team]


@jitable
def _varied_command(playouts: Playouts, board: Board, state: State, seed: int) -> Command:
    """The same units depart in the same way whenever the seed is the same."""
    unit = next_unit(board, state) if playouts.variety > 0 else NOBODY
    if has_macros(state, unit):
        draw = mix(mix(seed, unit), 8 * state.battle_round + state.phase)
        if draw % 1000 < 1000 * playouts.variety:
            return macro_command(board, state, unit, 1 + draw // 1000 % LAST_MACRO)
    return playout_command(playouts, board, state)


@jitable
def playout_command(playouts: Playouts, board: Board, state: State) -> Command:
    if playouts.uses_tree:
        unit = next_unit(board, state)
        if has_macros(state, unit):
            return macro_command(board, state, unit, pick_macro(playouts.tree, board, state, unit))
    return script_command(board, state)


@jitable
def carry_out_on_common_dice(board: Board, state: State, command: Command, seed: int) -> None:
    """An order's dice depend only on the seed and on whose order it is, so that playouts which part stay comparable."""
    when = ((state.battle_round * board.side_count + state.side) * 8 + state.phase) * 256 + command.unit + 1
    used = state.units[max(command.unit, 0)].used
    set_dice(state, mix(mix(seed, when), used + SPARE_DICE * is_use(command.action)))
    carry_out(board, state, command)
