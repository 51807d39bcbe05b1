"""The anytime search against LAMA on whole PDDL tasks: python -m benchmarks.whole_task

A turn's figure is its value, and the optimum is the MILP's. The edited domain only renames an action, so it has the
same optimum, but must go through the translator. Blocks world shows what an ordinary domain gains or loses.
"""

import argparse
import time

from benchmarks.blocks import BLOCKS, towers
from planner import Battle, OutOfTime, load_scenario
from planner.pddl.encoding.domain import turn_domain
from planner.pddl.engines import Anytime, solve_pddl
from planner.pddl.model.build import model_turn
from planner.pddl.model.choices import HUNDREDTHS
from planner.pddl.optimise.milp import solve_milp
from planner.pddl.turn import plan_whole_turn

BLOCKS_SECONDS = 5
SCENARIOS = ["first-contact", "last-stand", "crossroads", "armoured-push", "grand-assault"]


def value(battle: Battle, seconds: float, search: str | Anytime, domain: str) -> str:
    try:
        plan = plan_whole_turn(battle, seconds=seconds, search=search, domain=domain)
    except OutOfTime:
        return "no plan"
    return f"{plan.value:.2f}{'*' if plan.progress and plan.progress.ended == 'optimal' else ''}"


def turns(names: list[str], limits: list[float]) -> None:
    ours = turn_domain().text
    edited = ours.replace("(:action skip", "(:action pass")
    runs = [("lama-first", ours), ("lama", ours), (Anytime(), ours), (Anytime(), edited)]
    print(f"| Scenario | Optimum | Seconds | `lama-first` | `lama` | Anytime | Anytime, edited |\n{'|---' * 7}|")
    for name in names:
        battle = Battle(load_scenario(name))
        best = solve_milp(model_turn(battle))
        for seconds in limits:
            values = " | ".join(value(battle, seconds, *run) for run in runs)
            print(f"| {name} | {best.bound / HUNDREDTHS:.2f} | {seconds:g} | {values} |", flush=True)
            if values.endswith("*"):  # more time would change nothing
                break


def blocks(sizes: list[int], seconds: float) -> None:
    print(f"\n| Blocks | `lama-first` | Anytime: first plan | After {seconds:g} s | `lama` |\n{'|---' * 5}|")
    for size in sizes:
        task, start = (BLOCKS, towers(size)), time.monotonic()
        quick = f"{solve_pddl(*task, seconds=seconds).cost} in {time.monotonic() - start:.2f} s"
        ours, lama = (solve_pddl(*task, search=search, seconds=seconds) for search in (Anytime(), "lama"))
        first = "{} in {:.2f} s".format(*ours.progress.plans[0]) if ours.progress else "no plan"
        print(f"| {size} | {quick} | {first} | {ours.cost}{'*' * ours.optimal} | {lama.cost} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--seconds", type=float, nargs="+", default=[1, 5, 20])
    parser.add_argument("--blocks", type=int, nargs="*", default=[8, 16, 24])
    options = parser.parse_args()
    turns(options.scenarios, options.seconds)
    blocks(options.blocks, BLOCKS_SECONDS)


if __name__ == "__main__":
    main()
