"""No output replaces an input of its command, by any path."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from planner.search.lessons import SHIPPED
from tests.builders import scenario_data, unit
from tests.cli.test_bad_input import contents
from tests.importing.lists import APP_LIST

MATCH = "compare battle.yaml --agents script,random"


@pytest.fixture(autouse=True)
def files(monkeypatch):
    for folder, army in (".", "blue.yaml"), ("pddl", "problem.pddl"), ("games", "game-1.json"):
        Path(folder).mkdir(exist_ok=True)
        data = scenario_data([unit("A", (5, 5))], [])
        data["sides"][1] = {"name": "Blue", "army": army}
        Path(folder, "battle.yaml").write_text(json.dumps(data))
        Path(folder, army).write_text(json.dumps({"units": [unit("B", (30, 30))]}))
    Path("link.yaml").symlink_to("blue.yaml")
    os.link("blue.yaml", "twin.yaml")
    shutil.copy(SHIPPED, "lessons.yaml")
    Path("mine.pddl").write_text("(define)")
    Path("careful.py").write_text(
        "from planner.agents.built_in.script_agent import ScriptAgent\nclass Mine(ScriptAgent): ..."
    )
    monkeypatch.delitem(sys.modules, "careful", raising=False)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


@pytest.mark.parametrize(
    "command",
    [
        *(f"play battle.yaml -o {name}" for name in ("blue.yaml", "link.yaml", "twin.yaml", "pddl/../blue.yaml")),
        "solve battle.yaml -o blue.yaml",
        "solve battle.yaml --page blue.yaml",
        "solve battle.yaml --domain mine.pddl -o mine.pddl",
        "solve battle.yaml --plan mine.pddl -o mine.pddl",
        "solve battle.yaml --agent mcts:lessons=lessons.yaml -o lessons.yaml",
        "play battle.yaml --agents careful:Mine,script -o careful.py",
        "edit battle.yaml --agent mcts:lessons=lessons.yaml -o lessons.yaml",
        "compile pddl/battle.yaml -o pddl",
        *(f"{MATCH} {option} blue.yaml" for option in ("--csv", "--report", "--results")),
        "compare games/battle.yaml --agents script,random --replays games",
    ],
)
def test_an_input_is_never_replaced(warplan, command):
    before = contents()
    code, _, err = warplan(*shlex.split(command))
    assert (code, contents()) == (2, before)
    assert "this is an input" in err


def test_a_replay_does_not_replace_the_results(warplan):
    code, _, err = warplan(*shlex.split(f"{MATCH} --results pddl/game-2.json --replays pddl"))
    assert code == 2
    assert "two of the outputs" in err


def test_a_bundled_scenario_is_an_input_too(warplan, monkeypatch):
    monkeypatch.setattr("planner.scenario.files.bundled_scenarios", lambda: {"duel": Path("battle.yaml")})
    assert "this is an input" in warplan("play", "duel", "-o", "battle.yaml").err


@pytest.mark.skipif(sys.platform == "win32", reason="stdin has no path")
def test_a_list_on_stdin_is_not_replaced():
    Path("list.txt").write_text(APP_LIST, encoding="utf-8")
    with Path("list.txt").open() as source:
        run = subprocess.run([sys.executable, "-m", "planner", "import", "-", "-o", "list.txt"], stdin=source)
    assert (run.returncode, Path("list.txt").read_text(encoding="utf-8")) == (2, APP_LIST)
