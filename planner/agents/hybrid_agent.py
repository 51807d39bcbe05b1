"""The `hybrid` agent: Fast Downward's plan, and MCTS seeded with that plan wherever it fails."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from planner import clock
from planner.agents.agent import Agent, Limit
from planner.agents.follower import Follower
from planner.agents.mcts_agent import MctsAgent
from planner.agents.planner_agent import MOST_PLANS, PlannerAgent, for_plans, seconds_a_plan
from planner.agents.solving import Solution, TurnRequest
from planner.errors import OutOfMemory, OutOfTime, Unsolvable
from planner.pddl.model.goals import goals_now
from planner.pddl.plan import Plan
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.search.forecast import forecast

SECOND_TRY_SHARE = 0.3  # of what is left, to come near goals that cannot be met
SHARE_WITH_GOALS = 0.6  # of the time, for a plan that MCTS may have to improve on
TRIALS = 400
MIN_CHANCE = 0.5

MinChance = Annotated[float, Field(ge=0, le=1, description="MCTS takes over from a plan less likely to meet its goals")]
Review = Annotated[bool, Field(description="Spare time goes on playing out other orders than the plan's")]
Planning = Annotated[float, Field(gt=0, le=1, description="The share of a turn's time for planning")]
MinPlans = Annotated[int, Field(ge=0, le=MOST_PLANS, description="With time for fewer plans, MCTS plays the turn")]


class HybridAgent(Agent):
    """With `review`, spare time goes on playing out each of the plan's orders against the others open to its unit.

    Other options are the search's.
    """

    def __init__(
        self,
        min_chance: MinChance = MIN_CHANCE,
        review: Review = True,
        planning: Planning = 0.45,
        min_plans: MinPlans = 4,
        **settings: Any,
    ) -> None:
        self.min_chance, self.review, self.planning, self.min_plans = min_chance, review, planning, min_plans
        self.planner, self.mcts = PlannerAgent(), MctsAgent(**settings)
        self.settings = self.mcts.settings
        self.planner.playout_settings = for_plans(self.settings)
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.planner.begin(seed)
        self.mcts.begin(seed)
        self.turn: tuple[int, int] | None = None
        self.follower: Follower | None = None  # none once MCTS has taken over
        self.handover: str | None = None  # until an order has carried it

    def choose(self, battle: Battle, limit: Limit) -> Order:
        limit, start = limit.or_usual(), clock.now()
        if battle.to_act != battle.turn[1]:
            return self.mcts.choose(battle, limit)
        if self.turn != battle.turn:
            self._open_turn(battle, limit, lambda: self._plan(battle, limit.share(self.planning)))
            if self._is_under_review(battle) and self._script_does_better(battle):
                self._hand_over(battle, limit, "the script's moves do better than the plan's in playouts", None)
        elif self.follower and (cause := self.follower.departure(battle)):
            self._hand_over(battle, limit, cause, self.follower.waiting)
        order = self._next_order(battle, limit.after(clock.now() - start))
        if self.handover and order.phase:
            order, self.handover = replace(order, handover=self.handover), None
        return order

    def propose_turn(self, battle: Battle, request: TurnRequest) -> Solution:
        limit, start = request.limit, clock.now()
        self.mcts.workers = request.workers or self.mcts.workers
        planning = request.within(limit.share(SHARE_WITH_GOALS if goals_now(battle) else 1))
        self._open_turn(battle, limit, lambda: self.planner.propose_turn(battle, planning).plan)
        if self.follower:
            return Solution(self.follower.plan)
        return self.mcts.search_turn(battle, request.within(limit.after(clock.now() - start)), self.handover)

    def takes_up_plan(self, battle: Battle, plan: Plan, limit: Limit) -> bool:
        if plan.engine == "mcts":
            return False
        self.review = False
        self._open_turn(battle, limit, lambda: plan)
        return True

    def _open_turn(self, battle: Battle, limit: Limit, make_plan: Callable[[], Plan]) -> None:
        """Afterwards either `follower` has the plan, or `handover` says why MCTS is to play."""
        self.turn, self.handover, start = battle.turn, None, clock.now()
        try:
            plan = make_plan()
        except (OutOfTime, OutOfMemory) as error:
            lacking = "time" if isinstance(error, OutOfTime) else "memory"
            self._hand_over(battle, limit, f"there was too little {lacking} to find a plan", None)
            return
        except Unsolvable as error:
            nearest = None
            with contextlib.suppress(OutOfTime, OutOfMemory):
                rest = limit.after(clock.now() - start)
                nearest = self.planner.plan(battle, rest.share(SECOND_TRY_SHARE), soft_goals=True).orders
            self._hand_over(
                battle, limit, f"there is no plan: {' '.join(str(error).splitlines()).rstrip('.')}", nearest
            )
            return
        goals = goals_now(battle)
        chance = forecast(battle, plan.orders, goals, seed=self.mcts.seed, trials=TRIALS).all_goals if goals else 1.0
        if chance < self.min_chance:
            cause = f"the plan meets its goals {chance:.0%} of the time, which is under {self.min_chance:.0%}"
            self._hand_over(battle, limit, cause, plan.orders)
        else:
            self.follower = Follower(battle, plan)
            self.mcts.take_over(battle, limit, plan.orders)

    def _plan(self, battle: Battle, limit: Limit) -> Plan:
        """A plan or two are worth less than the playouts that their time would buy, unless there are goals to meet."""
        short = limit.time is not None and limit.time < self.min_plans * seconds_a_plan(battle)
        if short and self.review and not goals_now(battle):
            raise OutOfTime("there is no time for enough plans.")
        return self.planner.plan(battle, limit)

    def _is_under_review(self, battle: Battle) -> bool:
        return self.review and self.follower is not None and not goals_now(battle)

    def _script_does_better(self, battle: Battle) -> bool:
        assert self.follower
        return self.planner.score(battle, None) > self.planner.score(battle, self.follower.plan.orders)

    def _hand_over(self, battle: Battle, limit: Limit, cause: str, orders: list[Order] | None) -> None:
        self.follower, self.handover = None, cause
        self.mcts.take_over(battle, limit, orders, goals_now(battle))

    def _next_order(self, battle: Battle, limit: Limit) -> Order:
        if not self.follower:
            return self.mcts.next_order(battle, limit)
        if self._is_under_review(battle) and not self.follower.due_hold(battle):
            order = self.mcts.next_order(battle, limit)
            if self.mcts.search and not self.mcts.search.kept_to_plan:
                self.follower, self.handover = None, f"playouts found a better order for {order.unit} than the plan's"
                return order
        return self.follower.next_order(battle)
