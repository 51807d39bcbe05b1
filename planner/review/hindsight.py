"""From the orders that were given, as the dice fell, to a plan that can be played on other dice."""

from collections.abc import Iterator
from dataclasses import replace

from planner.agents.built_in.script_agent import script_order
from planner.policies.following import compile_plan, planned_command
from planner.review.played import ATTACK_PHASES, PlayedTurn
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.referee import carry_out
from planner.scenario.schema import Scenario

ATTACKS = ("smite", "shoot", "charge")
Attacks = dict[tuple[str, str | None], Order]  # by phase and unit


def plan_as_given(turn: PlayedTurn, end: Scenario) -> list[Order]:
    """A playout has the script replace an order whose target its own dice have destroyed. This adds the converse.

    A unit that turned elsewhere or stood idle once its target was destroyed attacks that target where it survives.
    Its target is taken to be the script's, after the same moves and before any attack.
    """
    orders = list(before_their_rolls(turn.orders))
    plan = _of_phase(orders, "movement")
    plan += [Order("wait", unit, during="movement") for unit in _idle(turn.start, plan)]
    usual = _scripted_attacks(turn.start, plan)
    for phase in ATTACK_PHASES:
        plan += _of_phase(orders, phase)
        idle = _idle(turn.start, _of_phase(orders, phase))
        if phase not in turn.unrecorded:
            plan += [Order("wait", unit, during=phase) for unit in idle]
        elif phase == "charge":  # in the other phases a playout has the script attack with units that have no order
            plan += [usual[phase, unit] for unit in idle if (phase, unit) in usual]
    destroyed = {unit.name for unit in end.units if not unit.survivors}
    return list(_with_first_targets(plan + _of_phase(orders, "fight"), usual, destroyed))


def _of_phase(orders: list[Order], phase: str) -> list[Order]:
    return [order for order in orders if order.phase == phase]


def _idle(start: Battle, orders: list[Order]) -> list[str]:
    busy = {order.unit for order in orders if not order.name}
    return [unit.name for unit in start.army(start.turn[1]) if unit.models and unit.name not in busy]


def before_their_rolls(orders: list[Order]) -> Iterator[Order]:
    """A place that was chosen to suit a roll is left to the script."""
    advanced = set[str | None]()
    for order in orders:
        if order.action == "charge":
            yield replace(order, to=None)
        elif order.action == "advance":
            yield from () if order.unit in advanced else (order,)
            advanced.add(order.unit)
        elif order.action not in ("pile-in", "consolidate"):
            yield order


def _scripted_attacks(start: Battle, moves: list[Order]) -> Attacks:
    """Each unit's first in each phase, were it the only one to attack."""
    (board, state), plan = start.snapshot(), compile_plan(start, moves)
    battle, attacks = start.at(state), Attacks()
    while battle.phase == "movement":
        carry_out(board, state, planned_command(board, state, plan))
    while battle.phase in ATTACK_PHASES:
        order = script_order(battle)
        if order.action in ATTACKS and not battle.decision.is_reaction:
            attacks[battle.phase, order.unit] = Order(order.action, order.unit, order.target)
            order = Order("wait", order.unit)
        battle.apply(order)
    return attacks


def _with_first_targets(plan: list[Order], usual: Attacks, destroyed: set[str]) -> Iterator[Order]:
    last_attacked = {order.target: index for index, order in enumerate(plan) if order.target in destroyed}
    unasked = dict(usual)
    for index, order in enumerate(plan):
        first = None if order.name else unasked.pop((str(order.phase), order.unit), None)
        if first and last_attacked.get(str(first.target), index) < index:
            yield first
        yield order
