"""The plan for a PDDL task, and how far the search for it got."""

from itertools import groupby
from typing import Any, NamedTuple

from planner.cli import terminal
from planner.pddl.phases import Step
from planner.pddl.solvers.downward import Progress, Result
from planner.pddl.solvers.engines import OUTSIDE_PLANNER, step_text
from viewer.wording import counted

VERDICTS = {"optimal": "Optimal plan", "best-found": "Best plan found"}
ENDINGS = {
    "time": "The time ended; more --time may find a cheaper plan.",
    "iterations": "The iterations ended; more may find a cheaper plan.",
    "memory": "Every search has ended or reached its memory limit.",
    "interrupted": "The search was interrupted.",
}


class Answer(NamedTuple):
    engine: str
    result: Result
    cost: int | None
    by_phase: list[Step]

    @property
    def status(self) -> str:
        return "optimal" if self.result.optimal else "best-found"

    @property
    def is_reordered(self) -> bool:
        return self.by_phase != sorted(self.by_phase)


def answer_json(answer: Answer) -> dict[str, Any]:
    return {
        "engine": answer.engine,
        "status": answer.status,
        "cost": answer.cost,
        "plan": [*map(step_text, answer.result.steps)],
        "by_phase": [
            {"step": step.number, "phase": step.phase, "action": step_text(step.action)} for step in answer.by_phase
        ],
        "reordered": answer.is_reordered,
    } | progress_json(answer.result.progress)


def progress_json(progress: Progress | None) -> dict[str, Any]:
    if progress is None:
        return {}
    search = {
        "plans": [plan._asdict() for plan in progress.plans],
        "lower_bound": progress.lower_bound,
        "optimal": progress.ended == "optimal",
        "ended": progress.ended,
        "seconds": progress.seconds,
    }
    return {"search": search}


def show_answer(answer: Answer, *, with_plan: bool) -> None:
    has_phases = len({step.phase for step in answer.by_phase} - {None}) > 1
    _show_steps(answer.by_phase, has_phases)
    if answer.is_reordered and with_plan:
        terminal.say("The same plan in the planner's order:", "bold cyan")
        _show_steps(sorted(answer.by_phase), False)
    elif answer.is_reordered:
        terminal.say(
            "Sorted by phase, for reading. To execute it, follow the numbers: --show-plan and -o give that order.",
            "yellow",
        )
    verdict = "Valid plan" if answer.engine == OUTSIDE_PLANNER else f"{VERDICTS[answer.status]} by {answer.engine}"
    cost = "" if answer.cost is None else f", cost {answer.cost}"
    terminal.say(f"{verdict}: {counted(len(answer.by_phase), 'step')}{cost}", "bold")
    show_progress(answer.result.progress)


def show_progress(progress: Progress | None) -> None:
    if progress is None:
        return
    first, last = (f"cost {plan.cost}{_when(plan.seconds)}" for plan in (progress.plans[0], progress.plans[-1]))
    found = f"1 plan, of {first}" if len(progress.plans) == 1 else f"{len(progress.plans)} plans: the first of {first}"
    terminal.say(f"The search found {found}{f', the last of {last}' if len(progress.plans) > 1 else ''}.")
    if progress.ended == "optimal":
        terminal.say(f"It proved that no plan costs less{_when(progress.seconds)}.")
    else:
        bound = f", but none costs less than {progress.lower_bound}" if progress.lower_bound else ""
        terminal.say(f"That is not proven optimal{bound}. {ENDINGS[progress.ended]}")


def _when(seconds: float | None) -> str:
    return "" if seconds is None else f" after {seconds:.1f} s"


def _show_steps(steps: list[Step], with_phases: bool) -> None:
    width = len(str(len(steps)))
    for phase, group in groupby(steps, key=lambda step: step.listed_in):
        if with_phases and phase:
            terminal.say(phase.upper(), "bold cyan")
        for step in group:
            terminal.say(f"{step.number:>{width}}. {step_text(step.action)}")
    terminal.say("" if steps else "The goal holds from the start.")
