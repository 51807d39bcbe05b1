"""A script that solves the task in its directory with one unified-planning engine, and writes `answer.json`.

Engines run here, not in warplan's own process, because some ignore time limits and write to the current directory.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

# The reader takes any table of action costs for real numbers with gaps, which few engines claim to support.
ORDINARY_COSTS = {"REAL_NUMBERS_IN_ACTIONS_COST", "UNDEFINED_INITIAL_NUMERIC"}
SWEEPS = {"CONDITIONAL_EFFECTS", "FORALL_EFFECTS"}


def answer(name: str, seconds: float) -> dict[str, Any]:
    from unified_planning.engines import PDDLPlanner
    from unified_planning.environment import get_environment
    from unified_planning.io import PDDLReader
    from unified_planning.model import Problem

    factory = get_environment().factory
    installed = [each for each in factory.engines if factory.engine(each).is_oneshot_planner()]
    if name not in installed:
        return {"status": "BAD_INPUT", "detail": f"there is no engine '{name}'. Installed: {', '.join(installed)}."}

    deadline = time.monotonic() + seconds
    try:
        problem = PDDLReader().parse_problem("domain.pddl", "problem.pddl")
    except Exception as error:  # the reader raises many kinds
        detail = f"unified-planning cannot read the PDDL: {error}\nCorrect it, or see if Fast Downward reads it."
        return {"status": "BAD_PDDL", "detail": detail, "part": _faulty_part(PDDLReader())}

    with factory.OneshotPlanner(name=name) as engine:
        if isinstance(engine, PDDLPlanner):
            # The PDDL writer would list every ground atom, only to leave out the false ones.
            Problem.initial_values = Problem.explicit_initial_values
        harmless = ORDINARY_COSTS | (SWEEPS if name.startswith("fast-downward") and _only_sweeps(problem) else set())
        if missing := problem.kind.features - engine.supported_kind().features - harmless:
            features = ", ".join(sorted(missing)).lower().replace("_", " ")
            return {"status": "UNSUPPORTED_PROBLEM", "detail": f"The engine '{name}' does not support: {features}."}
        engine.skip_checks = True
        result = engine.solve(problem, timeout=max(deadline - time.monotonic(), 0.001))

    if result.plan is None:
        log = "\n".join(entry.message for entry in result.log_messages or ())
        return {"status": result.status.name, "detail": "\n".join(log.strip().splitlines()[-12:])}
    return {"status": result.status.name, "steps": _steps(result.plan)}


def _faulty_part(reader: Any) -> str:
    try:
        reader.parse_problem("domain.pddl")
    except Exception:
        return "domain"
    return "problem"


def _only_sweeps(problem: Any) -> bool:
    """Whether every effect's condition is a static fact, which Fast Downward's translator does away with."""
    conditions = [effect.condition for action in problem.actions for effect in action.conditional_effects]
    return all(each.is_fluent_exp() and each.fluent() in problem.get_static_fluents() for each in conditions)


def _steps(plan: Any) -> list[list[str]]:
    if hasattr(plan, "timed_actions"):
        actions = [action for _, action, _ in sorted(plan.timed_actions, key=lambda timed: timed[0])]
    else:
        actions = plan.actions
    return [[action.action.name, *map(str, action.actual_parameters)] for action in actions]


if __name__ == "__main__":
    os.environ["TMPDIR"] = str(Path.cwd())  # so that the engine's own files go when this directory does
    Path("answer.json").write_text(json.dumps(answer(sys.argv[1], float(sys.argv[2]))), "utf-8")
