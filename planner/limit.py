"""What bounds the thinking of an agent or a player."""

from __future__ import annotations

import math
from dataclasses import dataclass

from planner import arguments


@dataclass(frozen=True)
class Limit:
    """Seconds for each turn (in a `Game`, for each choice) and iterations for each search, whichever ends first."""

    time: float | None = None
    iterations: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "time", arguments.optional_seconds("a limit's time", self.time))
        object.__setattr__(self, "iterations", arguments.optional_count("a limit's iterations", self.iterations))
        if self.time == math.inf:
            arguments.refuse("a limit's time", "a number of seconds, or None for no limit", self.time)

    def or_usual(self) -> Limit:
        """A search needs some limit."""
        return USUAL_LIMIT if self == Limit() else self

    def share(self, part: float) -> Limit:
        return Limit(self.time and self.time * part, self.iterations)

    def after(self, seconds: float) -> Limit:
        return self if self.time is None else Limit(max(self.time - seconds, 0.0), self.iterations)


USUAL_LIMIT = Limit(time=1.0)


def checked_limit(limit: object) -> Limit:
    return arguments.instance("limit", limit, Limit, "Limit(time=...) or Limit(iterations=...)")
