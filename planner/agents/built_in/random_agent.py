"""The `random` agent."""

import random
from dataclasses import replace

from planner.agents.agent import Agent, Limit
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.referee import legal_commands


class RandomAgent(Agent):
    """Each of `Battle.legal_orders()` is as likely as any other."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def begin(self, seed: int) -> None:
        self._random.seed(int(seed))

    def choose(self, battle: Battle, limit: Limit) -> Order:
        order = battle.names.order(self._random.choice(legal_commands(*battle.snapshot())))
        return replace(order, engine="random")
