"""Choosing a whole formation by search, and then declaring it unit by unit."""

from collections.abc import Callable
from dataclasses import replace

from planner.agents.agent import Limit
from planner.games.search import Mcts
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.search.settings import BattleSettings
from planner.search.stances.formations import HORIZON, Formation, FormationGame, sampled
from planner.search.stances.table import Table

TIME_SHARE = 0.2  # of deployment's
Mixture = dict[Formation, float]
FormationSearch = Callable[[Battle, BattleSettings, Limit, int], Mixture]


def mixed_policy(battle: Battle, settings: BattleSettings, limit: Limit, seed: int) -> Mixture:
    table = Table(battle, settings.changed(horizon=HORIZON), seed)
    game, team = FormationGame(table), table.team_of[battle.to_act]
    if len(own := game.actions_of(team)) == 1:
        return {own[0]: 1.0}
    return Mcts(game, team=team, seed=seed).search(iterations=limit.iterations, time=limit.time).policy


class FormationChooser:
    """For one side of one battle. Its one search has the iterations of all the orders that it decides."""

    def __init__(self, settings: BattleSettings, seed: int, search: FormationSearch = mixed_policy) -> None:
        self.settings, self.seed, self.search = settings, seed % 2**31, search
        self.orders: dict[str | None, Order] = {}  # by unit

    def next_order(self, battle: Battle, limit: Limit) -> Order:
        if battle.next_unit not in self.orders or battle.refusal(self.orders[battle.next_unit]):
            self._choose(battle, limit.or_usual().share(TIME_SHARE))
        return self.orders[battle.next_unit]

    def _choose(self, battle: Battle, limit: Limit) -> None:
        units = sum(unit.ready for unit in battle.army(battle.to_act))
        limit = replace(limit, iterations=limit.iterations and limit.iterations * units)
        policy = self.search(battle, self.settings, limit, self.seed)
        chosen = sampled(policy, self.seed)
        reason = f"formation: {chosen.name}, which the search plays {policy[chosen]:.0%} of the time"
        orders = (replace(battle.names.order(command), reason=reason) for command in chosen.commands)
        self.orders = {order.unit: order for order in orders}


def mixes_formations(battle: Battle, settings: BattleSettings) -> bool:
    return settings.formations == "mixed" and battle.decision.kind == "formations"
