"""The chance of winning the battle after a plan, from playouts that had no part in choosing it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from planner.analysis.intervals import share_interval
from planner.clock import Deadline
from planner.cores import default_workers
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.search.prices.plan_playouts import PlanPlayouts
from planner.search.settings import FOR_BATTLES

PLAYOUTS = 400  # when time does not bound them
MOST_PLAYOUTS = 4000
DRAW = 0.5
STREAM = 77  # so that the dice are not those of any search with the same seed
# From the script's log odds to those of battles that `hybrid` plays out: `python -m benchmarks.calibration --fit`.
CALIBRATION = (0.94, 0.06, -0.65, 0.24)


class WinChance(NamedTuple):
    """A draw counts as a share of a win. The interval is 95%, for the luck of the playouts alone."""

    mean: float
    interval: tuple[float, float]
    playouts: int
    supposes: str = "the script plays every side after this turn"


class Difference(NamedTuple):
    """Between two win chances. The interval is 95%, and paired: luck that both plans shared does not widen it."""

    mean: float
    interval: tuple[float, float]


class Comparison:
    """Several plans for one turn, each played on the same dice. `chances` are in the order of the plans."""

    def __init__(self, battle: Battle, results: list[list[float]], *, calibrate: bool = True) -> None:
        self._battle, self._results = battle, np.array(results)
        self._is_raw = not calibrate or bool((self._results == DRAW).all())
        self.chances = [self._corrected(_chance_from(each)) for each in results]

    def difference(self, plan: int, other: int) -> Difference:
        """What the plan of this number gains over the other."""
        own, others = self._results[plan], self._results[other]
        middle = float(np.mean(own + others)) / 2
        low, high = (
            self._at(middle + share - 0.5) - self._at(middle - share + 0.5)
            for share in share_interval(((own - others + 1) / 2).tolist())
        )
        mean = self.chances[plan].mean - self.chances[other].mean
        return Difference(mean, (min(low, mean), max(high, mean)))

    def _at(self, share: float) -> float:
        """The win chance of a plan that won this share of the playouts."""
        share = min(max(share, 0.0), 1.0)
        return self._corrected(WinChance(share, (share, share), self._results.shape[1])).mean

    def _corrected(self, raw: WinChance) -> WinChance:
        return raw if self._is_raw else calibrated(raw, self._battle)


def compare_plans(
    battle: Battle,
    plans: Sequence[Sequence[Order] | None],
    *,
    seconds: float | None,
    seed: int,
    workers: int | None = None,
    calibrate: bool = True,
) -> Comparison:
    """For the side whose turn it is. In place of a plan, None has the script play this turn too.

    An empty plan moves and charges with nobody. The plans share the `seconds`.
    """
    deadline, playouts = Deadline(seconds), PLAYOUTS if seconds is None else MOST_PLAYOUTS
    results = list[list[float]]()
    for orders in plans:
        share = Deadline(deadline.left / (len(plans) - len(results)))
        results.append(_results(battle, None if battle.over else orders, share, playouts, seed, workers))
        playouts = len(results[-1])
    return Comparison(battle, [each[:playouts] for each in results], calibrate=calibrate)


def win_chance(
    battle: Battle, orders: Sequence[Order], *, seconds: float | None, seed: int, workers: int | None = None
) -> WinChance:
    return compare_plans(battle, [orders], seconds=seconds, seed=seed, workers=workers).chances[0]


def calibrated(raw: WinChance, battle: Battle) -> WinChance:
    """A plan is chosen against the script, and does less well against an enemy that thinks.

    That is measured only for two sides under the classic rules.
    """
    if battle.turns_left == 1 or len(battle.scenario.sides) > 2 or battle.scenario.rules != "classic":
        return raw
    odds = logit(np.clip([raw.interval[0], smoothed(raw), raw.interval[1]], 1e-4, 1 - 1e-4))
    low, mean, high = (
        float(expit(np.dot(CALIBRATION, calibration_features(each, battle.turns_left)))) for each in odds
    )
    return WinChance(
        mean, (min(low, mean), max(high, mean)), raw.playouts, "both sides then play like the hybrid agent"
    )


def calibration_features(odds: float, turns_left: int) -> list[float]:
    """The script's log odds count for more near the end. A side gains from having the last turn."""
    return [odds, odds / math.sqrt(turns_left), 1, turns_left % 2]


def smoothed(chance: WinChance) -> float:
    """Never 0 or 1, which have no log odds."""
    return (chance.mean * chance.playouts + 0.5) / (chance.playouts + 1)


def scripted_chance(
    battle: Battle, orders: Sequence[Order], deadline: Deadline, playouts: int, seed: int, workers: int | None
) -> WinChance:
    """If the orders are played with real dice, and the script then plays every side to the end."""
    return _chance_from(_results(battle, orders, deadline, playouts, seed, workers))


def _chance_from(results: list[float]) -> WinChance:
    return WinChance(float(np.mean(results)), share_interval(results), len(results))


def _results(
    battle: Battle, orders: Sequence[Order] | None, deadline: Deadline, playouts: int, seed: int, workers: int | None
) -> list[float]:
    player = PlanPlayouts(battle, FOR_BATTLES.changed(horizon=None, blend=0), workers or default_workers(), orders)
    for workspace in player.workspaces:
        workspace.playouts.evaluator.results_only = True
    return list(player.play_orders(playout_seeds(seed, playouts), deadline).tolist())


def playout_seeds(seed: int, playouts: int) -> NDArray[np.int64]:
    return np.random.default_rng([seed % 2**64, STREAM]).integers(1, 2**31, playouts)
