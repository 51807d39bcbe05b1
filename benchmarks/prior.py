"""Fit the prior of the pricing to playouts in many positions (empirical Bayes): python -m benchmarks.prior"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.positions import add_armies_option, open_position
from planner.agents.registry import make_agent
from planner.clock import Deadline
from planner.pddl.loop import PricingLoop
from planner.pddl.optimise.anytime import Budget
from planner.search.prices.plan_features import SHARED
from planner.search.prices.plan_playouts import CHARGE, SHOT, SPOT
from planner.search.prices.priors import PRIORS

ITERATIONS = 200


def evidence(armies, rules, seed):
    """What one position's playouts say of the shared weights, and the spread that they show in each other kind."""
    loop = PricingLoop(
        open_position(seed, armies, (6, 12), rules),
        make_agent("hybrid").settings,
        Budget(Deadline(None), workers=1, seed=seed),
    )
    loop.run(ITERATIONS, 1)
    pricing, features = loop.pricing, loop.features
    if not pricing.playouts or pricing.luck < 0.02:
        return None
    used = np.union1d(np.arange(len(SHARED)), pricing.rows.indices)
    rows = pricing.rows[:, used].toarray().reshape(*pricing.scores.shape, -1)
    rows = (rows - rows.mean(axis=1, keepdims=True)).reshape(-1, len(used))
    shared, own = slice(len(SHARED)), slice(len(SHARED), None)
    with threadpool_limits(1):
        gram, sums = rows.T @ rows, rows.T @ pricing.scores.ravel() / pricing.luck
        precision = gram + np.diag(pricing.spread[used] ** -2.0)
        through = np.linalg.solve(precision[own, own], gram[own, shared]).T
        covariance = np.linalg.inv(precision)
    shift = covariance @ (sums - gram @ pricing.prior[used]) / pricing.spread[used]
    learnt = 1 - np.diag(covariance) / pricing.spread[used] ** 2
    kinds = {
        "spot": features.own_columns[SPOT],
        "shot": features.own_columns[SHOT],
        "charge": features.own_columns[CHARGE],
        "target": features.target_columns,
    }
    spreads = {
        kind: ((shift**2)[np.isin(used, columns)].sum(), learnt[np.isin(used, columns)].sum())
        for kind, columns in kinds.items()
    }
    return gram[shared, shared] - through @ gram[own, shared], sums[shared] - through @ sums[own], spreads


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--rules", default="classic")
    add_armies_option(parser)
    parser.set_defaults(seed=0)
    options = parser.parse_args()
    evidence([], options.rules, 0)  # compiles the engine
    with ProcessPoolExecutor() as pool:
        found = filter(
            None,
            pool.map(
                partial(evidence, options.armies, options.rules), range(options.seed, options.seed + options.positions)
            ),
        )
        grams, sums, spreads = zip(*found, strict=True)
    mean, deviation = np.transpose([PRIORS[options.rules].shared[name] for name in SHARED])
    for _ in range(300):  # expectation maximisation
        covariances = np.linalg.inv(np.array(grams) + np.diag(deviation**-2))
        means = np.einsum("pij,pj->pi", covariances, np.array(sums) + mean / deviation**2)
        mean, deviation = means.mean(axis=0), np.sqrt(means.var(axis=0) + np.diag(covariances.mean(axis=0)))
    for name, centre, spread in zip(SHARED, mean, deviation, strict=True):
        print(f'    "{name}": ({centre:.3f}, {spread:.3f}),')
    for kind in spreads[0]:
        squares, learnt = np.sum([each[kind] for each in spreads], axis=0)
        print(f"multiply the deviation of a {kind} by {np.sqrt(squares / learnt):.2f}")


if __name__ == "__main__":
    main()
