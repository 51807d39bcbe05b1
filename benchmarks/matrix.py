"""The time that `warplan matrix` takes after start-up: `python -m benchmarks.matrix [--armies FILE FILE]`."""

import argparse
import contextlib
import io
import statistics
import tempfile
import time
from pathlib import Path

from planner import generate_scenario
from planner.cli import main as warplan
from planner.cli import terminal
from planner.scenario.checks.tournament import points_of
from planner.scenario.files import load_army, yaml_text

UNITS = 20
RUNS = 7
CASES = {
    "Shooting, as JSON": ["--json"],
    "Shooting, as a table": [],
    "Melee, as a table": ["--charged"],
    "Two effects, every table, CSV and HTML": [
        *("--effect", "sustained hits 1", "--effect", "feel no pain 5+"),
        *("--show", "all", "--csv", "pairs.csv", "--html", "heat.html"),
    ],
}


def generated_armies():
    for side in generate_scenario(UNITS, seed=5000).sides:
        path = Path(f"{side.name}.yaml")
        units = [unit.model_dump(mode="json", exclude_defaults=True) for unit in side.units]
        path.write_text(yaml_text({"units": units}), encoding="utf-8")
        yield path


def seconds(arguments):
    """The whole command, from reading the files to writing its output."""
    start, printed = time.perf_counter(), io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            warplan(["matrix", *map(str, arguments)])
        except SystemExit as stop:
            if stop.code:
                raise SystemExit(printed.getvalue()) from None
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--armies", nargs=2, type=Path, metavar="FILE", help=f"by default, {UNITS} random units each")
    given = [path.absolute() for path in parser.parse_args().armies or ()]
    table = terminal.table("Case", "Median, s", "Slowest, s", numbers=("Median, s", "Slowest, s"))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        paths = given or [*generated_armies()]
        for case, options in CASES.items():
            seconds([*paths, *options])  # start-up: the imports, and loading or compiling the engine
            times = [seconds([*paths, *options]) for _ in range(RUNS)]
            table.add_row(case, f"{statistics.median(times):.2f}", f"{max(times):.2f}")
        armies = [load_army(path).units for path in paths]
    terminal.say(" against ".join(f"{len(units)} units ({points_of(units)} points)" for units in armies))
    terminal.show(table)


if __name__ == "__main__":
    main()
