"""Flat Monte Carlo: the same playouts after each of the team's actions, and the one with the best mean is chosen."""

import random
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, cast

from planner.errors import InputError
from planner.games.game import Game
from planner.games.hidden.game import HiddenGame
from planner.games.hidden.method import all_settings_but, determinise
from planner.games.method import Method, Request
from planner.games.simultaneous.game import require_joint_action
from planner.games.simultaneous.simulator import JointSimulator
from planner.games.stepping import open_choices, own_actions
from planner.mcts.flat import FLAT
from planner.mcts.forest import Analysis
from planner.mcts.simulator import NO_ACTION, SIMULTANEOUS, mix
from planner.mcts.tree import Reals


class FlatSimulator(JointSimulator):
    """The tree is one team's choice. All else is drawn from the playout's seed, and so is the same for each action."""

    team = 0

    def restart(self) -> None:
        self.game, self.played, self._chosen = self.root, 0, NO_ACTION
        self._history = []

    def actor(self) -> int:
        return self.team if self._chosen == NO_ACTION else Game.OVER

    def listed_actions(self) -> list[Hashable]:
        return list(own_actions(self.root, self.team))

    def apply(self, action: int) -> None:
        self._chosen = action

    def play_out(self, seed: int, scores: Reals) -> None:
        rng, root, action = random.Random(seed), self.root, self.actions[self._chosen]
        self.game = cast(Any, determinise(root, self.team, rng) if isinstance(root, HiddenGame) else root.copy())
        if root.to_act() == SIMULTANEOUS:
            joint = cast(tuple[Hashable, ...], self.policy(self.game, rng) if self.policy else self.random_action(rng))
            action = (*joint[: self.team], action, *joint[self.team + 1 :])
        self._play(action)
        super().play_out(mix(seed, 1), scores)


class Flat(Method):
    unsuited = all_settings_but("horizon", "discount")
    simulator: FlatSimulator

    def __init__(self, request: Request) -> None:
        super().__init__(replace(request, settings=request.settings.changed(**FLAT)))

    def new_simulator(self) -> FlatSimulator:
        request = self.request
        return FlatSimulator(request.game, self.settings.horizon, request.policy, request.evaluate)

    def require_a_choice(self) -> None:
        root, team = self.simulator.root, self.request.team
        if root.to_act() != SIMULTANEOUS:
            super().require_a_choice()
        acting = list(open_choices(root))
        if team is None and len(acting) > 1:
            raise InputError("several teams choose at once here. Say which to advise, as in Mcts(game, team=0).")
        self.simulator.team = acting[0] if team is None else team

    def analysis(self) -> Analysis[Any]:
        found = super().analysis()
        candidates = sorted(found.candidates, key=lambda each: (not each.visits, -each.value))
        mixture = {each.action: float(each is candidates[0]) for each in candidates}
        return Analysis(candidates, [candidates[0].action], found.iterations, mixture=mixture)

    def advance(self, action: Hashable) -> None:
        root = self.simulator.root
        if root.to_act() == SIMULTANEOUS:
            action = tuple(action) if isinstance(action, list) else action
            require_joint_action(root, action)
        elif root.to_act() == Game.OVER or action not in root.legal_actions():
            raise InputError(f"{action!r} is not a legal action here.")
        self.simulator.advance(action)
        self.clear()
