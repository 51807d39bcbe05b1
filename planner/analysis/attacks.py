"""The exact odds of attacks by one unit or several, where they stand or alone on an empty table."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from planner.rules import what_if
from planner.rules.attack.combat import exact_outcome
from planner.rules.attack.odds import Chances
from planner.rules.battle import Battle, Odds, weapons_for_odds
from planner.rules.orders import Names
from planner.rules.refusals import WORDING
from planner.rules.setup import build_board, opening_state
from planner.scenario import limits
from planner.scenario.schema import Army, Scenario, Side, Table, Unit
from planner.scenario.values import name_key

FIGURES = ("mean_wounds", "mean_kills", "p_destroyed", "points_removed", "points_per_point")
EMPTY_TABLE = Table(width=limits.TABLE_INCHES, depth=limits.TABLE_INCHES)


@dataclass(frozen=True)
class Circumstances:
    distance: float | None = None  # between the two, alone on an empty table; with None they stay where they stand
    melee: bool = False
    charged: bool = False
    moved: bool = False
    cover: bool = False
    all_fight: bool = False


@dataclass(frozen=True)
class Attack:
    """One attacker's part in a result."""

    attacker: str
    weapons: tuple[str, ...]
    refusal: str | None
    mean_wounds: float  # that it adds to those of the attackers before it


@dataclass(frozen=True)
class Result:
    attacks: list[Attack]
    target: str
    odds: Odds
    points_removed: float  # the target's points, by the share of its wounds that it loses
    points_spent: int

    def figures(self) -> dict[str, Any]:
        """Under the names in FIGURES. Attackers that cost nothing have no `points_per_point`."""
        odds, per_point = self.odds, self.points_removed / self.points_spent if self.points_spent else None
        values = odds.mean_wounds, odds.mean_kills, odds.p_destroyed, self.points_removed, per_point
        return dict(zip(FIGURES, values, strict=True))


def facing(attackers: Army, targets: Army) -> Scenario:
    """Each is a team of its own, as the two may have one name."""
    return on_an_empty_table([_side_of(attackers, team="Attackers"), _side_of(targets, team="Targets")])


def _side_of(army: Army, team: str) -> Side:
    """The second unit of a name gets a number, as it does in a generated scenario."""
    units: dict[str, Unit] = {}
    for unit in army.units:
        names = (f"{unit.name} {number}" if number > 1 else unit.name for number in count(1))
        name = next(name for name in names if name_key(name) not in units)
        units[name_key(name)] = unit.model_copy(update={"name": name})
    return Side.model_construct(name=str(army.name), team=team, effects=army.effects, units=[*units.values()])


def on_an_empty_table(sides: Sequence[Side], like: Scenario | None = None) -> Scenario:
    """Not checked as a file is: no unit has a place yet, and two sides may have units of one name."""
    bare = [Side.model_construct(name=it.name, team=it.team, effects=it.effects, units=it.units) for it in sides]
    rules, battle_round = (like.rules, like.round) if like else ("tournament", 1)
    return Scenario.model_construct(
        format=1, name="An empty table", rules=rules, round=battle_round, table=EMPTY_TABLE, sides=bare
    )


class Calculator:
    """Units go by their numbers in `scenario.units`."""

    def __init__(self, scenario: Scenario, circumstances: Circumstances) -> None:
        self._circumstances = circumstances
        self._units, self._names = scenario.units, Names(scenario)
        if circumstances.distance is None:
            self._board, self._state = Battle(scenario).snapshot()
        else:
            self._board = build_board(empty := on_an_empty_table(scenario.sides, like=scenario))
            self._state = opening_state(empty, self._board)
        if circumstances.all_fight:
            what_if.as_if_all_in_reach(self._board)

    def in_words(self) -> str:
        """Such as `shooting at 12", target in cover`."""
        supposed = self._circumstances
        apart = "" if supposed.distance is None else f' at {supposed.distance:g}"'
        fighters = "the models in reach" if self._board.ruleset.pile_in else "every model"
        terms = {
            f"melee by {fighters}" if supposed.melee else f"shooting{apart}": True,
            "after a charge": supposed.charged,
            "after moving": supposed.moved,
            "target in cover": supposed.cover,
        }
        return ", ".join(term for term, holds in terms.items() if holds)

    def result(self, attackers: Sequence[int], target: int) -> Result:
        """They attack in this order, each against whatever the others have left."""
        states, attacks, so_far, supposed = self._unharmed(target), [], 0.0, self._circumstances
        for unit in attackers:
            if supposed.distance is not None:
                what_if.as_if_alone(self._board, self._state, unit, target, supposed.distance)
            with what_if.as_if_attacking(
                self._state, unit, target, moved=supposed.moved, charged=supposed.charged, cover=supposed.cover
            ):
                weapons, rule = weapons_for_odds(self._board, self._state, unit, target, melee=supposed.melee)
                states, wounds, kills = self._after(states, unit, target, weapons)
            mean, names = float(wounds @ np.arange(len(wounds))), self._names.weapon_names(unit, weapons)
            attacks.append(Attack(self._names.units[unit], names, WORDING.get(rule), mean - so_far))
            so_far = mean
        used = tuple(weapon for attack in attacks for weapon in attack.weapons)
        return Result(
            attacks,
            self._names.units[target],
            Odds(wounds.tolist(), kills.tolist(), used, None if used else attacks[0].refusal),
            points_removed=so_far * self._units[target].points / int(self._board.profiles[target].wounds),
            points_spent=sum(self._units[unit].points for unit in attackers),
        )

    def _unharmed(self, target: int) -> Chances:
        """Chances by the wounds that the target's bodyguards have lost, and by those that its characters have."""
        victim, groups = self._state.units[target], enumerate(self._units[target].models)
        leaders = sum(victim.alive[index] * it.wounds - victim.hurt[index] for index, it in groups if it.character)
        states = np.zeros((victim.wounds - leaders + 1, leaders + 1))
        states[0, 0] = 1.0
        return states

    def _after(self, states: Chances, unit: int, target: int, weapons: int) -> tuple[Chances, Chances, Chances]:
        """The target's states after one more attack, and the chances of the wounds and models lost in all."""
        board, state, victim = self._board, self._state, self._state.units[target]
        unharmed = copy(victim)
        after, wounds, kills = np.zeros_like(states), np.zeros(victim.wounds + 1), np.zeros(victim.models + 1)
        for bodyguards, characters in np.argwhere(states > 0).tolist():
            what_if.as_if_wounded(board, state, target, unharmed, bodyguards, characters)
            outcome = exact_outcome(board, state, unit, target, weapons if victim.models else 0, victim)
            chance, worse = states[bodyguards, characters], after[bodyguards:, characters:]
            worse += chance * outcome.states.reshape(worse.shape)
            wounds[bodyguards + characters :] += chance * outcome.wounds
            kills[unharmed.models - victim.models :] += chance * outcome.kills
        return after, wounds, kills
