"""Every fact in a reason is checked with the referee."""

import math
import re
from collections import Counter

import pytest

from planner import Battle, Limit, Order, make_agent, plan_turn
from planner.agents.solving import TurnRequest, solve_turn
from planner.rules.table.sight import sees
from tests.builders import objective, scenario, unit
from tests.pddl.positions import midgame


def is_true(fact, order, before, after):
    name, side = order.unit, before.unit(order.unit).side

    def touches(battle, place):
        return not battle.refusal(Order("hold", name, place))

    def nearer(place):
        return math.dist(after.unit(name).at, place) < math.dist(before.unit(name).at, place)

    def watchers(battle):
        enemies = [battle.names.unit(each.name) for each in battle.army(1 - battle.to_act) if each.models]
        return sum(sees(*battle.snapshot(), enemy, battle.names.unit(name)) for enemy in enemies)

    def held(place):
        return before.controller(place) == side, after.controller(place) == side

    def in_cover(battle):
        return battle.snapshot()[1].units[battle.names.unit(name)].in_cover

    checks = {
        "(.*) until it charges": lambda fact: is_true(fact, order, before, after)[1],
        "stays on (.*)": lambda place: touches(before, place) and touches(after, place),
        "takes (.*)": lambda place: touches(after, place) and held(place) == (False, True),
        "keeps (.*)": lambda place: touches(after, place) and held(place) == (True, True),
        "contests (.*)": lambda place: touches(after, place) and not held(place)[1],
        "reaches (.*)": lambda place: touches(after, place),
        "leaves (.*) to friends": lambda place: touches(before, place) > touches(after, place) and held(place)[1],
        "gives up (.*)": lambda place: touches(before, place) and held(place) == (True, False),
        "leaves the fight": lambda: before.unit(name).engaged and not after.unit(name).engaged,
        "opens a shot at (.*)": lambda enemy: before.odds(name, enemy).refusal and not after.odds(name, enemy).refusal,
        "(?:shortens the charge at|closes on) (.*)": lambda enemy: nearer(before.unit(enemy).at),
        "backs away from (.*)": lambda enemy: not nearer(before.unit(enemy).at),
        "heads for (.*)": lambda place: nearer(before.scenario.objectives[before.names.objective(place)].at),
        "gains cover": lambda: in_cover(after) and not in_cover(before),
        "gets out of sight": lambda: watchers(after) == 0 < watchers(before),
        r"is seen by (\d+) of the enemy in place of (\d+)": lambda *n: (
            n == (str(watchers(after)), str(watchers(before)))
        ),
        "the target is on (.*)": lambda place: place in after.names.objectives_in(objectives_of(after, order.target)),
    }
    for pattern, check in checks.items():
        if found := re.fullmatch(pattern, fact):
            return pattern, bool(check(*found.groups()))
    raise AssertionError(f"no check for '{fact}'")


def objectives_of(battle, name):
    return battle.snapshot()[1].units[battle.names.unit(name)].objectives


def test_every_fact_is_true_and_every_planned_order_has_a_lead():
    kinds = Counter()
    for seed in range(12):
        before = midgame(8, seed)
        plan = solve_turn(before, make_agent("hybrid"), TurnRequest("hybrid", Limit(iterations=10))).plan
        orders, after = plan.orders + plan.contingent, before.copy()
        for order in orders:
            if order.to:
                after.apply(order)
        for order in (each for each in orders if each.engine == "fast-downward"):
            facts, _, gain = order.reason.rpartition("; ")
            assert re.match(r"\+\d+\.\d over |-\d+\.\d against |level with |its only ", gain)
            for fact in filter(None, facts.split(", ")):
                if others := re.fullmatch(r"also attacked by (\d+) other units?", fact):
                    attackers = {
                        each.unit for each in orders if each.target == order.target and each.engine == order.engine
                    }
                    assert int(others[1]) == len(attackers) - 1
                    continue
                kind, true = is_true(fact, order, before, after)
                assert true, f"{order}: {fact}"
                if fact.startswith(("takes", "keeps", "contests")):
                    charges = any(each.action == "charge" and each.unit == order.unit for each in plan.intended)
                    assert fact.endswith("until it charges") == charges
                kinds[kind] += 1
    assert len(kinds) >= 10


@pytest.mark.parametrize(("at", "reason"), [((20, 10), "keeps East"), ((14, 10), "takes East")])
def test_the_planner_takes_only_what_is_not_yet_ours(at, reason):
    red, blue = [unit("Guard", at)], [unit("Far off", (58, 42))]
    battle = Battle(scenario(red, blue, objectives=[objective("East", (20, 10))]))
    assert [order.reason for order in plan_turn(battle).orders if order.action == "hold"] == [reason]
