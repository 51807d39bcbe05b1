"""Drafts from a text list, which carries only names: its title, faction and leaders, and a datasheet for each entry."""

import re
from collections import Counter

from planner.errors import InputError
from planner.scenario import dataset
from planner.scenario.dataset import army_rules, catalogue
from planner.scenario.datasheets import match_key
from planner.scenario.importing.drafts import MOST_DATASHEETS, Draft, Models, Note, Reading, as_name
from planner.scenario.importing.leaders import attach_leaders
from planner.scenario.importing.outfitting import outfit
from planner.scenario.importing.text import Entry, Remark, TextList
from planner.scenario.importing.vocabulary import BATTLE_SIZE, DETACHMENTS
from planner.spelling import did_you_mean

MOST_LINES = 3_000
MOST_CHARACTERS = 200_000
MOST_COMMAS = 3_000  # each may part two pieces of gear
A_WHOLE_ARMY = 900  # points, which hardly any one unit costs
BATTLE_SIZES = (1000, 2000, 3000)
PRICE_DRIFT = 1.5  # times the dataset's price, which an older or newer list may give
SETTING = re.compile(r"(?:\+ ?)?([a-z ]+): ?(.*)", re.I)
REPEATED_BELOW = ("warlord", "enhancement", "secondary", "points limit", "battle size")  # or of no use to an army


def read_text(text: str, source: str) -> Reading:
    lines = text.splitlines()
    for number, most, what in (
        (len(lines), MOST_LINES, "lines"),
        (len(text), MOST_CHARACTERS, "characters"),
        (text.count(","), MOST_COMMAS, "commas"),
    ):
        if number > most:
            raise InputError(f"{source}: over the limit of {most:,} {what} for a text list. Is it the right file?")
    parsed, reading = TextList(lines), Reading("text", used_dataset=True)
    if not parsed.entries:
        return reading
    check_length(len(parsed.entries), source)
    dataset.require(f"{source}: a text list has no stats, and")
    entries, remarks = [], parsed.remarks
    for number, entry in enumerate(parsed.entries):
        if BATTLE_SIZE.fullmatch(entry.name) or (number == 1 and _is_battle_size(entry)):
            remarks += [Remark(item.line or 0, item.name) for item in entry.items]
        else:
            entries.append(entry)
    if not entries:
        return reading
    if _is_title(entries[0], entries[1:]):
        title = entries.pop(0)
        reading.name, reading.stated_points = title.name, title.points
        reading.faction = _faction_in(title.name)
        remarks += [Remark(item.line or 0, item.name) for item in title.items]
    for remark in sorted(remarks):
        if not _understood(remark.text, reading, len(entries)):
            reading.notes.append(Note("ignored", as_name(remark.text), line=remark.line))
    reading.drafts = draft_entries(entries, catalogue.faction_named(reading.faction or ""))
    attach_leaders(entries, reading.drafts)
    faction = reading.faction or (_votes(entries) and catalogue.faction_name(_votes(entries).most_common(1)[0][0]))
    reading.dataset_faction = catalogue.faction_named(faction or "")
    reading.army_rules = army_rules.in_force(faction or "", reading.choices)
    return reading


def check_length(datasheets: int, source: str) -> None:
    if datasheets > MOST_DATASHEETS:
        raise InputError(f"{source}: {datasheets} datasheets, and the limit is {MOST_DATASHEETS}. Split the list.")


def _is_battle_size(entry: Entry) -> bool:
    """In any language."""
    return entry.points in BATTLE_SIZES and all(item.bare for item in entry.items) and not _could_be_a_unit(entry)


def _is_title(first: Entry, rest: list[Entry]) -> bool:
    """A title is written like a unit, but has no gear and costs about what the army does."""
    total = sum(entry.points for entry in rest)
    if first.size or not rest or first.points < 0.75 * total:
        return False
    gearless, unlikely = all(item.bare for item in first.items), not _could_be_a_unit(first)
    return (gearless or unlikely) if first.points >= A_WHOLE_ARMY else (gearless and unlikely)


