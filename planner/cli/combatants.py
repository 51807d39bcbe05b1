"""Who attacks whom, from the arguments of `odds`: a scenario or army files, and then units' names."""

import os
from pathlib import Path
from typing import NamedTuple

from planner.analysis.attacks import facing, on_an_empty_table
from planner.cli.odds_options import read_armies
from planner.cli.options import YAML_ENDINGS
from planner.errors import InputError
from planner.rules.orders import Names
from planner.scenario.files import is_army_file, load_scenario
from planner.scenario.schema import Scenario


class Combatants(NamedTuple):
    scenario: Scenario
    attackers: list[int]  # numbers in `scenario.units`
    target: int
    placed: bool  # they come from a scenario

    def side_of(self, unit: int) -> int:
        return [number for number, side in enumerate(self.scenario.sides) for _ in side.units][unit]


def read_combatants(source: str, words: list[str]) -> Combatants:
    if not (_is_file(source) and is_army_file(source)):  # a pipe can be read only once
        return _in_a_scenario(source, words)
    has_enemy = words[0].lower().endswith(YAML_ENDINGS) or _is_file(words[0])
    paths = Path(source), Path(words[0] if has_enemy else source)
    attackers, target = _split(words[has_enemy:])
    scenario = facing(*read_armies(*paths))

    def number(side: int, name: str) -> int:
        try:
            return Names(on_an_empty_table([scenario.sides[side]])).unit(name)
        except InputError as error:
            raise InputError(f"{paths[side]}: {error}") from None

    ours = [number(0, name) for name in attackers]
    return Combatants(scenario, ours, len(scenario.sides[0].units) + number(1, target), placed=False)


def _in_a_scenario(source: str, words: list[str]) -> Combatants:
    attackers, target = _split(words)
    scenario = load_scenario(source)
    names = Names(scenario)
    found = Combatants(scenario, [*map(names.unit, attackers)], names.unit(target), placed=True)
    for name, unit in zip(attackers, found.attackers, strict=True):
        side, other = found.side_of(unit), found.side_of(found.target)
        if other not in scenario.opponents(side):
            shared = "side" if side == other else "team"
            raise InputError(f"'{name}' and '{target}' are on the same {shared}. Name an enemy as the target.")
    return found


def _is_file(word: str) -> bool:
    return os.path.isfile(word)  # noqa: PTH113 (Path's own test raises if the name is too long)


def _split(names: list[str]) -> tuple[list[str], str]:
    if len(names) < 2:
        raise InputError("name one attacker or more, and then the target. Put a name that has spaces in quotes.")
    return names[:-1], names[-1]
