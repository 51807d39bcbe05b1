"""Which options of `solve` go together."""

from pathlib import Path

from planner.cli.pddl_options import PDDL_OPTIONS, PddlOptions
from planner.errors import InputError

PLOT_SUFFIXES = (".png", ".svg")


def refuse_without_scenario(given: dict[str, object]) -> None:
    if option := next((option for option, value in given.items() if value), None):
        raise InputError(
            f"{option} needs a scenario: a PDDL problem has no table, armies or dice. "
            f"Leave out {option}, or give a scenario in place of --problem."
        )


def wants_front(front: bool, plot: Path | None, plans: int, pddl: PddlOptions | None) -> bool:
    if plot and plot.suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(f"{plot}: --plot writes {' or '.join(PLOT_SUFFIXES)}. End the name with one of them.")
    if (front or plot) and (pddl or plans > 1):
        others = PDDL_OPTIONS if pddl else "--plans"
        raise InputError(f"--front and --plot cannot be given with {others}. Leave one or the other out.")
    return bool(front or plot)


def agent_spec(agent: str | None, min_chance: float | None, pddl: PddlOptions | None) -> str:
    spec = agent or ("planner" if pddl else "hybrid")
    if pddl and spec != "planner":
        raise InputError(f"{PDDL_OPTIONS} are for --agent planner alone.")
    if min_chance is None:
        return spec
    if spec.partition(":")[0] != "hybrid":
        raise InputError("--min-chance is for --agent hybrid alone.")
    return f"{spec}{',' if ':' in spec else ':'}min_chance={min_chance}"
