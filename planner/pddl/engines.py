"""The path at which released programs import the solver."""

from planner.pddl.solvers.anytime import Anytime
from planner.pddl.solvers.engines import plan_fault, read_plan, solve_pddl

__all__ = ["Anytime", "plan_fault", "read_plan", "solve_pddl"]
