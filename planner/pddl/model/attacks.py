"""The attacks open to a unit from where it stands, each with what average dice would deal."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from planner.heuristics.attacks import is_better_close
from planner.pddl.model.choices import HUNDREDTHS
from planner.pddl.model.targets import Targets
from planner.rules.actions import Action
from planner.rules.attack.combat import exact_outcome, hazardous_weapons, mean_hazard_wounds
from planner.rules.attack.damage import LEVELS_PER_WOUND, as_levels, mortal_levels
from planner.rules.attack.odds import average_levels
from planner.rules.attack.weapons import number_used
from planner.rules.board import includes
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.dice import two_d6_chance
from planner.rules.phases.fight import best_melee_weapons
from planner.rules.phases.psychic import FIRST_CAST, MEAN_D3, smite_target
from planner.rules.phases.shooting import best_guns
from planner.rules.position import NOBODY
from planner.rules.table.units import engaged_with, gap
from planner.rules.what_if import as_if_disengaged

VOLLEYS = 5  # whole volleys offered from one spot
SPLIT_AMONG = 3  # of their targets
PERILS_CHANCE = 2 / 36


@dataclass(frozen=True)
class AttackOption:
    command: Command
    levels: int  # that average dice deal
    risk: float  # points by which real dice should do worse than those levels, own losses included
    own_wounds: float = 0.0
    after_retreat: bool = False  # it counts on every friend engaged with the target falling back
    note: str = ""


class Attacks:
    """The unit stands, for the time being, on the spot in question."""

    def __init__(self, unit: int, targets: Targets) -> None:
        self.unit, self.targets = unit, targets
        self.board, self.state = targets.board, targets.state
        self.profile, self.attacker = self.board.profiles[unit], self.state.units[unit]
        weapons = self.profile.weapons[: self.profile.weapon_count]
        self.numbers = [number_used(self.profile, self.attacker, index, 0) for index in range(len(weapons))]
        self.excludes = [int(weapon.excludes) for weapon in weapons]
        self.ratings = np.array([weapon.rating[: self.board.unit_count] for weapon in weapons]).tolist()
        self.hazardous = sum(1 << index for index, weapon in enumerate(weapons) if weapon.hazardous)
        self.close_range = [weapon.range / 2 if is_better_close(weapon) else 0.0 for weapon in weapons]

    def smite(self) -> Iterator[AttackOption]:
        enemy = smite_target(self.board, self.state, self.unit) if self.profile.smite else NOBODY
        if enemy != NOBODY:
            levels = mortal_levels(self.board, self.state, enemy, MEAN_D3)
            failure = 1 - two_d6_chance(FIRST_CAST + self.state.casts)
            risk = failure * self.points(enemy, levels) + PERILS_CHANCE * MEAN_D3 * self.profile.wound_worth
            yield AttackOption(Command(Action.SMITE.value, self.unit, enemy, BEST_WEAPONS, 0.0, 0.0), levels, risk)

    def volleys(self, shot_targets: list[int]) -> Iterator[list[AttackOption]]:
        """Each is one shot with every gun, or two that split the guns."""
        guns = {enemy: best_guns(self.board, self.state, self.unit, enemy) for enemy in shot_targets[:VOLLEYS]}
        guns = {enemy: weapons for enemy, weapons in guns.items() if weapons}
        yield from ([self.attack(Action.SHOOT, enemy, weapons)] for enemy, weapons in guns.items())
        for first, second in combinations(list(guns)[:SPLIT_AMONG], 2):
            for one, other in self._split(first, guns[first], second, guns[second]):
                yield [self.attack(Action.SHOOT, first, one), self.attack(Action.SHOOT, second, other)]

    def volley_after_retreat(self, enemy: int) -> Iterator[list[AttackOption]]:
        if not engaged_with(self.board, self.state, self.unit, enemy):
            with as_if_disengaged(self.state, enemy):
                guns = best_guns(self.board, self.state, self.unit, enemy)
                volley = [self.attack(Action.SHOOT, enemy, guns, after_retreat=True)] if guns else []
            yield from filter(None, [volley])

    def fight(self, enemy: int) -> AttackOption | None:
        weapons = best_melee_weapons(self.board, self.state, self.unit, enemy)
        return self.attack(Action.FIGHT, enemy, weapons) if weapons else None

    def share_left(self, enemy: int, levels: int) -> float:
        """Of its models at full strength, once it has taken the levels."""
        size, models = self.targets.all[self.targets.of_enemy[enemy]].size, self.state.units[enemy].models
        return float(np.ceil(models * max(1 - levels / size, 0)) / self.board.profiles[enemy].models)

    def reply_wounds(self, enemy: int, levels: int) -> float:
        """What its survivors should strike back for."""
        points = self.board.profiles[enemy].melee_power[self.unit] * self.share_left(enemy, levels)
        return float(min(points / self.profile.wound_worth, self.attacker.wounds))

    def is_doomed(self, attackers: list[int], own_wounds: float) -> bool:
        """Whether average dice destroy the unit if these enemies strike first."""
        levels = as_levels(own_wounds)
        for enemy in attackers:
            weapons = best_melee_weapons(self.board, self.state, enemy, self.unit)
            levels += average_levels(
                exact_outcome(self.board, self.state, enemy, self.unit, weapons, self.attacker).wounds
            )
        return bool(levels >= self.attacker.wounds * LEVELS_PER_WOUND - self.attacker.partial_wound)

    def points(self, enemy: int, levels: int) -> float:
        return self.targets.worth_alone(self.targets.of_enemy[enemy], levels) / HUNDREDTHS

    def attack(self, action: Action, enemy: int, weapons: int, *, after_retreat: bool = False) -> AttackOption:
        wounds = exact_outcome(self.board, self.state, self.unit, enemy, weapons, self.state.units[enemy]).wounds
        levels, worth = average_levels(wounds), self.targets.all[self.targets.of_enemy[enemy]].worth
        expected = wounds[:-1] @ worth[:-1:LEVELS_PER_WOUND] + wounds[-1] * worth[-1]
        hazards = hazardous_weapons(self.profile, self.attacker, weapons) if weapons & self.hazardous else 0
        own_wounds = mean_hazard_wounds(self.profile, hazards) if hazards else 0.0
        risk = self.points(enemy, levels) - expected / HUNDREDTHS + own_wounds * self.profile.wound_worth
        command = Command(action.value, self.unit, enemy, weapons, 0.0, 0.0)
        return AttackOption(command, levels, float(risk), own_wounds, after_retreat, self._note(action, enemy, weapons))

    def _note(self, action: Action, enemy: int, weapons: int) -> str:
        close = max((reach for index, reach in enumerate(self.close_range) if includes(weapons, index)), default=0)
        if action == Action.SHOOT and close > 0 and gap(self.board, self.state, self.unit, enemy) <= close:
            return "at half range"
        return ""

    def _split(self, first: int, for_first: int, second: int, for_second: int) -> Iterator[tuple[int, int]]:
        """The best division of the guns, if it beats firing them all at either target."""
        guns = [index for index in range(len(self.numbers)) if includes(for_first | for_second, index)]
        rewards = {
            index: [
                self.numbers[index] * self.ratings[index][enemy] * includes(bearing, index)
                for enemy, bearing in ((first, for_first), (second, for_second))
            ]
            for index in guns
        }
        guns.sort(key=lambda index: rewards[index][1] / (rewards[index][0] + 1e-9))
        room = [self.points(enemy, 10**6) for enemy in (first, second)]

        def reward(cut: int) -> float:
            shares = (guns[:cut], guns[cut:])
            return sum(min(sum(rewards[gun][side] for gun in shares[side]), room[side]) for side in (0, 1))

        cut = max((0, len(guns), *range(1, len(guns))), key=reward)
        one = for_first & sum(1 << gun for gun in guns[:cut])
        other = for_second & sum(1 << gun for gun in guns[cut:] if not self.excludes[gun] & one)
        if one and other:
            yield one, other
