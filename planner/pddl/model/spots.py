"""From the hundreds of places that a unit could reach, the handful that a good player would weigh."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from planner.heuristics.moves import Survey
from planner.heuristics.threat import points_left
from planner.pddl.model.choices import HUNDREDTHS
from planner.pddl.model.targets import Targets
from planner.rules.decisions import known_roll
from planner.rules.dice import d6_chance
from planner.rules.missions.scoring import control_of
from planner.rules.phases.movement import advance_needed
from planner.rules.position import NOBODY

MOST_SPOTS = 14
FAVOURITE_TARGETS = 3  # enemies that get a spot chosen for them alone
MELEE_DISCOUNT = 0.7  # a fight draws a reply
ALIKE = 0.5  # inches between spots that are as good as one
SAFER = 0.7  # the most exposure, against staying, at which a move is said to be for safety

Merits = NDArray[np.float64]


@dataclass(frozen=True)
class Place:
    x: float
    y: float
    distance: float
    chance: float  # of an advance getting there
    progress: float
    exposure: float
    shot_targets: list[int]  # the enemies that it could shoot, the most rewarding first
    charge_targets: list[int]  # and those that it could fight
    note: str  # what it is good for, apart from this turn's objectives and attacks


class Shortlist:
    """Weighs one unit's survey."""

    def __init__(self, survey: Survey, unit: int, targets: Targets) -> None:
        board, state, stakes = targets.board, targets.state, targets.stakes
        self.unit, self.targets, self.marked = unit, targets, targets.marked
        self.spots = spots = cast(NDArray[Any], survey.spots)[: survey.count]
        self.radius, self.errand = board.profiles[unit].radius, int(survey.errands.objective[unit])
        self.enemies = list(targets.of_enemy)
        left = [points_left(board, state, enemy) for enemy in self.enemies]
        self.fire, self.melee = (np.minimum(spots[way][:, self.enemies], left) for way in ("fire", "melee"))
        self.attack = np.minimum(self.fire + MELEE_DISCOUNT * self.melee, left)
        errand_points = 0 if self.errand == NOBODY else board.objectives[self.errand].points
        self.closing = stakes.approach * errand_points * (spots["nearness"] - spots["nearness"][0])
        self.progress = self.closing + stakes.staging * (spots["staging"] - spots["staging"][0])
        self.exposure = stakes.exposure * spots["exposure"]
        self.chance = np.ones(len(spots))
        if known_roll(state, unit) == 0:
            for index in np.flatnonzero(spots["distance"] > state.units[unit].move):
                self.chance[index] = d6_chance(advance_needed(state, unit, spots["distance"][index]))

    def places(self) -> list[Place]:
        """The first is where the unit stands."""
        chosen = [0]
        for index in self._favourites():
            if len(chosen) < MOST_SPOTS and self._distances(index)[chosen].min() > ALIKE:
                chosen.append(index)
        return [self._place(index) for index in chosen]

    def _favourites(self) -> Iterator[int]:
        standing = self.progress - self.exposure + self._holding()
        overall = standing + self.attack.max(axis=1, initial=0)
        yield int(overall.argmax())
        for enemy in self.marked:
            yield int((self.attack[:, self.enemies.index(enemy)] + standing / 100).argmax())
        touching = [self.spots["objectives"] >> each & 1 == 1 for each in range(len(self.targets.of_objective))]
        for there in filter(np.any, touching):
            yield from _best(overall, there)
        for column in np.argsort(-self.attack.max(axis=0), kind="stable")[:FAVOURITE_TARGETS]:
            yield from _best(standing + self.attack[:, column], self.attack[:, column] > 0)
        yield int(standing.argmax())
        for there in filter(np.any, touching):
            yield from _best(overall, there & self.spots["in_cover"])
            yield from _best(overall, there & (self.chance == 1))
            yield from self._elsewhere(overall, there)
        yield from self._elsewhere(overall, np.full(len(overall), True))
        yield int((overall - 2 * self.exposure).argmax())
        yield int((overall + self.attack.max(axis=1, initial=0)).argmax())

    def _elsewhere(self, merits: Merits, allowed: NDArray[np.bool_]) -> Iterator[int]:
        """The best place if a friend takes the very best."""
        for index in _best(merits, allowed):
            yield from _best(merits, allowed & (self._distances(index) > 3 * self.radius))

    def _holding(self) -> Merits:
        """Half of what the unit would win alone, since friends may do as well."""
        control, worth = control_of(self.targets.state.units[self.unit]), np.zeros(len(self.spots))
        for objective, target in enumerate(self.targets.of_objective):
            alone = self.targets.worth_alone(target, control) / HUNDREDTHS
            alone += self.targets.worth_of_rallying(self.unit, objective)
            worth += (self.spots["objectives"] >> objective & 1) * alone * self.chance / 2
        return worth

    def _distances(self, index: int) -> Merits:
        x, y = self.spots["x"], self.spots["y"]
        return cast(Merits, np.hypot(x - x[index], y - y[index]))

    def _place(self, index: int) -> Place:
        x, y, distance = (float(self.spots[key][index]) for key in ("x", "y", "distance"))
        numbers = (float(column[index]) for column in (self.chance, self.progress, self.exposure))
        chance, progress, exposure = numbers
        shot_targets, charge_targets = self._ranked(self.fire[index]), self._ranked(self.melee[index])
        return Place(x, y, distance, chance, progress, exposure, shot_targets, charge_targets, self._note(index))

    def _ranked(self, rewards: Merits) -> list[int]:
        ranked = [self.enemies[column] for column in np.argsort(-rewards, kind="stable") if rewards[column] > 0]
        return sorted(ranked, key=lambda enemy: enemy not in self.marked)

    def _note(self, index: int) -> str:
        safety = self.exposure[0] - self.exposure[index]
        if self.exposure[index] < SAFER * self.exposure[0] and safety > self.progress[index]:
            return "takes cover" if self.spots["in_cover"][index] else "keeps out of the enemy's threat"
        if self.closing[index] > max(self.progress[index] / 2, 0):
            return f"heads for {self.targets.names.objectives[self.errand]}"
        return "stages for next turn"


def _best(merits: Merits, allowed: NDArray[np.bool_]) -> Iterator[int]:
    if allowed.any():
        yield int(np.where(allowed, merits, -np.inf).argmax())
