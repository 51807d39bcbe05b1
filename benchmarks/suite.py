"""Coverage and cost of stock planners on the suite that `warplan suite` writes: python -m benchmarks.suite

One planner runs at a time, and is limited by processor time, so a busy machine changes little. A problem is translated
once for all of them, outside that limit. SymK takes part if `up-symk` is installed. It needs Linux or macOS.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

from planner.pddl.encoding.forms import Form
from planner.pddl.solvers.downward import downward_home
from planner.pddl.solvers.processes import private_directory
from planner.pddl.suite.files import COSTS, suite_files
from planner.pddl.suite.folder import write_suite
from planner.pddl.suite.problems import make_problems

FORMS = {
    "default": Form(constant_costs=True),
    "strips": Form(strips=True, constant_costs=True),
    "functions": Form(),
}
FAILURES_IN_A_ROW = 3
MEMORY = "2G"
TASK = "output.sas"


@dataclass(frozen=True)
class Planner:
    name: str
    optimal: bool
    driver: Path
    arguments: list[str]


def planners() -> list[Planner]:
    driver = downward_home() / "fast-downward.py"
    found = [Planner(each, True, driver, [TASK, "--search", f"astar({each}())"]) for each in ("blind", "lmcut")]
    if (symk := find_spec("up_symk")) and symk.origin:
        arguments = ["--preprocess", "--search", TASK, "--search", "sym_bd()"]
        found.append(Planner("symk", True, Path(symk.origin).parent / "symk/fast-downward.py", arguments))
    else:
        print("SymK is left out: pip install up-symk", file=sys.stderr)
    return found + [Planner(alias, False, driver, ["--alias", alias, TASK]) for alias in ("lama-first", "lama")]


def run(folder: Path, *arguments: str | Path) -> tuple[subprocess.CompletedProcess[str], float]:
    """A Python program, with the processor time that it took."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    return done, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


@cache
def translated(problem: Path) -> tuple[bytes, float]:
    with private_directory() as folder:
        done, seconds = run(folder, "-m", "fast_downward.translate", problem.with_name("domain.pddl"), problem)
        done.check_returncode()
        return (folder / TASK).read_bytes(), seconds


def best_cost(planner: Planner, problem: Path, seconds: int) -> int | None:
    with private_directory() as folder:
        (folder / TASK).write_bytes(translated(problem)[0])
        limits = "--overall-time-limit", str(seconds + 1), "--overall-memory-limit", MEMORY  # the driver rounds down
        done, _ = run(folder, planner.driver, *limits, *planner.arguments)
        plans = "".join(path.read_text("utf-8") for path in folder.glob("sas_plan*"))
    costs = [int(cost) for cost in re.findall(r"; cost = (\d+) \(", plans)]
    if not costs:
        print(f"  {planner.name} on {problem.name}: exit code {done.returncode}", file=sys.stderr)
    return min(costs, default=None)


def row(planner: Planner, suite: Path, seconds: int) -> list[str]:
    references, found, failures = json.loads((suite / COSTS).read_text("utf-8")), {}, 0
    for name, reference in references.items():
        if (cost := best_cost(planner, suite / name, seconds)) is None:
            if (failures := failures + 1) == FAILURES_IN_A_ROW:
                break
            continue
        found[name], failures = cost, 0
        if cost < reference["lower_bound"] or (planner.optimal and cost > reference["cost"]):
            sys.exit(f"{planner.name} found a cost of {cost} for {suite / name}, against {reference}. That is a bug.")
    ratios = [cost / references[name]["cost"] for name, cost in found.items()]
    return [
        f"{len(found)} of {len(references)}",
        max(found, default="none").removesuffix(".pddl"),
        str(sum(ratio <= 1 for ratio in ratios)),
        f"{mean(ratios):.2f} ({max(ratios):.2f})" if ratios else "",
        f"{sum(min(1 / ratio, 1) for ratio in ratios):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--problems", type=int, default=30)
    parser.add_argument("--units", type=int, default=20)
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=["default", "strips"])
    parser.add_argument("--planners", nargs="+", choices=["blind", "lmcut", "symk", "lama-first", "lama"])
    options = parser.parse_args()
    chosen = [each for each in planners() if each.name in (options.planners or [each.name])]
    problems = make_problems(options.problems, options.units, workers=1)
    headers = ["Form", "Planner", "Solved", "Last solved", "At the reference", "Cost ratio: mean (worst)", "Score"]
    print(f"| {' | '.join(headers)} |\n{'|---' * len(headers)}|")
    with private_directory() as root:
        for name in options.forms:
            write_suite(root / name, suite_files(problems, FORMS[name]))
            for planner in chosen:
                cells = row(planner, root / name, options.seconds)
                print(f"| {name} | {planner.name} | {' | '.join(cells)} |", flush=True)
            largest = root / name / f"p{options.problems:02}.pddl"
            print(f"  Translating {largest.name} took {translated(largest)[1]:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
