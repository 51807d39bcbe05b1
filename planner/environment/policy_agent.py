"""From a policy that was trained in the environment to an agent for battles and matches."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

from planner.agents.agent import Agent
from planner.environment.actions import Fixed, Mask
from planner.environment.observations import Observation
from planner.environment.spaces import Spaces
from planner.environment.stepping import has_a_choice
from planner.limit import Limit
from planner.rules.battle import Battle
from planner.rules.orders import Order


class PolicyAgent(Agent):
    """It is asked just where the environment would ask."""

    _spaces: Spaces | None = None

    @abstractmethod
    def act(self, observation: Observation, mask: Mask) -> Any:
        """The number of an action."""

    def choose(self, battle: Battle, limit: Limit) -> Order:
        board, state = battle.snapshot()
        if not self._spaces or self._spaces.board is not board:
            self._spaces = Spaces(battle)
        spaces = self._spaces
        mask = spaces.list_actions(state)
        is_asked = has_a_choice(board, state, mask)
        action = self.act(spaces.observe(state, battle.to_act), mask) if is_asked else Fixed.SCRIPT
        return replace(battle.names.order(spaces.command(state, action)), engine="policy")

    def __getstate__(self) -> dict[str, Any]:
        """The board takes tens of megabytes."""
        return vars(self) | {"_spaces": None}
