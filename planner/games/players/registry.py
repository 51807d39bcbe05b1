"""From a name such as `flat`, `mine:Cautious` or `alpha-beta:depth=4,evaluate=mobility` to a player."""

from collections.abc import Iterator
from pathlib import Path

from planner.games.players.player import Player
from planner.naming import Entry, Registry

PLAYERS = {
    "random": Entry("planner.games.players.built_in:RandomPlayer", "any legal action, each as likely as the next"),
    "flat": Entry("planner.games.players.built_in:FlatPlayer", "flat Monte Carlo: the same playouts for every action"),
    "mcts": Entry("planner.games.players.built_in:MctsPlayer", "Monte Carlo tree search, by a method for the game"),
    "alpha-beta": Entry("planner.games.players.built_in:AlphaBetaPlayer", "alpha-beta search, ever deeper"),
}
_REGISTRY = Registry(Player, PLAYERS)


def make_player(name: str) -> Player:
    player: Player = _REGISTRY.make(name)
    return player


def player_files(*names: str) -> Iterator[Path]:
    """The players' modules, and the files of weights that their options name."""
    return _REGISTRY.files(*names)
