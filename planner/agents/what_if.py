"""A turn's plan beside its rivals: the engine's own, if a player has pinned orders, and the next best."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from planner.agents.agent import Agent, Limit
from planner.agents.built_in.hybrid_agent import MIN_CHANCE, HybridAgent
from planner.agents.built_in.script_agent import script_order
from planner.agents.registry import make_agent
from planner.agents.solving import (
    FORECAST_SHARE,
    Solution,
    TurnRequest,
    forecast_of,
    proposal,
    require_a_turn,
    solve_turn,
    with_win_chance,
)
from planner.analysis.differences import Change, changes_from
from planner.analysis.front.outcomes import Outcome, judge_outcomes, undominated
from planner.analysis.front.trade_offs import trade_offs
from planner.analysis.other_plans import OtherPlans
from planner.analysis.win_chance import Difference, WinChance, compare_plans
from planner.clock import Deadline
from planner.errors import OutOfTime
from planner.pddl.loop import PricingLoop
from planner.pddl.model.goals import goals_now
from planner.pddl.plan import Plan
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.search.pins.settling import settle_pins

COMPARING_SHARE = 0.3  # of the time, since a difference of a few points takes many playouts to see
OTHER_PLAN_SHARE = 0.4  # of the first plan's time or iterations, for each of the next best
FRONT_SHARE = 1.5  # likewise, for all the plans that trade points against losses
OUTCOME_SHARE = 0.15  # of the time, to judge their points and losses
HURRIED = Limit(time=0.5)  # for what is left to do after Ctrl-C


@dataclass(frozen=True)
class Rival:
    """Another plan for the turn, judged on the same dice as the first."""

    plan: Plan
    win_chance: WinChance
    difference: Difference  # its win chance less the first plan's
    changes: list[Change]  # from the first plan


@dataclass(frozen=True)
class WhatIf:
    solution: Solution  # the first plan, with its win chance
    own: Rival | None = None  # what the agent would do with no order pinned
    others: list[Rival] = field(default_factory=list)  # the best first; or on a front, the safest
    outcomes: list[Outcome] = field(default_factory=list)  # with a front: of the first plan, any `own`, and the others


def what_if(
    battle: Battle,
    request: TurnRequest,
    pinned: Sequence[Order] = (),
    *,
    plans: int = 1,
    front: bool = False,
    agent: Agent | None = None,
    interrupted: Callable[[], bool] = bool,
) -> WhatIf:
    """The best turn that keeps the `pinned` orders, and up to `plans` - 1 others that do. The battle is not changed.

    With `front`, the others are instead those that trade victory points against losses.
    All the searches share the request's time. An order that cannot be given raises RefusedPin. The `agent` is
    by default a new one of the request's name. Once `interrupted`, it makes haste.
    """
    agent, deadline = agent or make_agent(request.name), Deadline(request.limit.time)
    start, opening = _after_command_phase(battle)

    def within(limit: Limit) -> TurnRequest:
        return request.within(HURRIED if interrupted() else limit)

    if not pinned and plans == 1 and not front:
        first = solve_turn(start, agent, request)
        first = replace(first, plan=_opened_by(opening, first.plan), loop=None)
        return WhatIf(with_win_chance(battle, first, within(request.limit)))
    pins = settle_pins(start, pinned, given=opening)
    shares = 1 + bool(pinned) + (FRONT_SHARE if front else OTHER_PLAN_SHARE * (plans - 1))
    spare = request.seconds_for(COMPARING_SHARE + FORECAST_SHARE + front * OUTCOME_SHARE) or 0
    limit = Limit(request.limit.time and deadline.left, request.limit.iterations).after(spare).share(1 / shares)
    keeping = replace(request, limit=limit, pins=pins)
    first = proposal(start.copy(), agent, keeping)
    rivals = [proposal(start.copy(), make_agent(request.name), within(limit)).plan] if pinned else []
    with contextlib.suppress(KeyboardInterrupt, OutOfTime):
        others = (_trade_offs if front else _other_plans)(start, agent, first, keeping)
        for plan in islice(others, 0 if interrupted() else None if front else plans - 1):
            rivals.append(plan)  # one by one, so that Ctrl-C loses none
    first = replace(first, plan=_opened_by(opening, first.plan), loop=None)
    rivals = [_opened_by(opening, plan) for plan in rivals]
    return (_on_the_front if front else _compared)(battle, first, rivals, within(request.limit), has_own=bool(pinned))


def _after_command_phase(battle: Battle) -> tuple[Battle, list[Order]]:
    """A position may have stopped there for a stratagem. The script answers, with these orders."""
    battle, orders = battle.copy(), list[Order]()
    while battle.phase == "command":
        orders.append(script_order(battle))
        battle.apply(orders[-1])
    require_a_turn(battle)
    return battle, [order for order in orders if order.phase]


def _opened_by(opening: list[Order], plan: Plan) -> Plan:
    return replace(plan, orders=opening + plan.orders, intended=plan.intended and opening + plan.intended)


def _other_plans(battle: Battle, agent: Agent, first: Solution, request: TurnRequest) -> Iterator[Plan]:
    """They come from the hybrid agent's prices, whoever made the first. They must be likely to meet any goals."""
    limit = request.limit
    seconds, iterations = limit.share(OTHER_PLAN_SHARE).time, limit.iterations and limit.iterations // 2 + 1
    if not any(unit.location == "table" for unit in battle.army(battle.turn[1])):
        return
    if not (loop := first.loop):
        seconds = seconds and seconds / 2
        loop = _priced(battle, agent, request.within(Limit(seconds, limit.iterations)))
    others = OtherPlans(loop, first.plan)
    while plan := others.next_plan(seconds, iterations):
        if goals_now(battle) and forecast_of(battle, plan, request).all_goals < MIN_CHANCE:
            return
        yield plan


