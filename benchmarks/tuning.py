"""Tune the weights of a turn's value by playing one setting against another: python -m benchmarks.tuning

Each pair of battles sets the weights, all nudged up or down at random, against the opposite nudges. The margin then
says which way each weight should go. To play enough battles, the joint choice is made greedily, and only once a turn.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial

import numpy as np
from scipy.special import expit, logit

from benchmarks.yardsticks import greedy
from planner import Battle, Order, generate_scenario
from planner.agents.agent import Agent, Limit
from planner.agents.follower import Follower
from planner.agents.runner import play_battle
from planner.agents.script_agent import script_order
from planner.pddl.modelling import model_turn
from planner.pddl.turn import plan_of
from planner.pddl.weights import Weights

SIZES = (4, 6, 6, 10)
SEEDS = 5000  # reports use those from here up
SHARES = np.array([name in ("bare_hold", "kill") for name in asdict(Weights())])
NUDGE = 0.5  # in logarithms, or for a share in log odds
PACE = 0.12  # of a nudge, for each point of margin that it gains


class QuickPlanner(Agent):
    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = weights
        self.follower: Follower | None = None

    def choose(self, battle: Battle, limit: Limit) -> Order:
        if battle.to_act != battle.turn[1]:
            return script_order(battle)
        if not self.follower or self.follower.turn != battle.turn:
            turn = model_turn(battle, weights=self.weights)
            self.follower = Follower(battle, plan_of(battle, turn, greedy(turn, passes=3), False, []))
        return self.follower.next_order(battle)


def weights_at(point: np.ndarray) -> Weights:
    return Weights(*np.where(SHARES, expit(point), np.exp(point)).round(2).tolist())


def duel(centre: np.ndarray, seed: int) -> np.ndarray:
    """The mean margin of the nudged weights over their opposites, times the direction of each nudge."""
    direction = np.random.default_rng(seed).choice([-1, 1], len(centre))
    scenario, margin = generate_scenario(SIZES[seed % len(SIZES)], seed=seed % SEEDS), 0
    for sign in (1, -1):
        agents = [QuickPlanner(weights_at(centre + way * NUDGE * direction)) for way in (sign, -sign)]
        first, second = play_battle(scenario, agents, limit=Limit(), seed=seed).battle.score
        margin += sign * (first - second)
    return margin / 2 * direction


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--pairs", type=int, default=200, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    start = np.array(list(asdict(Weights()).values()))
    centre = np.where(SHARES, logit(np.minimum(start, 0.99)), np.log(start))
    duel(centre, 0)  # compiles the engine
    with ProcessPoolExecutor(options.workers) as pool:
        for first in range(options.seed, options.seed + options.rounds * options.pairs, options.pairs):
            gains = np.array(list(pool.map(partial(duel, centre), range(first, first + options.pairs))))
            error = gains.std() / np.sqrt(len(gains))
            print(f"margin gained by raising each, ±{error:.1f}: {gains.mean(axis=0).round(1)}")
            centre = centre + np.clip(PACE * gains.mean(axis=0), -NUDGE, NUDGE)
            print(weights_at(centre), flush=True)


if __name__ == "__main__":
    main()
