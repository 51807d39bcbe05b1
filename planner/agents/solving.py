"""One turn by any agent, as a plan that can be shown before the dice are rolled."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from planner import clock
from planner.agents.agent import Agent, Limit
from planner.agents.hybrid_agent import HybridAgent
from planner.agents.mcts_agent import MctsAgent
from planner.agents.planner_agent import PlannerAgent
from planner.agents.runner import play_turn
from planner.agents.script_agent import ScriptAgent
from planner.mcts.forest import Analysis
from planner.pddl.model.goals import goals_now
from planner.pddl.plan import Plan
from planner.pddl.turn import plan_turn
from planner.policies.rehearsal import rehearse
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.search.forecast import forecast

SHARE_WITH_GOALS = 0.6  # of the time, for a plan that MCTS may have to improve on
ROLLED_TRIES = 5


@dataclass(frozen=True)
class Solution:
    plan: Plan
    analyses: list[Analysis[Order]]  # of each decision that MCTS made


def solve_turn(
    battle: Battle,
    agent: Agent,
    name: str,
    limit: Limit,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Solution:
    """An agent that makes no plan of its own plays the turn through, with average dice."""
    agent.begin(seed)
    mcts = agent.mcts if isinstance(agent, HybridAgent) else agent
    if isinstance(mcts, MctsAgent):
        mcts.workers = workers or mcts.workers

    def make_plan(planner: PlannerAgent, share: float) -> Plan:
        seconds, subproblems = limit.share(share).time, limit.iterations
        return plan_turn(
            battle,
            seconds=seconds,
            iterations=subproblems,
            seed=seed,
            workers=workers,
            weights=planner,
            progress=progress,
        )

    if isinstance(agent, PlannerAgent):
        return Solution(make_plan(agent, 1.0), [])
    handover, start = None, clock.now()
    if isinstance(agent, HybridAgent):
        agent.open_turn(battle, limit, lambda: make_plan(agent.planner, SHARE_WITH_GOALS if goals_now(battle) else 1))
        if agent.follower:
            return Solution(agent.follower.plan, [])
        handover = agent.handover
    elif isinstance(agent, MctsAgent):
        agent.take_over(battle, limit, goals=goals_now(battle))
    limit = limit.after(clock.now() - start)
    if not isinstance(mcts, MctsAgent):
        orders = _orders_given(battle.copy(), agent, name, limit, seed)
        return Solution(Plan(orders, "best-found", None, engine=name), [])
    orders, analyses = _surest_orders(battle, mcts, name, limit, seed)
    orders[:1] = [replace(order, handover=handover) for order in orders[:1]]
    value = analyses[0].candidates[0].value if analyses else None
    return Solution(Plan(orders, "best-found", value, engine="mcts", handover=handover), analyses)


def _surest_orders(
    battle: Battle, mcts: MctsAgent, name: str, limit: Limit, seed: int
) -> tuple[list[Order], list[Analysis[Order]]]:
    """MCTS guards a goal against a bad roll only once it has seen one, which average dice never show it.

    So for goals it also plays the turn with real dice, and the orders likeliest to meet them are kept.
    """
    goals, tries = goals_now(battle), []
    lucks = [None, *range(seed, seed + ROLLED_TRIES)] if goals else [None]
    for luck in lucks:
        mcts.analyses = []
        given = _orders_given(battle.copy(seed=luck), mcts, name, limit.share(1 / len(lucks)), seed)
        tries.append(([each.order for each in rehearse(battle.copy(), given) if not each.refusal], mcts.analyses))
    return max(tries, key=lambda each: forecast(battle, each[0], goals, seed=seed).all_goals) if goals else tries[0]


def roll_turn(battle: Battle, agent: Agent, name: str, plan: Plan, limit: Limit, seed: int) -> None:
    """Play the plan with the battle's dice. `hybrid` hands over to MCTS if they leave it."""
    if not isinstance(agent, HybridAgent) or plan.engine == "mcts":
        rehearse(battle, plan.orders)
        return
    agent.review = False
    agent.open_turn(battle.copy(), limit, lambda: plan)
    _orders_given(battle, agent, name, limit, seed)


class _Recording(Agent):
    def __init__(self, agent: Agent, name: str) -> None:
        self.agent, self.name = agent, name
        self.orders: list[Order] = []

    def choose(self, battle: Battle, limit: Limit) -> Order:
        order = self.agent.choose(battle, limit)
        if isinstance(order, Order) and order.phase:
            self.orders.append(replace(order, engine=order.engine or self.name))
        return order


def _orders_given(battle: Battle, agent: Agent, name: str, limit: Limit, seed: int) -> list[Order]:
    recording, way = _Recording(agent, name), 1 if battle.turn[1] == 0 else -1
    play_turn(battle, [recording, ScriptAgent()][::way], limit, seed=seed, names=[name, "script"][::way])
    return recording.orders
