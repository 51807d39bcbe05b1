"""A `Game` as the search loop sees it."""

import math
import random
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate, count
from typing import Any, cast

from planner import arguments
from planner.errors import InputError
from planner.games.game import Game
from planner.games.playouts import GameWithPlayouts
from planner.mcts.settings import USUAL_DISCOUNT
from planner.mcts.simulator import AVERAGE_DICE, NO_ACTION, NO_AREA, Box, mix
from planner.mcts.tree import MOST_ACTIONS, Numbers, Reals

LONGEST_PLAYOUT = 100_000
Policy = Callable[[Any, random.Random], Hashable]
Evaluation = Callable[[Any], Sequence[float]]


def outcomes_of(game: Game) -> tuple[Sequence[Hashable], Sequence[float]]:
    """Chance's, with their weights."""
    outcomes, weights = game.legal_actions(), game.chances()
    if len(weights) != len(outcomes) or not 0 < sum(weights) < math.inf or min(weights) < 0:
        arguments.refuse("`chances`", "a weight from 0 up for each outcome, and not all 0", weights)
    return outcomes, weights


def require_a_game(game: object) -> None:
    """The searches take anything with a game's methods."""
    if isinstance(game, type) or not hasattr(game, "to_act"):
        arguments.refuse("game", "an instance of a subclass of Game", game)


def team_count(game: Game) -> int:
    return len(arguments.several("`scores`", game.scores(), object, "a list with one for each team"))


def legal_actions_of(game: Game) -> Sequence[Hashable]:
    if not len(actions := game.legal_actions()):
        raise InputError("a team has no legal actions. Let it pass, or have `to_act` return Game.OVER.")
    return actions


class GameSimulator:
    def __init__(self, root: Game, horizon: int | None, policy: Policy | None, evaluate: Evaluation | None) -> None:
        self.root, self.horizon, self.policy, self.evaluate = root, horizon, policy, evaluate
        self._plays_itself_out = isinstance(root, GameWithPlayouts) and horizon is None and policy is None
        self.actions: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self.keys: dict[Hashable, int] = {}
        self._new_keys = count(1)
        self.teams = team_count(root)
        self._actors = (*range(self.teams), Game.CHANCE, Game.OVER)
        self._played_before = 0  # the root
        self.keeps_history = False
        self.discount = USUAL_DISCOUNT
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
        self._history: list[tuple[int, int]] = []

    def actor(self) -> int:
        if (actor := self.game.to_act()) not in self._actors:
            arguments.refuse("`to_act`", f"a team from 0 to {self.teams - 1}, Game.CHANCE or Game.OVER", actor)
        return actor

    def list_actions(self, actions: Numbers) -> int:
        legal = [self.number(action) for action in self.listed_actions()]
        if not 0 < len(legal) <= MOST_ACTIONS:
            raise InputError(f"a team must have from 1 to {MOST_ACTIONS} legal actions, not {len(legal)}.")
        actions[: len(legal)] = legal
        return len(legal)

    def listed_actions(self) -> Sequence[Hashable]:
        return self.game.legal_actions()

    def apply(self, action: int) -> None:
        self._play(self.actions[action])

    def _play(self, action: Hashable) -> None:
        if self.keeps_history:
            self._history.append((self.game.to_act(), self.move_key(self.number(action))))
        self.game.apply(action)
        self.played += 1

    def roll(self, seed: int) -> int:
        """The average outcome is the median, in the order in which they are listed."""
        self.rolls += 1
        share = 0.5 if seed == AVERAGE_DICE else mix(seed, self.rolls) / 2**31
        outcomes, weights = outcomes_of(self.game)
        edges = [*accumulate(weights)]
        outcome = outcomes[sum(edge <= share * edges[-1] for edge in edges)]
        self._odds = sum(weight for each, weight in zip(outcomes, weights, strict=True) if each == outcome) / edges[-1]
        self.game.apply(outcome)
        return self.number(outcome)

    def play_out(self, seed: int, scores: Reals) -> None:
        if self._plays_itself_out and not self.keeps_history:
            final, actions = cast(GameWithPlayouts, self.game).random_playout(int(seed))
            self.played += actions
            self._discount("`random_playout`", final, scores)
            return
        game, rng = self.game, random.Random(int(seed))
        for _ in range(LONGEST_PLAYOUT if self.horizon is None else self.horizon):
            if (actor := game.to_act()) == Game.OVER:
                break
            if actor == Game.CHANCE:
                game.apply(rng.choices(*outcomes_of(game))[0])
            else:
                self._play(self.policy(game, rng) if self.policy else self.random_action(rng))
        self.judge(scores)

    def random_action(self, rng: random.Random) -> Hashable:
        return rng.choice(legal_actions_of(self.game))

    def judge(self, scores: Reals) -> None:
        """Where a playout has stopped."""
        game = self.game
        over = game.to_act() == Game.OVER
        if self.horizon is None and not over:
            raise InputError(
                f"a playout had not ended after {LONGEST_PLAYOUT:,} actions. "
                "Have `to_act` return Game.OVER in the end, or give the search a `horizon`."
            )
        name, judged = (
            ("`evaluate`", self.evaluate(game)) if self.evaluate and not over else ("`scores`", game.scores())
        )
        self._discount(name, judged, scores)

    def _discount(self, name: str, judged: Sequence[float], scores: Reals) -> None:
        patience = self.discount**self.played
        scores[:] = [0.5 + (score - 0.5) * patience for score in arguments.scores(name, judged, self.teams)]

    def move_key(self, action: int) -> int:
        return action * self.teams + self.game.to_act()

    def moves_made(self) -> int:
        return len(self._history)

    def move_made(self, index: int) -> tuple[int, int]:
        return self._history[index]

    def key(self) -> int:
        """Numbered and not hashed, so that none collide. The count of actions unrolls a game that goes in circles."""
        return self.keys.setdefault((self.game.key(), self._played_before + self.played), next(self._new_keys))

    def odds(self) -> float:
        return self._odds

    def is_zero_sum(self) -> bool:
        return self.root.zero_sum

    def final_scores(self, scores: Reals) -> bool:
        """Without the discount, or no win would be proven until every quicker one was ruled out."""
        scores[:] = arguments.scores("`scores`", self.game.scores(), self.teams)
        return True

    def area(self, usual: int) -> Box:
        return self.game.area() or NO_AREA

    def action_at(self, usual: int, x: float, y: float) -> int:
        action = self.game.action_at(float(x), float(y))
        return NO_ACTION if action is None else self.number(action)
