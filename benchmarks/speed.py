"""How fast the engine plays whole scripted battles, and how long it takes to start: `python -m benchmarks.speed`.

Each row is measured in a process of its own, in CPU time.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from typing import Any

from planner.cli import terminal

FIRST_SEED = 5000  # the script was tuned on seeds below 1000
SCENARIOS = 5
SIZES = (3, 10, 20, 50, 100)
LARGEST_INTERPRETED = 20
SECONDS_A_SCENARIO = 0.4
ONE_BATTLE = ("-m", "planner", "play", "first-contact", "--agents", "script,script")


def measure(units: int) -> dict[str, float]:
    """Every scenario weighs the same, however many battles of it fit in the time."""
    import psutil

    from benchmarks.playout import play_out
    from planner import Battle, generate_scenario
    from planner.rules.state import copy_position

    play_out(*Battle(generate_scenario(1), seed=0).snapshot(seed=0))
    playing = setting_up = 0.0
    for seed in range(FIRST_SEED, FIRST_SEED + SCENARIOS):
        scenario, start = generate_scenario(units, seed=seed), time.process_time()
        opening = Battle(scenario, seed=seed)
        setting_up += time.process_time() - start
        (board, first), (_, state) = opening.snapshot(), opening.snapshot(seed=seed)
        battles, start = 0, time.process_time()
        while (seconds := time.process_time() - start) < SECONDS_A_SCENARIO:
            copy_position(board, first, state)
            play_out(board, state)
            battles += 1
        playing += seconds / battles
    return {"battle": playing / SCENARIOS, "setup": setting_up / SCENARIOS, "bytes": psutil.Process().memory_info().rss}


def run(*arguments: str, **environment: str) -> tuple[str, float]:
    """What a new Python process prints, and the CPU time that it takes."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, *arguments]
    printed = subprocess.run(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    return printed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measured(units: int, **environment: str) -> Any:
    return json.loads(run("-m", "benchmarks.speed", str(units), **environment)[0])


def main() -> None:
    headers = ("Units a side", "Battles/s", "Interpreted", "Ratio", "ms a battle", "Set-up ms", "Memory MB")
    table = terminal.table(*headers, numbers=headers)
    measured(1)  # so that no row's memory includes the compiler's
    for units in SIZES:
        compiled, comparison = measured(units), ["", ""]
        battle = compiled["battle"]
        if units <= LARGEST_INTERPRETED:
            slow = measured(units, NUMBA_DISABLE_JIT="1")["battle"]
            comparison = [f"{1 / slow:.2f}", f"{slow / battle:,.0f}"]
        costs = f"{1e3 * battle:.2f}", f"{1e3 * compiled['setup']:.0f}", f"{compiled['bytes'] / 1e6:.0f}"
        table.add_row(str(units), f"{1 / battle:,.0f}", *comparison, *costs)
    terminal.show(table)
    with tempfile.TemporaryDirectory() as cache:
        first, later = (run(*ONE_BATTLE, NUMBA_CACHE_DIR=cache)[1] for _ in range(2))
    terminal.say(f"\nwarplan play first-contact: {first:.1f} s on the first run, and {later:.1f} s after that")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(int(sys.argv[1]))))
    else:
        main()
