"""Who plays in a generated scenario, and who is allied with whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.effects.effect import Effect
from planner.scenario.schema import Side, Unit
from planner.scenario.teams import versus

COLOURS = ("Red", "Blue", "Green", "Pink")
COLOURS_IN_TEAMS = ("Red", "Blue", "Pink", "Green")  # warm against cool
TEAMS = ("Team A", "Team B")


@dataclass(frozen=True)
class Lineup:
    """In teams, every other side is an ally, so that the teams take turns."""

    sides: int
    in_teams: bool = False

    def __post_init__(self) -> None:
        if not 2 <= self.sides <= limits.SIDES:
            raise InputError(f"a battle has from 2 to {limits.SIDES} sides, each with one army, not {self.sides!r}.")
        if self.in_teams and self.sides == 2:
            raise InputError("two sides have nobody to team up with. Teams take 3 sides, or 4 for doubles.")

    @property
    def names(self) -> tuple[str, ...]:
        return (COLOURS_IN_TEAMS if self.in_teams else COLOURS)[: self.sides]

    @property
    def team_count(self) -> int:
        return len(TEAMS) if self.in_teams else self.sides

    @property
    def team_sides(self) -> list[range]:
        return [range(first, self.sides, self.team_count) for first in range(self.team_count)]

    def side(self, number: int, units: list[Unit], effects: Sequence[Effect] = ()) -> Side:
        team = TEAMS[number % len(TEAMS)] if self.in_teams else None
        return Side(name=self.names[number], team=team, effects=list(effects), units=units)

    def versus(self, labels: Sequence[str]) -> str:
        return versus(self.team_sides, labels)


TWO_SIDES = Lineup(2)
