"""What the other searches share with MCTS: its simulator, its playouts and its way of sharing a turn's time."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, ClassVar

from planner.agents.agent import Agent, Limit
from planner.agents.built_in.formations import FormationChooser, mixes_formations
from planner.agents.built_in.mcts_agent import objectives_reached, share_of_time
from planner.clock import Deadline
from planner.mcts.settings import Settings
from planner.mcts.simulator import mix
from planner.rules.battle import Battle
from planner.rules.commands import Command
from planner.rules.orders import Order
from planner.search.playouts import new_playouts
from planner.search.settings import FOR_BATTLES, BattleSettings
from planner.search.simulator import BattleSimulator
from planner.search.turn_search import new_simulator

NO_CHOICE = "the only order worth giving"
NO_TIME = "the script's order, with too little search to compare others"


class BaselineAgent(Agent):
    """It searches on one core, and an iteration is one playout. Of the search's settings it takes those of playouts."""

    engine: ClassVar[str]
    setting_names = ("horizon", *(name for name in BattleSettings.model_fields if name not in Settings.model_fields))

    def __init__(self, **settings: Any) -> None:
        self.settings = FOR_BATTLES.changed(**settings)
        new_playouts(self.settings)  # a file of lessons is checked, and read, before the clock starts
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.seed, self.orders_given = int(seed) % 2**31, 0
        self.formations = FormationChooser(self.settings, self.seed)

    def choose(self, battle: Battle, limit: Limit) -> Order:
        if mixes_formations(battle, self.settings):
            return replace(self.formations.next_order(battle, limit), engine=self.engine)
        limit, orders = limit.or_usual(), self.orders_at_stake(battle)
        deadline = Deadline(limit.share(orders * share_of_time(battle)).time)
        game = new_simulator(battle, self.settings)
        self.orders_given += 1
        playouts = limit.iterations and orders * limit.iterations
        command, reason = self.search(game, mix(self.seed, self.orders_given), deadline, playouts)
        order = battle.names.order(command)
        return replace(order, engine=self.engine, reason="; ".join([*objectives_reached(battle, order), reason]))

    def orders_at_stake(self, battle: Battle) -> int:
        """How many orders one search decides, and so has the time of."""
        return 1

    @abstractmethod
    def search(self, game: BattleSimulator, seed: int, deadline: Deadline, playouts: int | None) -> tuple[Command, str]:
        """The command, and the reason for it."""
