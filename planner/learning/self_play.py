"""Battles of the script against itself, and what can be learned from them."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from planner.rules.battle import Battle
from planner.rules.state import Command, copy_position
from planner.rules.turn import next_unit
from planner.scenario.generate import generate_scenario
from planner.search.cues import Cue, read_cue
from planner.search.evaluation import FITTED_TURNS
from planner.search.lessons import SCORINGS
from planner.search.playouts import Playbook, carry_out_on_common_dice, play_on
from planner.search.ploys import Ploy, has_ploys, nearest_enemy, ploy_command
from planner.search.signs import SIGN_COUNT, Signs, read_signs
from planner.search.simulator import mix
from planner.tactics.script import script_command

SIZES = (4, 6, 10, 14)
KILL_POINTS = (0, 0, 0, 1, 3)
GAMES_A_SCENARIO = 12
DECISIONS_A_SCENARIO = 8
TRIALS_A_PLOY = 12


class Course(NamedTuple):
    """One battle, by the turns left less one, as the side whose turn it is sees it."""

    signs: np.ndarray
    margin_to_come: np.ndarray


class Decision(NamedTuple):
    cues: list[float]
    gains: list[float]  # of each ploy, over the script's order


def training_battle(seed: int) -> Battle:
    """Sizes and missions vary, and the way of scoring alternates."""
    rng = random.Random(seed)
    mission = {"score_at": SCORINGS[seed % 2], "kill_points": rng.choice(KILL_POINTS)}
    return Battle(generate_scenario(rng.choice(SIZES), seed=seed).model_copy(update=mission), seed=seed)


def courses(start: Battle, seed: int) -> Iterator[Course]:
    battle, one_turn, signs = start.copy(seed=seed), Playbook.blank(), Signs.blank()
    board, state, one_turn.horizon = battle.board, battle.state, 1
    for game in range(GAMES_A_SCENARIO):
        copy_position(board, start.state, state)
        seen, margins, sides = np.zeros((FITTED_TURNS, SIGN_COUNT)), np.zeros(FITTED_TURNS), np.zeros(FITTED_TURNS)
        for turn in reversed(range(FITTED_TURNS)):
            play_on(one_turn, board, state, mix(seed, game))
            read_signs(board, state, signs, SIGN_COUNT)
            seen[turn], margins[turn], sides[turn] = signs.values, state.score[0] - state.score[1], 1 - 2 * state.side
        play_on(one_turn, board, state, mix(seed, game))
        yield Course(seen, sides * (state.score[0] - state.score[1] - margins))


def decisions(start: Battle, playbook: Playbook, seed: int) -> Iterator[Decision]:
    """Some of a battle's moves and charges, at each of which every ploy is played out on the same dice."""
    battle, chances = start.copy(seed=seed), []
    while not battle.over:
        if has_ploys(battle.state, next_unit(battle.board, battle.state)):
            chances.append(battle.copy())
        carry_out_on_common_dice(battle.board, battle.state, script_command(battle.board, battle.state), seed)
    for position in random.Random(seed).sample(chances, min(DECISIONS_A_SCENARIO, len(chances))):
        board, state = position.board, position.state
        unit = next_unit(board, state)
        commands = [ploy_command(board, state, unit, ploy.value) for ploy in Ploy]
        scores = {command: _mean_score(position, battle, command, playbook, seed) for command in set(commands)}
        cues = [read_cue(board, state, unit, nearest_enemy(board, state, unit), cue.value) for cue in Cue]
        yield Decision(cues, [scores[command] - scores[commands[Ploy.SCRIPT]] for command in commands])


def _mean_score(position: Battle, scratch: Battle, command: Command, playbook: Playbook, seed: int) -> float:
    total = 0.0
    for trial in range(TRIALS_A_PLOY):
        copy_position(position.board, position.state, scratch.state)
        carry_out_on_common_dice(scratch.board, scratch.state, command, mix(seed, trial))
        total += play_on(playbook, scratch.board, scratch.state, mix(seed, trial))
    return (1 - 2 * position.state.side) * total / TRIALS_A_PLOY
