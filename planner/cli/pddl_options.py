"""The options of `solve` that hand a whole turn's PDDL to some planner, or take a plan from one."""

from dataclasses import dataclass
from pathlib import Path

import planner
from planner.cli.options import Model
from planner.errors import InputError
from planner.scenario.document import read_limited


@dataclass(frozen=True)
class PddlOptions:
    model: Model
    search: str | None
    engine: str | None
    domain: str | None  # the text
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
        return PddlOptions(model, search, engine, _text(domain) if domain else None, plan_file)

    def plan(self, battle: "planner.Battle", seconds: float) -> "planner.Plan":
        from planner.pddl.simple import plan_simple
        from planner.pddl.solvers.engines import read_plan
        from planner.pddl.turn import plan_whole_turn

        solve = plan_simple if self.model is Model.SIMPLE else plan_whole_turn
        if not self.plan_file:
            return solve(battle, seconds=seconds, search=self.search, engine=self.engine, domain=self.domain)
        text = _text(self.plan_file)
        try:
            return solve(battle, seconds=seconds, domain=self.domain, steps=read_plan(text))
        except InputError as error:
            raise InputError(f"{self.plan_file}: {error}") from None


def _text(path: Path) -> str:
    try:
        return read_limited(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
