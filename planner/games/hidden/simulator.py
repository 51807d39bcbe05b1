"""A game with hidden information as the search loop sees it: a new determinisation in each iteration."""

import random
from collections.abc import Hashable
from typing import Any

from planner.games.hidden.game import HiddenGame
from planner.games.hidden.inference import Belief
from planner.games.hidden.method import determinise, require_same_actions
from planner.games.hidden.opponent_model import OpponentModel
from planner.games.method import Request
from planner.games.simulator import GameSimulator, legal_actions_of

CHECKED_WORLDS = 16  # whose legal actions are compared with the true ones


class DeterminisingSimulator(GameSimulator):
    root: HiddenGame
    game: HiddenGame

    def __init__(self, request: Request, team: int) -> None:
        self.team, self.rng, self.settings = team, random.Random(request.seed), request.settings
        self.opponent: OpponentModel | None = self.settings.opponent
        self.belief: Belief | None = None
        self.opponents_learn = True  # in this iteration
        self._own_policy, self._unchecked = request.policy, CHECKED_WORLDS
        self._started = False
        policy = self._playout_action if self.opponent else request.policy
        super().__init__(request.game, self.settings.horizon, policy, request.evaluate)
        self._started = True

    def restart(self) -> None:
        if self._started:
            self.game, self.played, self.rolls, self.left_tree = self.new_world(), 0, 0, False

    def new_world(self) -> HiddenGame:
        """Where an iteration starts."""
        world = self.guess()
        return self.belief.sample(world, self.rng) if self.belief else world

    def guess(self) -> HiddenGame:
        world = determinise(self.root, self.team, self.rng)
        if self._unchecked:
            self._unchecked -= 1
            require_same_actions(self.root, world)
        return world

    def root_key(self) -> Hashable:
        raise NotImplementedError

    def node_key(self, actor: int) -> Hashable:
        """What the actor is taken to know. Positions with equal keys share their statistics."""
        raise NotImplementedError

    def modelled_action(self, game: HiddenGame, rng: random.Random) -> Hashable:
        assert self.opponent is not None
        policy = self.opponent.policy(game)
        return rng.choices([*policy], [*policy.values()])[0]

    def _playout_action(self, game: Any, rng: random.Random) -> Hashable:
        legal = legal_actions_of(self.game)  # which refuses an empty list, for any team
        if game.to_act() != self.team:
            return self.modelled_action(game, rng)
        return self._own_policy(game, rng) if self._own_policy else rng.choice(legal)
