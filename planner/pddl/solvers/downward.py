"""Fast Downward's search binary, and what a run of it means."""

import re
import sys
import threading
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from planner.errors import InputError, OutOfMemory, OutOfTime, SolverFailed, Unsolvable
from planner.pddl.solvers.processes import Limit, Run, private_directory, run_limited

PLAN_FILE = "sas_plan"
DETAIL_LINES = 12
MOST_COST = 2**31 - 1  # of an action
EXACT_COST = 2**29  # of a path: from here on the search's sums overflow


class Outcome(Enum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # proven
    EXHAUSTED = "exhausted"  # an incomplete or bounded search ended with no plan
    OUT_OF_TIME = "out of time"
    OUT_OF_MEMORY = "out of memory"
    FAILED = "failed"


_ERRORS = {
    Outcome.UNSOLVABLE: (Unsolvable, "the solver proved that no plan exists."),
    Outcome.EXHAUSTED: (OutOfTime, "the search ended with no plan, but is incomplete or bounded. Try another search."),
    Outcome.OUT_OF_TIME: (OutOfTime, "the solver found no plan in the time allowed. Give it more time."),
    Outcome.OUT_OF_MEMORY: (OutOfMemory, "the solver reached its memory limit before it found a plan."),
    Outcome.FAILED: (SolverFailed, "the solver failed."),
}
_LIMITS = {Limit.TIME: Outcome.OUT_OF_TIME, Limit.MEMORY: Outcome.OUT_OF_MEMORY}
_EXIT_CODES = {  # from Fast Downward's driver/returncodes.py
    **dict.fromkeys((10, 11), Outcome.UNSOLVABLE),
    **dict.fromkeys((12, 13), Outcome.EXHAUSTED),
    **dict.fromkeys((20, 22, 24), Outcome.OUT_OF_MEMORY),
    **dict.fromkeys((21, 23), Outcome.OUT_OF_TIME),
}
_ADMISSIBLE = re.compile(r"astar\((eval=)?(blind|hmax|lmcut|pdb|cpdbs|ipdb|cegar)(\(\))?(,bound=\w+)?\)|seq-opt-[\w-]+")


class Found(NamedTuple):
    cost: int
    seconds: float | None  # from the start, translation included; None in a run that must repeat


@dataclass(frozen=True)
class Progress:
    """How far an anytime search got."""

    plans: list[Found]  # each cheaper than the one before
    lower_bound: int  # it is proven that no plan costs less
    seconds: float | None
    ended: str  # optimal, time, iterations, memory or interrupted


@dataclass(frozen=True)
class Result:
    """How a solve ended. A step is an action's name and then its arguments; `optimal` is set only when proven."""

    outcome: Outcome
    steps: list[tuple[str, ...]] = field(default_factory=list)
    optimal: bool = False
    detail: str = ""  # the solver's own words on a failure
    cost: int | None = field(default=None, compare=False)  # other engines give none
    lower_bound: int = field(default=0, compare=False)
    progress: Progress | None = field(default=None, compare=False)

    def plan_or_raise(self) -> list[tuple[str, ...]]:
        if self.outcome is Outcome.SOLVED:
            return self.steps
        error, message = _ERRORS[self.outcome]
        raise error(f"{message}\n{self.detail}".strip())


def search_task(
    sas: str,
    search: str,
    *,
    seconds: float,
    memory_mb: int = 400,
    stop: threading.Event | None = None,
    exact: bool = False,
) -> Result:
    """Search a task in the translator's output format. Safe to call from many threads; `stop` ends it early.

    With `exact`, a search that passes the memory limit gives nothing, even if it ends before it is caught.
    """
    if seconds <= 0 or (stop and stop.is_set()):
        return Result(Outcome.OUT_OF_TIME)
    with private_directory() as directory:
        task = directory / "output.sas"
        task.write_text(sas, "utf-8", newline="\n")
        command = [str(search_binary()), "--search", search]
        run = run_limited(command, directory, stdin=task, seconds=seconds, memory_mb=memory_mb, stop=stop)
        result = result_of(run, directory, search)
    if exact and (run.limit is Limit.MEMORY or _peak_mb(run) > memory_mb):
        return Result(Outcome.OUT_OF_MEMORY)
    if result.outcome is Outcome.FAILED:
        check_costs(sas, EXACT_COST)
    return result


@cache
def downward_home() -> Path:
    """Found without importing up_fast_downward, which takes seconds."""
    package = find_spec("up_fast_downward")
    if package is None or package.origin is None:
        raise SolverFailed("Fast Downward is not installed. Install it with `pip install up-fast-downward`.")
    return Path(package.origin).parent / "downward"


def search_binary() -> Path:
    return downward_home() / "builds/release/bin" / ("downward.exe" if sys.platform == "win32" else "downward")


def result_of(run: Run, directory: Path, search: str) -> Result:
    """A plan counts however the run ended, since an anytime search is meant to be cut short."""
    plans = [plan for path in directory.glob(f"{PLAN_FILE}*") if (plan := _finished_plan(path))]
    # The log's "no plan with cost N or less exists" is no proof: searches that never reopen a state say it too.
    admissible = bool(_ADMISSIBLE.fullmatch("".join(search.split())))
    if not plans:
        return replace(failure_of(run), lower_bound=_last_f_layer(run) if admissible and run.limit else 0)
    cost, steps = min(plans)
    optimal = cost == 0 or (admissible and cost < EXACT_COST)
    return Result(Outcome.SOLVED, steps, optimal, cost=cost, lower_bound=cost if optimal else 0)


def _last_f_layer(run: Run) -> int:
    """A* has expanded every state that could lead to a cheaper plan."""
    layers = [int(layer) for layer in re.findall(r"\] f = (\d+),", run.stdout)]
    return max((layer for layer in layers if layer < EXACT_COST), default=0)


def _peak_mb(run: Run) -> float:
    return max(map(int, re.findall(r"Peak memory: (\d+) KB", run.stdout)), default=0) / 1024


def check_costs(sas: str, limit: int = MOST_COST) -> None:
    if (most := max(map(int, re.findall(r"\n(\d+)\nend_operator", sas)), default=0)) > limit:
        raise InputError(f"an action costs {most}, and Fast Downward can add up to {EXACT_COST}. Scale the costs down.")


def failure_of(run: Run) -> Result:
    outcome = _LIMITS[run.limit] if run.limit else _EXIT_CODES.get(run.exit_code, Outcome.FAILED)
    if outcome is Outcome.EXHAUSTED and "Time limit reached. Abort search." in run.stdout:
        outcome = Outcome.OUT_OF_TIME  # a search with `max_time` exits like an incomplete one
    return Result(outcome, detail=last_words(run) if outcome is Outcome.FAILED else "")


def last_words(run: Run) -> str:
    lines = [line for line in (run.stderr.strip() or run.stdout).splitlines() if line.strip()]
    return "\n".join(lines[-DETAIL_LINES:]) or f"It ended with exit code {run.exit_code}."


def _finished_plan(path: Path) -> tuple[int, list[tuple[str, ...]]] | None:
    """The cost and the steps. The cost is written last, so a file without it was cut off."""
    text = path.read_text("utf-8")
    cost = re.search(r"^; cost = (\d+) \(", text, re.MULTILINE)
    if cost is None:
        return None
    return int(cost[1]), [tuple(line[1:-1].split()) for line in text[: cost.start()].splitlines()]
