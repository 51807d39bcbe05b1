"""Flat Monte Carlo on a small game, where it is known to go wrong."""

import pytest

from planner import Game, Mcts
from planner.mcts.flat import FLAT


class Trap(Game):
    """To attack wins against three replies, and loses to the fourth. To wait is a draw."""

    def __init__(self):
        self.history = []

    def to_act(self):
        return 0 if not self.history else 1 if self.history == ["attack"] else Game.OVER

    def legal_actions(self):
        return range(4) if self.history else ["wait", "attack", "resign"]

    def apply(self, action):
        self.history.append(action)

    def scores(self):
        score = 0.5 if self.history == ["wait"] else float(self.history[1:] in ([0], [1], [2]))
        return [score, 1 - score]


def test_every_action_gets_the_same_playouts_and_no_reply_is_searched():
    found = {each.action: each for each in Mcts(Trap(), **FLAT).search(iterations=1200).candidates}
    assert [each.visits for each in found.values()] == [400] * 3
    assert found["attack"].value == pytest.approx(0.75, abs=0.1)
    assert Mcts(Trap()).search(iterations=1200).best == "wait"
