"""The pricing loop's plan as orders, each with what it gains and why."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from planner.analysis.reasons import Facts
from planner.analysis.table_orders.seat import inches, seat_of
from planner.heuristics.spending import spending_command
from planner.pddl.loop import PricingLoop
from planner.pddl.model.choices import HUNDREDTHS
from planner.pddl.model.priced import PricedTurn
from planner.pddl.plan import Plan, by_phase
from planner.pddl.solvers.engines import step_text
from planner.pddl.turn import ENGINE, whole_task
from planner.policies.following import compile_plan, planned_command
from planner.rules.actions import Action
from planner.rules.battle import Battle
from planner.rules.decisions import is_interrupted, is_reaction
from planner.rules.orders import Order
from planner.rules.position import Phase
from planner.rules.referee import carry_out
from planner.rules.sequence import turn_is_done
from planner.search.pins.keeping import sparing
from planner.search.prices.options import attack_of, move_of
from planner.search.prices.plan_features import Reals
from planner.search.prices.plan_playouts import CHARGE, SHOT, SPENDS, SPOT, spending_of
from planner.search.prices.pricing import best_from_each_spot

_DOING = {"shoot": "shooting", "charge": "charging", "act": "starting", "hold-fire": "holding fire"}
SLIGHT = 0.05  # points of win chance
WIDE_REGRET = 1.0  # so that the final task has more than the options that were nearly chosen


def priced_orders(loop: PricingLoop) -> list[Order]:
    """Moves, and each unit's first shot and its charge. The rest is for the script, which sees the dice."""
    pairs, pins = _among_pins(loop, list(_with_gains(loop))), loop.offers.pins
    facts, engine = Facts(loop.battle, [order for order, _ in pairs]), _engine(loop)
    orders = by_phase(
        replace(order, reason=_reason(facts.about(order), gain), engine=order.engine or engine) for order, gain in pairs
    )
    return sparing(loop.battle, orders, pins)


def _among_pins(loop: PricingLoop, pairs: list[tuple[Order, str]]) -> list[tuple[Order, str]]:
    """In the order in which the playouts gave them."""
    pins, early = loop.offers.pins, {loop.battle.names.units[own.unit] for own in loop.offers.early}
    first = [pair for pair in pairs if pair[0].unit in early and pair[0].phase == "movement"]
    opening, others = (
        [(pin.order, pin.order.reason or "") for pin in pins if pin.opens_the_turn == opens] for opens in (True, False)
    )
    return [*opening, *first, *others, *(pair for pair in pairs if pair not in first)]


def _reason(facts: list[str], gain: str) -> str:
    return "; ".join(filter(None, [", ".join(facts), gain]))


def whole_plan(loop: PricingLoop) -> Plan:
    """With every order that average dice lead to. A fight is listed only if it comes."""
    priced, intended = final_task(loop), priced_orders(loop)
    orders, destroyed = _played_through(loop, intended)
    parts = priced.turn.parts(priced.choice)
    return Plan(
        orders,
        "best-found",
        value=parts.total() / HUNDREDTHS,
        parts={part: value / HUNDREDTHS for part, value in parts.items()},
        steps=[step_text(step) for step in whole_task(priced.turn, priced=False).steps(priced.choice)],
        engine=_engine(loop),
        destroys=destroyed,
        intended=intended,
    )


def final_task(loop: PricingLoop) -> PricedTurn:
    return PricedTurn(loop.battle, loop.pricing, loop.plan, WIDE_REGRET)


def _engine(loop: PricingLoop) -> str:
    return ENGINE if loop.plans_made else "script"


def _played_through(loop: PricingLoop, planned: list[Order]) -> tuple[list[Order], list[str]]:
    battle = loop.battle
    (board, state), names = battle.snapshot(), battle.names
    plan = compile_plan(battle, [order for order in planned if order.action != "hold"])
    facts, orders = Facts(battle, planned), list[Order]()
    exact = {(names.command(order), order.phase): order for order in planned if order.pinned or order.action == "wait"}
    is_first = True  # the position may have stopped at a roll, whose answer is then part of the plan
    while not turn_is_done(board, state):
        command = planned_command(board, state, plan)
        if command.action == Action.END_PHASE and state.phase == Phase.MOVEMENT:
            pinned = [hold for hold in planned if hold.action == "hold" and not battle.at(state).refusal(hold)]
            orders += [*pinned, *_holds(loop, battle.at(state), facts)]
        is_first &= is_interrupted(state)
        is_passing = command.action == Action.WAIT and is_interrupted(state)
        step = None if is_passing else exact.pop((command, Phase(state.phase).name.lower()), None)
        order = step or names.order(command)
        if (
            order.phase
            and state.decision.side == state.side
            and (step or is_first or is_reaction(state) or not is_interrupted(state))
        ):
            unplanned = replace(
                order,
                engine="script",
                reason=", ".join(facts.about(order)) or _LEFT_OVER.get(order.action, "its place is taken"),
            )
            orders.append(step or (planned[planned.index(order)] if order in planned else unplanned))
        carry_out(board, state, command)
    return orders, [names.units[enemy] for enemy in facts.enemies if state.units[enemy].models == 0]


