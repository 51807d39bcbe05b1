"""The rules that a whole army has, by its faction and its detachments."""

from functools import cache
from typing import NamedTuple

from planner.scenario.dataset import Record, records
from planner.scenario.dataset.equipment import faction_record
from planner.scenario.datasheets import match_key


class Detachment(NamedTuple):
    name: str
    rules: list[str]
    stratagems: list[Record]


def is_choice(name: str) -> bool:
    """Whether this names a detachment or a force disposition."""
    return match_key(name) in _choices()


def in_force(faction_name: str, chosen: list[str]) -> list[str]:
    """The faction's rules, then each line of `chosen` with the rules of the detachments that it names."""
    named = (each for each in records("factions") if match_key(faction_name) in _keys(each))
    if (faction := next(named, None)) is None:
        return chosen
    family = faction["parent_faction_id"] or faction["id"]
    rules = _rule_names(faction["faction_rule_ids"], faction["id"], family)
    for line in chosen:
        rules += [line, *(name for each in detachments(family, [line]) for name in each.rules if name not in line)]
    return rules


def detachments(family: str, chosen: list[str]) -> list[Detachment]:
    """Those that the lines name. Each chapter has a copy of the common ones, which may lack the rule."""
    kin = {each["id"] for each in records("factions") if family in (each["id"], each["parent_faction_id"])}
    lines, found = [*map(match_key, chosen)], dict[str, Detachment]()
    for each in records("detachments"):
        if each["faction_id"] in kin and any(match_key(each["name"]) in line for line in lines):
            ids = each.get("detachment_rule_ids") or [each.get("detachment_rule_id")]
            rules, name = _rule_names(ids, each["faction_id"], family), each["name"]
            if name not in found or (rules and not found[name].rules):
                stratagems = [_stratagems().get(identifier) for identifier in each.get("stratagem_ids") or []]
                found[name] = Detachment(name, rules, [*filter(None, stratagems)])
    return list(found.values())


@cache
def _stratagems() -> dict[str, Record]:
    return {each["id"]: each for each in sorted(records("stratagems"), key=lambda each: bool(each["ability_id"]))}


def _keys(faction: Record) -> list[str]:
    return [match_key(name) for name in (faction["name"], *faction["aliases"])]


def _rule_names(ids: list[str], faction: str, family: str) -> list[str]:
    found = (faction_record("abilities", faction, each) or faction_record("abilities", family, each) for each in ids)
    return [each["name"] for each in found if each]


@cache
def _choices() -> set[str]:
    return {
        match_key(each["name"].partition(" (")[0]) for each in records("detachments") + records("force_dispositions")
    }
