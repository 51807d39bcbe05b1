"""The account of an import: what was read, what was left out, guessed or dropped, and what the rules don't model."""

from dataclasses import dataclass
from typing import NamedTuple

from planner.scenario import dataset
from planner.scenario.ability_audit import Ability, abilities_of, belongs_to
from planner.scenario.checks.unmodelled import unmodelled_abilities
from planner.scenario.importing.drafts import Draft, Kind, Note, Reading
from planner.scenario.importing.joining import Member
from planner.scenario.schema import Army, Unit


class Formed(NamedTuple):
    unit: Unit
    members: list[Member]  # its own datasheet first, then its leaders

    @property
    def drafts(self) -> list[Draft]:
        return [member.draft for member in self.members]


@dataclass
class Totals:
    datasheets: int
    models: int
    points: int


@dataclass
class UnitRead:
    name: str
    leaders: list[str]
    models: int
    points: int
    unmodelled: list[str]


@dataclass
class LeftOut:
    name: str
    line: int | None
    models: int
    points: int
    reason: str


@dataclass
class Finding:
    kind: Kind
    unit: str | None  # by its name in the army
    line: int | None
    text: str


@dataclass
class Audit:
    """Its fields are the keys of `import --json`."""

    name: str | None
    faction: str | None
    listed: Totals
    imported: Totals
    units: list[UnitRead]
    left_out: list[LeftOut]
    notes: list[Finding]
    unmodelled: list[str]  # rules of the whole army
    credit: str | None
    choices: list[str]
    abilities: list[Ability]


def audit_of(reading: Reading, formed: list[Formed], army: Army) -> Audit:
    listed = _totals(reading.drafts)
    notes = list(reading.notes)
    if reading.stated_points not in (None, listed.points):
        text = f"the list says {reading.stated_points} points, but its units add up to {listed.points}"
        notes.append(Note("differs", text))
    sheets = [(unit, each.drafts) for unit, each in zip(army.units, formed, strict=True)]
    for unit, drafts in sheets:
        for draft in drafts:
            for note in draft.notes:
                whose = "" if draft is drafts[0] or note.kind == "ignored" else f"{draft.name}: "
                notes.append(note._replace(unit=unit.name, text=whose + note.text))
    return Audit(
        name=reading.name or None,
        faction=reading.faction,
        listed=listed,
        imported=_totals([draft for each in formed for draft in each.drafts]),
        units=[
            UnitRead(
                unit.name,
                [each.name for each in drafts[1:]],
                unit.survivors,
                unit.points,
                unmodelled_abilities(unit, army.effects),
            )
            for unit, drafts in sheets
        ],
        left_out=[
            LeftOut(each.name, each.line, each.size, each.points, each.fault) for each in reading.drafts if each.fault
        ],
        notes=[Finding(note.kind, note.unit, note.line, note.text) for note in dict.fromkeys(notes)],
        unmodelled=[
            name for name in dict.fromkeys(reading.army_rules) if not any(belongs_to(it, name) for it in army.effects)
        ],
        credit=dataset.CREDIT if reading.used_dataset else None,
        choices=list(dict.fromkeys(reading.choices)),
        abilities=abilities_of(army),
    )


def _totals(drafts: list[Draft]) -> Totals:
    return Totals(len(drafts), sum(draft.size for draft in drafts), sum(draft.points for draft in drafts))
