"""Which units to plan together next, and how hard to try."""

import random
from collections.abc import Iterator

import numpy as np

from planner.pddl.model import Choice, Turn

FIRST_WINDOW = 5  # units
WINDOWS = (3, 9)  # the fewest and the most units in later ones
SMALL_GROUP = 6  # this many units are always planned together
EFFORT = 3_000  # combinations of routines in a window
MOST_EFFORT = 1e9
EFFORT_GROWTH = 5.0  # with each try at a whole group


class Group:
    """Units that can affect each other, and no others."""

    def __init__(self, turn: Turn, units: list[int], seed: int) -> None:
        self.turn, self.units, self.rng = turn, units, random.Random(f"{seed} {units}")
        self.proven = False
        self.failures = 0  # windows in a row that brought no gain
        self.tries = 0  # at the whole group
        self.unplanned = [] if len(units) <= SMALL_GROUP else list(units)
        self.centres: list[int] = []
        sizes = [target.size for target in turn.targets]
        self.can_deal = np.array([np.minimum(turn.units[unit].amounts.max(axis=0) / sizes, 1) for unit in units])

    def next_window(self, choice: Choice) -> tuple[list[int], float]:
        """First every unit once, then related units, and the whole group whenever they stop bringing gains."""
        if self.unplanned:
            units, self.unplanned = self.unplanned[:FIRST_WINDOW], self.unplanned[FIRST_WINDOW:]
            return units, EFFORT
        if len(self.units) <= SMALL_GROUP or self.failures >= len(self.units) // 3 * (1 + self.tries):
            self.failures, self.tries = 0, self.tries + 1
            return self.units, min(EFFORT * EFFORT_GROWTH**self.tries, MOST_EFFORT)
        return self._related(choice, self.rng.randint(*WINDOWS)), EFFORT * (1 + self.tries)

    def _related(self, choice: Choice, size: int) -> list[int]:
        """Grown from one unit, by preferring those that have a target or a spot which a member could use."""
        self.centres = self.centres or self.rng.sample(range(len(self.units)), len(self.units))
        repertoires = [self.turn.units[unit] for unit in self.units]
        routines = [self.turn.units[unit].routines[choice[unit]] for unit in self.units]
        deals = np.array([self.turn.units[unit].amounts[choice[unit]] > 0 for unit in self.units])
        members, pull = [self.centres.pop()], np.full(len(self.units), 0.02)
        while len(members) < min(size, len(self.units)):
            newest = members[-1]
            pull += (deals * self.can_deal[newest] + self.can_deal * deals[newest]).sum(axis=1)
            pull += [0.5 * bool(routine.taken & repertoires[newest].rules_out) for routine in routines]
            weights = pull**2
            weights[members] = 0
            members += self.rng.choices(range(len(self.units)), weights.tolist())
        return [self.units[member] for member in members]


def independent_groups(turn: Turn, seed: int) -> Iterator[Group]:
    touched, waiting = [turn.touched(unit) for unit in range(len(turn.units))], list(range(len(turn.units)))
    while waiting:
        group = [waiting.pop(0)]
        for member in group:
            rules_out = turn.units[member].rules_out
            joining = [
                unit for unit in waiting if touched[unit] & touched[member] or turn.units[unit].offered & rules_out
            ]
            waiting = [unit for unit in waiting if unit not in joining]
            group += joining
        yield Group(turn, sorted(group), seed)
