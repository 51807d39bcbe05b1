"""A game that can play itself out faster than the search could, action by action."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from planner.games.game import Game


class Playout(NamedTuple):
    scores: Sequence[float]
    actions: int  # how many it took


class GameWithPlayouts(Game):
    """The search asks for these wherever it would choose at random to the end of the game."""

    @abstractmethod
    def random_playout(self, seed: int) -> Playout:
        """It leaves the position as it is. The seed is from 0 to 2**31."""
