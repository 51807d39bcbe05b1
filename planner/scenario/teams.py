"""Sides that win or lose together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from planner.scenario.values import name_key

if TYPE_CHECKING:
    from planner.scenario.schema import Side


class Team(NamedTuple):
    name: str
    sides: tuple[int, ...]

    def total(self, score: Sequence[int]) -> int:
        """`score` has an entry for each side of the battle."""
        return sum(int(score[side]) for side in self.sides)


def teams_of(sides: Sequence[Side]) -> list[Team]:
    """A side may join another by giving that side's name as its `team`."""
    teams: dict[str, Team] = {}
    for number, side in enumerate(sides):
        name = side.team or side.name
        team = teams.get(name_key(name), Team(name, ()))
        teams[name_key(name)] = Team(team.name, (*team.sides, number))
    return list(teams.values())


def versus(teams: Iterable[Iterable[int]], labels: Sequence[str]) -> str:
    """A label for each side, set out by the sides of each team: `Red + Pink v Blue + Green`."""
    return " v ".join(" + ".join(labels[side] for side in sides) for sides in teams)


def leaders(teams: Sequence[Team], score: Sequence[int]) -> list[Team]:
    """Those with the highest total. More than one is a draw between them."""
    highest = max(team.total(score) for team in teams)
    return [team for team in teams if team.total(score) == highest]


def result_text(teams: Sequence[Team], score: Sequence[int]) -> str:
    best = leaders(teams, score)
    highest, *others = sorted((team.total(score) for team in teams), reverse=True)
    if len(best) == 1:
        return f"{best[0].name} wins {highest} to {listed([str(total) for total in others])}"
    between = "" if len(best) == len(teams) else f" between {listed([team.name for team in best])}"
    return f"A draw{between}, {highest} each"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
