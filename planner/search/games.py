"""The search on a game written in Python."""

import copy
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from typing import Any, Self

from planner.errors import InputError
from planner.search import simulator
from planner.search.forest import Analysis, Forest
from planner.search.loop import iterate
from planner.search.settings import Settings
from planner.search.simulator import AVERAGE_DICE, mix
from planner.search.tree import MOST_ACTIONS, Numbers, Reals

IMPATIENCE = 1e-3  # each action takes so much of a score toward a draw, so that of two wins the quicker is better
VOTING_TREES = 8
LONGEST_PLAYOUT = 100_000


class Game(ABC):
    """A position. Teams are numbered from 0."""

    CHANCE = simulator.CHANCE
    OVER = simulator.OVER

    @abstractmethod
    def to_act(self) -> int:
        """A team, CHANCE or OVER."""

    @abstractmethod
    def legal_actions(self) -> Sequence[Hashable]:
        """When chance acts, its outcomes. With `widening`, put the most promising first."""

    @abstractmethod
    def apply(self, action: Any) -> None: ...

    @abstractmethod
    def scores(self) -> Sequence[float]:
        """From 0 to 1, for each team. Before the end it is asked only for their number, and at a `horizon`."""

    def chances(self) -> Sequence[float]:
        """The weights of chance's outcomes."""
        return [1.0] * len(self.legal_actions())

    def copy(self) -> Self:
        return copy.deepcopy(self)


Policy = Callable[[Any, random.Random], Hashable]
Evaluation = Callable[[Any], Sequence[float]]


class Mcts:
    """A search from a position, which it copies. `policy` picks in playouts, and `evaluate` judges at the horizon."""

    def __init__(
        self,
        game: Game,
        *,
        seed: int = 0,
        policy: Policy | None = None,
        evaluate: Evaluation | None = None,
        **settings: Any,
    ) -> None:
        chosen = Settings().changed(**settings)
        self._simulator = _Simulator(game.copy(), chosen.horizon, policy, evaluate)
        trees = chosen.trees or (VOTING_TREES if chosen.dice == "vote" else 1)
        self._forest = Forest([self._simulator] * trees, iterate, chosen, len(game.scores()), seed)

    def search(self, *, iterations: int | None = None, time: float | None = None) -> Analysis[Any]:
        """Search on, until the first of the limits."""
        if not (iterations is None or iterations >= 1) or not (time is None or time >= 0) or iterations is time is None:
            raise InputError("a search needs a limit: iterations from 1 up, or a time in seconds.")
        if self._simulator.root.to_act() < 0:
            raise InputError("no team is to act. The game is over, or chance's outcome must be given to `advance`.")
        self._forest.run(time, iterations)
        return self._forest.analysis(self._simulator.actions.__getitem__)

    def advance(self, action: Hashable) -> None:
        """Play an action, or chance's outcome, and keep what is known of the position after it."""
        root = self._simulator.root
        if root.to_act() == Game.OVER or action not in root.legal_actions():
            raise InputError(f"{action!r} is not a legal action here.")
        root.apply(action)
        self._forest.advance(self._simulator.number(action))

    def clear(self) -> None:
        """Forget all statistics."""
        self._forest.clear()


class _Simulator:
    def __init__(self, root: Game, horizon: int | None, policy: Policy | None, evaluate: Evaluation | None) -> None:
        self.root, self.horizon, self.policy, self.evaluate = root, horizon, policy, evaluate
        self.actions: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self.restart()

    def number(self, action: Hashable) -> int:
        if action not in self._numbers:
            self._numbers[action] = len(self.actions)
            self.actions.append(action)
        return self._numbers[action]

    def restart(self) -> None:
        self.game, self.played, self.rolls = self.root.copy(), 0, 0

    def actor(self) -> int:
        return self.game.to_act()

    def list_actions(self, actions: Numbers) -> int:
        legal = [self.number(action) for action in self.game.legal_actions()]
        if not 0 < len(legal) <= MOST_ACTIONS:
            raise InputError(f"a team must have from 1 to {MOST_ACTIONS} legal actions, not {len(legal)}.")
        actions[: len(legal)] = legal
        return len(legal)

    def apply(self, action: int) -> None:
        self.game.apply(self.actions[action])
        self.played += 1

    def roll(self, seed: int) -> int:
        """The average outcome is the median, in the order in which they are listed."""
        self.rolls += 1
        share, edges = (
            0.5 if seed == AVERAGE_DICE else mix(seed, self.rolls) / 2**31,
            [*accumulate(self.game.chances())],
        )
        outcome = self.game.legal_actions()[sum(edge <= share * edges[-1] for edge in edges)]
        self.game.apply(outcome)
        return self.number(outcome)

    def play_out(self, seed: int, scores: Reals) -> None:
        game, rng = self.game, random.Random(int(seed))
        for _ in range(LONGEST_PLAYOUT if self.horizon is None else self.horizon):
            if (actor := game.to_act()) == Game.OVER:
                break
            if actor == Game.CHANCE:
                game.apply(rng.choices(game.legal_actions(), game.chances())[0])
            else:
                game.apply(self.policy(game, rng) if self.policy else rng.choice(game.legal_actions()))
                self.played += 1
        judged = self.evaluate(game) if self.evaluate and game.to_act() != Game.OVER else game.scores()
        scores[:] = [0.5 + (score - 0.5) * (1 - IMPATIENCE) ** self.played for score in judged]
