import os
import subprocess
import sys
from pathlib import Path

import pytest

from planner import Battle, generate_scenario
from planner.policies.script import script_command
from planner.rules.position import Phase
from planner.rules.referee import carry_out
from planner.rules.state import position_words
from tests.battles.armies import exotic_scenario
from tests.battles.playthroughs import BATTLES, GOLDEN, playthrough


@pytest.mark.parametrize("name", BATTLES)
def test_a_golden_battle_is_unchanged(name):
    assert playthrough(name) == (GOLDEN / f"{name}.txt").read_text(encoding="utf-8"), "if intended: make golden"


def final_positions():
    """Every byte of the position, and the dice."""
    lines = []
    for seed, scenario in enumerate([generate_scenario(6, seed=0), exotic_scenario(1), exotic_scenario(2)]):
        board, state = Battle(scenario).snapshot(seed=seed)
        while state.phase != Phase.OVER:
            carry_out(board, state, script_command(board, state))
        lines.append(f"{state.dice} {position_words(board, state).tobytes().hex()}")
    return "\n".join(lines)


def test_compiled_and_interpreted_scripts_agree_exactly():
    interpreted = subprocess.run(
        [sys.executable, "-c", "from tests.battles.test_golden import final_positions; print(final_positions())"],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert interpreted.stdout.strip() == final_positions()
