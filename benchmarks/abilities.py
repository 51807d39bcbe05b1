"""How many abilities an import models: `python -m benchmarks.abilities [LIST...]`. The last rows are the whole dataset.

An ability counts once in a list. Those that the rules know by name, such as deep strike, do not count at all. One
bears on attacks, movement or control unless it is shown not to: the corrections mark it `in_battle: false`, or all
that its dataset entry does is about building an army or about command points. So defences, healing, battle-shock,
transports and abilities of which nothing is known all bear. One that any unit of the list ignores is ignored.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from planner.scenario.abilities import UNIT_ABILITIES, parse_ability
from planner.scenario.dataset import Record, records
from planner.scenario.dataset.equipment import gear_by_id
from planner.scenario.dataset.translation import translated
from planner.scenario.datasheets import ability_key
from planner.scenario.importing import import_army
from planner.scenario.importing.corrections import army_correction, factions, unit_correction
from planner.scenario.importing.joining import BOOKKEEPING
from planner.scenario.known_rules import Rule

MARKS = ("in full", "in part", "draft", "ignored")  # the first two are modelled
OF_COMMAND_POINTS = {"cp-gain", "cp-refund", "cp-on-destroy", "stratagem-cost-modifier"}
OF_BUILDING = {"leader", "attached-unit-eligibility", "extra-leader-attachment", "unit-attachment", "faction-metadata"}
OF_BUILDING |= {"must-be-warlord", "cannot-be-warlord", "army-composition-rule", "unique-unit-limit"}


def kinds(node: Record) -> Iterator[str]:
    """Of all that an entry does."""
    parts = [node[key] for key in ("effect", "on_success") if node.get(key)]
    parts += [each.get("effect", each) for each in node.get("steps", []) + node.get("options", [])]
    given = node.get("modifier") or {}
    if not parts:
        yield given.get("ability_id") or given.get("grant_type") or given.get("restriction") or node.get("type", "")
    for part in parts:
        yield from kinds(part)


def bears(name: str, entries: list[Record]) -> bool:
    if any(not each.in_battle and each.is_named(name) for faction in factions() for each in faction.units):
        return False
    return not entries or any(set(kinds(each["effect"])) - OF_COMMAND_POINTS - OF_BUILDING for each in entries)


def mark(status: str, note: str | None) -> str:
    return status if status != "modelled" else "in part" if note else "in full"


def of_list(path: Path) -> tuple[Counter[str], Counter[str]]:
    """The marks of its abilities that bear, and of its stratagems."""
    audit = import_army(path.read_bytes(), str(path))[1]
    stratagems = {ability_key(each["name"]) for each in records("stratagems")}
    worst: dict[tuple[bool, str], str] = {}
    for each in audit.abilities:
        key = ability_key(each.name)
        entries = [entry for entry in records("abilities") if ability_key(entry["name"]) == key]
        is_a_rule = any(entry["ability_type"] in ("faction", "detachment") for entry in entries)
        is_a_stratagem = each.unit is None and key in stratagems and not is_a_rule and not is_supplied(each.name)
        if is_a_stratagem or bears(each.name, entries):
            before = worst.get((is_a_stratagem, key), MARKS[0])
            worst[is_a_stratagem, key] = max(before, mark(each.status, each.note), key=MARKS.index)
    rules, others = (Counter(it for (kind, _), it in worst.items() if kind == wanted) for wanted in (False, True))
    return rules, others


def is_supplied(name: str) -> bool:
    return any(each.detachment and each.is_named(name) for faction in factions() for each in faction.army)


def of_dataset() -> dict[str, Counter[str]]:
    """Each entry counts once, whichever units have it. Gear that the import puts into a stat line does not count."""
    sheets = {
        (unit["faction_id"], unit["id"]): unit["keywords"] + unit["faction_keywords"] for unit in records("units")
    }
    keywords = {each["id"]: each["keywords"] for each in records("factions")}
    costs = {each["ability_id"]: each for each in records("stratagems")}
    found = {kind: Counter[str]() for kind in ("unit", "enhancement", "faction", "detachment", "stratagem")}
    for entry in records("abilities"):
        name, kind, faction = entry["name"], entry["ability_type"], entry.get("faction_id")
        if kind == "core" or not faction or name.lower() in BOOKKEEPING or parse_ability(name, UNIT_ABILITIES):
            continue
        gear = gear_by_id(faction, entry["ability_id"]) if kind == "unit" else None
        in_stats = gear and (gear.changes_bearer or gear.profiles or parse_ability(gear.ability or "", UNIT_ABILITIES))
        if in_stats or not bears(name, [entry]):
            continue
        own = sheets.get((faction, next(iter(entry.get("unit_ids") or []), None))) or keywords[faction]
        if kind in ("unit", "enhancement"):
            correction = unit_correction(name, own, [])
        else:
            correction = army_correction(name, [own], stratagem=kind == "stratagem")
        stratagem = costs.get(entry["ability_id"]) if kind == "stratagem" else None
        found[kind][mark_of(correction.rule(name) if correction else translated(entry, name, stratagem))] += 1
    return found


def mark_of(rule: Rule) -> str:
    drafted = any(effect.draft for effect in rule.effects)
    return mark("draft" if drafted else "modelled" if rule.effects else "ignored", rule.note)


def row(title: str, marks: Counter[str]) -> str:
    total = max(marks.total(), 1)
    shares = (marks["in full"] + marks["in part"]) / total, marks["in full"] / total, marks["draft"] / total
    cells = [title, marks.total(), *(marks[each] for each in MARKS), *(f"{share:.0%}" for share in shares)]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", type=Path)
    lists = {path.name: of_list(path) for path in parser.parse_args().lists}
    print("| Abilities | Bear | In full | In part | Draft | Ignored | Modelled | Modelled in full | Drafts |")
    print("|---" * 9 + "|")
    for name, (rules, _) in lists.items():
        print(row(name, rules))
    if lists:
        print(row("All lists", sum((rules for rules, _ in lists.values()), Counter())))
        print(row("Their stratagems", sum((stratagems for _, stratagems in lists.values()), Counter())))
    entries = of_dataset()
    stratagems = entries.pop("stratagem")
    for kind, marks in entries.items():
        print(row(f"Dataset: {kind}", marks))
    print(row("Whole dataset", sum(entries.values(), Counter())))
    print(row("Its stratagems", stratagems))


if __name__ == "__main__":
    main()
