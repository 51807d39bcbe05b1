import _thread

import psutil
import pytest

from benchmarks.optimality import position as scripted_position
from planner import Battle, Order, OutOfTime, generate_scenario, load_scenario, plan_turn
from planner.clock import Deadline
from planner.pddl.encoding.domain import turn_domain
from planner.pddl.model.build import model_turn
from planner.pddl.model.weights import Weights
from planner.pddl.optimise.anytime import Budget
from planner.pddl.optimise.milp import solve_milp
from planner.pddl.optimise.neighbourhood_search import independent_groups
from planner.pddl.solvers.engines import plan_fault, read_plan, solve_pddl
from planner.pddl.turn import plan_whole_turn, plan_within, whole_task
from planner.policies.rehearsal import rehearse
from tests.builders import gun, objective, scenario, unit
from tests.pddl.positions import position, quick_plan
from tests.pddl.turn_problem import turn_problem

PHASES = ["movement", "psychic", "shooting", "charge", "fight"]


def test_first_contact_shows_every_phase_in_order():
    plan = plan_turn(Battle(load_scenario("first-contact")))
    phases = [order.phase for order in plan.orders]
    assert plan.status == "optimal"
    assert phases == sorted(phases, key=PHASES.index)
    assert set(phases) == set(PHASES)
    assert all(order.reason for order in plan.orders)
    assert sum(plan.parts.values()) == pytest.approx(plan.value)


@pytest.mark.parametrize("seed", range(16))
def test_the_referee_accepts_every_sorted_plan(seed):
    battle = Battle(generate_scenario((2, 4, 7, 10)[seed % 4], seed=seed), seed=seed)
    for _ in range(5):
        orders = plan_within(battle, Budget(Deadline(None), 4), [], Weights()).orders
        played = rehearse(battle.copy(), orders)
        assert [each.order for each in played] == orders
        assert [
            (str(each.order), each.refusal) for each in played if each.refusal and each.order.action != "fight"
        ] == []
        rehearse(battle, orders)


@pytest.mark.parametrize(
    ("seed", "why"),
    [(143, "that it is engaged with"), (182, "target is already destroyed")],
    ids=["no room", "target dead"],
)
def test_a_fight_that_never_comes_in_a_crowd_is_left_out_and_no_other(seed, why):
    battle = scripted_position(20, seed)
    whole = plan_within(battle, Budget(Deadline(None), 5), [], Weights()).orders
    lost = {each.order: each.refusal for each in rehearse(battle.copy(), whole) if each.refusal}
    assert {(order.action, why in refusal) for order, refusal in lost.items()} == {("fight", True)}
    orders = quick_plan(battle, iterations=5).orders
    assert orders == [order for order in whole if order not in lost]
    assert [(each.order, each.refusal) for each in rehearse(battle, orders)] == [(order, None) for order in orders]


@pytest.mark.parametrize(("units", "seed"), [(3, 1), (3, 2), (4, 3), (6, 4), (6, 5)])
def test_small_armies_get_the_optimum_that_a_milp_finds(units, seed):
    battle = position(units, seed, turns=seed % 3)
    plan = plan_turn(battle, seconds=None)
    assert plan.status == "optimal"
    exact = solve_milp(model_turn(battle))
    assert (round(plan.value * 100), True) == (exact.value, exact.proven)


def test_stock_fast_downward_finds_the_same_value_in_the_compiled_files():
    battle = Battle(load_scenario("first-contact"))
    stock = plan_whole_turn(battle, seconds=120, search="astar(lmcut())")
    assert (stock.status, stock.value) == ("optimal", plan_turn(battle).value)


def test_a_plans_cost_is_a_constant_less_its_value():
    turn = model_turn(position(4, 7, turns=2))
    task, schemas = whole_task(turn), turn_domain().schemas
    for choice in (turn.idle, *((*turn.idle[1:], subplan) for subplan in range(len(turn.units[-1].subplans)))):
        costs = [task.costs[s.binder(s.cost)(step)] for step in task.steps(choice) if (s := schemas[step[0]]).cost]
        assert min(costs) >= 0
        assert turn.value(choice) < -1e9 or sum(costs) == task.ceiling - turn.value(choice)


