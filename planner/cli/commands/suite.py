"""`warplan suite`"""

from typing import Annotated

import typer

from planner.cli import terminal
from planner.cli.form_options import Costs, CostsChoice, Folder, Strips, form_of
from planner.cli.options import Seed, Workers
from planner.cli.progress import counting

MOST_PROBLEMS = 99  # their numbers have two digits
MOST_UNITS = 40
MOST_NODES = 10**9


def suite(
    folder: Folder,
    strips: Strips = False,
    costs: CostsChoice = Costs.CONSTANTS,
    problems: Annotated[
        int, typer.Option("--problems", metavar="N", min=1, max=MOST_PROBLEMS, help="How many problems.")
    ] = 30,
    units: Annotated[
        int, typer.Option("--units", metavar="N", min=1, max=MOST_UNITS, help="Units a side in the largest battle.")
    ] = 20,
    nodes: Annotated[
        int, typer.Option("--nodes", metavar="N", min=1, max=MOST_NODES, help="The MILP's nodes for each proof.")
    ] = 300,
    seed: Seed = 0,
    workers: Workers = None,
) -> None:
    """Write a benchmark for PDDL planners, with reference costs."""
    from planner.pddl.suite.files import suite_files
    from planner.pddl.suite.folder import check_folder, write_suite
    from planner.pddl.suite.problems import make_problems

    check_folder(folder)
    with counting("Proving costs") as progress:
        made = make_problems(problems, units, seed=seed, nodes=nodes, workers=workers, progress=progress)
        write_suite(folder, suite_files(made, form_of(strips, costs)))
    proven = sum(problem.optimal for problem in made)
    advice = "" if proven == problems else " More --nodes may prove the rest."
    terminal.report(f"Wrote the suite to {folder}. Costs proven optimal: {proven} of {problems}.{advice}")
