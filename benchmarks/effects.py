"""What effects cost in playouts, and what stratagems win: python -m benchmarks.effects --armies FILE..."""

import argparse
import random

import numpy as np
from scipy.stats import bootstrap

from benchmarks.playouts import seconds_a_playout, speed_ratio
from benchmarks.positions import add_armies_option, scenario
from planner import Battle, Limit, make_agent
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.runner import play_turn
from planner.mcts.simulator import mix
from planner.rules.state import copy_position
from planner.search.playouts import new_playouts, play_on
from planner.search.settings import FOR_BATTLES

BATTLES = 40  # on each scenario, with each side going without


def without_effects(position):
    sides = [
        side.model_copy(
            update={"effects": [], "units": [unit.model_copy(update={"effects": []}) for unit in side.units]}
        )
        for side in position.sides
    ]
    return position.model_copy(update={"sides": sides})


def without_stratagems(battle, sides):
    for side in sides:
        playbook = battle.snapshot()[0].sides[side].playbook
        playbook.affordable[:] &= ~playbook.stratagems
    return battle


def seconds(position, seed):
    """From one position in a battle between scripts: with nothing, with the core stratagems, and with all effects."""
    plain, settings = Battle(without_effects(position), seed=seed), make_agent("mcts").settings
    for _ in range(random.Random(seed).randrange(6)):
        play_turn(plain, [ScriptAgent()] * 2, Limit())
    state = plain.snapshot(seed=seed)[1]
    bare = without_stratagems(Battle(plain.scenario), range(2))
    return [seconds_a_playout(battle.at(state), settings) for battle in (bare, plain, Battle(position))]


def score_with_stratagems(position, seed):
    """The script's, against a script that has none."""
    judge, total = new_playouts(FOR_BATTLES.changed(horizon=None, blend=0)), 0.0
    judge.evaluator.results_only = True
    for side in range(2):
        battle = without_stratagems(Battle(position, seed=seed), [1 - side])
        (board, start), state = battle.snapshot(seed=0), battle.snapshot(seed=0)[1]
        for number in range(BATTLES):
            copy_position(board, start, state)
            play_on(judge, board, state, mix(seed, number))
            total += judge.scores[side]
    return total / (2 * BATTLES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=60)
    add_armies_option(parser)
    options = parser.parse_args()
    seeds = range(options.seed | 1, options.seed + 2 * options.positions, 2)  # those of real armies
    positions = {seed: scenario(seed, options.armies, rules="tournament") for seed in seeds}
    bare, plain, full = np.transpose([seconds(position, seed) for seed, position in positions.items()])
    print("| With | Playouts a second | Share of the row above (95% interval) |\n|---|---|---|")
    print(f"| No effect or stratagem | {1 / bare.mean():,.0f} | |")
    print(f"| The core stratagems | {1 / plain.mean():,.0f} | {speed_ratio(bare, plain)}")
    print(f"| The lists' effects too | {1 / full.mean():,.0f} | {speed_ratio(plain, full)}")
    scores = [score_with_stratagems(position, seed) for seed, position in positions.items()]
    low, high = bootstrap([scores], np.mean, rng=0).confidence_interval
    print(f"\nThe script with stratagems scores {np.mean(scores):.1%} ({low:.1%} to {high:.1%}) against one with none.")


if __name__ == "__main__":
    main()
