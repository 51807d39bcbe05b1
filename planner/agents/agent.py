"""What every agent is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from planner.limit import Limit as Limit

if TYPE_CHECKING:
    from planner.agents.solving import Solution, TurnRequest
    from planner.pddl.plan import Plan
    from planner.rules.battle import Battle
    from planner.rules.orders import Order


class Agent(ABC):
    """A player. One instance plays one side of one battle at a time."""

    setting_names: ClassVar[tuple[str, ...]] = ()  # the options that its `**` argument takes, if not any

    def begin(self, seed: int) -> None:  # noqa: B027 (optional)
        """Called before each battle, with the seed for the agent's own random choices."""

    @abstractmethod
    def choose(self, battle: Battle, limit: Limit) -> Order:
        """The next order of side `battle.to_act`.

        The battle is the agent's own copy, with dice of its own. `limit.time` is what is left for this turn.
        """

    def propose_turn(self, battle: Battle, request: TurnRequest) -> Solution | None:
        """The whole turn, before any dice. With none, `solve` has the agent play it through."""
        return None

    def takes_up_plan(self, battle: Battle, plan: Plan, limit: Limit) -> bool:
        """Whether `choose` now plays this plan, and mends it if dice spoil it. If not, it is played as it stands."""
        return False
