import re
from dataclasses import asdict
from pathlib import Path

from planner import Battle, load_scenario, plan_turn
from planner.pddl.model.weights import Weights
from tests.pddl.turn_problem import turn_problem

PAGE = (Path(__file__).parents[2] / "docs/pddl.md").read_text(encoding="utf-8")


def test_the_worked_example_is_what_the_planner_does(tmp_path):
    scenario, facts, steps = re.findall(r"```(?:yaml|lisp)\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "two-guns.yaml").write_text(scenario)
    battle = Battle(load_scenario(tmp_path / "two-guns.yaml"))
    problem, plan = turn_problem(battle), plan_turn(battle)
    assert [line for line in facts.splitlines() if line not in problem] == []
    assert plan.steps == steps.splitlines()
    assert f"Its value is {plan.value}:" in PAGE


def test_the_weights_are_listed_with_their_defaults():
    listed = re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", PAGE, re.MULTILINE)
    assert {name: float(weight) for name, weight in listed} == asdict(Weights())
