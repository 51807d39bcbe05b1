"""What every player of a `Game` is."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any

from planner.limit import Limit


class Player(ABC):
    """One instance plays one game at a time."""

    def begin(self, seed: int) -> None:  # noqa: B027 (optional)
        """Called before each game, with the seed for the player's own random choices."""

    @abstractmethod
    def choose(self, game: Any, team: int, limit: Limit) -> Hashable:
        """That team's own action, also where the teams choose at once.

        The game is the player's own copy. What is hidden from the team has been dealt again at random.
        """
