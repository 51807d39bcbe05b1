import math

from planner import Mcts
from tests.search.small_games import Hills


def test_it_finds_a_summit_that_was_not_listed_and_then_again_from_there():
    search = Mcts(Hills(), hoo=0.5, exploration=0.1)
    for _ in range(2):
        best = search.search(iterations=600).best
        assert math.dist(best, Hills.SUMMIT) < 0.5
        search.advance(best)
    assert Mcts(Hills()).search(iterations=50).best == Hills.KNOLL


def test_it_keeps_to_its_share_and_to_legal_spots():
    found = Mcts(Hills(), hoo=0.25).search(iterations=400).candidates
    spots = [each for each in found if each.action != Hills.KNOLL]
    assert sum(each.visits for each in spots) == 100
    assert all(math.dist(each.action, Hills.POND) > 1.5 for each in spots)


def test_a_listed_spot_that_is_best_is_kept():
    class Known(Hills):
        def legal_actions(self):
            return [self.KNOLL, self.SUMMIT]

    assert Mcts(Known(), hoo=0.5, exploration=0.1).search(iterations=400).best == Hills.SUMMIT
