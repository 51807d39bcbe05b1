import copy

from planner import Game, Mcts
from tests.search.small_games import Nim


class Market(Game):
    """Buy six of thirty goods, in any order. Every fifth is sound, and the rest are worthless."""

    SOUND = frozenset(range(4, 30, 5))

    def __init__(self):
        self.basket = frozenset()

    def to_act(self):
        return 0 if len(self.basket) < 6 else Game.OVER

    def legal_actions(self):
        return [good for good in range(30) if good not in self.basket]

    def apply(self, action):
        self.basket |= {action}

    def scores(self):
        return [len(self.basket & self.SOUND) / 6]

    def copy(self):
        return copy.copy(self)


def test_it_finds_a_good_move_sooner_where_order_does_not_matter():
    def sound_choices(**settings):
        searches = (Mcts(Market(), seed=seed, exploration=0.1, **settings) for seed in range(60))
        return sum(search.search(iterations=36).best in Market.SOUND for search in searches)

    assert sound_choices(rave=300) > sound_choices()


def test_it_gives_way_to_a_moves_own_record_where_order_is_all():
    assert [Mcts(Nim(stones), rave=30).search(iterations=500).best for stones in (5, 6, 7)] == [1, 2, 3]