_LEFT_OVER = {
    "disembark": "its transport has brought it near",
    "ability": "it should help",
    "stratagem": "it should gain more than it costs",
    "smite": "the nearest enemy",
    "shoot": "guns to spare",
    "pile-in": "brings more models to bear",
    "consolidate": "closes in",
    "charge": "its first target is gone",
    "fight": "the two are engaged",
}


def _holds(loop: PricingLoop, battle: Battle, facts: Facts) -> Iterator[Order]:
    """For the units that stay on an objective, which would otherwise have no line."""
    gains = dict(zip(loop.features.units, _gains_of_spots(loop), strict=True))
    pinned = {pin.order.unit for pin in loop.offers.pins if pin.places_its_unit or pin.action == Action.HOLD}
    for unit in battle.army(battle.to_act):
        for objective in battle.names.objectives if unit.ready and unit.name not in pinned else ():
            if not battle.refusal(hold := Order("hold", unit.name, objective)):
                reason = _reason(facts.about(hold), gains[battle.names.unit(unit.name)])
                yield replace(hold, reason=reason, engine=_engine(loop))


def _gains_of_spots(loop: PricingLoop) -> Iterator[str]:
    merits = best_from_each_spot(loop.pricing.gains(loop.plan))
    merits[loop.features.taken_by_friends(loop.plan)] = -np.inf
    for options, own, spot in zip(loop.features.options, merits, loop.plan[:, SPOT].tolist(), strict=True):
        other, lead = _next_best(own, spot)
        place = options.spots[other].spot
        going = "embarking" if options.spots[other].off_table else _going(loop.battle, options.unit, (place.x, place.y))
        instead = "staying" if options.spots[other].action in (Action.WAIT, Action.RESERVE) else going
        yield _gain(loop, lead, instead, "its only free place")


def _going(battle: Battle, number: int, place: tuple[float, float]) -> str:
    """As the player sees it, and roughly, since nobody has to measure it."""
    seat, unit = seat_of(battle.scenario, battle.turn[1]), battle.unit(battle.names.units[number])
    start = battle.unit(unit.transport) if unit.transport else unit
    if start.location != "table":
        return f"arriving {seat.edges(place).rounded(1).in_short}"
    return f"going {inches(max(1, round(math.dist(start.at, place))))} {seat.way(start.at, place)}"


def _with_gains(loop: PricingLoop) -> Iterator[tuple[Order, str]]:
    """Over the unit's next best option, if the others keep to the plan."""
    gains, names = loop.pricing.gains(loop.plan), loop.battle.names
    units = zip(loop.features.options, loop.plan.tolist(), _gains_of_spots(loop), strict=True)
    for row, (options, picks, gain) in enumerate(units):
        if options.spots[spot := picks[SPOT]].action != Action.WAIT:
            yield names.order(move_of(options, spot)), gain
        for kind in (kind for kind in range(SPENDS) if picks[SPENDS + kind]):
            command = spending_command(options.unit, spending_of(options, spot, kind, picks[kind]))
            lead = gains.spendings[row, spot, kind, picks[kind] * (kind != SPOT)]
            yield names.order(command), _gain(loop, lead, "keeping the points", "")
        for kind, attacks in ((SHOT, options.spots[spot].shots), (CHARGE, options.spots[spot].charges)):
            if picks[kind] and not loop.offers.settles(options.unit, kind):
                other, lead = _next_best(gains.attacks[kind][row, spot], picks[kind])
                order, rival = (
                    names.order(attack_of(options.unit, attacks[each - 1]))
                    for each in (picks[kind], other or picks[kind])
                )
                instead = (
                    " ".join(filter(None, [_DOING[rival.action], rival.target]))
                    if other
                    else f"not {_DOING[order.action]}"
                )
                yield order, _gain(loop, lead, instead, "its only target")


def _next_best(merits: Reals, chosen: int) -> tuple[int, float]:
    others = np.where(np.arange(len(merits)) == chosen, -np.inf, merits)
    return int(others.argmax()), float(merits[chosen]) - float(others.max())


def _gain(loop: PricingLoop, lead: float, instead: str, if_none: str) -> str:
    if not np.isfinite(lead):
        return if_none
    if not loop.pricing.playouts:
        return "by rule of thumb"
    points = loop.pricing.as_win_chance(lead)
    if abs(points) < SLIGHT:
        return f"level with {instead}"
    return f"{points:+.1f} {'over' if points > 0 else 'against'} {instead}"
