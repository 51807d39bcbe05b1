"""A quick first plan, and then cheaper ones until the time ends or one is proven optimal."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace

from planner import arguments
from planner.cores import default_workers
from planner.pddl.solvers.downward import EXACT_COST, Found, Outcome, Progress, Result, search_task
from planner.pddl.solvers.portfolio import LAMA_FIRST, Series, portfolio
from planner.pddl.solvers.processes import STOP_CHECK_SECONDS

MEMORY_MB = 2000
FIRST_SLICE_SECONDS = 0.5
SLICE_GROWTH = 3  # a search that was cut short starts afresh, so it needs much more to get anywhere new
ITERATION_MB = 300  # Fast Downward cannot count its work, but the memory that it fills is a measure that repeats


@dataclass(frozen=True)
class Anytime:
    """The search that goes on improving. `progress` is told each lower cost.

    With `iterations` it runs at most so many searches, one at a time and in a fixed order, so that runs repeat.
    """

    iterations: int | None = None
    workers: int | None = None
    progress: Callable[[float], object] | None = None
    spare_seconds: float = 0  # left to the caller, unless they are needed for a first plan

    def __post_init__(self) -> None:
        arguments.optional_count("iterations", self.iterations)
        arguments.optional_count("workers", self.workers)
        arguments.optional_function("progress", self.progress)

    def solve(
        self,
        sas: str,
        *,
        seconds: float,
        spent: float = 0,
        memory_mb: int = MEMORY_MB,
        stop: threading.Event | None = None,
    ) -> Result:
        """Search a translated task, on which `spent` seconds have gone already. Ctrl-C takes the best plan so far."""
        now = time.monotonic()
        return _Run(self, sas, now - spent, now + seconds, memory_mb, stop or threading.Event()).result()


@dataclass
class _Attempt:
    series: Series
    began: float = field(default_factory=time.monotonic)
    stop: threading.Event = field(default_factory=threading.Event)


class _Run:
    """Threads only wait for solvers: all the bookkeeping is done by the caller's."""

    def __init__(
        self, options: Anytime, sas: str, began: float, deadline: float, memory_mb: int, stop: threading.Event
    ) -> None:
        self.options, self.sas, self.began, self.deadline, self.stop = options, sas, began, deadline, stop
        self.first = Series([LAMA_FIRST])
        self.series = [self.first, *portfolio(sas)]
        self.leader = self.series[1]  # given a second worker, it is never cut short
        self.workers = 1 if options.iterations else min(options.workers or default_workers(), len(self.series) - 1)
        self.memory_mb = memory_mb
        self.running: dict[Future[Result], _Attempt] = {}
        self.best = Result(Outcome.OUT_OF_TIME)
        self.plans: list[Found] = []
        self.lower_bound = self.searches = 0

    def result(self) -> Result:
        with ThreadPoolExecutor(self.workers) as pool:
            try:
                while not (ending := self._ending()):
                    self._start_searches(pool)
                    for future in wait(self.running, STOP_CHECK_SECONDS, FIRST_COMPLETED).done:
                        self._take(future)
            except KeyboardInterrupt:
                if not self.plans:
                    raise
                ending = "interrupted"
            finally:
                for attempt in self.running.values():
                    attempt.stop.set()
        for future in list(self.running):  # A* has proved a bound, even if it was cut short
            self._take(future)
        if not self.plans:
            return self.best
        ending = "optimal" if self._is_proven else ending
        progress = Progress(self.plans, self.lower_bound, self._seconds(), ending)
        return replace(self.best, optimal=self._is_proven, progress=progress)

    @property
    def _is_proven(self) -> bool:
        return bool(self.plans) and self.lower_bound >= self.plans[-1].cost

    def _seconds(self) -> float | None:
        return None if self.options.iterations else round(time.monotonic() - self.began, 2)

    def _ending(self) -> str | None:
        if self._is_proven or self.best.outcome in (Outcome.UNSOLVABLE, Outcome.FAILED):
            return "optimal"
        if self.stop.is_set():
            return "interrupted"
        if time.monotonic() >= self.deadline:
            return "time"
        if self.running:
            return None
        if self.searches == self.options.iterations:
            return "iterations"
        return None if any(series.searches for series in self.series) else "memory"

    def _start_searches(self, pool: ThreadPoolExecutor) -> None:
        busy = [id(attempt.series) for attempt in self.running.values()]
        idle = [series for series in self.series if series.searches and id(series) not in busy]
        if not self.options.iterations:
            idle.sort(key=lambda series: series.wasted / series.share)
        is_contested = len(idle) + len(busy) > self.workers and not self.options.iterations
        for series in idle[: self.workers - len(busy)]:
            seconds, memory_mb = self.deadline - time.monotonic(), self.memory_mb
            is_counted = bool(self.options.iterations) and series is not self.first
            if series is not self.first:
                memory_mb = min(ITERATION_MB, memory_mb) if is_counted else memory_mb // self.workers
                turn = max(FIRST_SLICE_SECONDS * series.share, SLICE_GROWTH * series.cut_short_at)
                keeps_worker = series is self.leader and self.workers > 1
                seconds = turn if is_contested and not keeps_worker and 2 * turn < seconds else seconds
            search = series.searches[0].configuration.format(bound=self.plans[-1].cost if self.plans else "infinity")
            attempt = _Attempt(series)
            future = pool.submit(
                search_task, self.sas, search, seconds=seconds, memory_mb=memory_mb, stop=attempt.stop, exact=is_counted
            )
            self.running[future] = attempt
            self.searches += 1

    def _take(self, future: Future[Result]) -> None:
        attempt, result = self.running.pop(future), future.result()
        series, seconds = attempt.series, time.monotonic() - attempt.began
        cost = self.plans[-1].cost if self.plans else math.inf
        if result.cost is not None and result.cost < cost:
            self.leader = self.leader if series is self.first else series
            self._keep(result, result.cost)
        else:
            series.wasted += seconds
        found_none = result.outcome in (Outcome.UNSOLVABLE, Outcome.EXHAUSTED)
        if result.outcome is Outcome.OUT_OF_TIME:
            series.cut_short_at = seconds
        elif series.searches:
            if found_none and series.searches[0].complete and cost < EXACT_COST:
                result = replace(result, lower_bound=int(cost))
            series.searches = series.searches[1:] if result.outcome is Outcome.SOLVED else []
        self.lower_bound = max(self.lower_bound, result.lower_bound)
        if not self.plans and (series is self.first or result.outcome is Outcome.UNSOLVABLE):
            self.best = result if self.best.outcome is Outcome.OUT_OF_TIME else self.best

    def _keep(self, result: Result, cost: int) -> None:
        if not self.plans:
            self.deadline -= self.options.spare_seconds
        self.best = result
        self.plans.append(Found(cost, self._seconds()))
        self.first.searches = []
        for attempt in self.running.values():
            if attempt.series is self.first:
                attempt.stop.set()
        if self.options.progress:
            self.options.progress(cost)
