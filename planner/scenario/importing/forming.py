"""Drafts become an army: leaders join, and each unit gets a name and a place of its own."""

import math
from collections import Counter
from itertools import count

from pydantic import ValidationError

from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.importing.abilities import army_with_effects
from planner.scenario.importing.audit import Audit, Formed, audit_of
from planner.scenario.importing.drafts import Draft, Reading
from planner.scenario.importing.groups import first_fault
from planner.scenario.importing.joining import Member, alone, joined
from planner.scenario.schema import Army, Unit
from planner.scenario.values import name_key

TABLE_WIDTH = 60


def form_army(reading: Reading, source: str, earlier: Army | None) -> tuple[Army, Audit]:
    formed = _form_units({draft: member for draft in reading.drafts if (member := _member(draft))})
    if not formed:
        raise InputError(_why_empty(reading, source))
    if len(formed) > limits.UNITS_A_SIDE:
        raise InputError(f"{source}: {len(formed)} units, and the limit is {limits.UNITS_A_SIDE}. Split the list.")
    units = [each.unit for each in formed]
    units = [
        unit.model_copy(update={"name": name, "at": at})
        for unit, name, at in zip(units, _unique_names(units), _in_ranks(units), strict=True)
    ]
    formed = [each._replace(unit=unit) for unit, each in zip(units, formed, strict=True)]
    army = army_with_effects(reading, formed, earlier)
    return army, audit_of(reading, formed, army)


def _member(draft: Draft) -> Member | None:
    try:
        return None if draft.fault else alone(draft)
    except ValidationError as error:
        draft.fault = first_fault(error)
        return None


def _form_units(members: dict[Draft, Member]) -> list[Formed]:
    followers = {}
    for draft in members:
        if draft.bodyguard and draft.bodyguard in members and not draft.bodyguard.bodyguard:
            followers[draft] = draft.bodyguard
        elif draft.bodyguard:
            reason = "is left out" if draft.bodyguard.fault else "leads a unit itself"
            draft.note("guessed", f"it stands alone, since {draft.bodyguard.name} {reason}")
    formed = []
    for draft, member in members.items():
        if draft in followers:
            continue
        leaders = [members[leader] for leader, bodyguard in followers.items() if bodyguard is draft]
        try:
            formed.append(Formed(joined(member, leaders), [member, *leaders]))
        except ValidationError as error:
            draft.note("guessed", f"its leaders stand alone, since with them {first_fault(error)}")
            formed += [Formed(each.unit, [each]) for each in (member, *leaders)]
    return formed


def _why_empty(reading: Reading, source: str) -> str:
    faults = [f"{source}{f':{each.line}' if each.line else ''}: {each.name}: {each.fault}" for each in reading.drafts]
    advice = "Export the list again, with its units."
    if reading.kind == "text":
        advice = "A unit is a line such as `Boyz (80 points)`, with its name in English, as the official app writes."
    return "\n".join([f"{source}: no units found. {advice}", *faults[:5]])


def _unique_names(units: list[Unit]) -> list[str]:
    uses = Counter(name_key(unit.name) for unit in units)
    taken = set(uses)
    names = []
    for unit in units:
        numbered = (f"{unit.name} {number}" for number in count(1))
        name = unit.name if uses[name_key(unit.name)] == 1 else next(n for n in numbered if name_key(n) not in taken)
        taken.add(name_key(name))
        names.append(name)
    return names


def _in_ranks(units: list[Unit]) -> list[tuple[float, float]]:
    """Side by side along the bottom edge of a full table, so that the file serves in a scenario as it is."""
    places = []
    left = bottom = top = 0
    for unit in units:
        width = math.ceil(2 * unit.radius)
        if left + width > TABLE_WIDTH:
            left, bottom = 0, top
        places.append((left + width / 2, bottom + width / 2))
        left, top = left + width, max(top, bottom + width)
    return places
