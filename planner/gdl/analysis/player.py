"""A player that makes use of every analysis."""

from functools import partial

from planner.games.players.player import Player
from planner.games.players.registry import make_player
from planner.gdl.analysis.decomposed_play import DecomposingPlayer
from planner.gdl.analysis.symmetric_play import SymmetricPlayer


class AnalysingPlayer(DecomposingPlayer):
    """The named player, which is given a game's subgames or its current stage, each up to its symmetries."""

    def __init__(self, name: str) -> None:
        make_player(name)  # so that a wrong name is refused now
        super().__init__(partial(_symmetric, name))
        self.name = name


def _symmetric(name: str) -> Player:
    return SymmetricPlayer(make_player(name))
