"""A suite as files, in the layout of the planning competitions."""

import json
from collections.abc import Sequence

from planner.pddl.encoding.forms import Form
from planner.pddl.encoding.problem import problem_text
from planner.pddl.encoding.rewriting import Rewriting
from planner.pddl.solvers.engines import step_text
from planner.pddl.suite.problems import Problem

COSTS = "costs.json"
MARK = "; Written by warplan suite.\n"  # so that a later run knows which files it may replace


def suite_files(problems: Sequence[Problem], form: Form) -> dict[str, str]:
    """Each file's text, by its name."""
    files, costs = {"domain.pddl": MARK + form.domain.text}, {}
    for number, problem in enumerate(problems, start=1):
        name, steps = f"p{number:02}", Rewriting(problem.task, form).plan(problem.steps)
        files[f"{name}.pddl"] = MARK + problem_text(problem.task, form, name)
        files[f"{name}.plan"] = MARK + "\n".join([*map(step_text, steps), f"; cost = {problem.cost} (general cost)\n"])
        costs[f"{name}.pddl"] = {
            "cost": problem.cost,
            "optimal": problem.optimal,
            "lower_bound": problem.lower_bound,
            "units": len(problem.task.offered),
            "options": len(problem.task.words.options),
        }
    return files | {COSTS: json.dumps(costs, indent=2) + "\n"}
