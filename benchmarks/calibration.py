"""The win chance against how battles end when `hybrid` plays them out: python -m benchmarks.calibration"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from benchmarks.positions import add_armies_option, scenario
from planner import Battle, Limit
from planner.agents.built_in.hybrid_agent import HybridAgent
from planner.agents.runner import play_turn
from planner.analysis.win_chance import calibrated, calibration_features, scripted_chance, smoothed
from planner.clock import Deadline
from planner.cores import VARIABLE

PLAYOUTS = 100
RESAMPLES = 1000


class Watched(HybridAgent):
    """Keeps the first plan of each turn."""

    def begin(self, seed):
        super().begin(seed)
        self.plans = []

    def choose(self, battle, limit):
        opens = battle.to_act == battle.turn[1] and self.turn != battle.turn
        order = super().choose(battle, limit)
        if opens and self.follower:
            self.plans.append((battle.copy(), self.follower.plan.orders))
        return order


def predictions(options, seed):
    """For each turn: the script's log odds, the turns left, the win chance given, and the result."""
    battle, agents = Battle(scenario(seed, options.armies), seed=seed), [Watched(), Watched()]
    for side, agent in enumerate(agents):
        agent.begin(2 * seed + side)
    while not battle.over:
        play_turn(battle, agents, Limit(options.time), seed=seed)
    rows = []
    for side, agent in enumerate(agents):
        result = (1 + np.sign(battle.score[side] - battle.score[1 - side])) / 2
        for position, orders in agent.plans:
            raw = scripted_chance(position, orders, Deadline(None), playouts=PLAYOUTS, seed=seed, workers=1)
            rows.append((logit(smoothed(raw)), position.turns_left, calibrated(raw, position).mean, result))
    return np.array(rows)


def fit(rows):
    odds, turns, _, results = rows[rows[:, 1] > 1].T
    features = np.array([calibration_features(*each) for each in zip(odds, turns, strict=True)])
    model = LogisticRegression(C=100, fit_intercept=False)
    model.fit(np.vstack([features] * 2), np.repeat([1, 0], len(results)), np.append(results, 1 - results))
    print("CALIBRATION =", tuple(model.coef_[0].round(2).tolist()))


def report(battles):
    """Turns of one battle share its result, so the intervals resample battles."""
    sums = np.array(
        [
            [
                np.bincount(np.minimum(rows[:, 2] * 10, 9).astype(int), values, 10)
                for values in (None, rows[:, 2], rows[:, 3])
            ]
            for rows in battles
        ]
    )
    draws = np.random.default_rng(0).multinomial(len(sums), [1 / len(sums)] * len(sums), RESAMPLES)
    (turns, said, won), again = sums.sum(axis=0), np.einsum("rb,bkt->krt", draws, sums)
    low, high = np.nanpercentile(again[2] / again[0], [2.5, 97.5], axis=0)
    print("| Turns | Win chance given | Won (95% interval) |\n|---|---|---|")
    for row in zip(turns, said / turns, won / turns, 100 * low, 100 * high, strict=True):
        print("| {:.0f} | {:.0%} | {:.0%} ({:.0f} to {:.0f}) |".format(*row))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=300)
    parser.add_argument("--time", type=float, default=1.0, help="seconds a turn")
    parser.add_argument("--fit", action="store_true", help="print new constants; use seeds below 5000")
    add_armies_option(parser)
    options = parser.parse_args()
    os.environ[VARIABLE] = "1"
    with ProcessPoolExecutor() as pool:
        battles = list(pool.map(partial(predictions, options), range(options.seed, options.seed + options.battles)))
    report(battles)
    if options.fit:
        fit(np.concatenate(battles))


if __name__ == "__main__":
    main()
