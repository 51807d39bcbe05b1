"""Solves PDDL texts with Fast Downward or any unified-planning engine, and takes in other planners' plans."""

import json
import os
import re
import shlex
import sys
import threading
import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from planner.errors import InputError
from planner.pddl.solvers.anytime import MEMORY_MB, Anytime
from planner.pddl.solvers.downward import (
    EXACT_COST,
    Outcome,
    Result,
    check_costs,
    downward_home,
    failure_of,
    last_words,
    result_of,
    search_binary,
)
from planner.pddl.solvers.faults import FaultyPddl, pddl_text, require_declared_types, traced
from planner.pddl.solvers.processes import Limit, Run, private_directory, run_limited
from planner.pddl.solvers.requirements import for_classical_planners

FAST_DOWNWARD = "fast-downward"
OUTSIDE_PLANNER = "external"
DEFAULT_SEARCH = "lama-first"
ENGINE_START_UP_SECONDS = 6  # unified-planning's imports are not counted as thinking
SHORTEST_PORTFOLIO_SECONDS = 12  # a portfolio skips any search whose share is under a second
LONGEST_SECONDS = 1_000_000  # timers overflow on an endless limit

# Fast Downward's exit codes. The translator crashes, with 1, on faults that its parser does not expect.
_BAD_PDDL = (1, 31)
_BAD_SEARCH = 33
_BAD_ALIAS = 36

_STATUSES = {
    "UNSOLVABLE_PROVEN": Outcome.UNSOLVABLE,
    "UNSOLVABLE_INCOMPLETELY": Outcome.EXHAUSTED,
    "TIMEOUT": Outcome.OUT_OF_TIME,
    "MEMOUT": Outcome.OUT_OF_MEMORY,
}
_STEP = re.compile(r"(?:\b[\d.]+\s*:\s*)?\(\s*([^()\s][^()]*)\)\s*")
_NOT_A_STEP = re.compile(r"^\s*step\b|\[[^\[\]]*\]|;.*")  # a label, a duration or a comment


@dataclass(frozen=True)
class _Job:
    """One solve's directory, and the limits that its processes share."""

    directory: Path
    deadline: float
    memory_mb: int
    stop: threading.Event | None

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def task(self) -> str:
        return (self.directory / "output.sas").read_text("utf-8", "replace")

    def run(self, *command: str | Path, extra_seconds: float = 0, **options: Any) -> Run:
        seconds = self.seconds_left + extra_seconds
        return run_limited(
            command, self.directory, seconds=seconds, memory_mb=self.memory_mb, stop=self.stop, **options
        )


def solve_pddl(
    domain: str,
    problem: str,
    *,
    search: str | Anytime | None = None,
    engine: str | None = None,
    seconds: float,
    memory_mb: int = MEMORY_MB,
    stop: threading.Event | None = None,
) -> Result:
    """Solve with a Fast Downward `search` (a configuration, an alias or `Anytime()`), or a unified-planning `engine`.

    An anytime search gives its best plan when the time is up or `stop` is set. Faulty PDDL, or an unknown search or
    engine, raises InputError.
    """
    engine = engine or FAST_DOWNWARD
    if search and engine != FAST_DOWNWARD:
        raise InputError(f"a search configures {FAST_DOWNWARD}, so it cannot be given with the engine '{engine}'.")
    began = time.monotonic()
    domain, problem = for_classical_planners(pddl_text("domain", domain)), pddl_text("problem", problem)
    with private_directory() as directory:
        job = _Job(directory, began + min(seconds, LONGEST_SECONDS), memory_mb, stop)
        for name, text in (("domain", domain), ("problem", problem)):
            (directory / f"{name}.pddl").write_text(text, "utf-8", "replace")
        if engine != FAST_DOWNWARD:
            return _ask_engine(job, engine)
        if failure := _translate(job, domain, problem):
            result = failure
        elif isinstance(search, Anytime):
            spent = time.monotonic() - began
            result = search.solve(job.task(), seconds=job.seconds_left, spent=spent, memory_mb=memory_mb, stop=stop)
        else:
            result = _search(job, " ".join((search or "").split()) or DEFAULT_SEARCH)
    if result.outcome is Outcome.UNSOLVABLE:
        require_declared_types(domain, problem)
    return result


def _translate(job: _Job, domain: str, problem: str) -> Result | None:
    """Writes `output.sas`, or returns why it could not."""
    run = job.run(sys.executable, "-m", "fast_downward.translate", "domain.pddl", "problem.pddl")
    if run.limit is None and run.exit_code in _BAD_PDDL:
        crash = "".join(run.stderr.strip().splitlines()[-1:]) if run.exit_code == 1 else ""
        if crash.startswith("KeyError"):
            require_declared_types(domain, problem)
        raise traced(crash or run.stdout.partition("Parsing...")[2].strip() or last_words(run), domain, problem)
    if run.limit is Limit.TIME:
        return Result(Outcome.OUT_OF_TIME, detail="Translating the PDDL took all of it, so no search began.")
    if run.limit or run.exit_code:
        return failure_of(run)
    check_costs(job.task())
    return None


def _search(job: _Job, search: str) -> Result:
    if re.fullmatch(r"\w[\w-]*", search):
        run = _search_by_alias(job, search)
    else:
        run = job.run(search_binary(), *_search_options(search), stdin=job.directory / "output.sas")
    if run.exit_code == _BAD_SEARCH:
        raise InputError(f"Fast Downward cannot use the search '{search}':\n{last_words(run)}")
    result = result_of(run, job.directory, search)
    if result.outcome is Outcome.FAILED:
        check_costs(job.task(), EXACT_COST)
    return result