@pytest.mark.parametrize(("units", "turns", "status"), [(3, 2, "optimal"), (8, 1, "best-found")])
def test_the_validator_accepts_our_plans_against_the_compiled_files(units, turns, status):
    battle = position(units, 3, turns)
    plan = quick_plan(battle)
    steps, problem = read_plan("\n".join(plan.steps)), turn_problem(battle)
    assert plan.status == status
    assert plan_fault(turn_domain().text, problem, steps) is None


def test_any_name_works():
    red = [unit("move", (10, 10), gun()), unit("Élite (2) ;", (20, 10), gun()), unit("n_1", (30, 10), gun())]
    blue = [unit("and", (10, 25)), unit("守卫", (20, 25))]
    battle = Battle(scenario(red, blue, objectives=[objective("MOVE", (12, 14))]))
    result = solve_pddl(turn_domain().text, turn_problem(battle), search="astar(blind())", seconds=60)
    plan = plan_whole_turn(battle, seconds=60, steps=result.plan_or_raise())
    assert plan.value == plan_turn(battle).value
    assert {order.unit for order in plan.orders} == {"move", "Élite (2) ;", "n_1"}


def test_the_number_of_workers_does_not_change_the_plan():
    battle = position(16, 5, turns=2)
    one, three = (quick_plan(battle, iterations=12, seed=1, workers=workers) for workers in (1, 3))
    assert one.steps == three.steps
    assert one.status == "best-found"


def test_groups_that_cannot_meet_are_solved_apart_and_proven():
    corners = [(5, 5), (5, 90), (90, 5), (90, 90)]
    red = [unit(f"Red {x} {y} {n}", (x + 2 * n, y), gun()) for x, y in corners for n in range(3)]
    blue = [unit(f"Blue {x} {y}", (x, y + 8), wounds=3) for x, y in corners]
    battle = Battle(scenario(red, blue, table={"width": 100, "depth": 100}))
    assert [len(group) for group in independent_groups(model_turn(battle))] == [3] * 4
    assert plan_turn(battle, seconds=None).status == "optimal"


def test_ctrl_c_returns_the_best_plan_so_far_and_leaves_no_solver_running():
    battle, values = position(20, 1), []

    def progress(value):
        values.append(value)
        if len(values) == 3:
            _thread.interrupt_main()

    plan = plan_turn(battle, seconds=600, progress=progress)
    assert plan.status == "best-found"
    assert values == sorted(values)
    assert plan.value >= values[-1]
    assert not [child for child in psutil.Process().children() if "downward" in child.name()]


def test_no_time_is_reported_as_such():
    with pytest.raises(OutOfTime):
        plan_turn(position(6, 1), seconds=1e-6)


def test_the_rest_of_a_turn_can_be_planned():
    battle = Battle(load_scenario("first-contact"))
    whole = plan_turn(battle).orders
    for order in whole:
        if order.phase == "movement":
            battle.apply(order)
    for _ in range(2):
        battle.apply(Order("end-phase"))
    rest = plan_turn(battle).orders
    assert {order.phase for order in rest} == {"shooting", "charge", "fight"}
    assert [(each.order, each.refusal) for each in rehearse(battle, rest)] == [(order, None) for order in rest]


def test_a_crowded_melee_whose_ceiling_is_loose_is_still_proven():
    """Prices do not see clashes, and here nearly every unit's best turn clashes with another's."""
    battle = scripted_position(6, 5001)
    plan = plan_turn(battle, seconds=None)
    assert (plan.status, round(plan.value * 100)) == ("optimal", solve_milp(model_turn(battle)).bound)


def test_a_crowd_that_can_reach_nothing_still_moves_up():
    red = [unit(f"Red {number}", (5 + 1.5 * number, 5), gun(range=6)) for number in range(5)]
    far = {"table": {"width": 100, "depth": 100}, "objectives": [objective("Hill", (8, 40))]}
    plan = plan_turn(Battle(scenario(red, [unit("Blue", (8, 95))], **far)), seconds=None)
    assert (plan.status, len(plan.orders)) == ("optimal", 5)
