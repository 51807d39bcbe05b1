"""What comes of a battle between agents."""

from collections import Counter
from dataclasses import dataclass, field

from planner.rules.battle import Battle
from planner.scenario.teams import leaders


@dataclass
class Effort:
    """What one side's agent did."""

    seconds: float = 0.0
    orders: Counter[str] = field(default_factory=Counter)  # by engine; waiting and ending a phase are not counted
    handovers: int = 0
    actions: Counter[str] = field(default_factory=Counter)  # the same orders, by action


@dataclass(frozen=True)
class Result:
    """A finished battle. `scores` has the score at the end of each round, by the round's number."""

    battle: Battle
    efforts: tuple[Effort, ...]
    scores: dict[int, tuple[int, ...]]

    @property
    def winners(self) -> tuple[int, ...]:
        """The numbers of the sides in the team that won; none for a draw."""
        best, *tied = leaders(self.battle.scenario.teams, self.battle.score)
        return () if tied else best.sides

    @property
    def winner(self) -> int | None:
        """The first of the `winners`."""
        return next(iter(self.winners), None)
