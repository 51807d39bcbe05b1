"""A turn as a joint choice: each unit picks a subplan, and their effects add up on the targets.

Nothing here knows the rules. Values are whole hundredths of a point, since Fast Downward's costs are integers.
"""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from planner.rules.commands import Command

HUNDREDTHS = 100
FORBIDDEN = -(10**12)  # the worth of an ending that misses a goal
Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Target:
    """An enemy, which takes levels of damage, or an objective, which takes control."""

    name: str
    kind: str  # "enemy" or "objective"
    worth: Integers  # of having taken each amount; it never falls
    stands_on: int | None = None  # the target that gains the control which this enemy loses
    control_lost: Integers | None = None  # at each amount
    opposed: int = 0  # the enemy's control on an objective, less that of allies

    @property
    def size(self) -> int:
        return len(self.worth) - 1

    @property
    def enough(self) -> int:
        """To destroy the enemy, or to control the objective."""
        return self.size if self.kind == "enemy" else max(self.opposed + 1, 0)


@dataclass(frozen=True, eq=False)
class Option:
    """A step from one stage of a unit's turn to a later one."""

    number: int
    unit: int
    action: str  # in the domain
    start: int
    end: int
    command: Command | None = None  # none if the referee need not be told
    target: int | None = None
    amount: int = 0
    parts: Mapping[str, int] = field(default_factory=dict)  # what it is worth, whatever other units do
    note: str = ""
    cost: int = 0  # in command points

    @cached_property
    def value(self) -> int:
        return sum(self.parts.values())


@dataclass(frozen=True)
class Subplan:
    """A unit's whole turn. Sets of options are the bits of an integer."""

    options: tuple[Option, ...]
    taken: int
    rules_out: int
    cost: int


class UnitSubplans:
    """One unit's subplans. The first does nothing, and clashes with no other unit's first."""

    def __init__(self, name: str, options: list[Option], clashes: Mapping[int, int], target_count: int) -> None:
        self.name, self.options = name, options
        onward: dict[int, list[Option]] = {}
        for option in options:
            onward.setdefault(option.start, []).append(option)
        self.subplans = [_subplan(path, clashes) for path in _paths(onward, options[0].start)]
        self.by_options = {subplan.taken: index for index, subplan in enumerate(self.subplans)}
        self.values = np.array([sum(option.value for option in subplan.options) for subplan in self.subplans])
        self.amounts = np.zeros((len(self.subplans), target_count), np.int64)
        for row, subplan in zip(self.amounts, self.subplans, strict=True):
            for option in subplan.options:
                if option.target is not None:
                    row[option.target] += option.amount
        self.targets = frozenset(option.target for option in options if option.target is not None)
        self.spends = any(option.cost for option in options)
        self.offered = sum(1 << option.number for option in options)
        self.rules_out = 0
        for option in options:
            self.rules_out |= clashes.get(option.number, 0)


def _paths(onward: dict[int, list[Option]], stage: int) -> Iterator[tuple[Option, ...]]:
    if stage not in onward:
        yield ()
    for option in onward.get(stage, ()):
        yield from ((option, *rest) for rest in _paths(onward, option.end))


def _subplan(path: tuple[Option, ...], clashes: Mapping[int, int]) -> Subplan:
    taken = rules_out = 0
    for option in path:
        taken |= 1 << option.number
        rules_out |= clashes.get(option.number, 0)
    return Subplan(path, taken, rules_out, sum(option.cost for option in path))


Choice = tuple[int, ...]  # a subplan for each unit


class Turn:
    """The units are numbered in the order in which the plan takes them. Enemies come before objectives."""

    def __init__(
        self, targets: list[Target], units: list[tuple[str, list[Option]]], clashes: Mapping[int, int], budget: int = 0
    ) -> None:
        self.targets, self.clashes, self.budget = targets, clashes, budget
        self.units = [UnitSubplans(name, options, clashes, len(targets)) for name, options in units]
        self.idle: Choice = (0,) * len(units)

    def with_targets(self, targets: list[Target]) -> "Turn":
        twin = copy.copy(self)
        twin.targets = targets
        return twin

    def subplans(self, choice: Choice) -> list[Subplan]:
        return [unit.subplans[subplan] for unit, subplan in zip(self.units, choice, strict=True)]

    def dealt(self, choice: Choice) -> Integers:
        nothing = np.zeros(len(self.targets), np.int64)
        return sum((unit.amounts[subplan] for unit, subplan in zip(self.units, choice, strict=True)), nothing)

    def endings(self, dealt: Integers) -> list[int]:
        """What each target has taken, with no overkill, and with the control that enemies have lost."""
        amounts = dealt.tolist()
        for index, target in enumerate(self.targets):
            amounts[index] = min(amounts[index], target.size)
            if target.control_lost is not None:
                amounts[target.stands_on] += int(target.control_lost[amounts[index]])
        return list(amounts)

    def parts(self, choice: Choice) -> Counter[str]:
        parts = Counter[str]({"objectives": 0, "damage": 0})
        for target, amount in zip(self.targets, self.endings(self.dealt(choice)), strict=True):
            parts["damage" if target.kind == "enemy" else "objectives"] += int(target.worth[amount])
        for subplan in self.subplans(choice):
            for option in subplan.options:
                parts.update(option.parts)
        return parts

    def value(self, choice: Choice) -> int:
        taken = rules_out = cost = 0
        for subplan in self.subplans(choice):
            taken, rules_out, cost = taken | subplan.taken, rules_out | subplan.rules_out, cost + subplan.cost
        if taken & rules_out or cost > self.budget:
            return FORBIDDEN * (len(self.targets) + 1)
        endings = self.endings(self.dealt(choice))
        own = sum(int(unit.values[subplan]) for unit, subplan in zip(self.units, choice, strict=True))
        return own + sum(int(target.worth[amount]) for target, amount in zip(self.targets, endings, strict=True))

    def adopting(self, choice: Choice, options: Iterable[Option]) -> Choice:
        """The choice, changed so that the units whose whole subplans these options are follow them."""
        taken = Counter[int]()
        for option in options:
            taken[option.unit] |= 1 << option.number
        return tuple(
            unit.by_options[taken[index]] if index in taken else choice[index] for index, unit in enumerate(self.units)
        )

    def without_needless_attacks(self, choice: Choice) -> Choice:
        """A plan that is not the best may attack a target that others destroy first, which the referee would refuse."""
        value = self.value(choice)
        for index, unit in enumerate(self.units):
            options = unit.subplans[choice[index]].options
            orders = {option.command for option in options} | {None}
            for number, subplan in enumerate(unit.subplans):
                if subplan.options[0] is options[0] and all(option.command in orders for option in subplan.options):
                    leaner = (*choice[:index], number, *choice[index + 1 :])
                    if (leaner_value := self.value(leaner)) > value:
                        choice, value = leaner, leaner_value
        return choice

    def touched(self, unit: int) -> set[int]:
        """The targets whose ending the unit can change."""
        direct = self.units[unit].targets
        return {*direct, *(below for target in direct if (below := self.targets[target].stands_on) is not None)}
