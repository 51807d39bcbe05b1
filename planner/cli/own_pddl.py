"""`warplan solve --domain D --problem P`: any PDDL task, with no scenario."""

from pathlib import Path

from planner.cli import terminal
from planner.cli.outputs import check_output
from planner.cli.pddl_options import PddlOptions, read_text
from planner.cli.printing import pddl_output
from planner.cli.progress import thinking
from planner.errors import InputError
from planner.limit import Limit
from planner.pddl.phases import sorted_by_phase
from planner.pddl.solvers.downward import Outcome, Result
from planner.pddl.solvers.engines import FAST_DOWNWARD, OUTSIDE_PLANNER, read_plan, solve_pddl, step_text
from planner.pddl.solvers.faults import FaultyPddl
from planner.pddl.solvers.validator import InvalidPlan, plan_cost
from viewer.files import write_text


def solve_own_pddl(
    options: PddlOptions | None,
    problem_file: Path,
    limit: Limit,
    workers: int | None,
    *,
    output: Path | None,
    show_plan: bool,
    as_json: bool,
) -> None:
    if options is None or options.domain is None:
        raise InputError("--problem needs the domain that it is written for. Add --domain FILE.")
    if output and output.suffix.lower() == ".json":
        raise InputError(f"{output}: a replay needs a scenario, so here -o writes a plan file. Name it like out.plan.")
    if output:
        check_output(output, [options.domain_file, problem_file, options.plan_file])
    domain, problem = options.domain, read_text(problem_file)
    try:
        if options.plan_file:
            result = _validated(domain, problem, options.plan_file)
        else:
            with thinking(limit.time, "cost") as progress:
                search, seconds = options.search_within(limit, workers, progress)
                result = solve_pddl(domain, problem, search=search, engine=options.engine, seconds=seconds)
    except FaultyPddl as fault:
        raise fault.naming(str(options.domain_file), str(problem_file)) from None
    plan = result.plan_or_raise()
    cost = _cost_if_known(domain, problem, plan) if result.cost is None else result.cost
    if output:  # before printing, which a closed pipe cuts short
        write_text(output, "".join(f"{line}\n" for line in [*map(step_text, plan), *_cost_comment(cost)]))
    engine = OUTSIDE_PLANNER if options.plan_file else options.engine or FAST_DOWNWARD
    answer = pddl_output.Answer(engine, result, cost, sorted_by_phase(plan, domain))
    if as_json:
        terminal.show_json(pddl_output.answer_json(answer))
    else:
        pddl_output.show_answer(answer, with_plan=show_plan)
    if output:
        terminal.report(f"Wrote {output}")


def _validated(domain: str, problem: str, plan_file: Path) -> Result:
    text = read_text(plan_file)
    try:
        steps = read_plan(text)
    except InputError as error:
        raise InputError(f"{plan_file}: {error}") from None
    try:
        return Result(Outcome.SOLVED, steps, cost=plan_cost(domain, problem, steps))
    except InvalidPlan as fault:
        raise InputError(
            f"{plan_file}: the plan is not valid: {fault}. Check that it is for this problem, in the planner's order."
        ) from None


def _cost_if_known(domain: str, problem: str, plan: list[tuple[str, ...]]) -> int | None:
    """Other engines give no cost, and may solve numeric and temporal tasks, which our validator cannot read."""
    try:
        return plan_cost(domain, problem, plan)
    except InputError:
        return None


def _cost_comment(cost: int | None) -> list[str]:
    return [] if cost is None else [f"; cost = {cost}"]
