import os
import subprocess
import sys
from pathlib import Path

import pytest

from planner import Battle, generate_scenario
from planner.policies.script import script_command
from planner.rules.referee import carry_out
from tests.battles.armies import exotic_scenario
from tests.battles.playthroughs import BATTLES, GOLDEN, playthrough


@pytest.mark.parametrize("name", BATTLES)
def test_a_golden_battle_is_unchanged(name):
    assert playthrough(name) == (GOLDEN / f"{name}.txt").read_text(encoding="utf-8"), "if intended: make golden"


def final_positions():
    """Every byte of every unit, and the dice."""
    lines = []
    for seed, scenario in enumerate([generate_scenario(6, seed=0), exotic_scenario(1), exotic_scenario(2)]):
        battle = Battle(scenario, seed=seed)
        while not battle.over:
            carry_out(battle.board, battle.state, script_command(battle.board, battle.state))
        units = battle.state.units[: len(scenario.units)]
        lines.append(f"{battle.score} {battle.state.dice} {units.tobytes().hex()}")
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
