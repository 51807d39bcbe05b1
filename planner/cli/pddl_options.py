"""The options of `solve` that hand a whole task's PDDL to some planner, or take a plan from one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import planner
from planner.cli.options import USUAL_SECONDS, Model
from planner.errors import InputError
from planner.limit import Limit
from planner.scenario.reading.document import read_limited

if TYPE_CHECKING:
    from planner.agents.solving import TurnRequest
    from planner.pddl.solvers.anytime import Anytime

PDDL_OPTIONS = "--model simple, --search, --engine, --domain and --plan"
MOST_BYTES = 200_000_000  # a ground task is far larger than any scenario


@dataclass(frozen=True)
class PddlOptions:
    model: Model
    search: str | None
    engine: str | None
    domain: str | None  # the text
    domain_file: Path | None
    plan_file: Path | None

    @staticmethod
    def of(
        model: Model, search: str | None, engine: str | None, domain: Path | None, plan_file: Path | None
    ) -> "PddlOptions | None":
        """None if no such option is given."""
        if plan_file and (search or engine):
            raise InputError("--plan takes the place of solving, so it cannot be given with --search or --engine.")
        if model is Model.TURN and not (search or engine or domain or plan_file):
            return None
        return PddlOptions(model, search, engine, read_text(domain) if domain else None, domain, plan_file)

    def search_within(
        self, limit: Limit, workers: int | None, progress: Callable[[float], object] | None, kept: float = 0
    ) -> "tuple[str | Anytime | None, float]":
        """The search and its seconds. One that uses them all leaves `kept` for what follows it."""
        from planner.pddl.solvers.anytime import Anytime
        from planner.pddl.solvers.engines import FAST_DOWNWARD

        improves = self.engine == FAST_DOWNWARD if self.engine else self.domain is not None
        if self.search or not improves:
            return self.search, limit.time or USUAL_SECONDS
        return Anytime(limit.iterations, workers, progress, kept), limit.time or math.inf

    def plan(self, battle: "planner.Battle", request: "TurnRequest") -> "planner.Plan":
        from planner.agents.solving import FORECAST_SHARE, WIN_CHANCE_SHARE
        from planner.pddl.simple import plan_simple
        from planner.pddl.solvers.engines import read_plan
        from planner.pddl.solvers.faults import FaultyPddl
        from planner.pddl.turn import plan_whole_turn

        solve = plan_simple if self.model is Model.SIMPLE else plan_whole_turn
        kept = request.seconds_for(WIN_CHANCE_SHARE + FORECAST_SHARE) if self.model is Model.TURN else None
        search, seconds = self.search_within(request.limit, request.workers, request.progress, kept or 0)
        if self.plan_file:
            text = read_text(self.plan_file)
            try:
                return solve(battle, seconds=seconds, domain=self.domain, steps=read_plan(text))
            except InputError as error:
                raise InputError(f"{self.plan_file}: {error}") from None
        try:
            return solve(battle, seconds=seconds, search=search, engine=self.engine, domain=self.domain)
        except FaultyPddl as fault:
            name = str(self.domain_file or f"{self.model}.pddl")
            if fault.part != "problem":
                raise fault.naming(name, "the scenario's problem") from None
            raise InputError(
                f"{name} does not fit the scenario's problem, which `warplan compile` writes: {fault}\n"
                "Edit a copy of the domain that it writes, or give your own --problem in place of the scenario."
            ) from None


def read_text(path: Path) -> str:
    """PDDL is ASCII outside its comments, whose encoding does not matter."""
    return read_limited(path, MOST_BYTES).decode("utf-8-sig", "replace")
