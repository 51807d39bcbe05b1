import subprocess
import sys

import pytest

from planner.errors import InputError, OutOfTime, Unsolvable
from planner.pddl.simple import plan_simple, simple_domain, simple_problem
from planner.pddl.solvers.downward import downward_home
from planner.pddl.solvers.engines import plan_fault, read_plan
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.scenario.files import load_scenario
from planner.scenario.generation.generate import generate_scenario
from tests.builders import blade, gun, objective, rectangle, scenario, unit

HILL = objective("Hill", (18, 10))
DUEL_PLAN = read_plan("(kill knight ogre) (shoot knight ogre) (move knight hill) (hold knight hill)")


def duel(*, objectives=(HILL,), **ogre):
    knight = unit("Knight", (10, 10), gun(), blade())
    return Battle(scenario([knight], [unit("Ogre", (55, 40), **ogre)], objectives=list(objectives)))


def actions(plan):
    return [order.action for order in plan.orders]


def test_first_contact_gets_a_valid_plan_sorted_by_phase():
    battle = Battle(load_scenario("first-contact"))
    plan = plan_simple(battle, seconds=60)
    phases = ["movement", "psychic", "shooting", "charge", "fight"]
    assert [order.phase for order in plan.orders] == sorted((order.phase for order in plan.orders), key=phases.index)
    assert actions(plan).count("hold") == 3
    assert {order.engine for order in plan.orders} == {"fast-downward"}
    assert (plan.status, plan.value) == ("best-found", None)
    assert plan_fault(simple_domain(), simple_problem(battle), read_plan("\n".join(plan.steps))) is None


def test_stock_fast_downward_solves_the_files_as_they_are(tmp_path):
    (tmp_path / "domain.pddl").write_text(simple_domain())
    (tmp_path / "problem.pddl").write_text(simple_problem(duel()))
    command = [sys.executable, downward_home() / "fast-downward.py", "--alias", "lama-first", "problem.pddl"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert sorted(read_plan((tmp_path / "sas_plan").read_text())) == sorted(DUEL_PLAN)


def test_the_referee_allows_the_short_move_and_refuses_a_charge_across_the_table():
    battle = duel()
    move, hold, _, charge, _ = plan_simple(battle, seconds=60).orders
    battle.apply(move)
    battle.apply(hold)
    while battle.phase != "charge":
        battle.apply(Order("end-phase"))
    assert battle.controller("Hill") == "Red"
    assert 'within 12"' in battle.refusal(charge)


def test_a_move_reaches_an_objective_that_is_an_area():
    battle = duel(objectives=[{"name": "Yard", "polygon": rectangle(14, 2, 30, 30)}])
    move, hold, *_ = plan_simple(battle, seconds=60).orders
    battle.apply(move)
    assert battle.refusal(hold) is None


def test_a_unit_on_an_objective_holds_it_without_moving():
    plan = plan_simple(duel(objectives=[objective("Home", (10, 10))]), seconds=60, search="astar(blind())")
    assert (actions(plan), plan.status) == (["hold", "shoot", "charge", "fight"], "optimal")


def test_with_no_objectives_the_goal_is_only_to_kill():
    assert actions(plan_simple(duel(objectives=[]), seconds=60)) == ["shoot", "charge", "fight"]


def test_a_wounded_enemy_takes_one_attack():
    assert len(plan_simple(duel(objectives=[], wounds=3, wounds_lost=1), seconds=60).steps) == 1


def test_destroyed_units_are_left_out():
    red = [unit("Alive", (10, 10)), unit("Fallen", (10, 20), lost=1)]
    battle = Battle(scenario(red, [unit("Foe", (30, 10)), unit("Slain", (30, 20), lost=1)]))
    assert {(order.unit, order.target) for order in plan_simple(battle, seconds=60).orders} == {("Alive", "Foe")}


def test_with_nothing_to_do_the_plan_is_empty():
    battle = duel(objectives=[], lost=1)
    assert plan_simple(battle, seconds=60).orders == []
    assert plan_simple(battle, seconds=60, steps=[]).orders == []


def test_the_plan_is_for_the_side_to_move():
    battle = Battle(scenario([unit("Knight", (10, 10))], [unit("Ogre", (30, 10))], to_move="Blue"))
    assert {order.unit for order in plan_simple(battle, seconds=60).orders} == {"Ogre"}


def test_too_few_attacks_is_unsolvable_and_the_solver_agrees():
    battle = Battle(scenario([unit("Knight", (10, 10))], [unit("Ogre", (30, 10)), unit("Troll", (30, 20))]))
    with pytest.raises(Unsolvable, match="takes 4 attacks, and the army has 2"):
        plan_simple(battle, seconds=60)
    with pytest.raises(Unsolvable, match="proved"):
        plan_simple(battle, seconds=60, domain=simple_domain())


def test_any_name_works():
    ours, theirs = ["move", "Ünit (1); x", "戦車"], ["unit", "AND", "killed"]
    red, blue = ([unit(name, (x, 5 + 5 * n)) for n, name in enumerate(side)] for x, side in ((5, ours), (30, theirs)))
    battle = Battle(scenario(red, blue, objectives=[objective("Move", (18, 10))]))
    plan = plan_simple(battle, seconds=60)
    assert {order.unit for order in plan.orders} == set(ours)
    assert {order.target for order in plan.orders} == {*theirs, "Move", None}
    assert plan_fault(simple_domain(), simple_problem(battle), read_plan("\n".join(plan.steps))) is None


def test_a_plan_from_elsewhere_is_sorted():
    plan = plan_simple(duel(), seconds=0, steps=DUEL_PLAN)
    assert (actions(plan), plan.engine) == (["move", "hold", "shoot", "charge", "fight"], "external")


def test_a_plan_from_elsewhere_is_validated():
    with pytest.raises(InputError, match=r"the goal still needs \(killed ogre\)"):
        plan_simple(duel(), seconds=0, steps=DUEL_PLAN[1:])


def test_an_edited_domain_may_add_actions():
    domain = (
        simple_domain()
        .replace("(:predicates", "(:predicates (aimed ?u - unit)")
        .replace("(and (can-shoot ?u)", "(and (aimed ?u) (can-shoot ?u)")
        .replace("(:action move", "(:action aim :parameters (?u - unit) :effect (aimed ?u)) (:action move")
    )
    plan = plan_simple(duel(), seconds=60, domain=domain)
    assert "(aim knight)" in plan.steps
    assert actions(plan) == ["move", "hold", "shoot", "charge", "fight"]


def test_a_full_size_army_gets_a_plan():
    assert actions(plan_simple(Battle(generate_scenario(20)), seconds=60)).count("hold") == 20


def test_the_largest_armies_run_out_of_a_short_time():
    with pytest.raises(OutOfTime):
        plan_simple(Battle(generate_scenario(100)), seconds=0.1)
