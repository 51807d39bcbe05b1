"""The price of every option at once, by Bayesian linear regression on playouts of whole plans.

Each playout varies all units, so it is evidence about each (Naïve MCTS; Linear Side Information). Plans are drawn by
Thompson sampling, so playouts go to the options that may yet prove best. Prices are in standard deviations of a
playout's luck, so that one prior serves for close battles and for lopsided ones.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from planner.evaluation.evaluator import SURE
from planner.rules.actions import Action
from planner.search.prices.plan_features import (
    CHARGE_FEATURES,
    SHARED,
    SHOT_FEATURES,
    SPENDING_FEATURES,
    SPOT_FEATURES,
    TARGET_FEATURES,
    PlanFeatures,
    Reals,
)
from planner.search.prices.plan_playouts import CHARGE, PICKS, SHOT, SPENDS, SPOT, Picks

USUAL_LUCK = 0.1
SPENDING_SPREAD = 0.03
SPOT_GROWTH = 1.4  # where a unit stands matters more with its size than whom it attacks
EXPLORATION = 1.25  # each weight's deviation is worked out alone, and so is too small
STYLE_PLAYOUTS = 1000  # that halve the variance of a plan's style
SOLVER_STEPS = 20
MOST_KEPT = 12_000  # playouts. Earlier ones are folded into the prior, so that a fit never takes long.

LEAST_SPREAD = 0.25  # of the first prior's, in that one: prices shift as the plan and the horizon do


class Prices(NamedTuple):
    spots: Reals
    attacks: dict[int, Reals]
    targets: Reals  # at each amount
    spendings: Reals


class Pricing:
    weights: Reals
    scores: Reals
    luck: float  # the deviation of a playout's score within its group

    def __init__(self, features: PlanFeatures, seed: int, earlier: "Pricing | None" = None) -> None:
        """What was learnt `earlier` in the turn is kept, except about spots."""
        self.features, self.rng = features, np.random.default_rng(seed)
        self.prior, self.spread = np.zeros(features.width), np.zeros(features.width)
        self.prior[: len(SHARED)], self.spread[: len(SHARED)] = np.transpose(
            [features.prior.shared[name] for name in SHARED]
        )
        self.spread[features.target_columns] = features.prior.target
        self.spread[features.spending_columns] = SPENDING_SPREAD * features.size[:, None]
        for kind, columns in features.own_columns.items():
            self.spread[columns] = features.prior.own[kind] * features.size[:, None] ** (
                SPOT_GROWTH if kind == SPOT else 1
            )
        if earlier:
            self.prior[: features.lasting] = earlier.weights[: features.lasting]
        self.weights, self.deviations = self.prior.copy(), self.spread.copy()
        self.luck = earlier.luck if earlier else USUAL_LUCK
        self.penalties: dict[int, Reals] = {}  # taken off the prices of shots and of charges, to vary the plan
        self.playouts, self._least_spread = 0, LEAST_SPREAD * self.spread
        self._start_afresh()

    def _start_afresh(self) -> None:
        width = self.features.width
        self.prior, self.spread = self.weights, np.maximum(self.deviations, self._least_spread)
        self.rows = sparse.csr_array((0, width))
        self.scores, self._counts = np.zeros((0, 0)), np.zeros(0)  # by group
        self._evidence, self._shift = np.zeros(width), np.zeros(width)

    def prices(self) -> Prices:
        features, weights = self.features, self.weights
        parts = SPOT_FEATURES, SHOT_FEATURES, CHARGE_FEATURES, SPENDING_FEATURES, TARGET_FEATURES
        of_spot, of_shot, of_charge, of_spending, of_target, _ = np.split(weights, np.cumsum([*map(len, parts)]))
        spots = np.where(features.offered, features.of_spot @ of_spot + weights[features.spot_columns], -np.inf)
        attacks = {
            kind: np.where(
                features.allowed[kind],
                features.of_attack[kind] @ shared + features.stakes[kind] * weights[features.attack_columns[kind]],
                -np.inf,
            )
            for kind, shared in ((SHOT, of_shot), (CHARGE, of_charge))
        }
        # The planner needs a target's worth never to fall.
        each = np.maximum(of_target + weights[features.target_columns], 0)
        spendings = features.of_spending @ of_spending + weights[features.spending_columns][:, None, :, None]
        charges = slice(attacks[CHARGE].shape[-1])
        spendings[:, :, CHARGE, charges] += features.lifts[:, :, CHARGE, charges] * np.nan_to_num(
            attacks[CHARGE], neginf=0
        )
        spendings[~features.spendings["offered"]] = -np.inf
        attacks |= {kind: attacks[kind] - penalty for kind, penalty in self.penalties.items()}
        return Prices(spots, attacks, np.einsum("taf,tf->ta", features.curves, each), spendings)

    def gains(self, plan: Picks) -> Prices:
        """The prices, with what each option adds to the targets if the other units keep to the plan."""
        features, prices = self.features, self.prices()
        own = features.dealt(plan[None])[0]
        others, units = own.sum(axis=0) - own, np.arange(len(plan))[:, None, None]

        def added(rows: Picks, amounts: Picks) -> Reals:
            before, sizes = others[units, rows], features.sizes[rows]
            return np.asarray(
                prices.targets[rows, np.minimum(before + amounts, sizes)]
                - prices.targets[rows, np.minimum(before, sizes)]
            )

        objectives = np.arange(len(features.enemies), len(features.sizes))
        spots = prices.spots + added(objectives[None, None], features.control).sum(axis=-1)
        attacks = {
            kind: each + (added(features.aims[kind], features.amounts[kind]) if features.enemies else 0)
            for kind, each in prices.attacks.items()
        }
        lost_charge = attacks[CHARGE].max(axis=-1, keepdims=True) - attacks[CHARGE][..., :1]
        attacks[SHOT] -= np.where(features.actions[SHOT] == Action.ACT, lost_charge, 0)
        return prices._replace(spots=spots, attacks=attacks)

    def as_win_chance(self, price: float) -> float:
        """In points."""
        return float(100 * price * self.luck / SURE)

    def draw(self, plan: Picks, count: int) -> Picks:
        """Plans that are each the best under one guess at the true prices, unit by unit, with room for all."""
        features, gains, units = self.features, self.gains(plan), np.arange(len(plan))
        plans, spots = np.zeros((count, len(plan), PICKS), np.int64), best_from_each_spot(gains)
        guesses = self._guess(spots, self.deviations[features.spot_columns], count) + self._styles(count)
        taken = np.zeros(guesses.shape, bool)
        for unit in self.rng.permutation(units):
            plans[:, unit, SPOT] = np.where(taken[:, unit], -np.inf, guesses[:, unit]).argmax(axis=-1)
            taken |= features.clashes[unit, plans[:, unit, SPOT]]
        for kind, each in gains.attacks.items():
            deviations = features.stakes[kind] * self.deviations[features.attack_columns[kind]]
            picked = units, plans[..., SPOT]
            plans[..., kind] = self._guess(each[picked], deviations[picked], count).argmax(axis=-1)
        features.drop_charges_after_actions(plans)
        if features.spendings["offered"].any():
            self._spend(plans, gains.spendings)
        return plans

    def _spend(self, plans: Picks, prices: Reals) -> None:
        """The best stratagems first, while there are points to pay for them."""
        features, each, served = self.features, np.arange(len(plans)), self.features.served(plans)
        guesses = self._guess(prices[served], self.deviations[features.spending_columns], len(plans)).reshape(
            len(plans), -1
        )
        listed, left = features.spendings[served].reshape(guesses.shape), np.full(len(plans), features.budget)
        while (guesses := np.where(listed["cost"] <= left[:, None], guesses, -np.inf)).max() > 0:
            best = guesses.argmax(axis=1)
            taken, chosen = guesses[each, best] > 0, listed[each, best]
            plans[each, best // SPENDS, SPENDS + best % SPENDS] |= taken
            left -= taken * chosen["cost"]
            guesses[listed["rivalry"] == chosen["rivalry"][:, None]] = -np.inf

    def _styles(self, count: int) -> Reals:
        """A plan is wary or fierce as a whole, since one unit that hides only turns the fire on another."""
        deviations = np.array([self.features.prior.shared[name][1] for name in SPOT_FEATURES]) / np.sqrt(
            1 + self.playouts / STYLE_PLAYOUTS
        )
        styles = self._guess(np.zeros((1, len(deviations))), deviations, count)[:, 0]
        return np.tensordot(styles, self.features.of_spot, (-1, -1))

    def _guess(self, gains: Reals, deviations: Reals, count: int) -> Reals:
        return gains + EXPLORATION * deviations * self.rng.standard_normal((count, *gains.shape[-2:]), np.float32)

    def learn(self, plans: Picks, scores: Reals, fade: float) -> None:
        """Each row of scores had common dice, so only the differences within it count."""
        if self.scores.size > MOST_KEPT:
            self._start_afresh()
        group, rows = scores.shape[1], self.features.rows(plans)
        self.playouts += scores.size
        # Earlier plans were further from the best, where prices differ.
        self._counts = np.append(self._counts * fade, np.ones(len(scores)))
        self.scores = np.concatenate([self.scores.reshape(-1, group), scores - scores.mean(axis=1, keepdims=True)])
        self.rows = sparse.vstack([self.rows, rows], format="csr")
        squares = np.bincount(rows.indices, rows.data**2, rows.shape[1])
        self._evidence = fade * self._evidence + np.maximum(squares - rows.sum(axis=0) ** 2 / scores.size, 0)
        self.luck = np.sqrt(np.average((self.scores**2).sum(axis=1), weights=self._counts) / (group - 1))
        if self.luck > 1e-9:
            self._fit()

    def _fit(self) -> None:
        """Ridge regression, for the shift from the prior in its own deviations."""
        rows, columns, spread, shape = self.rows, self.rows.T, self.spread, self.scores.shape

        def pull(errors: Reals) -> Reals:
            errors = errors.reshape(shape)
            return np.asarray(
                spread * (columns @ ((errors - errors.mean(axis=1, keepdims=True)) * self._counts[:, None]).ravel())
            )

        precision, size = 1 + self._evidence * spread**2, (len(spread),) * 2
        system = LinearOperator(size, lambda shift: shift + pull(rows @ (spread * shift)), dtype=float)
        errors = self.scores.ravel() / self.luck - rows @ self.prior
        jacobi = LinearOperator(size, lambda values: values / precision, dtype=float)
        self._shift = cg(system, pull(errors), self._shift, rtol=0.01, maxiter=SOLVER_STEPS, M=jacobi)[0]
        self.weights, self.deviations = self.prior + spread * self._shift, spread / np.sqrt(precision)


def best_from_each_spot(gains: Prices) -> Reals:
    return gains.spots + sum(each.max(axis=-1) for each in gains.attacks.values())
