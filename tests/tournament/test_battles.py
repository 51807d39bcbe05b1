"""Whole battles: the invariants after every order, and every agent to the end."""

import math
import random
import re
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from planner import Agent, Battle, Limit, Order, Scenario, load_scenario, play_battle
from planner.agents.built_in.script_agent import script_order
from planner.agents.registry import AGENTS
from planner.rules.orders import ACTIONS
from tests.rules.test_battle import check_replay

SLACK = 1e-4
SPICE = [["deep strike"], ["infiltrators"], ['scouts 6"'], ["deadly demise D3"], ["fights first"], ["smite"], ["hover"]]


def varied(seed):
    """`drop-zone`, to be deployed, with other abilities and sizes."""
    rng, data = random.Random(seed), load_scenario("drop-zone").model_dump(mode="json", exclude_defaults=True)
    for side in data["sides"]:
        side["deck"] += side.pop("hand", [])
        for unit in side["units"]:
            unit |= {"at": None, "reserve": None, "embarked": None}
            unit["abilities"] = unit.get("abilities", []) + rng.choice(SPICE)
            unit["keywords"] += rng.choice([[], [], [], ["fly"], ["titanic"], ["aircraft"] * ("transport" not in unit)])
            unit["models"][0] |= {"wounds": 3} if "transport" in unit else {"count": rng.choice([1, 3, 5, 10])}
    return Scenario.model_validate(data)


def gap(one, other):
    return math.dist(one.at, other.at) - one.radius - other.radius


def check_position(battle):
    units = {unit.name: unit for side in range(2) for unit in battle.army(side)}
    standing = [unit for unit in units.values() if unit.location == "table"]
    for one, other in combinations(standing, 2):
        assert gap(one, other) > -SLACK
    for unit in standing:
        assert min(*unit.at, 44 - unit.at[0], 30 - unit.at[1]) > unit.radius - SLACK
        nearest = min((gap(unit, other) for other in standing if other.side != unit.side), default=99)
        assert unit.engaged == (nearest <= 2 + 1e-6)
    aboard = Counter()
    for unit in units.values():
        assert (unit.models == 0) == (unit.location == "destroyed")
        assert (unit.transport is not None) == (unit.location == "embarked")
        if unit.transport:
            assert units[unit.transport].models == 1
            aboard[unit.transport] += unit.models
    assert max(aboard.values(), default=0) <= 10
    assert max(battle.score) <= 90
    return units


def check_order(order, roll, before, after, battle):
    was, now = before[order.unit], after[order.unit]
    if order.action == "charge":
        step = next(step for step in reversed(battle.replay().steps) if step.action == "charge")
        assert sum(math.dist(*leg) for leg in pairwise(step.path)) <= (roll or step.roll.total) + 0.01
        assert now.engaged == bool(step.path)
    if order.action in ("pile-in", "consolidate"):
        assert math.dist(was.at, now.at) <= 3 + SLACK and now.engaged >= was.engaged
    if order.action in ("arrive", "scout"):
        assert all(
            gap(now, other) > 8 for other in after.values() if other.side != now.side and other.location == "table"
        )
    assert all(after[name].radius <= unit.radius + SLACK for name, unit in before.items())


def test_seeded_battles_of_random_and_scripted_orders_keep_the_invariants():
    played = Counter()
    for seed in range(24):
        rng, battle = random.Random(seed), Battle(varied(seed), seed=seed, record=True)
        units = check_position(battle)
        while not battle.over:
            order, roll, by_action = script_order(battle), battle.decision.roll, {}
            assert battle.refusal(order) is None, (seed, order)
            for each in battle.legal_orders() if rng.random() < (0.1, 0.4, 1)[seed % 3] else ():
                by_action.setdefault(each.action, []).append(each)
            order = rng.choice(rng.choice([*by_action.values()])) if by_action else order
            battle.apply(order)
            before, units = units, check_position(battle)
            played[order.action] += 1
            if order.unit:
                check_order(order, roll, before, units, battle)
        check_replay(battle)
    assert set(ACTIONS) - set(played) == {"hold", "ability"}


@pytest.mark.parametrize("name", AGENTS)
def test_every_agent_deploys_and_finishes(name):
    result = play_battle(varied(1), [name, "script"], limit=Limit(iterations=2), seed=1, record=True)
    assert result.efforts[0].actions["deploy"] > 0
    check_replay(result.battle)


class Stubborn(Agent):
    """It knows the classic game only, and never asks what is legal."""

    def choose(self, battle, limit):
        orders = [Order("fight", battle.next_unit, enemy.name) for enemy in battle.army(1 - battle.to_act)]
        if battle.phase == "fight":
            return next((order for order in orders if not battle.refusal(order)), orders[0])
        return Order("end-phase")


def gunline():
    page, names = (Path(__file__).parents[2] / "docs/agents.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    return names["Gunline"]()


@pytest.mark.parametrize("make", [gunline, Stubborn])
@pytest.mark.parametrize("seed", range(3))
def test_an_agent_written_for_the_classic_game_finishes(make, seed):
    result = play_battle(varied(seed), [make(), "script"], seed=seed)
    assert result.battle.over and result.efforts[0].actions["deploy"] > 0
