"""The dataset's abilities and stratagems, found by name and translated."""

from collections import defaultdict
from functools import cache
from string import capwords

from planner.scenario.dataset import Record, records
from planner.scenario.dataset.translation import translated
from planner.scenario.datasheets import ability_key, match_key
from planner.scenario.known_rules import Rule

OF_A_UNIT, OF_AN_ARMY = ("unit", "enhancement", "core"), ("faction", "detachment")


def unit_rule(name: str, faction: str, datasheet: str) -> Rule | None:
    """A faction may have several rules of one name, so the datasheet's own comes first."""
    found = entries_named(name, faction, OF_A_UNIT)
    own = [each for each in found if each["ability_id"] in _ability_ids().get((faction, match_key(datasheet)), ())]
    return _the_one(own or found, name)


def army_rule(name: str, faction: str) -> Rule | None:
    return _the_one(entries_named(name, faction, OF_AN_ARMY), name)


def stratagem_name(stratagem: Record) -> str:
    name: str = stratagem["name"]
    return capwords(name) if name.isupper() else name


def stratagem_rule(name: str, stratagem: Record, faction: str) -> Rule:
    found = entries_named(stratagem["name"], faction, ("stratagem",))
    found = [each for each in found if each["ability_id"] == stratagem["ability_id"]] or found
    return _the_one(found, name, stratagem) or Rule(name, note="the dataset has only its name")


def entries_named(name: str, faction: str, kinds: tuple[str, ...]) -> list[Record]:
    return [each for each in _entries().get((faction, ability_key(name)), []) if each["ability_type"] in kinds]


def _the_one(found: list[Record], name: str, stratagem: Record | None = None) -> Rule | None:
    rules = [translated(each, name, stratagem) for each in found]
    if any(each.effects != rules[0].effects for each in rules):
        return Rule(name, note="the dataset has several rules of this name")
    return rules[0] if rules else None


@cache
def _entries() -> dict[tuple[str, str], list[Record]]:
    """A chapter's entries are under the faction that holds its datasheets."""
    families = {each["id"]: each["parent_faction_id"] or each["id"] for each in records("factions")}
    found = defaultdict(list)
    for entry in records("abilities"):
        found[families.get(entry.get("faction_id"), ""), ability_key(entry["name"])].append(entry)
    return found


@cache
def _ability_ids() -> dict[tuple[str, str], list[str]]:
    return {(unit["faction_id"], match_key(unit["name"])): unit.get("ability_ids", []) for unit in records("units")}
