"""Games that we did not write, through OpenSpiel."""

import pyspiel

from planner import Game


class Spiel(Game):
    def __init__(self, state):
        self.state = state

    @classmethod
    def start(cls, name, *actions):
        state = pyspiel.load_game(name).new_initial_state()
        for action in actions:
            state.apply_action(action)
        return cls(state)

    def to_act(self):
        if self.state.is_terminal():
            return Game.OVER
        return Game.CHANCE if self.state.is_chance_node() else self.state.current_player()

    def legal_actions(self):
        return self.state.legal_actions()

    def chances(self):
        return [chance for _, chance in self.state.chance_outcomes()]

    def apply(self, action):
        self.state.apply_action(action)

    def scores(self):
        return [(1 + reward) / 2 for reward in self.state.returns()]

    def copy(self):
        return Spiel(self.state.clone())
