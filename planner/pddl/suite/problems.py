"""The suite's problems: generated positions of rising size, each with the best plan that the MILP finds."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool

from planner.cores import default_workers
from planner.pddl.encoding.domain import Atom
from planner.pddl.encoding.forms import Form
from planner.pddl.encoding.problem import problem_text
from planner.pddl.encoding.task import Task
from planner.pddl.model.build import model_turn
from planner.pddl.model.choices import Turn
from planner.pddl.optimise.milp import solve_milp
from planner.pddl.turn import whole_task
from planner.policies.script import script_command
from planner.rules.battle import Battle
from planner.scenario.generation.generate import generate_scenario

GROWTH = 1.7  # above 1, so that most problems are small enough to tell optimal planners apart
MOST_TURNS = 3  # played before a position, which so runs from first contact to melee


@dataclass(frozen=True)
class Problem:
    task: Task
    steps: list[Atom]  # for `turn.pddl`
    lower_bound: int

    @property
    def cost(self) -> int:
        return sum(map(self.task.cost, self.steps))

    @property
    def optimal(self) -> bool:
        return self.cost == self.lower_bound


def make_problems(
    count: int,
    most_units: int,
    *,
    seed: int = 0,
    nodes: int | None = None,
    workers: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Problem]:
    """The smallest first, in the same order for every form."""

    def make(job: tuple[int, int]) -> Problem:
        number, units = job
        return _problem(units, random.Random(f"{seed} {number}"), nodes)

    made: list[Problem] = []
    progress(0, count)
    with ThreadPool(workers or default_workers()) as pool:  # unlike an executor's threads, these do not delay Ctrl-C
        for problem in pool.imap_unordered(make, enumerate(_sizes(count, most_units))):
            made.append(problem)
            progress(len(made), count)
    return sorted(made, key=_size)


def _sizes(count: int, most_units: int) -> list[int]:
    """The largest first, so that the workers finish together."""
    shares = (1 - number / max(count - 1, 1) for number in range(count))
    return [round(1 + (most_units - 1) * share**GROWTH) for share in shares]


def _problem(units: int, chance: random.Random, nodes: int | None) -> Problem:
    """With no prices, which would do half of a planner's work. Scores are ratios of costs, so none is free."""
    while True:
        turn = _turn(units, chance)
        task, solution = whole_task(turn, priced=False), solve_milp(turn, nodes)
        if solution.value < task.ceiling:
            return Problem(task, task.steps(solution.choice), max(task.ceiling - solution.bound, 0))


def _turn(units: int, chance: random.Random) -> Turn:
    """A turn of a battle that the script has begun with real dice. Both sides still have units."""
    while True:
        seed = chance.getrandbits(31)
        battle = Battle(generate_scenario(units, seed=seed), seed=seed)
        for _ in range(chance.randint(1, MOST_TURNS)):
            _play_script_turn(battle)
        if not battle.over:
            turn = model_turn(battle.copy())
            if turn.units and any(target.kind == "enemy" for target in turn.targets):
                return turn


def _play_script_turn(battle: Battle) -> None:
    turn = battle.turn
    while battle.turn == turn and not battle.over:
        battle.apply(battle.names.order(script_command(*battle.snapshot())))


def _size(problem: Problem) -> tuple[int, str]:
    """The text settles a tie, which the order of finishing must not."""
    text = problem_text(problem.task, Form(constant_costs=True))
    return len(text), text
