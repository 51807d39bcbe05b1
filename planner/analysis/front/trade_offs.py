"""Plans from the safest to the boldest. Playouts price every option twice, in points and in losses, and Fast Downward
plans by several weighted sums of the two."""

import math
from collections.abc import Iterator
from copy import copy

import numpy as np

from planner import clock
from planner.analysis.best_turn import whole_plan
from planner.analysis.front.outcomes import LOSSES, POINTS, OutcomePlayouts
from planner.clock import Deadline
from planner.pddl.loop import MOST_DRAWN, PricingLoop
from planner.pddl.plan import Plan
from planner.search.prices.plan_features import SHARED, PlanFeatures
from planner.search.prices.plan_playouts import PICKS, Picks
from planner.search.prices.pricing import Pricing

# The weight of points, where losses have the rest. The ends come first, in case time runs out.
BOLDNESS = (0.0, 1.0, 0.4, 0.2, 0.7, 0.1, 0.55)
# The weight of the prices in win chance, at each fit. They lead at first, and in the end settle what the others leave.
WIN_WEIGHTS = (1.0, 0.6, 0.4, 0.3, 0.2, 0.15)
FITS_A_PLAN = 3
SPREAD = 2.0  # times the prior's for win chance, since one order tells more on one round than on the battle
FADE = 0.85
GROUP = 8  # plans that share their dice


def trade_offs(loop: PricingLoop, deadline: Deadline, iterations: int | None) -> Iterator[Plan]:
    """They differ from each other and from the loop's own. An iteration is a playout for each unit."""
    if not loop.has_choices:
        return
    search, seen = TradeOffs(loop, deadline), [loop.plan]
    search.price(iterations)
    for index in range(len(BOLDNESS)):
        if deadline.passed:
            return
        picks = search.plan_again(index, WIN_WEIGHTS[-1])
        if not any(np.array_equal(picks, each) for each in seen):
            seen.append(picks)
            yield search.worded(picks)


class TradeOffs:
    def __init__(self, loop: PricingLoop, deadline: Deadline) -> None:
        self.loop, self.deadline, self.rng = loop, deadline, loop.pricing.rng
        self.points, self.safety = _unpriced(loop.features), _unpriced(loop.features)
        self.playouts = OutcomePlayouts(loop.battle, len(loop.playouts.workspaces), pinned=loop.offers.steps)
        self.plans = [loop.plan] * len(BOLDNESS)
        self._group_seconds = math.inf

    def price(self, iterations: int | None) -> None:
        """Every playout informs every plan, whichever it was drawn round."""
        groups = iterations and math.ceil(iterations * len(self.loop.plan) / GROUP / len(WIN_WEIGHTS))
        planning, wording = self._seconds_a_plan()
        for fit, win_weight in enumerate(WIN_WEIGHTS):
            spare = self.deadline.left - len(BOLDNESS) * (planning + wording)
            can_plan_twice = spare > 2 * len(BOLDNESS) * planning
            if fit == FITS_A_PLAN and can_plan_twice:
                self.plans = [self.plan_again(index, win_weight) for index in range(len(BOLDNESS))]
                spare -= len(BOLDNESS) * planning
            self._fit(Deadline(spare / (len(WIN_WEIGHTS) - fit)), groups, win_weight)

    def _seconds_a_plan(self) -> tuple[float, float]:
        """To make one, and to put it into orders."""
        if self.deadline.left == math.inf:
            return 0.0, 0.0
        start = clock.now()
        self.worded(self.loop.plan)
        return self.loop.planning_seconds, clock.now() - start

    def _fit(self, deadline: Deadline, most: int | None, win_weight: float) -> None:
        plans, results, played = [], [], 0
        mixes = [self._mixed(boldness, win_weight) for boldness in BOLDNESS]
        while played != most and not deadline.passed:
            start = clock.now()
            count = min(most - played if most else int(deadline.left / self._group_seconds) + len(mixes), MOST_DRAWN)
            each = math.ceil(count * GROUP / len(mixes))
            drawn = np.concatenate([mix.draw(plan, each) for mix, plan in zip(mixes, self.plans, strict=True)])
            drawn = self.rng.permutation(drawn)[: count * GROUP]
            seeds = self.rng.integers(1, 2**31, (count, 1)).repeat(GROUP, axis=1)
            rows = drawn.reshape(*seeds.shape, -1, PICKS)
            results.append(self.playouts.play(self.loop.features.options, rows, seeds, deadline))
            plans.append(drawn[: GROUP * len(results[-1])])
            played += len(results[-1])
            self._group_seconds = (clock.now() - start) / max(len(results[-1]), 1)
        if played:
            self.points.learn(np.concatenate(plans), np.concatenate(results)[..., POINTS], FADE)
            self.safety.learn(np.concatenate(plans), -np.concatenate(results)[..., LOSSES], FADE)

    def _mixed(self, boldness: float, win_weight: float) -> Pricing:
        """Prices are in deviations of a playout's luck, so points and losses need no rate of exchange."""
        mixed, parts = copy(self.loop.pricing), ((boldness, self.points), (1 - boldness, self.safety))
        mixed.weights = win_weight * mixed.weights + sum(weight * each.weights for weight, each in parts)
        mixed.deviations = np.hypot(*(weight * each.deviations for weight, each in parts))
        mixed.playouts = self.points.playouts
        return mixed

    def plan_again(self, index: int, win_weight: float) -> Picks:
        loop = copy(self.loop)
        loop.pricing, loop.plan = self._mixed(BOLDNESS[index], win_weight), self.plans[index]
        loop.deadline = self.deadline
        loop.plan_again()
        return loop.plan

    def worded(self, picks: Picks) -> Plan:
        """Its value and its reasons are in win chance, as any plan's."""
        loop = copy(self.loop)
        loop.plan = picks
        return whole_plan(loop)


def _unpriced(features: PlanFeatures) -> Pricing:
    """The prior for win chance says how large a price may be, but not its sign."""
    pricing = Pricing(features, seed=0)
    spread = pricing.spread.copy()
    spread[: len(SHARED)] = np.hypot(spread, pricing.prior)[: len(SHARED)]
    pricing.prior = pricing.weights = np.zeros(features.width)
    pricing.spread = pricing.deviations = SPREAD * spread
    return pricing
