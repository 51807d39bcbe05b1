"""Part of a turn: some units are free to choose again, and the rest keep their subplans."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.pddl.model.choices import FORBIDDEN, Choice, Turn


class Constraint(NamedTuple):
    target: int
    amount: int
    reached: bool


class Subproblem:
    """Tables have a row for each of `targets`, and a column for each amount beyond what the fixed units deal."""

    def __init__(self, turn: Turn, choice: Choice, units: Iterable[int], *, every_target: bool = False) -> None:
        self.turn, self.choice, self.units = turn, choice, sorted(units)
        touched = set().union(*map(turn.touched, self.units))
        self.targets = list(range(len(turn.targets))) if every_target else sorted(touched)
        self.row = {target: row for row, target in enumerate(self.targets)}
        self._find_room()
        self._list_subplans()
        self._tabulate_targets()
        endings = turn.endings(turn.dealt(choice))
        self.value = sum(int(turn.units[unit].values[choice[unit]]) for unit in self.units)
        self.value += sum(int(turn.targets[target].worth[endings[target]]) for target in self.targets)

    def constrain(self, constraints: Iterable[Constraint]) -> None:
        """An amount that is supposed not to be reached may be, but then earns nothing more: worth must never fall."""
        for target, amount, reached in constraints:
            row = self.row[target]
            column, end = amount - self.start[row], self.reach[row] + 1
            if reached:
                self.worth[row, :column] = 2 * FORBIDDEN
            else:
                self.worth[row, column:end] = self.worth[row, column - 1]
                self.control_lost[row, column:end] = self.control_lost[row, column - 1]

    def profits(self, prices: NDArray[Any]) -> NDArray[Any]:
        """What each ending is worth once it is paid for."""
        paid = prices[:, None] * np.arange(self.worth.shape[1])
        return self.worth - paid + prices[self.stands_on, None] * self.control_lost  # type: ignore[no-any-return]

    def _find_room(self) -> None:
        turn, dealt = self.turn, self.turn.dealt(self.choice)
        for unit in self.units:
            dealt -= turn.units[unit].amounts[self.choice[unit]]
        self.start = [turn.endings(dealt)[target] for target in self.targets]
        self.room = np.array([turn.targets[target].size for target in self.targets], np.int64)
        self.room -= np.array(self.start, np.int64)

    def _list_subplans(self) -> None:
        """Those that clash with no fixed unit's, and that the points which those leave will pay for."""
        fixed = set(range(len(self.choice))) - set(self.units)
        taken = sum(self.turn.units[unit].subplans[self.choice[unit]].taken for unit in fixed)
        self.budget = self.turn.budget - sum(self.turn.units[unit].subplans[self.choice[unit]].cost for unit in fixed)
        self.subplans, self.values, self.amounts = [], [], []
        for unit in (self.turn.units[unit] for unit in self.units):
            free = [
                index
                for index, each in enumerate(unit.subplans)
                if not each.rules_out & taken and each.cost <= self.budget
            ]
            self.subplans.append(free)
            self.values.append(unit.values[free])
            self.amounts.append(np.minimum(unit.amounts[free][:, self.targets], self.room))

    def _tabulate_targets(self) -> None:
        shape = len(self.targets), int(self.room.max(initial=0)) + 1
        self.worth, self.control_lost = np.full(shape, 2 * FORBIDDEN), np.zeros(shape, np.int64)
        self.stands_on = np.zeros(len(self.targets), np.int64)
        self.reach = sum((amounts.max(axis=0) for amounts in self.amounts), np.zeros_like(self.room))
        for row, (index, start) in enumerate(zip(self.targets, self.start, strict=True)):
            target, self.reach[row] = self.turn.targets[index], min(self.reach[row], self.room[row])
            end = start + self.reach[row] + 1
            self.worth[row, : end - start] = target.worth[start:end]
            if target.stands_on is not None and target.control_lost is not None:
                self.stands_on[row] = self.row[target.stands_on]
                self.control_lost[row, : end - start] = target.control_lost[start:end] - target.control_lost[start]
                self.reach[self.stands_on[row]] += self.control_lost[row].max()