def _search_options(search: str) -> list[str]:
    try:
        return shlex.split(search) if search.startswith("--") else ["--search", search]
    except ValueError as error:
        raise InputError(f"cannot read the search '{search}': {error}") from None


def _search_by_alias(job: _Job, alias: str) -> Run:
    driver = [sys.executable, str(downward_home() / "fast-downward.py")]
    is_portfolio = (downward_home() / "driver/portfolios" / f"{alias.replace('-', '_')}.py").exists()
    # A portfolio needs a limit to share out. Others get none, since the driver cannot set one on Windows.
    seconds = max(SHORTEST_PORTFOLIO_SECONDS, job.seconds_left)
    limit = ["--search-time-limit", str(round(seconds))] if is_portfolio else []
    run = job.run(*driver, "--alias", alias, *limit, "output.sas", cpu_seconds=seconds)
    if run.exit_code == _BAD_ALIAS:
        aliases = ", ".join(job.run(*driver, "--show-aliases", extra_seconds=ENGINE_START_UP_SECONDS).stdout.split())
        raise InputError(f"there is no search '{alias}'. Give one such as 'astar(blind())', or an alias: {aliases}.")
    return run


def _ask_engine(job: _Job, engine: str) -> Result:
    worker = Path(__file__).with_name("engine_worker.py")
    command = [sys.executable, "-P", str(worker), engine, str(job.seconds_left)]
    on_every_core = (job.seconds_left + ENGINE_START_UP_SECONDS) * (os.cpu_count() or 1)
    run = job.run(*command, extra_seconds=ENGINE_START_UP_SECONDS, cpu_seconds=on_every_core)
    if run.limit or run.exit_code:
        return failure_of(run) if run.limit else Result(Outcome.FAILED, detail=last_words(run))
    answer = json.loads((job.directory / "answer.json").read_text("utf-8"))
    if answer["status"] == "BAD_INPUT":
        raise InputError(answer["detail"])
    if answer["status"] == "BAD_PDDL":
        line = re.search(r"\bline:? ?(\d+)", answer["detail"])
        raise FaultyPddl(answer["detail"], answer["part"], int(line[1]) if line else None)
    if "steps" in answer:
        steps = [tuple(step) for step in answer["steps"]]
        return Result(Outcome.SOLVED, steps, optimal=answer["status"] == "SOLVED_OPTIMALLY")
    outcome = _STATUSES.get(answer["status"], Outcome.FAILED)
    return Result(outcome, detail=answer["detail"] if outcome is Outcome.FAILED else "")


def read_plan(text: str) -> list[tuple[str, ...]]:
    """The steps of a plan file, written as `(move a b)` or `0: (MOVE A B) [1]`, in lower case and in file order."""
    steps = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), start=1):
        code = _NOT_A_STEP.sub("", line.lower()).strip()
        if bare := re.fullmatch(r"\d+\s*:([\w\s-]*\w)", code):  # FF leaves out the brackets
            code = f"({bare[1]})"
        if _STEP.sub("", code):
            raise InputError(f"line {number} of the plan is not a step such as (move unit place): {line.strip()[:80]}")
        steps += [tuple(step.split()) for step in _STEP.findall(code)]
    return steps


def step_text(step: Sequence[str]) -> str:
    return f"({' '.join(step)})"


def plan_fault(domain: str, problem: str, steps: Sequence[Sequence[str]]) -> str | None:
    """Why unified-planning's validator rejects the plan, or None if it is valid."""
    from unified_planning.engines.plan_validator import SequentialPlanValidator
    from unified_planning.exceptions import UPException
    from unified_planning.io import PDDLReader
    from unified_planning.plans import ActionInstance, SequentialPlan

    texts = pddl_text("domain", domain), pddl_text("problem", problem)
    try:
        task = PDDLReader().parse_problem_string(*texts)
    except Exception as error:  # the reader raises many kinds
        raise InputError(f"unified-planning cannot read the PDDL: {error}") from error

    objects, instances = {each.name: each for each in task.all_objects}, []
    for number, (name, *arguments) in enumerate(steps, start=1):
        where = f"step {number}, {step_text([name, *arguments])}"
        if not task.has_action(name):
            return f"{where}: the domain has no action '{name}'"
        if unknown := [argument for argument in arguments if argument not in objects]:
            return f"{where}: the problem has no object '{unknown[0]}'"
        action = task.action(name)
        if len(arguments) != len(action.parameters):
            return f"{where}: '{name}' takes {len(action.parameters)} arguments"
        try:
            instances.append(ActionInstance(action, [objects[argument] for argument in arguments]))
        except UPException as error:
            return f"{where}: {error}"

    goals = [part for goal in task.goals for part in (goal.args if goal.is_and() else [goal])]
    task.clear_goals()
    for goal in goals:  # one by one, so that the validator names only those that fail
        task.add_goal(goal)
    validator = SequentialPlanValidator()
    # Its check of features refuses costs that are given only where an action can apply.
    validator.skip_checks = True
    try:
        with warnings.catch_warnings(action="ignore"):
            verdict = validator.validate(task, SequentialPlan(instances))
    except UPException as error:
        return str(error)
    return None if verdict else " ".join(entry.message for entry in verdict.log_messages)
