"""A game that lets alpha-beta run compiled."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from planner.games.game import Game
from planner.games.simulator import Evaluation
from planner.mcts.expectiminimax import Line, Stack


class RootedLine(NamedTuple):
    """A line from the position to be searched, on which the advised team is player 0."""

    line: Line
    deepen: Callable[[Stack, Any, int], None]  # expectiminimax's `deepen`, or an entry point that calls it
    action: Callable[[int], Hashable]  # the game's own, for one of the root's branches


class GameWithCompiledLine(Game):
    @abstractmethod
    def compiled_line(self, evaluate: Evaluation | None) -> RootedLine | None:
        """For the team that is to act. None if compiled code cannot judge as `evaluate` does, or without it `scores`.

        The line must pass its judgement of an unfinished game through `short_of_sure`.
        """
