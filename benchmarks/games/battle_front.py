"""Three ways to find a turn's front of points against losses, at equal processor time, judged on fresh dice."""

import argparse
import time
from copy import copy

import moocore
import numpy as np
import psutil

from benchmarks.positions import add_armies_option, open_position
from planner import Game, Limit, Mcts, MultiObjectiveGame
from planner.agents.built_in.hybrid_agent import HybridAgent
from planner.agents.solving import TurnRequest
from planner.analysis.best_turn import priced_orders
from planner.analysis.front.outcomes import OutcomePlayouts, judge_outcomes
from planner.analysis.front.trade_offs import BOLDNESS, trade_offs
from planner.analysis.intervals import estimate
from planner.clock import Deadline
from planner.search.prices.plan_playouts import CHARGE, SHOT, SPENDS, SPOT
from planner.search.prices.pricing import best_from_each_spot

DICE = 16  # sets, common to all the plans that a search tries
KEEP = 0.7  # the chance that a unit keeps the engine's orders, in a random plan or a playout
MARGIN = 0.1  # of the plans' spread: how far the reference point lies beyond the worst


def processor_seconds():
    """With Fast Downward's, whether or not its process has ended."""
    own = psutil.Process()
    return time.process_time() + sum(own.cpu_times()[2:4]) + sum(sum(each.cpu_times()[:4]) for each in own.children())


class Turn(MultiObjectiveGame):
    """Each unit keeps its orders, or takes one of its best, safest or most scoring spots, and may forgo its charge."""

    ranges = ((0, 100), (4000, -1000))

    def __init__(self, loop):
        self.loop, self.chosen, self.known = loop, (), {}
        self.playouts = OutcomePlayouts(loop.battle, 1)
        gains, spots = loop.pricing.gains(loop.plan), loop.features.spots["spot"]
        merits = np.where(loop.features.taken_by_friends(loop.plan), -np.inf, best_from_each_spot(gains))
        self.choices = []
        for row, own in enumerate(loop.plan.tolist()):
            free = np.flatnonzero(np.isfinite(merits[row]))
            keys = -merits[row], spots["exposure"][row], -spots["holding"][row]
            picks = [tuple(own[:SPENDS])]
            for spot in (int(each) for key in keys for each in free[np.argsort(key[free], kind="stable")[:2]]):
                shot, charge = (int(gains.attacks[kind][row, spot].argmax()) for kind in (SHOT, CHARGE))
                picks += [(spot, shot, charge), (spot, shot, 0)]
            self.choices.append([(row, *each) for each in dict.fromkeys(picks)])

    def to_act(self):
        return Game.OVER if len(self.chosen) == len(self.choices) else 0

    def legal_actions(self):
        return self.choices[len(self.chosen)]

    def apply(self, action):
        self.chosen += (action,)

    def copy(self):
        return copy(self)

    def picks(self, actions):
        plan = self.loop.plan.copy()
        for row, *picks in actions:
            plan[row, SPENDS:] *= plan[row, :SPENDS].tolist() == picks
            plan[row, SPOT:SPENDS] = picks
        self.loop.features.drop_charges_after_actions(plan)
        return plan

    def objectives(self):
        if self.chosen not in self.known:
            plans, seeds = np.tile(self.picks(self.chosen), (1, DICE, 1, 1)), np.arange(1, DICE + 1)[None]
            results = self.playouts.play(self.loop.features.options, plans, seeds, Deadline(None))
            self.known[self.chosen] = tuple(results[0].mean(axis=0).tolist())
        return self.known[self.chosen]

    def orders(self, actions):
        loop = copy(self.loop)
        loop.plan = self.picks(actions)
        return priced_orders(loop)


def mostly_the_engines(game, rng):
    return game.legal_actions()[0] if rng.random() < KEEP else rng.choice(game.legal_actions())


def by_pareto_search(loop, seconds):
    game, end = Turn(loop), processor_seconds() + seconds
    # Hypervolumes are measured from the worst of the ranges, which should lie near the plans.
    points, losses = game.objectives()
    game.ranges = ((0, 2 * points + 40), (2 * losses + 500, -200))
    search = Mcts(game, policy=mostly_the_engines)
    while processor_seconds() < end:
        search.search(iterations=10)
    return best_of(game)


def by_random_plans(loop, seconds):
    game, end, rng = Turn(loop), processor_seconds() + seconds, np.random.default_rng(0)
    while processor_seconds() < end:
        for _ in range(10):
            plan, keep = game.copy(), rng.random()
            for choices in game.choices:
                plan.apply(choices[0 if rng.random() < keep else rng.integers(len(choices))])
            plan.objectives()
    return best_of(game)


def best_of(game):
    """As many as `solve` would judge: the best ranks of dominance, spread along the front."""
    tried, values = list(game.known), np.array(list(game.known.values())) * (-1, 1)
    ranks, chosen = moocore.pareto_rank(values), []
    for rank in np.unique(ranks):
        layer = sorted(np.flatnonzero(ranks == rank), key=lambda index: values[index, 0])
        count = min(len(layer), len(BOLDNESS) - len(chosen))
        chosen += [layer[place] for place in np.linspace(0, len(layer) - 1, count).round().astype(int)]
    return [game.orders(tried[index]) for index in chosen]


def compare(battle, iterations):
    """Each way's share of the hypervolume of all their plans together, and the seconds that each had."""
    loop = HybridAgent().best_turn(battle, TurnRequest("hybrid", Limit(iterations=iterations), workers=1))
    own, start = priced_orders(loop), processor_seconds()
    ways = {
        "Weighted prices, as in `solve`": [plan.with_real_dice for plan in trade_offs(loop, Deadline(None), iterations)]
    }
    seconds = processor_seconds() - start
    ways["`pareto`, unit by unit"] = by_pareto_search(loop, seconds)
    ways["Random plans"] = by_random_plans(loop, seconds)
    ways["The engine's own plan alone"] = []

    def judged(plans):
        outcomes = judge_outcomes(battle, plans, seconds=None, seed=1, workers=1)
        return [(-each.points.mean, each.losses.mean) for each in outcomes]

    (own_values,) = judged([own])
    values = {name: [own_values, *judged(plans)] for name, plans in ways.items()}
    every = np.concatenate(list(values.values()))
    front = moocore.filter_dominated(every)
    reference = np.max([*front, own_values], axis=0) + MARGIN * np.ptp([*front, own_values], axis=0) + 1e-6
    whole = moocore.hypervolume(every, ref=reference)
    return {name: moocore.hypervolume(each, ref=reference) / whole for name, each in values.items()}, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=20)
    parser.add_argument("--iterations", type=int, default=200)
    add_armies_option(parser)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.positions)
    battles = (open_position(seed, options.armies, (6, 12), ("classic", "tournament")[seed // 4 % 2]) for seed in seeds)
    results, seconds = zip(*(compare(battle, options.iterations) for battle in battles), strict=True)
    print(f"{len(results)} positions, with {np.median(seconds):.1f} s of processor time for each way at the median.\n")
    print("| Plans by | Share of the joint hypervolume | Less the first row's | Best in |\n|---|---|---|---|")
    first = next(iter(results[0]))
    for name in results[0]:
        share = _shown([each[name] for each in results])
        lead = _shown([each[name] - each[first] for each in results]) if name != first else ""
        print(f"| {name} | {share} | {lead} | {sum(each[name] == max(each.values()) for each in results)} |")


def _shown(values):
    mean, (low, high) = estimate(values)
    return f"{mean:.2f} ({low:.2f} to {high:.2f})"


if __name__ == "__main__":
    main()