def _trade_offs(battle: Battle, agent: Agent, first: Solution, request: TurnRequest) -> Iterator[Plan]:
    """As `_other_plans`."""
    limit, goals = request.limit.share(FRONT_SHARE), goals_now(battle)
    deadline = Deadline(limit.time)
    if not any(unit.location == "table" for unit in battle.army(battle.turn[1])):
        return
    loop = first.loop or _priced(battle, agent, request.within(limit.share(1 / 4)))
    for plan in trade_offs(loop, deadline, limit.iterations and math.ceil(FRONT_SHARE * limit.iterations)):
        if not goals or forecast_of(battle, plan, request).all_goals >= MIN_CHANCE:
            yield plan


def _priced(battle: Battle, agent: Agent, request: TurnRequest) -> PricingLoop:
    hybrid = agent if isinstance(agent, HybridAgent) else HybridAgent()
    hybrid.begin(request.seed)
    return hybrid.best_turn(battle, replace(request, progress=None))


def _on_the_front(battle: Battle, first: Solution, plans: list[Plan], request: TurnRequest, *, has_own: bool) -> WhatIf:
    """The first plan and the engine's own are kept wherever they lie. The latter breaks the pins, so it ousts none."""
    plans, seconds = [first.plan, *plans], request.seconds_for(OUTCOME_SHARE)
    orders = [plan.with_real_dice for plan in plans]
    outcomes = judge_outcomes(battle, orders, seconds=seconds, seed=request.seed, workers=request.workers)
    contenders = [0, *range(1 + has_own, len(plans))]
    best = [contenders[place] for place in undominated([outcomes[index] for index in contenders])]
    kept = list(dict.fromkeys([*range(1 + has_own), *best]))
    answer = _compared(battle, first, [plans[index] for index in kept[1:]], request, has_own=has_own, by_chance=False)
    return replace(answer, outcomes=[outcomes[index] for index in kept])


def _compared(
    battle: Battle, first: Solution, plans: list[Plan], request: TurnRequest, *, has_own: bool, by_chance: bool = True
) -> WhatIf:
    orders = [plan.with_real_dice for plan in (first.plan, *plans)]
    seconds = request.seconds_for(COMPARING_SHARE)
    judged = compare_plans(battle, orders, seconds=seconds, seed=request.seed, workers=request.workers)
    rivals = [
        Rival(plan, judged.chances[index], judged.difference(index, 0), changes_from(battle, orders[0], orders[index]))
        for index, plan in enumerate(plans, 1)
    ]
    others = sorted(rivals[has_own:], key=lambda rival: -rival.win_chance.mean) if by_chance else rivals[has_own:]
    return WhatIf(replace(first, win_chance=judged.chances[0]), rivals[0] if has_own else None, others)
