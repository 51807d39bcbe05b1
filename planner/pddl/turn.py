"""Planning a turn with `turn.pddl`."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from planner import arguments
from planner.clock import Deadline
from planner.errors import InputError
from planner.pddl.encoding.domain import Atom, turn_domain
from planner.pddl.encoding.problem import problem_text
from planner.pddl.encoding.sas import sas_text
from planner.pddl.encoding.task import Task, Vocabulary
from planner.pddl.model.build import model_turn
from planner.pddl.model.choices import HUNDREDTHS, Choice, Turn
from planner.pddl.model.goals import goals_now, meet_goals, softened
from planner.pddl.model.neighbourhood import Subproblem
from planner.pddl.model.weights import Weights
from planner.pddl.optimise.anytime import Budget, Search
from planner.pddl.optimise.lagrangian import find_prices
from planner.pddl.plan import Plan
from planner.pddl.reasons import orders_of
from planner.pddl.solvers.anytime import Anytime
from planner.pddl.solvers.downward import Outcome
from planner.pddl.solvers.engines import FAST_DOWNWARD, OUTSIDE_PLANNER, solve_pddl, step_text
from planner.pddl.solvers.faults import same_pddl
from planner.pddl.solvers.requirements import for_classical_planners
from planner.pddl.solvers.validator import fault_in
from planner.policies.rehearsal import rehearse
from planner.rules.battle import Battle, checked_battle
from planner.rules.refusals import WORDING, Rule
from planner.scenario.schema import Goal

ENGINE = "fast-downward"
TARGET_GONE = WORDING[Rule.TARGET_DESTROYED]
GOAL_SUBPROBLEMS = 200  # under an iteration limit, which is for the search proper


def plan_turn(
    battle: Battle,
    *,
    seconds: float | None = 10.0,
    iterations: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    goals: Sequence[Goal] | None = None,
    weights: Weights | None = None,
    progress: Callable[[float], object] | None = None,
) -> Plan:
    """The best plan that can be found in the time, or in so many subproblems, for what is left of the turn.

    `goals` are the scenario's by default. `progress` is told each better value. Ctrl-C returns the best plan so far.
    """
    overdue = isinstance(seconds, int | float) and seconds < 0  # as what is left of a caller's own time may be
    budget = Budget(
        Deadline(0 if overdue else arguments.optional_seconds("seconds", seconds)),
        arguments.optional_count("iterations", iterations),
        arguments.optional_count("workers", workers or None),
        seed,
    )
    arguments.optional_function("progress", progress)
    checked_battle(battle)
    turn = model_turn(battle, goals_now(battle) if goals is None else goals, weights, budget.deadline)
    search = search_from_goals(turn, budget, progress and (lambda value: progress(value / HUNDREDTHS)))
    with contextlib.suppress(KeyboardInterrupt):
        search.run()
    choice = search.outcome()
    steps = whole_task(turn, priced=False).steps(choice)
    return _without_lost_fights(battle, plan_of(battle, turn, choice, search.proven, steps))


def plan_within(battle: Battle, budget: Budget, goals: Sequence[Goal], weights: Weights, *, soft: bool = False) -> Plan:
    """For agents, which need no PDDL steps, and must not swallow Ctrl-C. `soft` goals are met as nearly as can be."""
    turn = model_turn(battle, goals, weights, budget.deadline)
    turn = softened(turn) if soft else turn
    search = search_from_goals(turn, budget)
    search.run()
    return plan_of(battle, turn, search.outcome(), search.proven, [])


def search_from_goals(turn: Turn, budget: Budget, progress: Callable[[int], object] | None = None) -> Search:
    """A search for the best choice, which starts from one that meets the goals."""

    def solve(goals_only: Turn, enough: int) -> tuple[Choice, bool]:
        search = Search(
            goals_only, goals_only.idle, replace(budget, subproblems=budget.subproblems and GOAL_SUBPROBLEMS)
        )
        search.run(enough)
        return search.choice, search.proven

    return Search(turn, meet_goals(turn, solve), budget, progress)


def plan_whole_turn(
    battle: Battle,
    *,
    seconds: float,
    search: str | Anytime | None = None,
    engine: str | None = None,
    domain: str | None = None,
    steps: list[Atom] | None = None,
) -> Plan:
    """Give the files that `compile` writes to a planner in one piece, or check the `steps` that one has found."""
    deadline = Deadline(seconds)
    turn = model_turn(battle, goals_now(battle))
    task, domain_text = whole_task(turn), turn_domain().text if domain is None else domain
    is_ours = same_pddl(for_classical_planners(domain_text), turn_domain().text)
    proven, author, progress = False, OUTSIDE_PLANNER, None
    if steps is None:
        if is_ours and isinstance(search, Anytime) and engine in (None, FAST_DOWNWARD):
            sas = sas_text(task)  # on a large army the translator would take all the time
            spent = seconds - deadline.left if math.isfinite(seconds) else 0
            result = search.solve(sas, seconds=deadline.left, spent=spent)
        else:
            result = solve_pddl(domain_text, problem_text(task), search=search, engine=engine, seconds=deadline.left)
        if result.outcome is Outcome.UNSOLVABLE and is_ours:
            search_from_goals(turn, Budget(deadline))  # which says why, in the goals' words
        steps, proven, author = result.plan_or_raise(), result.optimal and is_ours, engine or ENGINE
        progress = result.progress
    elif fault := fault_in(domain_text, problem_text(task), steps):
        raise InputError(f"the plan is not valid for this scenario: {fault}")
    try:
        choice = turn.adopting(turn.idle, task.words.options_in(steps))
    except KeyError:
        raise InputError(
            "the plan does not take each unit through its stages, as the actions of turn.pddl do."
        ) from None
    return _without_lost_fights(
        battle, replace(plan_of(battle, turn, choice, proven, steps, author), progress=progress)
    )


def _without_lost_fights(battle: Battle, plan: Plan) -> Plan:
    """The model sees neither the room round a target nor the order of blows, so in a crowd a fight may never come.

    Nor does it count a stratagem's wounds toward a target, which may then be gone before the last attack.
    """
    played, spends = rehearse(battle.copy(), plan.orders), any(order.action == "stratagem" for order in plan.orders)
    lost = [
        each.order
        for each in played
        if each.refusal and (each.order.action in ("fight", "stratagem") or (spends and each.refusal == TARGET_GONE))
    ]
    return replace(plan, orders=[order for order in plan.orders if order not in lost])


def whole_task(turn: Turn, *, priced: bool = True) -> Task:
    """Prices change the costs, but not the plans."""
    subproblem = Subproblem(turn, turn.idle, range(len(turn.units)), every_target=True)
    prices = find_prices(subproblem).each if priced else subproblem.room * 0
    return Task(subproblem, prices, [unit.options for unit in turn.units], Vocabulary(turn))


def plan_of(battle: Battle, turn: Turn, choice: Choice, proven: bool, steps: list[Atom], engine: str = ENGINE) -> Plan:
    parts, endings = turn.parts(choice), zip(turn.targets, turn.endings(turn.dealt(choice)), strict=True)
    return Plan(
        orders_of(turn, choice, battle, engine),
        status="optimal" if proven else "best-found",
        value=parts.total() / HUNDREDTHS,
        parts={part: value / HUNDREDTHS for part, value in parts.items()},
        steps=[step_text(step) for step in steps],
        engine=engine,
        destroys=[each.name for each, amount in endings if each.kind == "enemy" and amount == each.size],
    )
