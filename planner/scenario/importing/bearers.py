"""A rule is given to the models that have it, so that it ends with them and reaches only whom it should."""

import re
from typing import NamedTuple

from pydantic import ValidationError

from planner.scenario.datasheets import match_key, model_name
from planner.scenario.effects.checks import CHARACTER, LEADERS, is_named
from planner.scenario.effects.effect import OF_THE_UNIT, Effect
from planner.scenario.effects.phrases import plain
from planner.scenario.effects.scopes import Reach
from planner.scenario.importing.drafts import as_name
from planner.scenario.importing.joining import Member
from planner.scenario.known_rules import BEARER, Rule
from planner.scenario.schema import Unit

AGAINST = re.compile(r"(?P<does>[^:(]+?)(?: \((?P<no>not )?against (?P<whom>.+)\)|: (?P<non>non-)?(?P<kinds>.+))", re.I)


class Bearers(NamedTuple):
    groups: list[str]
    all_of_them: bool  # every model of those groups has it


def bearers_of(name: str, member: Member) -> Bearers:
    """Wargear is its carriers', and any other ability the whole datasheet's."""
    key, draft, groups = match_key(name), member.draft, [group.name for group in member.unit.models]
    lacking, carrying = set(), set()
    for models in draft.models if key not in map(match_key, draft.abilities) else ():
        number = sum(number for gear, number in models.gear if match_key(gear.ability or "") == key)
        kind = match_key(as_name(model_name(models.name)))
        named = {each for each in groups if kind in (match_key(each), match_key(each.rpartition(" with ")[0]))}
        carrying |= named if number else set()
        lacking |= named if number < models.count else set()
    return Bearers([each for each in dict.fromkeys(groups) if each in carrying or not carrying], not carrying & lacking)


def given(rule: Rule, bearers: Bearers, unit: Unit) -> Rule:
    groups = {group.name for group in unit.models}
    names = [] if groups <= set(bearers.groups) else bearers.groups
    effects = []
    for effect in rule.effects:
        changes: dict[str, list[str]] = {"givers": names}
        if effect.models == [BEARER]:
            if not bearers.all_of_them or (names and OF_THE_UNIT & {field for field, _ in effect.modifiers}):
                return Rule(rule.name, note="only some of the unit's models have it")
            changes = {"models": names, "givers": names * effect.is_chosen}
        if effect.weapons and effect.reach.meaning == Reach.UNIT:
            changes["weapons"] = [each for each in effect.weapons if _carries(unit, each)]
            if not changes["weapons"]:
                continue
        effects.append(effect.model_copy(update=changes))
    if rule.effects and not effects:
        return Rule(rule.name, note=f"the unit has no {rule.effects[0].weapons[0]}")
    if not all(fits(effect, unit) for effect in effects):
        return Rule(rule.name, note="its models cannot be told from the rest of the unit")
    return rule._replace(effects=effects)


def fits(effect: Effect, unit: Unit) -> bool:
    """Whether the unit has the models and weapons that the effect names."""
    its_own = effect.reach.meaning == Reach.UNIT
    models = {plain(name) for name in effect.givers + effect.models * its_own} - {CHARACTER, LEADERS}
    known = all(any(is_named(group.name, {name}) for group in unit.models) for name in models)
    return known and all(_carries(unit, name) for name in effect.weapons * its_own)


def weapon_rule(name: str, unit: Unit) -> Rule:
    """Such as `lethal hits (not against Monster/Vehicle)`, whose name says all of it."""
    profiles = [(weapon.name, name in profile.abilities) for _, weapon, profile in unit.profiles()]
    weapons = list(dict.fromkeys(weapon for weapon, has_it in profiles if has_it))
    if any(is_named(weapon, set(map(plain, weapons))) for weapon, has_it in profiles if not has_it):
        return Rule(name, note="only some of the weapon's profiles have it")
    if found := AGAINST.fullmatch(name):
        test = f"target {'not ' * bool(found['no'] or found['non'])}has keyword {found['whom'] or found['kinds']}"
        keys = {"name": name, "if": test.lower(), "weapons": weapons, "do": found["does"].lower()}
        try:
            return Rule(name, [Effect.model_validate(keys)])
        except ValidationError:
            pass
    return Rule(name, note="the rules have no such weapon ability")


def _carries(unit: Unit, name: str) -> bool:
    return any(is_named(weapon.name, {plain(name)}) for _, weapon, _ in unit.profiles())
