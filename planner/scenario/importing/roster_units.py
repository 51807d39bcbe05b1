"""Drafts from a roster, which carries its own stat lines and so needs no dataset."""

import re

from planner.errors import InputError
from planner.scenario import dataset
from planner.scenario.dataset import catalogue
from planner.scenario.datasheets import Stats, match_key, model_name, named_after, round_base
from planner.scenario.importing.drafts import Carried, Draft, Models, Note, Reading
from planner.scenario.importing.roster import Profile, Roster, Selection
from planner.scenario.importing.roster_gear import (
    NO_GEAR,
    abilities_of,
    gear_of,
    invulnerable_save,
    rules_of,
    transport_of,
)
from planner.scenario.importing.roster_models import among, belongings, models_of, share_profiles
from planner.scenario.importing.text import Entry, Item
from planner.scenario.importing.text_units import check_length, draft_entries

MOST_SELECTIONS = 5_000
MOST_IN_A_UNIT = 300
STAT_KEYS = {"m": "move", "t": "toughness", "sv": "save", "w": "wounds", "ld": "leadership", "oc": "control"}


def read_roster(roster: Roster, source: str) -> Reading:
    _check_game(roster.game_system_name, source)
    forces = [force for top in roster.forces for force in top.walk()]
    faction = forces[0].catalogue_name.rpartition(" - ")[2] if forces else ""
    reading = Reading("roster", roster.name, faction or None, round(roster.points) or None)
    reading.army_rules = [name for force in forces for name in rules_of(force)]
    reading.dataset_faction = catalogue.faction_named(faction) if dataset.installed() else None
    units = []
    for selection in (each for force in forces for each in force.selections):
        if any(each.type in ("unit", "model") or each.stat_lines for each in selection.walk()):
            units.append(selection)
        elif selection.name.lower().startswith(("detachment", "force disposition")):
            for choice in selection.selections:
                reading.choices.append(choice.name)
                reading.army_rules += [choice.name, *rules_of(choice), *(each.name for each in choice.profiles)]
        elif points := _points(selection):
            reading.notes.append(Note("dropped", f"'{selection.name}' costs {points} points, but has no models"))
    check_length(len(units), source)
    selections = [len(list(unit.walk())) for unit in units]
    if sum(selections) > MOST_SELECTIONS or max(selections, default=0) > MOST_IN_A_UNIT:
        limit = f"{MOST_SELECTIONS:,} selections, or {MOST_IN_A_UNIT} in one unit"
        raise InputError(f"{source}: over the limit of {limit}. Split the list.")
    reading.drafts = [_draft(unit, reading) for unit in units]
    by_id = {unit.id: draft for unit, draft in zip(units, reading.drafts, strict=True)}
    for unit, draft in zip(units, reading.drafts, strict=True):
        _attach(unit, draft, by_id)
    return reading


def _check_game(game: str, source: str) -> None:
    if game and (not re.search(r"40[,. ]?000|40k", game, re.I) or re.search(r"\b[1-9]th|kill team", game, re.I)):
        raise InputError(f"{source}: a roster for {game}. Only Warhammer 40,000 from the 10th edition on is imported.")


def _points(selection: Selection) -> int:
    return round(sum(each.points for each in selection.walk()))


def _attach(unit: Selection, draft: Draft, by_id: dict[str, Draft]) -> None:
    for link in (link for each in unit.walk() for link in each.associations):
        if re.match("lead|support|attach|join", link.name, re.I) and link.to in by_id:
            draft.bodyguard = by_id[link.to]
        else:
            draft.note("dropped", f"its link '{link.name}' to another entry")


