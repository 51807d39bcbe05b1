"""Command points as the planner's budget."""

import pytest

from planner import Battle, Limit, make_agent, plan_turn, rehearse
from planner.agents.solving import TurnRequest, solve_turn
from planner.pddl.encoding.domain import turn_domain
from planner.pddl.solvers.engines import plan_fault, read_plan
from planner.pddl.turn import plan_whole_turn
from tests.builders import blade, deadly, gun, objective, unit
from tests.effects.playing import effect
from tests.pddl.turn_problem import turn_problem
from tests.tournament.playing import tournament

FURY = effect("+2 attacks", name="Fury", cost=1, when="shooting")


def two_chances(points):
    """Each charger needs a 7. One could destroy four times as much as the other, and the gunner could use Fury."""
    red = [unit(name, (x, 10), deadly(blade()), move=0, wounds=9) for name, x in (("Left", 5), ("Right", 55))]
    red.append(unit("Gunner", (30, 10), gun(attacks=3, range=12), move=0))
    blue = [unit("Cheap", (5, 18), move=0, points=100), unit("Dear", (55, 18), move=0, points=400)]
    blue.append(unit("Mark", (30, 22.9), move=0, wounds=10, points=150))
    return Battle(tournament(red, blue, reds={"command_points": points - 1, "effects": [FURY]}))


def spending(plan):
    return [
        (order.unit, order.name, order.roll)
        for order in plan.orders
        if order.action == "stratagem" and order.phase != "fight"
    ]


@pytest.mark.parametrize(
    ("points", "uses"),
    [
        (1, [("Right", "Command Re-roll", "charge")]),
        (3, [("Gunner", "Fury", None), ("Right", "Command Re-roll", "charge")]),
    ],
)
def test_the_plan_says_where_the_points_go(points, uses):
    """With points to spare there is still only one re-roll in the charge phase."""
    battle = two_chances(points)
    plan = plan_turn(battle, seconds=60)
    assert (plan.status, spending(plan)) == ("optimal", uses)
    assert not any(each.refusal for each in rehearse(battle.copy(), plan.orders))
    problem = turn_problem(battle)
    assert f"(command-points n_{points})" in problem
    assert plan_fault(turn_domain().text, problem, read_plan("\n".join(plan.steps))) is None


def test_fast_downward_keeps_to_the_budget_when_it_reads_the_files():
    assert spending(plan_whole_turn(two_chances(1), seconds=60, search="astar(blind())")) == [
        ("Right", "Command Re-roll", "charge")
    ]


@pytest.mark.parametrize("seed", range(3))
def test_playouts_keep_the_reroll_for_the_charge_that_decides_the_battle(seed):
    red = [
        unit(name, (x, 10), deadly(blade()), move=0, wounds=9, control=2) for name, x in (("Left", 5), ("Right", 55))
    ]
    blue = [unit("Dear", (5, 18), move=0, points=150), unit("Holder", (55, 18), move=0)]
    keys = {"objectives": [objective("Hill", (55, 18), 10)], "round": 5, "score": (0, 5), "score_at": "end-of-turn"}
    battle = Battle(tournament(red, blue, **keys))
    plan = solve_turn(battle, make_agent("hybrid"), TurnRequest("hybrid", Limit(iterations=600), seed, 1)).plan
    assert spending(plan) == [("Right", "Command Re-roll", "charge")]
    assert any(step.startswith("(stratagem right") for step in plan.steps)
