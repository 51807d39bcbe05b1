"""A `SimultaneousGame` as the search loop sees it."""

import random
from collections.abc import Hashable, Sequence

from planner import arguments
from planner.games.simulator import GameSimulator
from planner.games.simultaneous.game import SimultaneousGame, choices
from planner.mcts.simulator import SIMULTANEOUS


class JointSimulator(GameSimulator):
    root: SimultaneousGame
    game: SimultaneousGame

    def actor(self) -> int:
        if (actor := self.game.to_act()) != SIMULTANEOUS and actor not in self._actors:
            wanted = f"a team from 0 to {self.teams - 1}, SimultaneousGame.SIMULTANEOUS, Game.CHANCE or Game.OVER"
            arguments.refuse("`to_act`", wanted, actor)
        return actor

    def choices(self) -> list[Sequence[Hashable]]:
        return choices(self.game, self.teams)

    def random_action(self, rng: random.Random) -> Hashable:
        if self.game.to_act() == SIMULTANEOUS:
            return tuple(map(rng.choice, self.choices()))
        return super().random_action(rng)
