"""`suite`, and the forms that it shares with `compile`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pddl.parser.domain import DomainParser
from pddl.parser.problem import ProblemParser

from planner import save_scenario
from planner.pddl.solvers.downward import downward_home
from planner.pddl.solvers.engines import plan_fault, read_plan
from planner.pddl.solvers.validator import plan_cost
from planner.pddl.suite.folder import write_suite
from tests.builders import gun, scenario, unit

TINY = "--problems", 2, "--units", 1


def contents(folder):
    return {path.name: path.read_text() for path in Path(folder).iterdir()}


def stock_optimum(folder, problem, search="astar(lmcut())"):
    """By Fast Downward's own driver, as Downward Lab runs it, so that our wrapper mends nothing."""
    driver = [sys.executable, downward_home() / "fast-downward.py"]
    files = [f"{folder}/domain.pddl", f"{folder}/{problem}"]
    log = subprocess.run([*driver, *files, "--search", search], capture_output=True, text=True, check=True).stdout
    return int(re.search(r"Plan cost: (\d+)", log)[1])


@pytest.mark.parametrize("form", [(), ("--strips",)], ids=["default", "strips"])
def test_other_peoples_tools_read_the_suite_and_agree_with_its_costs(warplan, form):
    assert warplan("suite", "-o", "new/turn", "--problems", 3, "--units", 2, *form)[:2] == (0, "")
    files = contents("new/turn")
    costs, domain = json.loads(files["costs.json"]), DomainParser()(files["domain.pddl"])
    assert list(costs) == ["p01.pddl", "p02.pddl", "p03.pddl"]
    assert len(files["p01.pddl"]) < len(files["p02.pddl"]) < len(files["p03.pddl"])
    for name, reference in costs.items():
        ProblemParser()(files[name]).check(domain)
        steps = read_plan(files[name.replace(".pddl", ".plan")])
        assert (plan_cost(files["domain.pddl"], files[name], steps), True) == (reference["cost"], reference["optimal"])
    assert stock_optimum("new/turn", "p03.pddl") == costs["p03.pddl"]["cost"] > 0
    assert plan_fault(files["domain.pddl"], files["p01.pddl"], read_plan(files["p01.plan"])) is None


def test_only_the_seed_changes_the_bytes(warplan):
    for folder, options in {"one": ("--workers", 1), "three": ("--workers", 3), "other": ("--seed", 1)}.items():
        warplan("suite", "-o", folder, "--problems", 4, "--units", 2, *options)
    assert contents("one") == contents("three") != contents("other")


def test_a_cost_that_is_not_proven_is_not_called_optimal(warplan):
    told = warplan("suite", "-o", ".", "--problems", 1, "--units", 5, "--seed", 2, "--nodes", 1).err
    reference = json.loads(Path("costs.json").read_text())["p01.pddl"]
    assert (reference["optimal"], reference["lower_bound"] < reference["cost"]) == (False, True)
    assert "--nodes" in told


def test_a_new_suite_replaces_the_whole_of_an_old_one_and_nothing_else(warplan):
    warplan("suite", "-o", "old", "--problems", 3, "--units", 1)
    Path("old/notes.txt").write_text("mine")
    for folder in ("old", "fresh"):
        warplan("suite", "-o", folder, *TINY, "--strips")
    assert contents("old") == contents("fresh") | {"notes.txt": "mine"}


@pytest.mark.parametrize("name", ["domain.pddl", "costs.json", "p01.plan", "gripper.pddl"])
def test_a_users_own_file_is_neither_replaced_nor_mixed_in(warplan, name):
    Path(name).write_text("[]")
    code, _, err = warplan("suite", "-o", ".", *TINY)
    assert (code, contents(".")) == (2, {name: "[]"})
    assert "another folder" in " ".join(err.split())


def test_an_interruption_leaves_the_old_suite(warplan, monkeypatch):
    warplan("suite", "-o", ".", *TINY)
    before, rename = contents("."), Path.rename

    def interrupted(source, target):
        if target == Path("p09.pddl"):
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_suite(Path(), dict.fromkeys(["domain.pddl", "p08.pddl", "p09.pddl", "costs.json"], "new"))
    assert contents(".") == before


def test_compile_writes_the_forms_too(warplan):
    save_scenario(scenario([unit("Gun", (5, 5), gun(), move=0)], [unit("Foe", (15, 5), wounds=2)]), "duel.yaml")
    warplan("compile", "duel.yaml", "-o", ".", "--strips", "--costs", "constants")
    ProblemParser()(problem := Path("problem.pddl").read_text()).check(DomainParser()(Path("domain.pddl").read_text()))
    value = (int(re.search(r"\((-?\d+) - cost\)", problem)[1]) - stock_optimum(".", "problem.pddl")) / 100
    assert value == warplan("solve", "duel.yaml", "--agent", "planner", "--json").json["value"]
    assert warplan("compile", "duel.yaml", "-o", ".", "--strips", "--model", "simple").code == 2
