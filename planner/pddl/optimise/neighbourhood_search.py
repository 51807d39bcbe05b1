"""Large neighbourhood search: a few related units at a time are planned again, while the rest keep their subplans."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from planner.pddl.model.choices import FORBIDDEN, Choice, Integers, Option, Target, Turn
from planner.pddl.optimise.branch_and_bound import Branches

FIRST_SIZE = 6  # units
SIZES = (4, 9)  # the fewest and the most units in later ones
UNRELATED = 0.02  # the pull of a unit that shares nothing with the subproblem
PERTURBED_UNITS = 6  # units to start one from
OVERRATING = 1.5  # how much a perturbation overrates its target


class Group:
    """Winning a big target takes more units than a subproblem has, and no smaller step toward it pays.

    So when subproblems stop bringing gains, the search is perturbed: for a while it is `guided` by a turn in which
    each step toward one target pays, or in which a target already won is worth nothing.
    """

    def __init__(self, turn: Turn, units: list[int], start: Choice, seed: int) -> None:
        self.turn, self.units, self.rng = turn, units, random.Random(f"{seed} {units}")
        self.best = self.walked = start
        self.guided = turn
        self.branches = Branches()
        self.unsettled = 0  # branches that Fast Downward was given and has not finished
        self.requests = 0
        self.unplanned = list(units)
        self.centres = self.rng.sample(units, len(units))  # of subproblems still worth trying
        self.can_deal = self._shares([unit.amounts.max(axis=0) for unit in turn.units])

    @property
    def proven(self) -> bool:
        return not (self.branches or self.unsettled)

    def next_subproblem(self) -> list[int]:
        """Every unit once, and then related units."""
        if self.unplanned:
            units, self.unplanned = self.unplanned[:FIRST_SIZE], self.unplanned[FIRST_SIZE:]
            return units
        if not self.centres and self.guided is self.turn:
            self._start_perturbation()
        elif not self.centres:
            self._end_perturbation()
        units = self._related(self.centres.pop(), min(self.rng.randint(*SIZES), len(self.units)))
        self.centres = [unit for unit in self.centres if unit not in units[:2]]
        return units

    def consider(self, options: list[Option], *, from_best: bool) -> None:
        """The options are some units' new subplans."""
        choice = self.turn.adopting(self.best if from_best else self.walked, options)
        if better := self.turn.value(choice) > self.turn.value(self.best):
            self.best = choice
        if (from_best and better) or self.guided.value(choice) > self.guided.value(self.walked):
            self._revisit(choice, self.walked)
            self.walked = choice

    def _revisit(self, choice: Choice, earlier: Choice) -> None:
        changed = [unit for unit in self.units if choice[unit] != earlier[unit] and unit not in self.centres]
        self.centres[:0] = self.rng.sample(changed, len(changed))

    def _start_perturbation(self) -> None:
        targets, endings = list(self.turn.targets), self.turn.endings(self.turn.dealt(self.best))
        if not targets:
            self.centres = self.rng.sample(self.units, len(self.units))
            return
        reach = self.can_deal[self.units].sum(axis=0)
        stakes = [
            max(each.worth[-1], 1) ** 2 * (share > 0.5) + 1e-9 for each, share in zip(targets, reach, strict=True)
        ]
        (index,) = self.rng.choices(range(len(targets)), stakes)
        target, won = targets[index], endings[index] >= targets[index].enough
        targets[index] = replace(target, worth=np.minimum(target.worth, 0)) if won else _ramped(target)
        shares = (self._dealing(self.best) if won else self.can_deal)[:, index]
        able = sorted(self.units, key=lambda unit: shares[unit] * self.rng.uniform(0.3, 1))
        self.centres = [unit for unit in able[-PERTURBED_UNITS:] if shares[unit] > 0] or able[-1:]
        self.guided, self.walked = self.turn.with_targets(targets), self.best

    def _end_perturbation(self) -> None:
        self.guided, self.centres = self.turn, [self.rng.choice(self.units)]
        self._revisit(self.walked, self.best)

    def _related(self, centre: int, size: int) -> list[int]:
        """Grown by preferring units that have a target or a spot which a member could use."""
        subplans, deals = self.turn.subplans(self.walked), self._dealing(self.walked) > 0
        members, pull = [centre], np.zeros(len(subplans))
        pull[self.units] = UNRELATED
        while len(members) < size:
            newest = members[-1]
            pull += (deals * self.can_deal[newest] + self.can_deal * deals[newest]).sum(axis=1)
            pull += [0.5 * bool(subplan.taken & self.turn.units[newest].rules_out) for subplan in subplans]
            weights = pull**2
            weights[members] = 0
            members += self.rng.choices(range(len(subplans)), weights.tolist())
        return members

    def _dealing(self, choice: Choice) -> np.typing.NDArray[np.float64]:
        return self._shares([unit.amounts[subplan] for unit, subplan in zip(self.turn.units, choice, strict=True)])

    def _shares(self, amounts: list[Integers]) -> np.typing.NDArray[np.float64]:
        """Each unit's amounts as shares of the targets. Harm to an objective's holders counts toward it."""
        targets = self.turn.targets
        shares = np.minimum(np.array(amounts) / [target.size for target in targets], 1)
        for index, target in enumerate(targets):
            if target.stands_on is not None and target.control_lost is not None:
                held = target.stands_on
                shares[:, held] += shares[:, index] * target.control_lost[-1] / targets[held].size
        return np.asarray(shares)


def _ramped(target: Target) -> Target:
    """With the worth of winning it paid step by step."""
    ramp = OVERRATING * target.worth[target.enough] * np.minimum(np.arange(target.size + 1) / target.enough, 1)
    worth = np.maximum(target.worth, ramp.astype(np.int64))
    return replace(target, worth=np.where(target.worth > FORBIDDEN, worth, FORBIDDEN))


def independent_groups(turn: Turn) -> Iterator[list[int]]:
    touched, waiting = [turn.touched(unit) for unit in range(len(turn.units))], list(range(len(turn.units)))
    while waiting:
        group = [waiting.pop(0)]
        for member in group:
            rules_out = turn.units[member].rules_out
            if turn.units[member].spends:  # from the one budget
                rules_out |= sum(unit.offered for unit in turn.units if unit.spends)
            joining = [
                unit for unit in waiting if touched[unit] & touched[member] or turn.units[unit].offered & rules_out
            ]
            waiting = [unit for unit in waiting if unit not in joining]
            group += joining
        yield sorted(group)
