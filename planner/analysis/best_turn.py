"""The pricing loop's plan as orders, each with what it gains and why."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from planner.analysis.reasons import Facts
from planner.pddl.loop import PricingLoop
from planner.pddl.model.choices import HUNDREDTHS
from planner.pddl.model.priced import PricedTurn
from planner.pddl.plan import Plan, by_phase
from planner.pddl.solvers.engines import step_text
from planner.pddl.turn import ENGINE, whole_task
from planner.policies.following import compile_plan, planned_command
from planner.rules.actions import Action
from planner.rules.battle import Battle
from planner.rules.decisions import is_interrupted
from planner.rules.orders import Order
from planner.rules.position import Phase
from planner.rules.referee import carry_out
from planner.rules.sequence import turn_is_done
from planner.search.options import attack_of, move_of
from planner.search.plan_features import Reals
from planner.search.plan_playouts import CHARGE, SHOT, SPOT
from planner.search.pricing import best_from_each_spot

SLIGHT = 0.05  # points of win chance
WIDE_REGRET = 1.0  # so that the final task has more than the options that were nearly chosen


def priced_orders(loop: PricingLoop) -> list[Order]:
    """Moves, and each unit's first shot and its charge. The rest is for the script, which sees the dice."""
    pairs = list(_with_gains(loop))
    facts, engine = Facts(loop.battle, [order for order, _ in pairs]), _engine(loop)
    return by_phase(
        replace(order, reason="; ".join(filter(None, [", ".join(facts.about(order)), gain])), engine=engine)
        for order, gain in pairs
    )


def whole_plan(loop: PricingLoop) -> Plan:
    """With every order that average dice lead to. A fight is listed only if it comes."""
    battle, priced = loop.battle, final_task(loop)
    orders, destroyed = _played_through(battle, priced_orders(loop))
    parts = priced.turn.parts(priced.choice)
    return Plan(
        orders,
        "best-found",
        value=parts.total() / HUNDREDTHS,
        parts={part: value / HUNDREDTHS for part, value in parts.items()},
        steps=[step_text(step) for step in whole_task(priced.turn, priced=False).steps(priced.choice)],
        engine=_engine(loop),
        destroys=destroyed,
    )


def final_task(loop: PricingLoop) -> PricedTurn:
    return PricedTurn(loop.battle, loop.pricing, loop.plan, WIDE_REGRET)


def _engine(loop: PricingLoop) -> str:
    return ENGINE if loop.plans_made else "script"


def _played_through(battle: Battle, planned: list[Order]) -> tuple[list[Order], list[str]]:
    (board, state), plan, names = battle.snapshot(), compile_plan(battle, planned), battle.names
    facts, orders = Facts(battle, planned), list[Order]()
    while not turn_is_done(board, state):
        command = planned_command(board, state, plan)
        if command.action == Action.END_PHASE and state.phase == Phase.MOVEMENT:
            orders += _holds(battle.at(state), facts)
        order = names.order(command)
        if order.phase and state.decision.side == state.side and not is_interrupted(state):
            unplanned = replace(order, engine="script", reason=", ".join(facts.about(order)) or _LEFT_OVER[order.phase])
            orders.append(planned[planned.index(order)] if order in planned else unplanned)
        carry_out(board, state, command)
    return orders, [names.units[enemy] for enemy in facts.enemies if state.units[enemy].models == 0]


_LEFT_OVER = {
    "movement": "its place is taken",
    "psychic": "the nearest enemy",
    "shooting": "guns to spare",
    "charge": "its first target is gone",
    "fight": "the two are engaged",
}


def _holds(battle: Battle, facts: Facts) -> Iterator[Order]:
    """For the units that stay on an objective, which would otherwise have no line."""
    for unit in battle.army(battle.to_act):
        for objective in battle.names.objectives if unit.ready else ():
            if not battle.refusal(hold := Order("hold", unit.name, objective)):
                yield replace(hold, reason=facts.about(hold)[0], engine=ENGINE)


def _with_gains(loop: PricingLoop) -> Iterator[tuple[Order, str]]:
    """Over the unit's next best option, if the others keep to the plan."""
    gains, names = loop.pricing.gains(loop.plan), loop.battle.names
    merits = np.where(loop.features.taken_by_friends(loop.plan), -np.inf, best_from_each_spot(gains))
    for row, (options, picks) in enumerate(zip(loop.features.options, loop.plan.tolist(), strict=True)):
        spot = picks[SPOT]
        if spot:
            other, lead = _next_best(merits[row], spot)
            place = options.spots[other].spot
            instead = f"going to ({place.x:.1f}, {place.y:.1f})" if other else "staying"
            yield names.order(move_of(options, spot)), _gain(loop, lead, instead, "its only place")
        for kind, action, attacks, verb in (
            (SHOT, Action.SHOOT, options.spots[spot].shots, "shooting"),
            (CHARGE, Action.CHARGE, options.spots[spot].charges, "charging"),
        ):
            if picks[kind]:
                other, lead = _next_best(gains.attacks[kind][row, spot], picks[kind])
                instead = f"{verb} {names.units[attacks[other - 1].enemy]}" if other else f"not {verb}"
                order = names.order(attack_of(action, options.unit, attacks[picks[kind] - 1]))
                yield order, _gain(loop, lead, instead, "its only target")


def _next_best(merits: Reals, chosen: int) -> tuple[int, float]:
    others = np.where(np.arange(len(merits)) == chosen, -np.inf, merits)
    return int(others.argmax()), merits[chosen] - others.max()


def _gain(loop: PricingLoop, lead: float, instead: str, if_none: str) -> str:
    if not np.isfinite(lead):
        return if_none
    points = loop.pricing.as_win_chance(lead)
    return f"+{points:.1f} over {instead}" if points >= SLIGHT else f"level with {instead}"
