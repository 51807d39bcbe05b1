"""Playing on from the end of a turn to the horizon."""

import os
from copy import copy
from functools import lru_cache
from pathlib import Path

from planner.rules.board import Board
from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.referee import carry_out
from planner.rules.state import Command, Phase, State
from planner.rules.turn import next_unit
from planner.search.battle_settings import BattleSettings
from planner.search.cues import PloyTree, pick_ploy
from planner.search.evaluation import Judge, evaluate, turns_left
from planner.search.lessons import SHIPPED, brief_judge, evaluation_named, load_lessons, plant
from planner.search.ploys import has_ploys, ploy_command
from planner.search.simulator import mix
from planner.tactics.script import script_command

TO_THE_END = 1000  # turns


class Playbook(Record):
    """How playouts are played and judged."""

    horizon: int  # turns, the one at hand included
    blend: float
    judge: Judge
    uses_ploys: bool
    ploys: PloyTree


def new_playbook(settings: BattleSettings) -> Playbook:
    path = settings.lessons or SHIPPED
    playbook = copy(_taught(path, os.path.exists(path) and path.stat().st_mtime_ns, settings.evaluation))  # noqa: PTH110
    playbook.horizon = TO_THE_END if settings.horizon is None else max(settings.horizon, 1)
    playbook.blend, playbook.uses_ploys = settings.blend, settings.playouts == "tree"
    return playbook


@lru_cache(maxsize=16)
def _taught(path: Path, _modified: int, evaluation: str) -> Playbook:
    playbook, lessons = Playbook.blank(), load_lessons(path)
    brief_judge(playbook.judge, evaluation_named(lessons, evaluation))
    plant(playbook.ploys, lessons.ploys)
    return playbook


@entry_point
def play_on(playbook: Playbook, board: Board, state: State, seed: int) -> float:
    """The first side's score."""
    return play_the_rest(playbook, board, state, seed, 0)


@jitable
def play_the_rest(playbook: Playbook, board: Board, state: State, seed: int, played: int) -> float:
    """After so many turns. Evaluations on the way know less than the last, but carry less of the dice's noise."""
    score, weight = 0.0, 1.0
    while state.phase != Phase.OVER and played < playbook.horizon:
        if playbook.blend > 0 and played > 1:  # before the enemy's reply, a rash move looks too good
            score += weight * playbook.blend * evaluate(playbook.judge, board, state)
            weight *= 1 - playbook.blend
        turns, played = turns_left(board, state), played + 1
        while state.phase != Phase.OVER and turns_left(board, state) == turns:
            carry_out_on_common_dice(board, state, playout_command(playbook, board, state), seed)
    return score + weight * evaluate(playbook.judge, board, state)


@jitable
def playout_command(playbook: Playbook, board: Board, state: State) -> Command:
    if playbook.uses_ploys:
        unit = next_unit(board, state)
        if has_ploys(state, unit):
            return ploy_command(board, state, unit, pick_ploy(playbook.ploys, board, state, unit))
    return script_command(board, state)


@jitable
def carry_out_on_common_dice(board: Board, state: State, command: Command, seed: int) -> None:
    """An order's dice depend only on the seed and on whose order it is, so that playouts which part stay comparable."""
    when = ((state.battle_round * 2 + state.side) * 8 + state.phase) * 256 + command.unit + 1
    state.dice = mix(mix(seed, when), state.units[max(command.unit, 0)].used)
    carry_out(board, state, command)
