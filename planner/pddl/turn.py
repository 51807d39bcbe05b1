"""Planning a turn with `turn.pddl`."""

import contextlib
from collections.abc import Callable, Sequence

from planner.clock import Deadline
from planner.errors import InputError, OutOfTime
from planner.pddl.anytime import Budget, Search
from planner.pddl.domain import Atom, turn_domain
from planner.pddl.engines import plan_fault, solve_pddl
from planner.pddl.goals import goals_now, meet_goals
from planner.pddl.model import HUNDREDTHS, Choice, Turn
from planner.pddl.modelling import model_turn
from planner.pddl.plan import Plan
from planner.pddl.prices import find_prices
from planner.pddl.problem import lisp, problem_text
from planner.pddl.reasons import orders_of
from planner.pddl.task import Task, Vocabulary
from planner.pddl.weights import Weights
from planner.pddl.window import Window
from planner.rules.battle import Battle
from planner.scenario.schema import Goal

ENGINE = "fast-downward"


def plan_turn(
    battle: Battle,
    *,
    seconds: float | None = 10.0,
    iterations: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    goals: Sequence[Goal] | None = None,
    progress: Callable[[float], object] | None = None,
) -> Plan:
    """The best plan that can be found in the time, or in so many windows, for what is left of the turn.

    `goals` are the scenario's by default. `progress` is told each better value. Ctrl-C returns the best plan so far.
    """
    budget = Budget(Deadline(seconds), iterations, workers, seed)
    turn = model_turn(battle, goals_now(battle) if goals is None else goals, Weights(), budget.deadline)
    choice, proven = best_choice(turn, budget, progress, keep_on_interrupt=True)
    return plan_of(battle, turn, choice, proven, whole_task(turn, priced=False).steps(choice))


def best_choice(
    turn: Turn, budget: Budget, progress: Callable[[float], object] | None = None, *, keep_on_interrupt: bool = False
) -> tuple[Choice, bool]:
    """The choice, and whether it is proven best."""

    def solve_goals(goals_only: Turn, enough: int) -> tuple[Choice, bool]:
        search = Search(goals_only, goals_only.idle, budget, None)
        search.run(enough)
        return search.choice, search.proven

    start = meet_goals(turn, solve_goals)
    search = Search(turn, start, budget, progress and (lambda value: progress(value / HUNDREDTHS)))
    with contextlib.suppress(*[KeyboardInterrupt] * keep_on_interrupt):
        search.run()
    if not (search.windows or search.proven or start != turn.idle):
        raise OutOfTime("the solver found no plan in the time allowed. Give it more time.")
    return turn.without_needless_attacks(search.choice), search.proven


def turn_problem(battle: Battle) -> str:
    """The whole turn as a PDDL problem."""
    return problem_text(whole_task(model_turn(battle, goals_now(battle))))


def plan_whole_turn(
    battle: Battle,
    *,
    seconds: float,
    search: str | None = None,
    engine: str | None = None,
    domain: str | None = None,
    steps: list[Atom] | None = None,
) -> Plan:
    """Give the files that `compile` writes to a planner in one piece, or check the `steps` that one has found."""
    deadline = Deadline(seconds)
    turn = model_turn(battle, goals_now(battle))
    task, domain_text = whole_task(turn), domain or turn_domain().text
    problem, proven = problem_text(task), False
    if steps is None:
        result = solve_pddl(domain_text, problem, search=search, engine=engine, seconds=deadline.left)
        steps, proven = result.plan_or_raise(), result.optimal and domain is None
    elif fault := plan_fault(domain_text, problem, steps):
        raise InputError(f"the plan is not valid for this scenario: {fault}")
    try:
        choice = turn.adopting(turn.idle, task.words.options_in(steps))
    except KeyError:
        raise InputError(
            "the plan does not take each unit through its stages, as the actions of turn.pddl do."
        ) from None
    return plan_of(battle, turn, choice, proven, steps, engine or ENGINE)


def whole_task(turn: Turn, *, priced: bool = True) -> Task:
    """Prices change the costs, but not the plans."""
    window = Window(turn, turn.idle, range(len(turn.units)), every_target=True)
    prices = find_prices(window) if priced else window.room * 0
    return Task(window, prices, [unit.options for unit in turn.units], Vocabulary(turn))


def plan_of(battle: Battle, turn: Turn, choice: Choice, proven: bool, steps: list[Atom], engine: str = ENGINE) -> Plan:
    parts = turn.parts(choice)
    return Plan(
        orders_of(turn, choice, battle.roster, engine),
        status="optimal" if proven else "best-found",
        value=parts.total() / HUNDREDTHS,
        parts={part: value / HUNDREDTHS for part, value in parts.items()},
        steps=[lisp(step) for step in steps],
        engine=engine,
    )
