"""The search for the best choice: Fast Downward plans one window after another, and each gain is kept."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from planner.clock import Deadline
from planner.errors import SolverFailed
from planner.pddl.downward import Outcome, Result, search_task
from planner.pddl.model import Choice, Turn
from planner.pddl.narrowing import narrow
from planner.pddl.prices import find_prices
from planner.pddl.sas import sas_text
from planner.pddl.schedule import Group, independent_groups
from planner.pddl.task import Task, Vocabulary
from planner.pddl.window import Window

REPEATABLE_OVERLAP = 3  # windows in hand at once under an iteration limit, whatever the number of workers
FINISHED = (Outcome.SOLVED, Outcome.UNSOLVABLE, Outcome.EXHAUSTED)


@dataclass(frozen=True)
class Budget:
    deadline: Deadline
    windows: int | None = None
    workers: int | None = None
    seed: int = 0


@dataclass(frozen=True)
class _Job:
    group: Group
    units: list[int]
    decisive: bool  # if it finishes, the group is proven
    result: Future[Result] | None  # none if the ceiling shows that there is nothing to gain


class Search:
    """`choice` is always the best so far, so the search may be interrupted."""

    def __init__(self, turn: Turn, choice: Choice, budget: Budget, progress: Callable[[int], object] | None) -> None:
        self.turn, self.budget, self.progress, self.words = turn, budget, progress, Vocabulary(turn)
        self.choice, self.value = choice, turn.value(choice)
        self.groups = list(independent_groups(turn, budget.seed))
        self.windows = 0  # planned to the end
        self._stop = threading.Event()

    @property
    def proven(self) -> bool:
        return all(group.proven for group in self.groups)

    def run(self, enough: float = math.inf) -> None:
        """Results are taken in the order of asking, so that the outcome does not depend on which comes first."""
        workers = self.budget.workers or os.cpu_count() or 1
        overlap = REPEATABLE_OVERLAP if self.budget.windows else workers + 1
        jobs, turns, asked = deque[_Job](), self._in_turn(), 0
        with ThreadPoolExecutor(workers) as pool:
            try:
                while not (self.proven or self.value >= enough or self.budget.deadline.passed):
                    group = next(turns) if len(jobs) < overlap and asked != self.budget.windows else None
                    if group and not any(job.units == group.units for job in jobs):
                        jobs.append(self._ask(group, pool))
                        asked += 1
                    elif jobs:
                        self._take(jobs.popleft())
                    else:
                        break
            finally:
                self._stop.set()
                for job in jobs:
                    if job.result is None or job.result.done():
                        self._take(job)

    def _in_turn(self) -> Iterator[Group]:
        """Each open group gets windows in proportion to its size."""
        while True:
            for group in self.groups:
                yield from (group for _ in group.units[::4] if not group.proven)

    def _ask(self, group: Group, pool: ThreadPoolExecutor) -> _Job:
        units, effort = group.next_window(self.choice)
        window, whole = Window(self.turn, self.choice, units), len(units) == len(group.units)
        prices = find_prices(window)
        narrowed = narrow(window, prices, effort)
        if narrowed is None:
            return _Job(group, window.units, whole, None)
        task = Task(window, prices, narrowed.offered, self.words)
        search = f"astar(blind(),bound={task.ceiling - window.value})"
        return _Job(group, window.units, whole and narrowed.complete, pool.submit(self._solve, sas_text(task), search))

    def _solve(self, sas: str, search: str) -> Result:
        return search_task(sas, search, seconds=self.budget.deadline.left, stop=self._stop)

    def _take(self, job: _Job) -> None:
        result = job.result.result() if job.result else Result(Outcome.EXHAUSTED)
        if result.outcome is Outcome.FAILED and not self._stop.is_set():
            raise SolverFailed(f"Fast Downward failed.\n{result.detail}")
        choice = self.turn.adopting(self.choice, self.words.options_in(result.steps))
        gained = (value := self.turn.value(choice)) > self.value
        if gained:
            self.choice, self.value = choice, value
            if self.progress:
                self.progress(value)
        job.group.failures = 0 if gained else job.group.failures + 1
        job.group.proven |= job.decisive and result.outcome in FINISHED
        self.windows += result.outcome in FINISHED
