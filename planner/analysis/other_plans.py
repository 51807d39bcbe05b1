"""The next best plans that really differ, as in Diverse M-Best: what an earlier plan does is made ever dearer."""

from collections.abc import Sequence

import numpy as np

from planner.analysis.best_turn import priced_orders, whole_plan
from planner.analysis.differences import APART, Job, jobs_in, parts_that_differ
from planner.clock import Deadline
from planner.heuristics.threat import points_left
from planner.pddl.loop import PricingLoop
from planner.pddl.plan import Plan
from planner.rules.actions import Action
from planner.search.prices.plan_features import Reals
from planner.search.prices.plan_playouts import CHARGE, SHOT

DIFFERENT_SHARE = 0.25  # of the points of the units that have a choice
FIRST_PENALTY = 0.03  # for a unit of the mean size, in deviations of a playout's luck
GROWTH, MOST_RAISES = 1.7, 14
PRICING_SHARE = 0.5  # of the time for one plan


class OtherPlans:
    """A unit does another job if it ends its move elsewhere or charges otherwise, or, once the moves are over, shoots
    at something else.
    """

    def __init__(self, loop: PricingLoop, first: Plan) -> None:
        self.loop, self.battle, features = loop, loop.battle, loop.features
        self.earlier = [jobs_in(self.battle, first.with_real_dice)]
        self.names = [self.battle.names.units[unit] for unit in features.units]
        self.kinds = [CHARGE] if self.battle.phase == "movement" else [SHOT, CHARGE]
        attacks = [(features.allowed[kind][:, 0].sum(axis=-1) > 1) for kind in self.kinds]
        has_choice = np.any([features.offered.sum(axis=1) > 1, *attacks], axis=0)
        board, state = self.battle.snapshot()
        self.points = has_choice * np.array([max(points_left(board, state, unit), 1) for unit in features.units])

    def next_plan(self, seconds: float | None, iterations: int | None) -> Plan | None:
        """None if there is no other, or no time to find it."""
        self.loop.deadline, penalties = Deadline(seconds), np.full(len(self.earlier), FIRST_PENALTY)
        if not (self.points.any() and (plan := self._differing(penalties))):
            return None
        self.loop.pricing.penalties = self._penalties(penalties)
        self.loop.price_round_the_plan(seconds and PRICING_SHARE * self.loop.deadline.left, iterations)
        plan = self._differing(penalties / GROWTH) or plan
        self.earlier.append(jobs_in(self.battle, plan.with_real_dice))
        return plan

    def _differing(self, penalties: Reals) -> Plan | None:
        """It raises, in place, the penalty of each earlier plan that the best is too like."""
        for _ in range(MOST_RAISES):
            if self.loop.deadline.passed:
                break
            self.loop.pricing.penalties = self._penalties(penalties)
            self.loop.plan_again()
            self.loop.pricing.penalties = {}  # so that values and reasons are the true ones
            jobs = jobs_in(self.battle, priced_orders(self.loop))
            too_like = [self._share_differing(jobs, each) < DIFFERENT_SHARE for each in self.earlier]
            if not any(too_like):
                return whole_plan(self.loop)
            penalties[too_like] *= GROWTH
        return None

    def _share_differing(self, jobs: dict[str, Job], others: dict[str, Job]) -> float:
        parts = np.array([parts_that_differ(jobs[name], others[name]) for name in self.names])
        return float(np.average(parts[:, [0, *self.kinds]].any(axis=1), weights=self.points))

    def _penalties(self, each: Reals) -> dict[int, Reals]:
        sizes = (self.points / self.points[self.points > 0].mean())[:, None, None]
        return {
            kind: sizes * np.tensordot(each, [self._alike(jobs, kind) for jobs in self.earlier], 1)
            for kind in self.kinds
        }

    def _alike(self, jobs: dict[str, Job], kind: int) -> Reals:
        """By unit, spot and attack: 1 if that is what the earlier plan has it do."""
        features, own = self.loop.features, [jobs[name] for name in self.names]
        spots, places = features.spots, np.array([job.place or (np.nan, np.nan) for job in own])
        near = np.hypot(spots["spot"]["x"] - places[:, :1], spots["spot"]["y"] - places[:, 1:]) <= APART
        near |= spots["spot"]["objectives"] & np.array([[job.objectives] for job in own]) != 0
        in_place = np.where(spots["off_table"], np.isnan(places[:, :1]), near)
        return np.asarray(
            in_place[..., None]
            & (self._aims(kind) == _column([job.shot if kind == SHOT else job.charge for job in own])),
            float,
        )

    def _aims(self, kind: int) -> np.ndarray:
        """The name of each attack's target, as a job has it."""
        features, names = self.loop.features, self.battle.names
        aims = np.array([*(names.units[enemy] for enemy in features.enemies), None], object)[features.aims[kind]]
        aims[~np.isin(features.actions[kind], (Action.SHOOT, Action.CHARGE))] = None
        for row, spot, pick in np.argwhere(features.actions[kind] == Action.ACT).tolist():
            aims[row, spot, pick] = names.mission_actions[features.options[row].spots[spot].shots[pick - 1].card]
        return np.asarray(aims)


def _column(names: Sequence[str | None]) -> np.ndarray:
    return np.array(names, object)[:, None, None]
