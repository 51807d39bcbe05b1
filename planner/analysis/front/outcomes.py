"""What a plan scores and what it loses, by the time that its side is next to move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.analysis.intervals import Interval, estimate
from planner.analysis.win_chance import MOST_PLAYOUTS, PLAYOUTS, playout_seeds
from planner.clock import Deadline
from planner.cores import default_workers
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.search.prices.options import UnitOptions
from planner.search.prices.plan_features import Reals
from planner.search.prices.plan_playouts import Picks, PinnedSteps, PlanPlayouts, Workspace, play_plans
from planner.search.settings import FOR_BATTLES

# One round, with the command phase that ends it. The enemy varies as in pricing, so no plan can rely on its script.
ONE_ROUND = FOR_BATTLES.changed(horizon=2, blend=0, evaluation="material", variety=0.1)
POINTS, LOSSES = range(2)
DIGITS = (1, 0)  # of each, as they are shown and compared


class Mean(NamedTuple):
    mean: float
    interval: Interval | None  # 95%, which takes two playouts


class Outcome(NamedTuple):
    points: Mean  # victory points that the team gains
    losses: Mean  # army points that it loses
    playouts: int


class OutcomePlayouts(PlanPlayouts):
    """Each playout gives the team's points and its losses."""

    score_shape = (2,)

    def __init__(
        self, battle: Battle, workers: int, orders: Sequence[Order] = (), pinned: PinnedSteps | None = None
    ) -> None:
        super().__init__(battle, ONE_ROUND, workers, orders, pinned=pinned)
        board, start = self.workspaces[0].board, self.workspaces[0].start
        team, profiles = board.sides[start.side].team, _table(board.profiles)[: board.unit_count]
        self._allies = (_table(board.sides)["team"] == team)[: board.side_count]
        self._wound_worths = profiles["wound_worth"] * (profiles["team"] == team)
        self._play_row = self._play_and_count

    def _play_and_count(
        self, work: Workspace, options: list[UnitOptions], plans: Picks, seeds: NDArray[np.int64], scores: Reals
    ) -> None:
        """One at a time, since each leaves its last position in the workspace."""
        ends, unused, sides, units = (work.start, work.state), np.zeros(1), len(self._allies), len(self._wound_worths)
        before, after = (np.asarray(each.score)[:sides] for each in ends)
        had, has = (_table(each.units)["wounds"][:units] for each in ends)
        for index in range(len(seeds)):
            play_plans(work, options, plans[index : index + 1], seeds[index : index + 1], unused)
            scores[index] = (after - before) @ self._allies, (had - has) @ self._wound_worths


def _table(records: object) -> NDArray[np.void]:
    return np.asarray(records)


def judge_outcomes(
    battle: Battle, plans: Sequence[Sequence[Order]], *, seconds: float | None, seed: int, workers: int | None = None
) -> list[Outcome]:
    """On the same dice, which had no part in making the plans. These share the `seconds`."""
    deadline, results = Deadline(seconds), list[Reals]()
    seeds = playout_seeds(seed, PLAYOUTS if seconds is None else MOST_PLAYOUTS)
    for orders in plans:
        share = Deadline(deadline.left / (len(plans) - len(results)))
        results.append(OutcomePlayouts(battle, workers or default_workers(), orders).play_orders(seeds, share))
        seeds = seeds[: len(results[-1])]
    return [
        Outcome(_mean(each[: len(seeds), POINTS]), _mean(each[: len(seeds), LOSSES]), len(seeds)) for each in results
    ]


def _mean(values: Reals) -> Mean:
    return Mean(float(values.mean()), estimate(values.tolist()).interval)


def undominated(outcomes: Sequence[Outcome]) -> list[int]:
    """The numbers of those on the Pareto front, the safest first. Of two that would be shown alike, the earlier."""
    import moocore  # only `--front` pays for loading it

    shown = [(round(each.points.mean, DIGITS[POINTS]), round(each.losses.mean, DIGITS[LOSSES])) for each in outcomes]
    distinct = list(dict.fromkeys(shown))
    kept = moocore.is_nondominated(distinct, maximise=[True, False])
    return [shown.index(each) for each in sorted(each for each, is_kept in zip(distinct, kept, strict=True) if is_kept)]
