"""Other people's parsers read our PDDL, and what users stored from a release still works."""

from importlib import resources
from pathlib import Path

import pytest
from pddl.parser.domain import DomainParser
from pddl.parser.problem import ProblemParser
from unified_planning.io import PDDLReader

from planner import Battle, plan_turn
from planner.pddl.simple import simple_problem
from planner.pddl.solvers.requirements import for_classical_planners
from planner.pddl.turn import plan_whole_turn
from tests.builders import gun, objective, scenario, unit
from tests.pddl.turn_problem import turn_problem

RELEASED_DOMAIN = Path(__file__).with_name("released") / "turn.pddl"


def shipped(model):
    return (resources.files("planner.domains") / f"{model}.pddl").read_text("utf-8")


def awkward_names():
    red = [unit("either", (10, 10), gun(), move=0), unit("Total cost", (20, 10), gun(), move=0)]
    return Battle(scenario(red, [unit("1st (object)", (10, 25))], objectives=[objective("number", (12, 12))]))


@pytest.mark.parametrize(("model", "write"), [("turn", turn_problem), ("simple", simple_problem)])
def test_both_parsers_read_the_shipped_domains_and_their_problems(model, write):
    problem = write(awkward_names())
    ProblemParser()(problem).check(DomainParser()(shipped(model)))
    assert PDDLReader().parse_problem_string(shipped(model), problem).has_object("either-2")


@pytest.mark.parametrize("domain", [shipped("turn"), RELEASED_DOMAIN.read_text("utf-8")], ids=["shipped", "released"])
def test_fast_downward_plans_with_a_users_copy_of_the_domain(domain):
    plan = plan_whole_turn(awkward_names(), seconds=60, search="astar(blind())", domain=domain)
    assert plan.value == plan_turn(awkward_names()).value


@pytest.mark.parametrize(
    ("declared", "kept"),
    [
        ("(:requirements :NUMERIC-FLUENTS :action-costs)", "(:requirements :action-costs)"),
        ("(:requirements :action-costs ; (why)\n :fluents)", "(:requirements :action-costs ; (why)\n)"),
        ("(:requirements :numeric-fluents ; not :action-costs\n)", None),
        ("; (:requirements :action-costs\n(:requirements :fluents)", None),
    ],
)
def test_numeric_fluents_are_dropped_only_beside_action_costs(declared, kept):
    assert for_classical_planners(declared) == (kept or declared)
