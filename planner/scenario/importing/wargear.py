"""Gear on a text list is looked up by its whole name, so that the mark `Khorne` is never the `Lash of Khorne`."""

from collections import Counter
from dataclasses import replace

from planner.scenario.dataset import catalogue
from planner.scenario.datasheets import Datasheet, Gear, ModelKind, Stats, closest, is_melee, match_key
from planner.scenario.importing.drafts import Carried, Draft, Models
from planner.scenario.importing.text import Item

MISSPELT = 0.88
MARKS = {match_key(mark) for mark in ("Khorne", "Nurgle", "Slaanesh", "Tzeentch", "Chaos Undivided")}
BARE_HANDS = match_key("Close combat weapon")  # every datasheet has its own, so another's is no guide


def identify(items: list[Item], sheet: Datasheet, draft: Draft) -> list[Carried]:
    found = []
    for item in items:
        if gear := _on_datasheet(item.name, sheet) or _guess(item, sheet, draft):
            found.append(Carried(gear, item.number))
            if not gear.profiles:  # or else what is below only spells out its weapon
                found += identify(item.below, sheet, draft)
            continue
        if item.bare:
            draft.note("ignored", item.name, item.line)
        else:
            draft.note("dropped", f"'{item.name}', which is not on its datasheet", item.line)
        found += identify(item.below, sheet, draft)
    return [carried for carried in found if carried.number]


def _on_datasheet(name: str, sheet: Datasheet) -> Gear | None:
    """New Recruit puts what a thing holds in brackets after it, as in `Gun Drone (Twin pulse carbine)`."""
    for key in map(match_key, (name, name.partition(" (")[0])):
        if key in sheet.gear:
            return sheet.gear[key]
        if key in MARKS or key in map(match_key, sheet.abilities):
            return Gear(name, ability=name)
    return None


def _guess(item: Item, sheet: Datasheet, draft: Draft) -> Gear | None:
    name = item.name.partition(" (")[0]
    gear = catalogue.faction_gear(name, sheet.faction) if match_key(name) != BARE_HANDS else None
    if gear and gear.profiles:
        draft.note("guessed", f"'{item.name}' is not on its datasheet, and has the stats of another unit's", item.line)
        return replace(gear, profiles=tuple(_in_its_hands(profile, sheet) for profile in gear.profiles))
    if gear is None and (gear := closest(name, sheet.gear, MISSPELT)):
        draft.note("guessed", f"'{item.name}' is read as {gear.name}", item.line)
    elif gear is None and catalogue.is_enhancement(name):
        return Gear(name, ability=name)
    return gear


def _in_its_hands(profile: Stats, sheet: Datasheet) -> Stats:
    """A borrowed weapon hits as the datasheet's own weapons mostly do."""
    own = [each for gear in sheet.gear.values() for each in gear.profiles if is_melee(each) == is_melee(profile)]
    skills = Counter(each["skill"] for each in own if each["skill"])
    return profile | {"skill": skills.most_common(1)[0][0]} if skills and profile["skill"] else profile


def fill_gaps(models: Models, kind: ModelKind, draft: Draft) -> None:
    """Models listed with no weapons get their usual ones, and those with none for melee get their usual blade."""
    if not any(gear.profiles for gear, _ in models.gear):
        held = [gear for gear, _ in models.gear]
        usual = [gear for gear in kind.usual_gear if gear not in held]
        models.gear += [Carried(gear, models.count) for gear in usual]
        if usual:
            names = ", ".join(dict.fromkeys(gear.name for gear in usual))
            draft.note("guessed", f"{models.name} has no known weapon listed, and gets the usual: {names}")
        return
    unarmed = models.count - sum(number for gear, number in models.gear if gear.melee)
    if unarmed > 0 and (blade := next((gear for gear in kind.usual_gear if gear.melee), None)):
        models.gear.append(Carried(blade, unarmed))
        draft.note("guessed", f"{models.name} has no known melee weapon listed, and gets the usual: {blade.name}")
