"""A game that can say what matters in a position, so that an evaluation can be tuned for it."""

from abc import abstractmethod
from collections.abc import Mapping

from planner.games.game import Game


class GameWithFeatures(Game):
    @abstractmethod
    def features(self, team: int) -> Mapping[str, float]:
        """As that team sees the position. The names are the same in every position."""
