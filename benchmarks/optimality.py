"""How near the planner comes to the optimum of its own model: python -m benchmarks.optimality

Each generated scenario is first played by the script for none to three turns, so that the positions run from
deployment to melee. The planner has all cores, and its time includes working out the options.
"""

import argparse
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from statistics import mean

import psutil

from benchmarks.yardsticks import greedy
from planner import Battle, Limit, OutOfTime, SolverFailed, generate_scenario, plan_turn, rehearse
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.runner import play_turn
from planner.cores import default_workers
from planner.pddl.model.build import model_turn
from planner.pddl.model.choices import HUNDREDTHS
from planner.pddl.optimise.milp import solve_milp
from planner.pddl.turn import plan_whole_turn

UNSEEN = 6000  # nothing was tuned or mended on these seeds
SECONDS = 10
LEAST_FOR_LAMA = 1.0  # seconds, however soon we finish


def position(units: int, seed: int) -> Battle:
    battle = Battle(generate_scenario(units, seed=seed), seed=seed)
    for _ in range(seed % 4):
        play_turn(battle, [ScriptAgent()] * 2, Limit())
    return battle.copy()


@contextmanager
def memory_watch() -> Iterator[list[int]]:
    """Samples of the memory of this process and its solvers together."""
    samples, done, me = [0], threading.Event(), psutil.Process()

    def watch() -> None:
        while not done.wait(0.1):
            with suppress(psutil.Error):
                # Until it has loaded the solver, a new child shows this process's own memory.
                solvers = [child for child in me.children() if child.exe() != me.exe()]
                samples.append(sum(each.memory_info().rss for each in [me, *solvers]))

    threading.Thread(target=watch, daemon=True).start()
    yield samples
    done.set()


def ours(battle: Battle, seconds: float) -> tuple[float, float, bool]:
    start = time.monotonic()
    plan = plan_turn(battle, seconds=seconds)
    return plan.value or 0, time.monotonic() - start, plan.status == "optimal"


def lama(battle: Battle, seconds: float) -> float | None:
    with suppress(OutOfTime, SolverFailed):
        return plan_whole_turn(battle, seconds=max(seconds, LEAST_FOR_LAMA), search="lama").value
    return None


def row(units: int, count: int) -> list[str]:
    battles = [position(units, seed) for seed in range(UNSEEN, UNSEEN + count)]
    values, times, proofs = zip(*(ours(battle, SECONDS) for battle in battles), strict=True)
    quick = [ours(battle, 1)[0] for battle in battles]
    turns = [model_turn(battle) for battle in battles]
    with ThreadPoolExecutor(default_workers()) as pool:  # each of these has one core
        stock = list(pool.map(lama, battles, times))
        optima, certain = zip(*((each.bound, each.proven) for each in pool.map(solve_milp, turns)), strict=True)

    def shares(found: list[float | None]) -> list[float]:
        return [value * HUNDREDTHS / best for value, best in zip(found, optima, strict=True) if value is not None]

    return [
        str(units),
        f"{mean(shares(values)):.2%} ({min(shares(values)):.1%})",
        f"{sum(proofs)} of {count}",
        f"{mean(times):.1f} ({max(times):.1f})",
        f"{mean(shares(quick)):.1%}",
        f"{mean(shares([turn.value(greedy(turn)) / HUNDREDTHS for turn in turns])):.1%}",
        f"{mean(shares(stock) or [0]):.1%} ({len(shares(stock))} plans)",
        f"{sum(certain)} of {count}",
    ]


def footprint(units: int, count: int) -> str:
    seconds, orders, refused = [], 0, 0
    with memory_watch() as memory:
        for battle in (position(units, UNSEEN + 2 + number) for number in range(count)):
            start, plan = time.monotonic(), plan_turn(battle, seconds=SECONDS)
            seconds.append(time.monotonic() - start)
            played = rehearse(battle, plan.orders)
            orders, refused = orders + len(played), refused + sum(bool(each.refusal) for each in played)
    return f"| {units} | {count} | {orders} | {refused} | {max(seconds):.1f} | {max(memory) / 1e6:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, nargs="*", default=[3, 6, 12, 20])
    parser.add_argument("--scenarios", type=int, default=20)
    options = parser.parse_args()
    plan_turn(position(6, 3), iterations=4)  # loads the engine
    print(f"| Units a side | Plans | Orders | Refused | Most seconds | Peak MB |\n{'|---' * 6}|")
    for units, count in ((12, 2), (20, 2), (100, 1)):  # before the yardsticks swell this process
        print(footprint(units, count), flush=True)
    headers = ["Units a side", "10 s: mean (worst)", "Proven", "Seconds: mean (most)", "1 s", "Greedy"]
    print(f"\n| {' | '.join(headers)} | LAMA | MILP proven |\n{'|---' * (len(headers) + 2)}|")
    for units in options.units:
        print(f"| {' | '.join(row(units, options.scenarios))} |", flush=True)


if __name__ == "__main__":
    main()
