"""Every unit of one army against every unit of another."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from planner.analysis.attacks import Calculator, Circumstances, Result, facing
from planner.analysis.switches import Switches, switched
from planner.scenario.schema import Army, Side


class Measure(NamedTuple):
    key: str  # one of a result's figures
    heading: str
    meaning: str
    style: str
    top: float | None = None  # of its scale, unless that is the highest in the matrix

    def of(self, result: Result) -> float:
        return float(result.figures()[self.key] or 0)

    def text(self, result: Result) -> str:
        """A dash if there is no attack, or no figure."""
        value = result.figures()[self.key]
        return "-" if result.odds.refusal or value is None else format(value, self.style)


MEASURES = {
    "damage": Measure("mean_wounds", "Damage", "mean wounds removed", ".1f"),
    "kills": Measure("mean_kills", "Kills", "mean models destroyed", ".1f"),
    "destroy": Measure("p_destroyed", "Destroy", "the chance to destroy the whole unit", ".0%", top=1),
    "points": Measure("points_per_point", "Per point", "points removed for each point spent", ".2f"),
}


@dataclass(frozen=True)
class Matrix:
    attackers: Side
    targets: Side
    terms: str  # the circumstances and the switches, in words
    rows: list[list[Result]]  # one for each attacker

    @property
    def title(self) -> str:
        return f"{self.attackers.name} against {self.targets.name}"

    def heat(self, measure: Measure) -> list[list[float]]:
        """Each figure's place on its scale, from 0 to 1."""
        values = [[measure.of(result) for result in row] for row in self.rows]
        top = measure.top or max(map(max, values)) or 1
        return [[min(value / top, 1) for value in row] for row in values]

    def pairs(self) -> list[dict[str, Any]]:
        return [
            {"attacker": result.attacks[0].attacker, "target": result.target}
            | result.figures()
            | {"weapons": result.odds.weapons, "refusal": result.odds.refusal}
            for row in self.rows
            for result in row
        ]


def matrix_of(attackers: Army, targets: Army, circumstances: Circumstances, switches: Switches) -> Matrix:
    scenario = switched(facing(attackers, targets), switches, attacking={0})
    calculator, (ours, theirs) = Calculator(scenario, circumstances), scenario.sides
    enemies = range(len(ours.units), len(scenario.units))
    rows = [[calculator.result([unit], target) for target in enemies] for unit in range(len(ours.units))]
    return Matrix(ours, theirs, switches.after(calculator.in_words()), rows)
