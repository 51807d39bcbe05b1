"""A tiny game in a folder of its own, built with a copy of planner.jit, so that a test may edit either."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import planner

SOURCES = {
    "planner/__init__.py": "",
    "limits.py": """
import os
from enum import IntEnum
import numpy as np

RADIUS = 3
TOLERANCE = 0.5
BONUS = 4
REACH = int(os.environ.get("TOY_REACH", 5))
TABLE = np.arange(2000)

class Phase(IntEnum):
    MOVE = 1
""",
    "rules.py": """
import limits
from limits import BONUS, RADIUS, REACH, TABLE, Phase
from planner.jit.decorators import entry_point, inlined, jitable
from planner.jit.records import Record
from planner.jit.switch import switch

class Unit(Record):
    wounds: int
    models: int

@inlined
def _radius():
    return RADIUS

@jitable
def _with_bonus(roll, bonus=BONUS):
    return roll + bonus

@jitable
def _hit(roll):
    return roll + 10

@jitable
def _miss(roll):
    return 0

def _times(factor):
    return jitable(lambda roll: roll * factor)

_strike = switch("strike", {0: _miss, 1: _hit})
_doubled = _times(2)

@entry_point
def imported_constant():
    return _radius()

@entry_point
def module_attribute():
    return limits.TOLERANCE

@entry_point
def default_argument():
    return _with_bonus(0)

@entry_point
def environment():
    return REACH

@entry_point
def array(index):
    return TABLE[index]

@entry_point
def enum_member():
    return Phase.MOVE.value

@entry_point
def table_of_functions(key):
    return _strike(key, 1)

@entry_point
def closure():
    return _doubled(1)

@entry_point
def record_layout(unit):
    return unit.wounds

@entry_point
def method(game):
    return game.worth()
""",
    "search.py": """
from typing import NamedTuple
from planner.jit.decorators import entry_point
from planner.jit.methods import let_compiled_code_call
from rules import imported_constant

class Game(NamedTuple):
    score: int

    def worth(self):
        return self.score + 20

let_compiled_code_call(Game, "worth")

@entry_point
def higher_layer():
    return imported_constant() + 100
""",
    "main.py": """
import json, sys
exec(sys.argv[1])
from planner.jit.events import on_compiling
import rules, search

unit = rules.Unit.blank()
unit.wounds, unit.models = 7, 8
arguments = dict(array=[1000], table_of_functions=[1], record_layout=[unit], method=[search.Game(1)])
answers, compiled = {}, set()
on_compiling(lambda *_: compiled.add(name))
for name in sys.argv[2:]:
    if "=" in name:
        exec(name)
    else:
        answers[name] = (vars(rules) | vars(search))[name](*arguments.get(name, []))
print(json.dumps([answers, list(compiled)]))
""",
}


@dataclass
class Run:
    answers: dict
    compiled: set
    warnings: str


class Toy:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        shutil.copytree(Path(planner.__file__).with_name("jit"), folder / "planner/jit")
        for name, source in SOURCES.items():
            (folder / name).write_text(source)

    def edit(self, name, old, new):
        source = (self.folder / name).read_text(encoding="utf-8")
        assert old in source
        (self.folder / name).write_text(source.replace(old, new), encoding="utf-8")

    def run(self, *steps, first="", **environment):
        """A new process runs the code `first`, then each step: the name of an entry point, or an assignment."""
        done = subprocess.run(
            [sys.executable, "-B", self.folder / "main.py", first, *steps],
            env=os.environ | {"NUMBA_CACHE_DIR": str(self.cache), "NUMBA_DISABLE_JIT": "0"} | environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        answers, compiled = json.loads(done.stdout)
        return Run(answers, set(compiled), done.stderr)
