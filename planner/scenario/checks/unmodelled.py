"""What a file says that the rules take no notice of: abilities that they don't model, and misspelt keywords."""

from collections.abc import Iterator, Sequence

from planner.scenario.abilities import (
    TOURNAMENT_ABILITIES,
    UNIT_ABILITIES,
    WEAPON_ABILITIES,
    parse_ability,
    unmodelled_hint,
)
from planner.scenario.ability_audit import belongs_to
from planner.scenario.checks.consistency import Place
from planner.scenario.effects.effect import Effect
from planner.scenario.keywords import keyword_warnings
from planner.scenario.schema import Army, Rules, Side, Unit, VersatileWeapon


def unmodelled_abilities(unit: Unit, army_effects: Sequence[Effect] = ()) -> list[str]:
    return list(dict.fromkeys(text for _, text, _ in _unmodelled(unit, army_effects)))


def army_warnings(army: Army | Side, rules: Rules) -> Iterator[tuple[Place, str]]:
    for text in army.abilities if isinstance(army, Army) else ():
        if not any(belongs_to(effect, text) for effect in army.effects):
            yield ("abilities",), f"the ability '{text}' is not modelled, and has no effect."
    for u, unit in enumerate(army.units):
        for below, warning in _unit_warnings(unit, army.effects, rules):
            yield ("units", u, *below), warning


def _unit_warnings(unit: Unit, army_effects: Sequence[Effect], rules: Rules) -> Iterator[tuple[Place, str]]:
    for text in unit.abilities if rules == "classic" else ():
        if parse_ability(text, TOURNAMENT_ABILITIES):
            yield ("abilities",), f"the ability '{text}' is not modelled by the classic rules, and has no effect."
    for place, text, known in _unmodelled(unit, army_effects):
        yield place, f"the ability '{text}' is not modelled, and has no effect.{unmodelled_hint(text, known)}"
    for warning in keyword_warnings(unit.keywords):
        yield ("keywords",), warning


def _unmodelled(unit: Unit, army_effects: Sequence[Effect]) -> Iterator[tuple[Place, str, dict[str, str]]]:
    for place, text, known in _abilities(unit):
        if not (parse_ability(text, known) or any(belongs_to(each, text) for each in (*unit.effects, *army_effects))):
            yield place, text, known


def _abilities(unit: Unit) -> Iterator[tuple[Place, str, dict[str, str]]]:
    yield from ((("abilities",), text, UNIT_ABILITIES) for text in unit.abilities)
    for g, group in enumerate(unit.models):
        for w, weapon in enumerate(group.weapons):
            for p, profile in enumerate(weapon.profiles):
                below: Place = ("profiles", p) if isinstance(weapon, VersatileWeapon) else ()
                place = ("models", g, "weapons", w, *below, "abilities")
                yield from ((place, text, WEAPON_ABILITIES) for text in profile.abilities)
