"""Two-sided battles of the script against itself, and what can be learned from them."""

import logging
import random
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from planner.evaluation.evaluator import FITTED_TURNS
from planner.evaluation.features import FEATURE_COUNT, Features, read_features
from planner.mcts.simulator import mix
from planner.policies.decision_tree import UnitFeature, unit_feature
from planner.policies.macros import Macro, has_macros, macro_command
from planner.policies.script import script_command
from planner.rules.battle import Battle
from planner.rules.board import Board
from planner.rules.commands import Command
from planner.rules.position import Phase
from planner.rules.sequence import next_unit
from planner.rules.state import State, copy_position
from planner.rules.table.units import nearest_enemy
from planner.scenario.dataset.layouts import layout_names, load_layout
from planner.scenario.generation.generate import generate_army, generate_scenario
from planner.scenario.generation.lineup import TWO_SIDES
from planner.scenario.generation.matchup import deploy_armies
from planner.scenario.generation.terms import Terms
from planner.search.lessons import SCORINGS
from planner.search.playouts import Playouts, carry_out_on_common_dice, play_on

SIZES = (4, 6, 10, 14)
TOURNAMENT_SIZES = (6, 10, 14, 18)
KILL_POINTS = (0, 0, 0, 1, 3)
GAMES_A_SCENARIO = 24
VARIETY = 0.2  # a search asks about positions that the script would never reach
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


def tournament_battle(seed: int) -> Battle:
    """On a tournament layout, with its mission. Each side has an army of its own."""
    rng = random.Random(seed)
    size, layout = rng.choice(TOURNAMENT_SIZES), load_layout(rng.choice(_full_tables()), "tournament")
    armies = [generate_army(size, seed=2 * seed + side) for side in range(2)]
    logging.disable(logging.WARNING)  # each would name the cards that are left out
    try:
        return Battle(deploy_armies(armies, layout, TWO_SIDES, seed=seed, terms=Terms("tournament")), seed=seed)
    finally:
        logging.disable(logging.NOTSET)


@cache
def _full_tables() -> list[str]:
    return [name for name in layout_names() if load_layout(name, "tournament").mission]


def trajectories(battle: Battle, seed: int) -> Iterator[Trajectory]:
    one_turn, features = Playouts.blank(), Features.blank()
    one_turn.horizon, one_turn.variety = 1, VARIETY
    for game in range(GAMES_A_SCENARIO):
        board, state = battle.snapshot(seed=seed)
        seen, (margins, sides) = np.zeros((FITTED_TURNS, FEATURE_COUNT), np.float32), np.zeros((2, FITTED_TURNS))
        for turn in reversed(range(FITTED_TURNS)):
            play_on(one_turn, board, state, mix(seed, game))
            read_features(board, state, board.sides[state.side].team, features, FEATURE_COUNT)
            seen[turn], margins[turn], sides[turn] = (
                features.values,
                state.score[0] - state.score[1],
                1 - 2 * state.side,
            )
        play_on(one_turn, board, state, mix(seed, game))
        yield Trajectory(seen, sides * (state.score[0] - state.score[1] - margins))


def decisions(battle: Battle, playouts: Playouts, seed: int) -> Iterator[Decision]:
    """Some of a battle's moves and charges, at each of which every macro-action is played out on the same dice."""
    (board, playing), positions = battle.snapshot(seed=seed), []
    while playing.phase != Phase.OVER:
        if has_macros(playing, next_unit(board, playing)):
            positions.append(battle.at(playing).snapshot()[1])
        carry_out_on_common_dice(board, playing, script_command(board, playing), seed)
    for state in random.Random(seed).sample(positions, min(DECISIONS_A_SCENARIO, len(positions))):
        unit = next_unit(board, state)
        commands = [macro_command(board, state, unit, macro.value) for macro in Macro]
        scores = {command: _mean_score(board, state, playing, command, playouts, seed) for command in set(commands)}
        enemy = nearest_enemy(board, state, unit)
        features = [unit_feature(board, state, unit, enemy, feature.value) for feature in UnitFeature]
        yield Decision(features, [scores[command] - scores[commands[Macro.SCRIPT]] for command in commands])


def _mean_score(board: Board, start: State, state: State, command: Command, playouts: Playouts, seed: int) -> float:
    total = 0.0
    for trial in range(TRIALS_A_MACRO):
        copy_position(board, start, state)
        carry_out_on_common_dice(board, state, command, mix(seed, trial))
        play_on(playouts, board, state, mix(seed, trial))
        total += playouts.scores[board.sides[start.side].team]
    return total / TRIALS_A_MACRO
