"""The `planner` agent: Fast Downward plans each turn, and again if the dice leave the plan and before it charges."""

import contextlib
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from planner import arguments
from planner.agents.agent import Agent, Limit
from planner.agents.built_in.follower import Follower
from planner.agents.built_in.script_agent import script_order
from planner.agents.solving import Solution, TurnRequest, played_plan
from planner.clock import Deadline
from planner.errors import OutOfMemory, OutOfTime, Unsolvable
from planner.pddl.model.goals import goals_now
from planner.pddl.model.weights import Weights
from planner.pddl.optimise.anytime import Budget
from planner.pddl.plan import Plan
from planner.pddl.turn import plan_turn, plan_within
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.search.settings import FOR_BATTLES, BattleSettings
from planner.search.turn_search import playout_score

FIRST_SHARE = 0.75  # of a turn's time, for its first plans
LATER_SHARE = 0.4  # of what is left, for each later one
LEAST_SECONDS = 0.02  # worth starting a plan with
SECONDS_A_UNIT = 0.011  # that a plan needs to be near its best
# No one set of weights suits every position. Each of these multiplies some of them.
STYLES: tuple[dict[str, float], ...] = (
    {},
    {"victory_point": 0.4, "exposure": 0.3, "reply": 0.5, "staging": 2, "shelter": 2},  # fierce
    {"victory_point": 0.6, "approach": 0.3, "exposure": 4, "reply": 3},  # wary
    {"victory_point": 2.5, "denial": 0.5, "exposure": 4, "reply": 3, "staging": 0.3},  # stubborn
    {"staging": 4, "exposure": 0.1, "approach": 0.3},  # reckless
    {"staging": 0.1, "exposure": 2, "approach": 0.1},  # patient
    {"victory_point": 4, "exposure": 0.3, "approach": 0.5},  # grasping
)
# Whole turns differ so much that a few long playouts tell them apart better than many short ones.
PLAYOUTS = 80


def for_plans(settings: BattleSettings) -> BattleSettings:
    return settings.changed(horizon=settings.horizon and settings.horizon + 1)


FOR_PLANS = for_plans(FOR_BATTLES)
MOST_PLANS = len(STYLES)
Plans = Annotated[int, Field(ge=1, le=MOST_PLANS, description="The most plans to choose from")]


@dataclass
class PlannerAgent(Weights, Agent):
    """Its other options are the weights of the turn's value. An iteration is one subproblem.

    It opens a turn with as many `plans` as there is time for, one for each style, and keeps the one that does
    best in playouts.
    """

    plans: Plans = MOST_PLANS

    def __post_init__(self) -> None:
        self.playout_settings = FOR_PLANS
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.seed = arguments.whole_number("seed", seed)
        self.follower: Follower | None = None
        self.plans_again_in = {"charge"}

    def choose(self, battle: Battle, limit: Limit) -> Order:
        if battle.to_act != battle.turn[1] or battle.phase == "deployment":
            return script_order(battle)
        follower = self.follower if self._has_begun(battle) else None
        if battle.decision.is_reaction:
            return follower.next_order(battle) if follower else script_order(battle)
        is_stale = follower and follower.phase != battle.phase and battle.phase in self.plans_again_in
        if follower and not (is_stale or follower.departure(battle)):
            return follower.next_order(battle)
        limit = limit.or_usual().share(LATER_SHARE if follower else FIRST_SHARE)
        with contextlib.suppress(OutOfTime, OutOfMemory):
            try:
                follower = Follower(battle, self.plan(battle, limit))
            except Unsolvable:
                follower = Follower(battle, self.plan(battle, limit, soft_goals=True))
        self.follower = follower
        return follower.next_order(battle) if follower else replace(script_order(battle), handover="no time to plan")

    def propose_turn(self, battle: Battle, request: TurnRequest) -> Solution:
        if request.pins:  # it plans what is left of the turn once the pinned orders of each phase have been given
            self.plans_again_in |= {str(pin.order.phase) for pin in request.pins}
            return Solution(played_plan(battle, self, request))
        seconds, subproblems = request.limit.time, request.limit.iterations
        plan = plan_turn(
            battle,
            seconds=seconds,
            iterations=subproblems,
            seed=request.seed,
            workers=request.workers,
            weights=self,
            progress=request.progress,
        )
        return Solution(plan)

    def plan(self, battle: Battle, limit: Limit, *, soft_goals: bool = False) -> Plan:
        plans = self.plans if battle.phase == "movement" and not (self._has_begun(battle) or soft_goals) else 1
        deadline, enough = Deadline(limit.time), seconds_a_plan(battle)
        if deadline.left < LEAST_SECONDS:
            raise OutOfTime("there is no time left to plan.")
        scored: list[tuple[float, Plan]] = []
        for made, style in enumerate(STYLES[:plans]):
            to_make = int(min(plans - made, deadline.left / enough))
            if scored and not to_make:
                break
            budget = Budget(Deadline(limit.time and deadline.left / max(to_make, 1)), limit.iterations, seed=self.seed)
            weights = replace(self, **{name: factor * getattr(self, name) for name, factor in style.items()})
            with contextlib.suppress(*(OutOfTime, OutOfMemory) if scored else ()):
                plan = plan_within(battle, budget, goals_now(battle), weights, soft=soft_goals)
                if not scored and to_make <= 1:
                    return plan
                scored.append((self.score(battle, plan.orders), plan))
        return max(scored, key=lambda each: each[0])[1]

    def _has_begun(self, battle: Battle) -> bool:
        return self.follower is not None and self.follower.turn == battle.turn

    def score(self, battle: Battle, orders: list[Order] | None) -> float:
        """In playouts. With no orders, it is the script's."""
        return playout_score(battle, orders, self.playout_settings, PLAYOUTS, self.seed)


def seconds_a_plan(battle: Battle) -> float:
    living = sum(unit.models > 0 for unit in battle.army(battle.to_act))
    return max(SECONDS_A_UNIT * living, LEAST_SECONDS)
