"""A game with several objectives as the search loop sees it."""

import math
import random
from collections import Counter
from collections.abc import Hashable

from planner.errors import InputError
from planner.games.game import Game
from planner.games.objectives.front import Point
from planner.games.objectives.game import MultiObjectiveGame, checked_ranges, checked_values, shares
from planner.games.simulator import LONGEST_PLAYOUT, Evaluation, GameSimulator, Policy, legal_actions_of
from planner.mcts.tree import Reals

NO_CHANCE = (
    "method 'pareto' is for games with no chance, since a front would keep only the luckiest playouts. "
    "Make the choices first, and have `objectives` return their means over a fixed set of dice."
)
ONE_TEAM = (
    "method 'pareto' is for one team, since a front would count on the help of the others. "
    "Have `to_act` return 0 or Game.OVER, leave out `scores`, and let `apply` play the others' replies."
)


class ObjectivesSimulator(GameSimulator):
    game: MultiObjectiveGame
    reached: Point  # by the last playout, from where it began
    guide: tuple[Hashable, ...] = ()  # the actions that the next playout is to imitate

    def __init__(
        self, root: MultiObjectiveGame, horizon: int | None, policy: Policy | None, evaluate: Evaluation | None
    ) -> None:
        self.ranges = checked_ranges(root.ranges)
        super().__init__(root, horizon, policy, evaluate)
        if self.teams > 1:
            raise InputError(ONE_TEAM)
        self.actor()

    def actor(self) -> int:
        if (actor := self.game.to_act()) not in (0, Game.OVER):
            raise InputError(NO_CHANCE if actor == Game.CHANCE else ONE_TEAM)
        return actor

    def play_out(self, seed: int, scores: Reals) -> None:
        game, rng, actions = self.game, random.Random(int(seed)), list[Hashable]()
        habits = Counter(self.guide)
        while self.actor() != Game.OVER and len(actions) != self.horizon:
            if self.horizon is None and len(actions) == LONGEST_PLAYOUT:
                raise InputError(
                    f"a playout had not ended after {LONGEST_PLAYOUT:,} actions. "
                    "Have `to_act` return Game.OVER in the end, or give the search a `horizon`."
                )
            actions.append(self._pick(habits, rng))
            game.apply(actions[-1])
        self.reached = self._judged(tuple(actions))
        scores[0] = sum(self.reached.shares) / len(self.ranges)

    def _pick(self, habits: Counter[Hashable], rng: random.Random) -> Hashable:
        """An action is as likely as it is common among the `habits`, if any of those is legal."""
        legal = legal_actions_of(self.game) if habits or not self.policy else ()
        if habits and any(counts := [habits[action] for action in legal]):
            return rng.choices(legal, counts)[0]
        return self.policy(self.game, rng) if self.policy else rng.choice(legal)

    def key(self) -> int:
        """A front holds totals, so two positions are alike only if they have gained alike."""
        position = self.game.key(), tuple(self.game.objectives()), self._played_before + self.played
        return self.keys.setdefault(position, next(self._new_keys))

    def confirm(self, point: Point) -> None:
        """Play its actions again, so that hidden dice cannot put a lucky point on a front."""
        self.restart()
        for action in point.actions:
            if self.actor() == Game.OVER or action not in self.game.legal_actions():
                break
            self.game.apply(action)
        else:
            if all(map(_are_close, self._judged(point.actions).shares, point.shares)):
                return
        raise InputError(
            f"the actions that reached {point.values} did not reach it again. The same actions must give the same "
            "`objectives`, and a `policy` must pick legal ones. With dice, return means over a fixed set of them."
        )

    def _judged(self, actions: tuple[Hashable, ...]) -> Point:
        if self.evaluate and self.actor() != Game.OVER:
            values = checked_values("`evaluate`", self.evaluate(self.game), self.ranges)
        else:
            values = checked_values("`objectives`", self.game.objectives(), self.ranges)
        return Point(values, actions, shares(values, self.ranges))


def _are_close(share: float, other: float) -> bool:
    """Sums may differ in their rounding, by the order of a transposition's actions."""
    return math.isclose(share, other, abs_tol=1e-9)
