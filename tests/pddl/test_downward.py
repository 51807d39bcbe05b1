import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from planner.errors import OutOfMemory, OutOfTime, SolverFailed, Unsolvable
from planner.pddl.solvers.downward import Outcome, Result, result_of, search_task
from planner.pddl.solvers.processes import Limit, Run
from tests.pddl.toy_tasks import searching, solvers_in, switches

BLIND = "astar(blind())"
ENDLESS = switches(60)


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    yield
    assert not solvers_in(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_blind_search_gives_an_optimal_plan():
    result = search_task(switches(2), "astar(blind(), bound=11)", seconds=60)
    assert sorted(result.plan_or_raise()) == [("flip", "s0"), ("flip", "s1")]
    assert result.optimal


@pytest.mark.parametrize("search", ["eager_greedy([ff()])", "astar(ff())", "astar(blind(),cost_type=one)"])
def test_a_search_that_proves_nothing_is_not_called_optimal(search):
    result = search_task(switches(2), search, seconds=60)
    assert (result.outcome, result.optimal) == (Outcome.SOLVED, False)


def test_no_plan_below_the_bound_is_exhausted():
    assert search_task(switches(2), "astar(blind(),bound=10)", seconds=60).outcome is Outcome.EXHAUSTED


@pytest.mark.parametrize(("search", "seconds"), [(BLIND, 0.2), (BLIND, 0), ("astar(blind(),max_time=0)", 60)])
def test_out_of_time(search, seconds):
    assert search_task(ENDLESS, search, seconds=seconds).outcome is Outcome.OUT_OF_TIME


def test_out_of_memory():
    assert search_task(ENDLESS, BLIND, seconds=60, memory_mb=20).outcome is Outcome.OUT_OF_MEMORY


def test_stop_ends_a_running_search(tmp_path):
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(search_task, ENDLESS, BLIND, seconds=600, stop=stop)
        assert searching(tmp_path)
        stop.set()
        assert running.result().outcome is Outcome.OUT_OF_TIME


def test_a_failure_comes_with_the_solvers_words():
    with pytest.raises(SolverFailed, match="blnd"):
        search_task(switches(1), "astar(blnd())", seconds=60).plan_or_raise()


def test_parallel_searches_each_get_their_own_plan():
    names = [f"flip{number}" for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        plans = pool.map(lambda name: search_task(switches(1, name), BLIND, seconds=60).steps, names)
    assert list(plans) == [[(name, "s0")] for name in names]


def test_a_plan_file_that_was_cut_off_is_passed_over(tmp_path_factory):
    directory = tmp_path_factory.mktemp("plans")
    (directory / "sas_plan.9").write_text("(walk)\n; cost = 30 (general cost)\n")
    (directory / "sas_plan.10").write_text("(ride)\n; cost = 20 (general cost)\n")
    (directory / "sas_plan.11").write_text("(fly)\n; cost = 1")
    assert result_of(Run(-9, Limit.TIME, "", ""), directory, "lama") == Result(Outcome.SOLVED, [("ride",)])


@pytest.mark.parametrize(
    ("outcome", "error"),
    [
        (Outcome.UNSOLVABLE, Unsolvable),
        (Outcome.EXHAUSTED, OutOfTime),
        (Outcome.OUT_OF_TIME, OutOfTime),
        (Outcome.OUT_OF_MEMORY, OutOfMemory),
        (Outcome.FAILED, SolverFailed),
    ],
)
def test_each_outcome_has_its_error(outcome, error):
    with pytest.raises(error) as raised:
        Result(outcome).plan_or_raise()
    assert raised.type is error
