"""A player's corrections in the file that an import replaces are carried into the new one."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.ability_audit import held, is_corrected, was_imported
from planner.scenario.datasheets import match_key
from planner.scenario.effects.effect import Effect
from planner.scenario.files import load_army
from planner.scenario.importing.bearers import fits
from planner.scenario.importing.room import Held
from planner.scenario.known_rules import Rule
from planner.scenario.reading.document import read_limited
from planner.scenario.schema import Army, Unit


def earlier_army(path: Path) -> Army | None:
    """None if there is no army with effects there. One that cannot be read may hold corrections, so it is refused."""
    try:
        return load_army(path)
    except InputError as error:
        readable = os.access(path, os.R_OK) and path.stat().st_size <= limits.FILE_BYTES
        content = read_limited(path).lower().replace(b"\0", b"") if readable else b""  # UTF-16 has the zeros
        if re.search(rb"\beffects\W?:", content) and not re.search(rb"\bsides\W?:", content):
            remedy = "Your corrections in it would be lost. Mend it, delete it, or write to another name."
            raise InputError(f"{error}\n{path}: {remedy}") from None
    return None


def with_corrections(
    fresh: list[Held], givers: dict[tuple[int | None, str], list[str]], units: list[Unit], earlier: Army
) -> list[Held]:
    """`givers` has the models that have each ability, by its unit and `match_key`, if they are not the whole unit."""
    before = {_key(unit, name) for unit, name, _ in held(earlier)}
    corrections = {_key(unit, name): effects for unit, name, effects in corrected(earlier)}
    found = []
    for place, rule, _ in fresh:
        unit, key = None if place is None else units[place], match_key(rule.name)
        own = _key(unit, rule.name)
        # A unit that is new to the list, or to the ability, has the correction of another that had it.
        lenders = [own] if own in before or not unit else [each for each in corrections if each[0] and each[1] == key]
        effects = next((corrections[each] for each in lenders if each in corrections), None)
        if effects and unit and (own not in before or not all(fits(each, unit) for each in effects)):
            effects = [each.model_copy(update={"givers": givers.get((place, key), [])}) for each in effects]
        if effects is None or (unit and not all(fits(each, unit) for each in effects)):
            found.append(Held(place, rule))
        else:
            found.append(Held(place, Rule(rule.name, effects), corrected=True))
    return found + list(_additions(fresh, units, earlier))


def corrected(army: Army) -> Iterator[tuple[Unit | None, str, list[Effect]]]:
    return (each for each in held(army) if is_corrected(army, *each))


def _key(unit: Unit | None, name: str) -> tuple[str | None, str]:
    return match_key(unit.name) if unit else None, match_key(name)


def _additions(fresh: list[Held], units: list[Unit], earlier: Army) -> Iterator[Held]:
    """Effects that the player added stay with the army, or with the unit of that name."""
    taken = {(each.unit, match_key(each.rule.name)) for each in fresh}
    names = [match_key(unit.name) for unit in units]
    for unit, name, effects in corrected(earlier):
        if was_imported(earlier, name):  # so the list decides who has it
            continue
        places: list[int | None] = [None]
        if unit:  # `Boyz` becomes `Boyz 1` when a second such unit is added
            key = match_key(unit.name)
            places = [names.index(each) for each in (key, f"{key}1", key.removesuffix("1")) if each in names]
        for place in places[:1]:
            suits = place is None or all(fits(each, units[place]) for each in effects)
            if effects and suits and (place, match_key(name)) not in taken:
                taken.add((place, match_key(name)))
                yield Held(place, Rule(name, effects), corrected=True)