def _could_be_a_unit(entry: Entry) -> bool:
    """A list may be named after a datasheet, as `Strike team` is, so the price must be near one's too."""
    sheets = (catalogue.find_datasheet(entry.name, faction) for faction in catalogue.factions_with(entry.name))
    prices = (max(sheet.size_by_points, default=A_WHOLE_ARMY) for sheet in sheets if sheet)
    return any(entry.points <= PRICE_DRIFT * price for price in prices)


def _faction_in(text: str) -> str | None:
    """As in `Chaos - Chaos Daemons` or `Club night – Orks`."""
    return next((part for part in reversed(re.split(" [-–—] ", text)) if catalogue.faction_named(part)), None)


def _understood(text: str, reading: Reading, datasheets: int) -> bool:
    """Take what a line outside the units says about the army, if anything."""
    if setting := SETTING.fullmatch(text):
        return _take_setting(setting[1].strip().lower(), setting[2], reading, datasheets)
    if faction := _faction_in(text):
        reading.faction = faction
        reading.name = reading.name or (as_name(text) if faction != text else None)
    elif found := DETACHMENTS.fullmatch(text):
        reading.choices.append(found[1])
    elif army_rules.is_choice(text):
        reading.choices.append(text)
    else:
        return bool(BATTLE_SIZE.fullmatch(text) or re.match(r"& .*\(on ", text))  # the summary's enhancements
    return True


def _take_setting(key: str, value: str, reading: Reading, datasheets: int) -> bool:
    number = re.search(r"\d{1,5}", value.replace(",", ""))
    if key in ("faction", "faction keyword") and (faction := _faction_in(value)):
        reading.faction = faction
    elif key == "list name":
        reading.name = as_name(value)
    elif key.removesuffix("s") in ("detachment", "detachment choice", "force disposition"):
        reading.choices.append(value)
    elif key in ("total army points", "total") and number:
        reading.stated_points = int(number[0])
    elif key == "number of units" and number:
        if int(number[0]) != datasheets:
            reading.notes.append(Note("differs", f"the list says {number[0]} units, but {datasheets} were found"))
    else:
        return key in REPEATED_BELOW
    return True


def _votes(entries: list[Entry]) -> Counter[str]:
    return Counter(faction for entry in entries for faction in catalogue.factions_with(entry.name))


def draft_entries(entries: list[Entry], stated_faction: str | None) -> list[Draft]:
    """Factions share names but not stats, so the list's faction decides, and then that of most of its units."""
    votes = _votes(entries)
    main = stated_faction or max(votes, key=votes.__getitem__, default=None)
    drafts = []
    for entry in entries:
        holders = catalogue.factions_with(entry.name)
        faction = main if main in holders or not holders else max(holders, key=votes.__getitem__)
        sheet = (faction and catalogue.find_datasheet(entry.name, faction)) or catalogue.find_with_prefix(entry.name)
        if sheet is None:
            drafts.append(_unknown(entry, main))
            continue
        draft = outfit(entry, sheet)
        if match_key(sheet.name) != match_key(entry.name):
            draft.note("guessed", f"'{entry.name}' is read as {sheet.name}")
        if sheet.faction != stated_faction and sum(votes[each] == votes[sheet.faction] for each in holders) > 1:
            owner = catalogue.faction_name(sheet.faction)
            draft.note("guessed", f"several factions have this datasheet, and that of {owner} is used")
        drafts.append(draft)
    return drafts


def _unknown(entry: Entry, faction: str | None) -> Draft:
    size = entry.size or sum(item.number for item in entry.items if item.model) or 1
    hint = did_you_mean(entry.name, catalogue.unit_names(faction), cutoff=0.75) if faction else ""
    fault = f"the dataset has no such datasheet.{hint}".removesuffix(".")
    return Draft(entry.name, entry.points, entry.line, [Models(entry.name, size, {})], fault=fault)
