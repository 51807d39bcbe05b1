"""Battles of the script against itself, and what can be learned from them."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from planner.evaluation.evaluator import FITTED_TURNS
from planner.evaluation.features import FEATURE_COUNT, Features, read_features
from planner.mcts.simulator import mix
from planner.policies.decision_tree import UnitFeature, unit_feature
from planner.policies.macros import Macro, has_macros, macro_command, nearest_enemy
from planner.policies.script import script_command
from planner.rules.battle import Battle
from planner.rules.sequence import next_unit
from planner.rules.state import Command, copy_position
from planner.scenario.generation.generate import generate_scenario
from planner.search.lessons import SCORINGS
from planner.search.playouts import Playouts, carry_out_on_common_dice, play_on

SIZES = (4, 6, 10, 14)
KILL_POINTS = (0, 0, 0, 1, 3)
GAMES_A_SCENARIO = 12
DECISIONS_A_SCENARIO = 8
TRIALS_A_MACRO = 12


class Trajectory(NamedTuple):
    """One battle, by the turns left less one, as the side whose turn it is sees it."""

    features: np.ndarray
    margin_to_come: np.ndarray


class Decision(NamedTuple):
    features: list[float]
    gains: list[float]  # of each macro, over the script's order


def training_battle(seed: int) -> Battle:
    """Sizes and missions vary, and the way of scoring alternates."""
    rng = random.Random(seed)
    mission = {"score_at": SCORINGS[seed % 2], "kill_points": rng.choice(KILL_POINTS)}
    return Battle(generate_scenario(rng.choice(SIZES), seed=seed).model_copy(update=mission), seed=seed)


def trajectories(start: Battle, seed: int) -> Iterator[Trajectory]:
    battle, one_turn, features = start.copy(seed=seed), Playouts.blank(), Features.blank()
    board, state, one_turn.horizon = battle.board, battle.state, 1
    for game in range(GAMES_A_SCENARIO):
        copy_position(board, start.state, state)
        seen, margins, sides = np.zeros((FITTED_TURNS, FEATURE_COUNT)), np.zeros(FITTED_TURNS), np.zeros(FITTED_TURNS)
        for turn in reversed(range(FITTED_TURNS)):
            play_on(one_turn, board, state, mix(seed, game))
            read_features(board, state, features, FEATURE_COUNT)
            seen[turn], margins[turn], sides[turn] = (
                features.values,
                state.score[0] - state.score[1],
                1 - 2 * state.side,
            )
        play_on(one_turn, board, state, mix(seed, game))
        yield Trajectory(seen, sides * (state.score[0] - state.score[1] - margins))


def decisions(start: Battle, playouts: Playouts, seed: int) -> Iterator[Decision]:
    """Some of a battle's moves and charges, at each of which every macro is played out on the same dice."""
    battle, chances = start.copy(seed=seed), []
    while not battle.over:
        if has_macros(battle.state, next_unit(battle.board, battle.state)):
            chances.append(battle.copy())
        carry_out_on_common_dice(battle.board, battle.state, script_command(battle.board, battle.state), seed)
    for position in random.Random(seed).sample(chances, min(DECISIONS_A_SCENARIO, len(chances))):
        board, state = position.board, position.state
        unit = next_unit(board, state)
        commands = [macro_command(board, state, unit, macro.value) for macro in Macro]
        scores = {command: _mean_score(position, battle, command, playouts, seed) for command in set(commands)}
        features = [
            unit_feature(board, state, unit, nearest_enemy(board, state, unit), feature.value)
            for feature in UnitFeature
        ]
        yield Decision(features, [scores[command] - scores[commands[Macro.SCRIPT]] for command in commands])


def _mean_score(position: Battle, scratch: Battle, command: Command, playouts: Playouts, seed: int) -> float:
    total = 0.0
    for trial in range(TRIALS_A_MACRO):
        copy_position(position.board, position.state, scratch.state)
        carry_out_on_common_dice(scratch.board, scratch.state, command, mix(seed, trial))
        total += play_on(playouts, scratch.board, scratch.state, mix(seed, trial))
    return (1 - 2 * position.state.side) * total / TRIALS_A_MACRO
