"""The search that goes on improving, and the validator that checks what it finds."""

import re
import threading

import pytest

from benchmarks.blocks import BLOCKS, towers
from planner.pddl.engines import Anytime, plan_fault, read_plan, solve_pddl
from planner.pddl.solvers.downward import Outcome, search_task
from planner.pddl.solvers.validator import InvalidPlan, plan_cost
from tests.pddl.own_tasks import CHAIN, LAMPS
from tests.pddl.toy_tasks import CHEAPEST, PIGEONS, ROADS, eventually, one_hole_short, solvers_in, switches, trip


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    yield
    assert eventually(lambda: not solvers_in(tmp_path))
    assert not list(tmp_path.iterdir())


def test_it_improves_on_its_first_plan_until_it_has_a_proof():
    costs = []
    result = solve_pddl(ROADS, trip(), search=Anytime(workers=1, progress=costs.append), seconds=60)
    assert (result.steps, result.optimal, result.progress.lower_bound) == (CHEAPEST, True, 2)
    assert costs == [plan.cost for plan in result.progress.plans] == [10, 2]


@pytest.mark.parametrize("workers", [1, 4])
def test_with_unit_costs_it_ends_where_a_star_does(workers):
    task = BLOCKS, towers(7, seed=1)
    result = solve_pddl(*task, search=Anytime(workers=workers), seconds=60)
    assert result.optimal
    assert result.cost == plan_cost(*task, result.steps) == solve_pddl(*task, search="astar(hmax())", seconds=60).cost


def test_iterations_count_searches_and_leave_out_the_times():
    result = solve_pddl(ROADS, trip(), search=Anytime(iterations=2), seconds=60)
    assert (result.optimal, result.progress.ended, result.progress.seconds) == (False, "iterations", None)
    assert result.progress.plans == [(10, None), (2, None)]


def test_ctrl_c_takes_the_best_plan_so_far():
    def interrupt(_cost):
        raise KeyboardInterrupt

    result = solve_pddl(PIGEONS, one_hole_short(hotel=True), search=Anytime(progress=interrupt), seconds=600)
    assert (len(result.steps), result.optimal, result.progress.ended) == (20, False, "interrupted")


def test_stop_ends_it_too():
    stop = threading.Event()
    search = Anytime(progress=lambda _: stop.set())
    result = solve_pddl(PIGEONS, one_hole_short(hotel=True), search=search, seconds=600, stop=stop)
    assert result.progress.ended == "interrupted"
    assert result.progress.lower_bound < 119 <= result.cost


@pytest.mark.parametrize("problem", [one_hole_short(3), one_hole_short(3).replace("(free h0) (free h1)", "")])
def test_unsolvable_is_proven(problem):
    assert solve_pddl(PIGEONS, problem, search=Anytime(), seconds=60).outcome is Outcome.UNSOLVABLE


def test_a_star_that_is_cut_short_leaves_a_true_bound():
    result = search_task(switches(30), "astar(blind())", seconds=60, memory_mb=20)
    assert result.outcome is Outcome.OUT_OF_MEMORY
    assert 5 < result.lower_bound <= 150


def test_an_exact_memory_limit_holds_however_soon_the_search_ends():
    assert search_task(switches(2), "astar(blind())", seconds=60, memory_mb=1, exact=True).steps == []


def test_axioms_and_conditional_effects_are_searched_and_validated():
    result = solve_pddl(LAMPS, CHAIN, search=Anytime(), seconds=60)
    assert (result.steps, result.optimal) == ([("close", "near", "far"), ("close-all", "mains")], True)
    assert result.cost == plan_cost(LAMPS, CHAIN, result.steps) == 7


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ("(close-all mains) (close near far)", "step 2, (close near far): it needs (dark near)"),
        ("(close-all near) (close-all mains)", "the goal still needs (dark spare)"),
        ("(close near far)", "the goal still needs (live far)"),
        ("(open near)", "no action 'open'"),
        ("(close near)", "'close' takes 2 arguments"),
        ("(close-all moon)", "no node 'moon'"),
    ],
)
def test_an_invalid_plan_has_its_fault_named(plan, words):
    with pytest.raises(InvalidPlan, match=re.escape(words)):
        plan_cost(LAMPS, CHAIN, read_plan(plan))


def test_the_validator_agrees_with_unified_plannings():
    task = BLOCKS, towers(3)
    plan = solve_pddl(*task, seconds=60).steps

    def is_valid(steps):
        try:
            return plan_cost(*task, steps) == len(steps)
        except InvalidPlan:
            return False

    plans = [plan, plan[1:], plan[:-1], plan[::-1], [("pick-up", "b0"), ("put-down", "b0"), *plan]]
    assert [*map(is_valid, plans)] == [plan_fault(*task, steps) is None for steps in plans] == [1, 0, 0, 0, 1]
