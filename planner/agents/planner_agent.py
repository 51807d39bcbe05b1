"""The `planner` agent: Fast Downward plans each turn, and again if the dice leave the plan and before it charges."""

import contextlib
from dataclasses import dataclass, replace

from planner.agents.agent import Agent, Limit
from planner.agents.follower import Follower
from planner.agents.script_agent import script_order
from planner.clock import Deadline
from planner.errors import OutOfMemory, OutOfTime, Unsolvable
from planner.pddl.anytime import Budget
from planner.pddl.goals import goals_now
from planner.pddl.plan import Plan
from planner.pddl.turn import plan_within
from planner.pddl.weights import Weights
from planner.rules.battle import Battle
from planner.rules.orders import Order

FIRST_SHARE = 0.6  # of a turn's time, for its first plan
LATER_SHARE = 0.35  # of what is left, for each later one
LEAST_SECONDS = 0.02  # worth starting a plan with


@dataclass
class PlannerAgent(Weights, Agent):
    """Its options are the weights of the turn's value. An iteration is one window."""

    def __post_init__(self) -> None:
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.seed = seed
        self.follower: Follower | None = None

    def choose(self, battle: Battle, limit: Limit) -> Order:
        if battle.to_act != battle.turn[1]:
            return script_order(battle)
        follower = self.follower if self.follower and self.follower.turn == battle.turn else None
        if follower and not (follower.departure(battle) or follower.phase != battle.phase == "charge"):
            return follower.next_order(battle)
        with contextlib.suppress(OutOfTime, OutOfMemory):
            follower = Follower(battle, self._plan_anyhow(battle, limit, LATER_SHARE if follower else FIRST_SHARE))
        self.follower = follower
        return follower.next_order(battle) if follower else replace(script_order(battle), handover="no time to plan")

    def plan(self, battle: Battle, limit: Limit, share: float, *, soft_goals: bool = False) -> Plan:
        limit = limit.or_usual()
        seconds = None if limit.time is None else share * limit.time
        if seconds is not None and seconds < LEAST_SECONDS:
            raise OutOfTime("there is no time left to plan.")
        budget = Budget(Deadline(seconds), limit.iterations, seed=self.seed)
        return plan_within(battle, budget, goals_now(battle), self, soft=soft_goals)

    def _plan_anyhow(self, battle: Battle, limit: Limit, share: float) -> Plan:
        try:
            return self.plan(battle, limit, share)
        except Unsolvable:
            return self.plan(battle, limit, share, soft_goals=True)
