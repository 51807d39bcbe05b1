"""The best turn: playouts price the options, Fast Downward plans by those prices, and playouts test round its plan."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from planner import clock
from planner.clock import Deadline
from planner.cores import default_workers
from planner.errors import OutOfTime, SolverFailed
from planner.pddl.encoding.sas import sas_text
from planner.pddl.encoding.task import Task, Vocabulary
from planner.pddl.model.choices import HUNDREDTHS, Choice
from planner.pddl.model.neighbourhood import Subproblem
from planner.pddl.model.priced import PricedTurn
from planner.pddl.optimise.anytime import Budget
from planner.pddl.optimise.lagrangian import find_prices
from planner.pddl.optimise.pruning import prune
from planner.pddl.solvers.downward import Outcome, search_task
from planner.rules.battle import Battle
from planner.search.pins.options import PinnedOptions
from planner.search.pins.pin import Pin
from planner.search.prices.plan_features import PlanFeatures
from planner.search.prices.plan_playouts import CHARGE, PICKS, SHOT, SPOT, PlanPlayouts
from planner.search.prices.pricing import Pricing
from planner.search.settings import BattleSettings

GROUP = 16  # plans that share their dice
NEW_SPOTS = 3  # for a unit, after each plan
DEEPEN_AFTER = (200, 1500)  # playouts a unit: as luck averages out, the evaluation's errors matter more
MOST_DRAWN = 256  # groups at once
FITS_A_ROUND = 3  # a fit is far quicker than a plan
FADE = 0.5  # the weight that the first playouts have left at the end
REGRET = 0.08  # in deviations of a playout's luck: an option that is worse than the best by more is not offered
EFFORT = 2000  # combinations of subplans that Fast Downward is given
SEARCH = "astar(blind(),verbosity=silent)"  # its log would take longer than its search
PLANNING_SHARE = 0.12  # of a short time; of a long one it is less
MOST_UNITS = 20  # in one task for Fast Downward
LARGE_BATTLE = 60  # units, past which a group of playouts is smaller, so that the clock is looked at often enough
PLANNING_SECONDS = (0.01, 0.0012)  # roughly, for a plan and for each unit in it


class PricingLoop:
    """`plan` is always the best so far. At first it is the script's."""

    def __init__(
        self,
        battle: Battle,
        settings: BattleSettings,
        budget: Budget,
        earlier: Pricing | None = None,
        pins: Sequence[Pin] = (),
    ) -> None:
        self.battle, self.deadline = battle, budget.deadline
        self.offers = PinnedOptions(battle, pins, settings.places, self.deadline)
        features = self._features()
        self.pricing = Pricing(features, budget.seed, earlier)
        self.playouts = PlanPlayouts(battle, settings, budget.workers or default_workers(), pinned=self.offers.steps)
        self.plan = np.zeros((len(features.units), PICKS), np.int64)
        self.plan[:, SPOT] = features.spots["usual"].argmax(axis=1)
        first_spots = features.spots[range(len(self.plan)), self.plan[:, SPOT]]
        self.plan[:, SHOT], self.plan[:, CHARGE] = first_spots["shot_count"] > 0, first_spots["charges"]["usual"][:, 0]
        features.drop_charges_after_actions(self.plan)
        self.plans_made, self._horizon = 0, self.playouts.workspaces[0].playouts.horizon
        self._group = GROUP // (1 if len(battle.names.units) <= LARGE_BATTLE else 4)
        self.planning_seconds = PLANNING_SECONDS[0] + PLANNING_SECONDS[1] * len(self.plan)
        self._group_seconds = math.inf

    def _features(self) -> PlanFeatures:
        return PlanFeatures(self.offers.view, self.offers.options, self.offers.chargers)

    @property
    def features(self) -> PlanFeatures:
        return self.pricing.features

    @property
    def has_choices(self) -> bool:
        return bool(
            self.features.offered.shape[1] > 1
            or any(each.sum(axis=-1).max() > 1 for each in self.features.allowed.values())
        )

    def run(self, iterations: int | None, least_rounds: int, progress: Callable[[float], object] | None = None) -> None:
        """An iteration is a playout for each unit. `progress` is told the value of each plan."""
        if self.deadline.left < self.planning_seconds:
            raise OutOfTime("there is no time left to plan.")
        groups = iterations and math.ceil(iterations * len(self.plan) / self._group)
        rounds = self._rounds(groups, least_rounds) if self.has_choices else 1
        fits = rounds * FITS_A_ROUND
        for rounds_after in reversed(range(rounds)):
            for fits_after in reversed(range(FITS_A_ROUND if self.has_choices else 0)):
                for_playouts = self.deadline.left - (rounds_after + 1.2) * self.planning_seconds
                seconds = for_playouts / (rounds_after * FITS_A_ROUND + fits_after + 1)
                self._price(Deadline(seconds), groups and math.ceil(groups / fits), FADE ** (1 / fits))
            value = self.plan_again()
            if progress:
                progress(value)
            if self.deadline.left < self.planning_seconds:
                break
            if rounds_after and self.battle.phase == "movement":
                self.offers.widen(self.plan[:, SPOT].tolist(), NEW_SPOTS)
                self.pricing.features = self._features()

    def plan_again(self) -> float:
        """By the prices as they are. Returns the plan's value."""
        start = clock.now()
        priced = PricedTurn(self.battle, self.pricing, self.plan, REGRET)
        choice = self.choose(priced)
        self.plan, self.planning_seconds = priced.plan_of(choice), (self.planning_seconds + clock.now() - start) / 2
        return priced.turn.value(choice) / HUNDREDTHS

    def price_round_the_plan(self, seconds: float | None, iterations: int | None) -> None:
        """More playouts, with no new plan and no new spots."""
        groups = iterations and math.ceil(iterations * len(self.plan) / self._group / FITS_A_ROUND)
        for _ in range(FITS_A_ROUND):
            self._price(Deadline(seconds and seconds / FITS_A_ROUND), groups, 1.0)

    def _rounds(self, groups: int | None, least: int) -> int:
        limits = [min(max(least, round(math.log2(groups)) - 2), groups)] if groups else []
        if (affordable := PLANNING_SHARE * self.deadline.left / self.planning_seconds) < math.inf:
            limits.append(max(round(min(affordable, 4 * math.sqrt(affordable))), min(least, int(3 * affordable))))
        return max(min(limits), 1)

    def _price(self, deadline: Deadline, most: int | None, fade: float) -> None:
        """Play groups of plans on common dice, until the deadline or until `most` groups are played."""
        plans, scores, played = [], [], 0
        while played != most and not deadline.passed:
            start, workers = clock.now(), len(self.playouts.workspaces)
            count = most - played if most else max(int(deadline.left / self._group_seconds), 1) + workers
            count = min(count, MOST_DRAWN)
            drawn = self.pricing.draw(self.plan, count * self._group)
            seeds = self.pricing.rng.integers(1, 2**31, (count, 1)).repeat(self._group, axis=1)
            scores.append(
                self.playouts.play(self.features.options, drawn.reshape(*seeds.shape, -1, PICKS), seeds, deadline)
            )
            plans.append(drawn[: scores[-1].size])
            played += len(scores[-1])
            self._group_seconds = (clock.now() - start) / max(len(scores[-1]), 1)
        if played:
            self.pricing.learn(np.concatenate(plans), np.concatenate(scores), fade)
            doublings = sum(self.pricing.playouts > each * len(self.plan) for each in DEEPEN_AFTER)
            self.playouts.look_ahead(self._horizon * 2**doublings)

    def choose(self, priced: PricedTurn) -> Choice:
        """A large army is planned a stretch of the line at a time."""
        turn, choice, words = priced.turn, priced.choice, Vocabulary(priced.turn)
        deadline = Deadline(self.deadline.left + self.planning_seconds)  # a little late is better than a round wasted
        solved = True
        for units in np.array_split(range(len(choice)), math.ceil(len(choice) / MOST_UNITS)):
            subproblem = Subproblem(turn, choice, units.tolist())
            prices = find_prices(subproblem)
            prices = replace(prices, ceiling=max(prices.ceiling, subproblem.value + 1))
            task = Task(subproblem, prices.each, prune(subproblem, prices, EFFORT).offered, words)
            result = search_task(sas_text(task), SEARCH, seconds=deadline.left)
            if result.outcome is Outcome.FAILED:
                raise SolverFailed(f"Fast Downward failed.\n{result.detail}")
            choice = turn.adopting(choice, words.options_in(result.steps))
            solved &= bool(result.steps)
        self.plans_made += solved
        return choice
