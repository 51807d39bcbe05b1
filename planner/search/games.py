"""The search on a game written in Python."""

import copy
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate, count
from typing import Any, Self

from planner.errors import InputError
from planner.search import simulator
from planner.search.forest import Analysis, Forest
from planner.search.loop import iterate
from planner.search.settings import Settings
from planner.search.simulator import AVERAGE_DICE, NO_ACTION, NO_AREA, Box, mix
from planner.search.transpositions import shared_positions
from planner.search.tree import MOST_ACTIONS, Numbers, Reals

IMPATIENCE = 1e-3  # each action takes so much of a score toward a draw, so that of two wins the quicker is better
VOTING_TREES = 8
LONGEST_PLAYOUT = 100_000


class Game(ABC):
    """A position. Teams are numbered from 0."""

    CHANCE = simulator.CHANCE
    OVER = simulator.OVER
    zero_sum = False  # whether the final scores always add up to 1, which lets `bounds` prune more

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

    def key(self) -> Hashable:
        """For `transpositions`: equal for two positions only if all that can follow is the same."""
        raise InputError(f"'transpositions' needs to tell positions apart. Give {type(self).__name__} a `key` method.")

    def area(self) -> Box | None:
        """For `hoo`: the left, bottom, right and top of where the team may now choose to stand, if anywhere."""
        raise InputError(f"'hoo' needs an area to search. Give {type(self).__name__} `area` and `action_at` methods.")

    def action_at(self, x: float, y: float) -> Hashable | None:
        """For `hoo`: the action that stands at this point of the area, or None if that is illegal."""
        raise InputError(f"'hoo' needs the action for each spot. Give {type(self).__name__} an `action_at` method.")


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
        self._simulator.keeps_trail = chosen.rave > 0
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
        if root.to_act() == Game.OVER or not (action in root.legal_actions() or self._is_candidate(action)):
            raise InputError(f"{action!r} is not a legal action here.")
        self._simulator.advance(action)
        self._forest.advance(self._simulator.number(action))
        self._forget_lost_positions()

    def clear(self) -> None:
        """Forget all statistics."""
        self._forest.clear()
        self._forget_lost_positions()

    def _is_candidate(self, action: Hashable) -> bool:
        """A spot that HOO found is legal, though it is not listed."""
        found = self._forest.candidates() if self._simulator.root.to_act() >= 0 else []
        return any(self._simulator.actions[each.action] == action for each in found)

    def _forget_lost_positions(self) -> None:
        kept = {key for tree in self._forest.trees for key in shared_positions(tree).values()}
        self._simulator.keys = {position: key for position, key in self._simulator.keys.items() if key in kept}


class _Simulator:
    def __init__(self, root: Game, horizon: int | None, policy: Policy | None, evaluate: Evaluation | None) -> None:
        self.root, self.horizon, self.policy, self.evaluate = root, horizon, policy, evaluate
        self.actions: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self.keys: dict[Hashable, int] = {}
        self._new_keys, self._teams = count(1), len(root.scores())
        self._played_before = 0  # the root
        self.keeps_trail = False
        self.restart()

    def advance(self, action: Hashable) -> None:
        self._played_before += self.root.to_act() >= 0
        self.root.apply(action)

    def number(self, action: Hashable) -> int:
        if action not in self._numbers:
            self._numbers[action] = len(self.actions)
            self.actions.append(action)
        return self._numbers[action]

    def restart(self) -> None:
        self.game, self.played, self.rolls = self.root.copy(), 0, 0
        self._trail: list[tuple[int, int]] = []

    def actor(self) -> int:
        return self.game.to_act()

    def list_actions(self, actions: Numbers) -> int:
        legal = [self.number(action) for action in self.game.legal_actions()]
        if not 0 < len(legal) <= MOST_ACTIONS:
            raise InputError(f"a team must have from 1 to {MOST_ACTIONS} legal actions, not {len(legal)}.")
        actions[: len(legal)] = legal
        return len(legal)

    def apply(self, action: int) -> None:
        self._play(self.actions[action])

    def _play(self, action: Hashable) -> None:
        if self.keeps_trail:
            self._trail.append((self.game.to_act(), self.gist(self.number(action))))
        self.game.apply(action)
        self.played += 1

    def roll(self, seed: int) -> int:
        """The average outcome is the median, in the order in which they are listed."""
        self.rolls += 1
        share = 0.5 if seed == AVERAGE_DICE else mix(seed, self.rolls) / 2**31
        outcomes, weights = self.game.legal_actions(), self.game.chances()
        edges = [*accumulate(weights)]
        outcome = outcomes[sum(edge <= share * edges[-1] for edge in edges)]
        self._odds = sum(weight for each, weight in zip(outcomes, weights, strict=True) if each == outcome) / edges[-1]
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
                self._play(self.policy(game, rng) if self.policy else rng.choice(game.legal_actions()))
        judged = self.evaluate(game) if self.evaluate and game.to_act() != Game.OVER else game.scores()
        scores[:] = [0.5 + (score - 0.5) * (1 - IMPATIENCE) ** self.played for score in judged]

    def gist(self, action: int) -> int:
        return action * self._teams + self.game.to_act()

    def moves_made(self) -> int:
        return len(self._trail)

    def move_made(self, index: int) -> tuple[int, int]:
        return self._trail[index]

    def key(self) -> int:
        """Numbered and not hashed, so that none collide. The count of actions unrolls a game that goes in circles."""
        return self.keys.setdefault((self.game.key(), self._played_before + self.played), next(self._new_keys))

    def odds(self) -> float:
        return self._odds

    def is_zero_sum(self) -> bool:
        return self.root.zero_sum

    def final_scores(self, scores: Reals) -> bool:
        """Without impatience, or no win would be proven until every quicker one was ruled out."""
        scores[:] = self.game.scores()
        return True

    def area(self, usual: int) -> Box:
        return self.game.area() or NO_AREA

    def action_at(self, usual: int, x: float, y: float) -> int:
        action = self.game.action_at(float(x), float(y))
        return NO_ACTION if action is None else self.number(action)
