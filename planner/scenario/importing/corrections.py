"""The corrections that ship with warplan, which take the place of the dataset's entries."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from planner.scenario.datasheets import ability_key, match_key
from planner.scenario.effects.effect import Effect
from planner.scenario.effects.phrases import has_keywords
from planner.scenario.files import validated
from planner.scenario.known_rules import Rule
from planner.scenario.parts import Part, one_or_more
from planner.scenario.reading.document import read_document

Keywords = list[list[str]]  # those of each unit in the army


class Correction(Part):
    """The head of corrections.yaml explains the keys."""

    name: Annotated[list[str], one_or_more(str)]
    of: str = ""
    carrying: str | None = None
    unless: str | None = None
    detachment: str | None = None
    effects: Annotated[list[dict[str, Any]], one_or_more(dict)] = []
    lacks: str | None = None
    ignored: str | None = None
    in_battle: bool = True

    def is_named(self, name: str) -> bool:
        return ability_key(name) in map(ability_key, self.name)

    def rule(self, name: str) -> Rule:
        effects = []
        for each in self.effects:
            keys = {key: value for key, value in each.items() if key != "option"}
            full = f"{name} ({each['option']})" if "option" in each else name
            effects.append(Effect.model_validate({"name": full} | keys))
        return Rule(name, effects, self.lacks or self.ignored)


class Faction(Part):
    keyword: str = ""
    army: list[Correction] = []
    stratagems: list[Correction] = []
    units: list[Correction] = []


class Corrections(Part):
    factions: list[Faction]


@cache
def factions() -> list[Faction]:
    return validated(Corrections, read_document(Path(__file__).with_name("corrections.yaml"))).factions


def unit_correction(name: str, keywords: list[str], weapons: list[str]) -> Correction | None:
    """Of one datasheet, without its leaders or its bodyguard."""
    carried = set(map(match_key, weapons))
    for each in (each for faction in _factions_of([keywords]) for each in faction.units if each.is_named(name)):
        if has_keywords(each.of, keywords) and (not each.carrying or match_key(each.carrying) in carried):
            return each
    return None


def army_correction(name: str, units: Keywords, *, stratagem: bool = False) -> Correction | None:
    for faction in _factions_of(units):
        for each in faction.stratagems if stratagem else faction.army:
            if each.is_named(name) and not (each.unless and any(has_keywords(each.unless, unit) for unit in units)):
                return each
    return None


def detachment_rules(choices: list[str], units: Keywords) -> dict[str, str]:
    """The name of the rule of each chosen detachment that the dataset has none for."""
    return {
        each.detachment: each.name[0]
        for faction in _factions_of(units)
        for each in faction.army
        if each.detachment and any(match_key(each.detachment) in match_key(line) for line in choices)
    }


def _factions_of(units: Keywords) -> list[Faction]:
    return [each for each in factions() if any(has_keywords(each.keyword, unit) for unit in units)]
