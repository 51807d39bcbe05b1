"""Games small enough to solve by hand."""

import copy
import math

from planner import Game


class Graph(Game):
    """One team walks from "start" along `ways`, to a place that has a score."""

    def __init__(self, ways):
        self.ways, self.place = ways, "start"

    def to_act(self):
        return 0 if isinstance(self.ways[self.place], list) else Game.OVER

    def legal_actions(self):
        return self.ways[self.place]

    def apply(self, action):
        self.place = action

    def scores(self):
        return [self.ways[self.place] if self.to_act() == Game.OVER else 0.0]

    def key(self):
        return self.place

    def copy(self):
        return copy.copy(self)


class Nim(Game):
    """Take one to three stones, and the last to win. The winning move leaves a multiple of four."""

    zero_sum = True

    def __init__(self, stones):
        self.stones, self.team = stones, 0

    def to_act(self):
        return self.team if self.stones else Game.OVER

    def legal_actions(self):
        return range(1, min(self.stones, 3) + 1)

    def apply(self, action):
        self.stones, self.team = self.stones - action, 1 - self.team

    def scores(self):
        return [self.team, 1 - self.team]

    def key(self):
        return self.stones, self.team

    def copy(self):
        return copy.copy(self)


class Hills(Game):
    """Stand twice in a 10 × 10 field, for the mean height. The listed spot is a lesser peak, and a pond is barred."""

    SUMMIT, KNOLL, POND = (7.3, 2.1), (2.0, 8.0), (5.0, 5.0)

    def __init__(self):
        self.spots = ()

    def to_act(self):
        return 0 if len(self.spots) < 2 else Game.OVER

    def legal_actions(self):
        return [self.KNOLL]

    def area(self):
        return 0.0, 0.0, 10.0, 10.0

    def action_at(self, x, y):
        return (x, y) if math.dist((x, y), self.POND) > 1.5 else None

    def apply(self, action):
        self.spots += (action,)

    def scores(self):
        peaks = ((self.SUMMIT, 1.0), (self.KNOLL, 0.7))
        return [sum(max(top / (1 + math.dist(at, peak) / 2) for peak, top in peaks) for at in self.spots) / 2]

    def key(self):
        return self.spots

    def copy(self):
        return copy.copy(self)