def _draft(unit: Selection, reading: Reading) -> Draft:
    lines = {match_key(line.name): line for each in unit.walk() for line in each.stat_lines}
    share_profiles(unit)
    models = models_of(unit)
    if not lines:
        return _from_dataset(unit, models, reading)
    draft = Draft(unit.custom_name or unit.name or "Unit", _points(unit))
    draft.keywords = [each.name.removeprefix("Faction:").strip() for each in unit.categories]
    for model in models:
        line = model.stat_lines[0] if len(model.stat_lines) == 1 else _stat_line_for(model.name, lines, draft)
        gear = [carried for each in belongings(model, models) for carried in gear_of(each, model, draft)]
        draft.models.append(Models(model.name or draft.name, model.number, _stats(line, draft), gear))
        if model.type == "upgrade" and model is not unit and not model.stat_lines:
            draft.note("guessed", f"the roster calls '{model.name}' an upgrade; it is taken for a model")
    if not among(unit, models):
        _share_out(unit, models, draft)
    for owner in [unit, *(model for model in models if model is not unit)]:
        owned = [group for model, group in zip(models, draft.models, strict=True) if owner is unit or owner is model]
        draft.abilities += abilities_of(owner, owned, draft)
    draft.transport = transport_of(unit) or _transport_in_dataset(draft, reading)
    return draft


def _transport_in_dataset(draft: Draft, reading: Reading) -> Stats | None:
    is_transport = "transport" in map(str.lower, draft.keywords)
    faction = reading.dataset_faction if is_transport else None
    sheet = catalogue.find_datasheet(draft.name, faction) if faction else None
    if not (sheet and sheet.transport):
        return None
    reading.used_dataset = True
    draft.note("guessed", "the roster gives no transport capacity, so it has the dataset's")
    return sheet.transport


def _share_out(unit: Selection, models: list[Selection], draft: Draft) -> None:
    """Gear that is listed under the unit, and not under one of its models."""
    for selection in belongings(unit, models) if models else ():
        for gear, number in gear_of(selection, unit, draft):
            if selection is unit or number == draft.size:
                for group in draft.models:
                    group.gear.append(Carried(gear, group.count))
                continue
            largest = max(draft.models, key=lambda group: group.count)
            largest.gear.append(Carried(gear, number))
            if gear.profiles and len(models) > 1:
                draft.note("guessed", f"the roster gives '{gear.name}' to no model; {largest.name} has it")


def _stat_line_for(name: str, lines: dict[str, Profile], draft: Draft) -> Profile:
    frailest = min(lines.values(), key=lambda line: line.values.get("w", "").zfill(3))
    line = named_after(name, lines) or frailest
    if match_key(line.name) != match_key(model_name(name)) and any(line.values != o.values for o in lines.values()):
        draft.note("guessed", f"{name} has the stat line of {line.name}")
    return line


def _stats(line: Profile, draft: Draft) -> Stats:
    stats: Stats = {ours: line.values.get(theirs) for theirs, ours in STAT_KEYS.items()}
    for key in ("move", "control"):
        stats[key] = 0 if stats[key] == "-" else stats[key] and stats[key].replace("+", "")  # aircraft move 20+"
    save = invulnerable_save(line.values.get("insv", ""), draft)
    return stats | {"invulnerable": save, "base": _base(line.values.get("base", ""))}


def _base(text: str) -> float | None:
    """New Recruit gives a size such as `32mm` or `120 x 92mm`, where it knows one."""
    size = re.match(r"(\d{2,3}(?:\.\d)?) ?(?:mm)? ?(?:[x×] ?(\d{2,3}(?:\.\d)?) ?)?mm", text, re.I)
    if size is None:
        return None
    return round_base(float(size[1]), float(size[2])) if size[2] else float(size[1])


def _from_dataset(unit: Selection, models: list[Selection], reading: Reading) -> Draft:
    """Some exports leave the profiles out, and are then no more than a text list."""
    entry = Entry(unit.name or "Unit", _points(unit), None)
    for model in models:
        gear = [Item(each.name, each.number, None) for each in belongings(model, models) if not each.selections]
        gear = [item for item in gear if item.name not in (model.name, *NO_GEAR)]
        entry.items.append(Item(model.name, model.number, None, gear, model=True))
    if not dataset.installed():
        counted = [Models(item.name, item.number, {}) for item in entry.items]
        fault = "the roster has no stat line for it, and the `data` extra is not installed"
        return Draft(entry.name, entry.points, models=counted, fault=fault)
    reading.used_dataset = True
    (draft,) = draft_entries([entry], reading.dataset_faction)
    if not draft.fault:
        draft.note("guessed", "the roster has no stat line for it, so its stats are the dataset's")
    return draft
