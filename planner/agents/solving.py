"""One turn by any agent, as a plan that can be shown before the dice are rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from planner.agents.agent import Agent, Limit
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.pin_keeper import PinKeeper
from planner.agents.runner import play_turn
from planner.analysis.win_chance import WinChance, win_chance
from planner.errors import InputError
from planner.mcts.forest import Analysis
from planner.pddl.loop import PricingLoop
from planner.pddl.model.goals import goals_now
from planner.pddl.plan import Plan, by_phase
from planner.policies.rehearsal import rehearse
from planner.rules.battle import Battle, require_deployed
from planner.rules.orders import Order, given_in
from planner.scenario.teams import result_text
from planner.search.forecast import Forecast, forecast
from planner.search.pins.pin import Pin

WIN_CHANCE_SHARE, FORECAST_SHARE = 0.1, 0.04  # of the time,
SHARED_SECONDS = 10  # or of this, since more playouts would tell little more


@dataclass(frozen=True)
class TurnRequest:
    name: str  # of the agent
    limit: Limit
    seed: int = 0
    workers: int | None = None
    progress: Callable[[float], object] | None = None  # gets the value of each better plan
    pins: Sequence[Pin] = ()  # from `settle_pins`

    def within(self, limit: Limit) -> "TurnRequest":
        return replace(self, limit=limit)

    def seconds_for(self, share: float) -> float | None:
        return self.limit.time and share * min(self.limit.time, SHARED_SECONDS)


@dataclass(frozen=True)
class Solution:
    plan: Plan
    analyses: list[Analysis[Order]] = field(default_factory=list)  # of each decision that MCTS made
    win_chance: WinChance | None = None
    loop: PricingLoop | None = field(default=None, compare=False, repr=False)  # if one made the plan


def solve_turn(battle: Battle, agent: Agent, request: TurnRequest) -> Solution:
    """It leaves time for the win chance and the forecast."""
    spare = request.seconds_for(WIN_CHANCE_SHARE + FORECAST_SHARE) or 0
    return proposal(battle, agent, request.within(request.limit.after(spare)))


def proposal(battle: Battle, agent: Agent, request: TurnRequest) -> Solution:
    """In all of the time."""
    require_a_turn(battle)
    agent.begin(request.seed)
    return agent.propose_turn(battle, request) or Solution(played_plan(battle, agent, request))


def require_a_turn(battle: Battle) -> None:
    if battle.over:
        result = result_text(battle.scenario.teams, battle.score)
        raise InputError(f"the battle is over ({result}), so there is no turn to plan. Give an earlier position.")
    require_deployed(battle)


def played_plan(battle: Battle, agent: Agent, request: TurnRequest) -> Plan:
    """The orders that the agent gives if the dice are average."""
    plan = Plan(orders_given(battle.copy(), agent, request), "best-found", None, engine=request.name)
    return with_every_pin(plan, request.pins)


def with_every_pin(plan: Plan, pins: Sequence[Pin]) -> Plan:
    """Those that average dice leave no room for are kept for real ones."""
    left_out = [pin.order for pin in pins if pin.order not in plan.orders]
    return replace(plan, intended=by_phase([*left_out, *plan.orders])) if left_out else plan


def with_win_chance(battle: Battle, solution: Solution, request: TurnRequest) -> Solution:
    seconds, orders = request.seconds_for(WIN_CHANCE_SHARE), solution.plan.with_real_dice
    chance = win_chance(battle, orders, seconds=seconds, seed=request.seed, workers=request.workers)
    return replace(solution, win_chance=chance)


def forecast_of(battle: Battle, plan: Plan, request: TurnRequest) -> Forecast:
    seconds = request.seconds_for(FORECAST_SHARE)
    return forecast(battle, plan.orders, goals_now(battle), seed=request.seed, seconds=seconds)


def roll_turn(battle: Battle, agent: Agent, plan: Plan, request: TurnRequest) -> None:
    """Play the plan with the battle's dice. One with pinned orders is played as it stands."""
    if any(order.pinned for order in plan.with_real_dice):
        rehearse(battle, by_phase([*plan.orders, *(order for order in plan.contingent if order.pinned)]))
    elif agent.takes_up_plan(battle.copy(), plan, request.limit):
        orders_given(battle, agent, request)
    else:
        rehearse(battle, plan.orders)


def orders_given(battle: Battle, agent: Agent, request: TurnRequest) -> list[Order]:
    """The agent plays the rest of the turn, and the script fights for the other sides."""
    recording = _Recording(PinKeeper(agent, battle, request.pins) if request.pins else agent, request.name)
    seats: list[tuple[Agent, str]] = [(ScriptAgent(), "script")] * len(battle.scenario.sides)
    seats[battle.turn[1]] = recording, request.name
    agents, names = zip(*seats, strict=True)
    play_turn(battle, agents, request.limit, seed=request.seed, names=names, ends_phases=not request.pins)
    return recording.orders


class _Recording(Agent):
    def __init__(self, agent: Agent, name: str) -> None:
        self.agent, self.name = agent, name
        self.orders: list[Order] = []

    def choose(self, battle: Battle, limit: Limit) -> Order:
        order = self.agent.choose(battle, limit)
        if isinstance(order, Order) and (order := given_in(order, battle.phase)).phase:
            self.orders.append(replace(order, engine=order.engine or self.name))
        return order
