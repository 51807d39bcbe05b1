"""Tune the weights of a turn's value by playing one setting against another: python -m benchmarks.tuning

The weights, all nudged up or down at random, are set against the opposite nudges. Each plays the same turn, and the
script plays on from there many times, on the same dice for both. Which scores more says which way each weight should
go (SPSA). To get through enough turns, the joint choice is made greedily.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial

import numpy as np
from scipy.special import expit, logit

from benchmarks.yardsticks import greedy
from planner import Battle, Limit, Order, generate_scenario, rehearse
from planner.agents.built_in.planner_agent import FOR_PLANS
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.runner import play_turn
from planner.pddl.model.build import model_turn
from planner.pddl.model.weights import Weights
from planner.pddl.turn import plan_of
from planner.search.turn_search import playout_score

SIZES = (4, 6, 6, 12)
SEEDS = 5000  # reports use those from here up
SHARES = np.array([name == "kill" for name in asdict(Weights())])
NUDGE = 0.5  # in logarithms, or for a share in log odds
PACE = 0.8  # for each point in a hundred of score that a nudge gains
PLAYOUTS = 60


def weights_at(point: np.ndarray) -> Weights:
    return Weights(*np.where(SHARES, expit(point), np.exp(point)).round(2).tolist())


def quick_orders(battle: Battle, weights: Weights) -> list[Order]:
    turn = model_turn(battle, weights=weights)
    return plan_of(battle, turn, greedy(turn, passes=3), False, []).orders


def score(battle: Battle, orders: list[Order], seed: int) -> float:
    return 100 * playout_score(battle, orders, FOR_PLANS, PLAYOUTS, seed)


def duels(centre: np.ndarray, seed: int) -> list[np.ndarray]:
    """For each of one side's turns against the script, the gain from the nudges times the direction of each."""
    battle, gains = Battle(generate_scenario(SIZES[seed // 2 % len(SIZES)], seed=seed % SEEDS), seed=seed), []
    rng = np.random.default_rng(seed)
    while not battle.over:
        if battle.turn[1] != seed % 2:
            play_turn(battle, [ScriptAgent()] * 2, Limit())
            continue
        direction = rng.choice([-1, 1], len(centre))
        up, down = (quick_orders(battle, weights_at(centre + way * NUDGE * direction)) for way in (1, -1))
        gains.append(direction * (up != down and score(battle, up, seed) - score(battle, down, seed)))
        rehearse(battle, up)
    return gains


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--battles", type=int, default=160, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    start = np.array(list(asdict(Weights()).values()))
    centre = np.where(SHARES, logit(np.minimum(start, 0.99)), np.log(start))
    duels(centre, 0)  # compiles the engine
    with ProcessPoolExecutor() as pool:
        for first in range(options.seed, options.seed + options.rounds * options.battles, options.battles):
            gains = np.concatenate(list(pool.map(partial(duels, centre), range(first, first + options.battles))))
            error = gains.std() / np.sqrt(len(gains))
            print(f"score gained by raising each, ±{error:.2f}: {gains.mean(axis=0).round(2)}")
            centre = centre + np.clip(PACE * gains.mean(axis=0), -NUDGE, NUDGE)
            print(weights_at(centre), flush=True)


if __name__ == "__main__":
    main()
