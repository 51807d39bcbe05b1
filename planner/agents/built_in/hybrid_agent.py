"""The `hybrid` agent: playouts price the options, Fast Downward plans them, and MCTS answers dice and goals."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from planner import clock
from planner.agents.agent import Agent, Limit
from planner.agents.built_in.follower import Follower
from planner.agents.built_in.mcts_agent import MctsAgent
from planner.agents.built_in.planner_agent import PlannerAgent, for_plans
from planner.agents.built_in.script_agent import script_order
from planner.agents.solving import Solution, TurnRequest
from planner.analysis.best_turn import priced_orders, whole_plan
from planner.clock import Deadline
from planner.errors import OutOfMemory, OutOfTime, Unsolvable
from planner.pddl.encoding.domain import turn_domain
from planner.pddl.loop import PricingLoop
from planner.pddl.model.goals import goals_now
from planner.pddl.optimise.anytime import Budget
from planner.pddl.plan import Plan
from planner.rules.battle import Battle
from planner.rules.dice import dice_state
from planner.rules.orders import Order
from planner.rules.position import Phase
from planner.search.forecast import forecast
from planner.search.pins.pin import Pin
from planner.search.prices.pricing import Pricing

SECOND_TRY_SHARE = 0.3  # of what is left, to come near goals that cannot be met
SHARE_WITH_GOALS = 0.6  # of the time, for a plan that MCTS may have to improve on
GOAL_CHECK_SHARE = 0.15  # of the time at most, for the trials that say whether it must
REVIEW_SHARES = {"shooting": 0.4, "charge": 0.8}  # of what is left, to plan again as these phases begin
SHARE_A_ROLL = 0.08  # of what is left, for MCTS to answer a short advance or charge
WORDING_SECONDS = 0.003  # for each unit, to put a plan into orders
ORDER_SECONDS = 0.002  # for each unit, to give its orders with no thought
TRIALS = 400
MIN_CHANCE = 0.5
FOR_PRICING: dict[str, Any] = {"places": 8, "horizon": 2, "variety": 0.1}

MinChance = Annotated[float, Field(ge=0, le=1, description="MCTS takes over from a plan less likely to meet its goals")]
Review = Annotated[bool, Field(description="Plan again before shooting and before charging")]
Planning = Annotated[float, Field(gt=0, le=1, description="The share of a turn's time for its first plan")]
MinPlans = Annotated[int, Field(ge=0, le=100, description="The fewest rounds of pricing and planning, time allowing")]


class HybridAgent(Agent):
    """Other options are those of the playouts and of MCTS."""

    loop = PricingLoop

    def __init__(
        self,
        min_chance: MinChance = MIN_CHANCE,
        review: Review = True,
        planning: Planning = 0.8,
        min_plans: MinPlans = 2,
        **settings: Any,
    ) -> None:
        self.min_chance, self.review, self.planning, self.min_plans = min_chance, review, planning, min_plans
        self.planner, self.mcts = PlannerAgent(), MctsAgent(**FOR_PRICING | settings)
        self.settings = self.mcts.settings
        self.planner.playout_settings = for_plans(MctsAgent(**settings).settings)
        turn_domain()  # read before the clock starts
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.planner.begin(seed)
        self.mcts.begin(seed)
        self.turn: tuple[int, int] | None = None
        self.follower: Follower | None = None  # none once MCTS has taken over
        self.pricing: Pricing | None = None  # while it may plan again
        self.handover: str | None = None  # until an order has carried it

    def choose(self, battle: Battle, limit: Limit) -> Order:
        limit, start = limit.or_usual(), clock.now()
        phases_share = 1 if battle.phase == "movement" else 0.5
        limit = limit.after(phases_share * ORDER_SECONDS * len(battle.scenario.sides[battle.to_act].units))
        if battle.decision.is_reaction:  # there is too little time for playouts to do better than the rules of thumb
            planned = self.turn == battle.turn and battle.to_act == battle.turn[1]
            return self.follower.next_order(battle) if self.follower and planned else script_order(battle)
        if battle.to_act != battle.turn[1] or battle.phase == "deployment":
            return self.mcts.choose(battle, limit)
        if self.turn != battle.turn:
            self._open_turn(battle, limit, lambda: self._first_plan(battle, limit))
        elif self.follower and self.pricing:
            self._review(battle, limit, self.follower)
        elif self.follower and (cause := self.follower.departure(battle)):
            self._hand_over(battle, limit, cause, self.follower.waiting)
        order = self._next_order(battle, limit.after(clock.now() - start))
        if self.handover and order.phase:
            order, self.handover = replace(order, handover=self.handover), None
        return order

    def propose_turn(self, battle: Battle, request: TurnRequest) -> Solution:
        limit, start = request.limit, clock.now()
        self.mcts.workers = request.workers or self.mcts.workers
        loops, army = list[PricingLoop](), battle.army(battle.turn[1])

        def make_plan() -> Plan:
            if goals_now(battle) or not any(
                unit.location == "table" or (unit.ready and not request.pins) for unit in army
            ):
                return self.planner.propose_turn(battle, request.within(limit.share(SHARE_WITH_GOALS))).plan
            loops.append(self.best_turn(battle, request))
            return whole_plan(loops[0])

        self._open_turn(battle, limit, make_plan)
        if self.follower:
            return Solution(self.follower.plan, loop=next(iter(loops), None))
        return self.mcts.search_turn(battle, request.within(limit.after(clock.now() - start)), self.handover)

    def takes_up_plan(self, battle: Battle, plan: Plan, limit: Limit) -> bool:
        if plan.engine == "mcts":
            return False
        self._open_turn(battle, limit, lambda: plan)
        return True

    def price(self, battle: Battle, limit: Limit, pins: Sequence[Pin] = ()) -> PricingLoop:
        """The loop, ready to run."""
        seed = dice_state(self.mcts.seed, *battle.turn, Phase[battle.phase.upper()])
        budget = Budget(Deadline(limit.time), workers=self.mcts.workers, seed=seed)
        return self.loop(battle, self.settings, budget, self.pricing, pins)

    def best_turn(self, battle: Battle, request: TurnRequest) -> PricingLoop:
        """Ctrl-C ends the loop early."""
        self.mcts.workers = request.workers or self.mcts.workers
        limit, spare = request.limit, WORDING_SECONDS * len(battle.scenario.sides[battle.to_act].units)
        loop = self.price(battle, limit.after(min(spare, (limit.time or 0) / 2)), request.pins)
        with contextlib.suppress(KeyboardInterrupt):
            loop.run(limit.iterations, self.min_plans, request.progress)
        return loop

    def _first_plan(self, battle: Battle, limit: Limit) -> Plan:
        if goals_now(battle):
            return self.planner.plan(battle, limit.share(SHARE_WITH_GOALS))
        if self.review:
            return self._plan_for_review(battle, limit.share(self.planning), self.min_plans)
        loop = self.price(battle, limit.share(self.planning))
        loop.run(limit.iterations, self.min_plans)
        return whole_plan(loop)

    def _plan_for_review(self, battle: Battle, limit: Limit, rounds: int) -> Plan:
        loop = self.price(battle, limit)
        loop.run(limit.iterations, rounds)
        self.pricing = loop.pricing
        return Plan(priced_orders(loop), "best-found", None)

    def _review(self, battle: Battle, limit: Limit, follower: Follower) -> None:
        if battle.decision.roll:
            self.handover = follower.departure(battle)
        elif follower.phase != battle.phase and battle.phase in REVIEW_SHARES:
            follower.phase = battle.phase
            with contextlib.suppress(OutOfTime):
                limit = Limit(
                    limit.share(REVIEW_SHARES[battle.phase]).time, limit.iterations and max(limit.iterations // 5, 1)
                )
                self.follower = Follower(battle, self._plan_for_review(battle, limit, 1))

    def _open_turn(self, battle: Battle, limit: Limit, make_plan: Callable[[], Plan]) -> None:
        """Afterwards either `follower` has the plan, or `handover` says why MCTS is to play."""
        self.turn, self.handover, self.pricing, start = battle.turn, None, None, clock.now()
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
        goals, chance, seconds = goals_now(battle), 1.0, limit.share(GOAL_CHECK_SHARE).time
        if goals:
            chance = forecast(battle, plan.orders, goals, seed=self.mcts.seed, trials=TRIALS, seconds=seconds).all_goals
        if chance < self.min_chance:
            cause = f"the plan meets its goals {chance:.0%} of the time, which is under {self.min_chance:.0%}"
            self._hand_over(battle, limit, cause, plan.orders)
        else:
            self.follower = Follower(battle, plan)

    def _hand_over(self, battle: Battle, limit: Limit, cause: str, orders: list[Order] | None) -> None:
        self.follower, self.handover = None, cause
        self.mcts.take_over(battle, limit, orders, goals_now(battle))

    def _next_order(self, battle: Battle, limit: Limit) -> Order:
        if limit.time == 0:  # MCTS would still play once
            return self.follower.next_order(battle) if self.follower else script_order(battle)
        if not self.follower:
            return self.mcts.next_order(battle, limit)
        if self.pricing and (battle.decision.roll or battle.phase == "fight"):
            self.mcts.take_over(battle, limit, self.follower.waiting)
            return self.mcts.next_order(battle, limit, SHARE_A_ROLL if battle.decision.roll else None)
        return self.follower.next_order(battle)
