"""An army's abilities get their effects: the player's correction, else the shipped one, else the dataset's draft."""

from collections.abc import Iterator

from planner.scenario import limits
from planner.scenario.ability_audit import checksum, mark_of_effects, names_of
from planner.scenario.dataset import abilities, army_rules
from planner.scenario.datasheets import match_key
from planner.scenario.effects.effect import Effect
from planner.scenario.importing.audit import Formed
from planner.scenario.importing.bearers import Bearers, bearers_of, given, weapon_rule
from planner.scenario.importing.corrections import Keywords, army_correction, detachment_rules, unit_correction
from planner.scenario.importing.drafts import Note, Reading, as_name
from planner.scenario.importing.joining import Member
from planner.scenario.importing.keeping import corrected, with_corrections
from planner.scenario.importing.room import Held, within_limits
from planner.scenario.known_rules import Rule
from planner.scenario.schema import Army, Imported, Unit

UNKNOWN = "neither the corrections nor the dataset say what it does"


def army_with_effects(reading: Reading, formed: list[Formed], earlier: Army | None) -> Army:
    units, keywords = [each.unit for each in formed], [each.unit.keywords for each in formed]
    rules = list({match_key(rule.name): rule for rule in reversed([*_army_rules(reading, keywords)])}.values())[::-1]
    fresh = [Held(None, rule) for rule in rules[: limits.ABILITIES]]
    if surplus := rules[limits.ABILITIES :]:
        text = f"{len(surplus)} of its rules, as the limit is {limits.ABILITIES}: {', '.join(r.name for r in surplus)}"
        reading.notes.append(Note("dropped", text))
    names, givers = [each.rule.name for each in fresh], dict[tuple[int | None, str], list[str]]()
    for place, (unit, members) in enumerate(formed):
        for name in (name for name in names_of(unit) if match_key(name) not in map(match_key, names)):
            owners = [(each, bearers_of(name, each)) for each in members if name in each.unit.abilities]
            fresh.append(Held(place, _unit_rule(name, owners, unit, reading)))
            groups = list(dict.fromkeys(group for _, bearers in owners for group in bearers.groups))
            givers[place, match_key(name)] = groups * any(group.name not in groups for group in unit.models)
    fresh = within_limits(fresh)
    final = within_limits(with_corrections(fresh, givers, units, earlier)) if earlier else fresh
    if earlier:
        reading.notes += _lost(earlier, final)
    # The checksums are of what the import would have written, so that a correction is known for one the next time too.
    written = [old if each.corrected else each for each, old in zip(final, fresh, strict=False)]
    return Army(
        name=reading.name or reading.faction or None,
        abilities=names,
        effects=_effects(final, None),
        units=[unit.model_copy(update={"effects": _effects(final, place)}) for place, unit in enumerate(units)],
        imported=_record(written, units),
    )


def _effects(found: list[Held], place: int | None) -> list[Effect]:
    return [effect for each in found if each.unit == place for effect in each.rule.effects]


def _army_rules(reading: Reading, units: Keywords) -> Iterator[Rule]:
    faction, supplied = reading.dataset_faction, detachment_rules(reading.choices, units)
    detachments = army_rules.detachments(faction, reading.choices) if faction else []
    names = [name for name in reading.army_rules if name not in reading.choices] + list(supplied.values())
    for each in detachments:
        if each.name not in supplied and (reading.kind == "text" or not names):
            names += each.rules or [each.name]
    for name in filter(match_key, map(as_name, names)):
        correction = army_correction(name, units)
        drafted = None if correction or not faction else abilities.army_rule(name, faction)
        reading.used_dataset |= bool(drafted)
        yield correction.rule(name) if correction else drafted or Rule(name, note=UNKNOWN)
    taken = {match_key(name) for draft in reading.drafts for name in draft.abilities}
    for stratagem in (stratagem for each in detachments for stratagem in each.stratagems):
        correction, reading.used_dataset = army_correction(stratagem["name"], units, stratagem=True), True
        name = correction.name[0] if correction else abilities.stratagem_name(stratagem)
        name += " stratagem" * (match_key(name) in taken)  # or it would be taken for that ability
        yield correction.rule(name) if correction else abilities.stratagem_rule(name, stratagem, faction or "")


def _unit_rule(name: str, owners: list[tuple[Member, Bearers]], unit: Unit, reading: Reading) -> Rule:
    if name not in unit.abilities:
        return weapon_rule(name, unit)
    if not owners or name.endswith(" only)"):
        return Rule(name, note="only some of the unit's models have it")
    rules = [given(_known_rule(name, member, reading), bearers, unit) for member, bearers in owners]
    effects = list({repr(effect): effect for rule in rules for effect in rule.effects}.values())
    return Rule(name, effects, next(rule.note for rule in rules if bool(rule.effects) == bool(effects)))


def _known_rule(name: str, member: Member, reading: Reading) -> Rule:
    weapons = [weapon.name for _, weapon, _ in member.unit.profiles()]
    if correction := unit_correction(name, member.unit.keywords, weapons):
        return correction.rule(name)
    faction = member.draft.faction or reading.dataset_faction
    drafted = abilities.unit_rule(name, faction, member.draft.name) if faction else None
    reading.used_dataset |= bool(drafted)
    return drafted or Rule(name, note=UNKNOWN)


def _lost(earlier: Army, final: list[Held]) -> Iterator[Note]:
    kept = {match_key(each.rule.name) for each in final if each.corrected}
    for _, name, effects in corrected(earlier):
        if effects and match_key(name) not in kept:
            words = "; ".join(effect.in_words() for effect in effects)
            yield Note("dropped", f"your correction of '{name}', which has no place in this list ({words})")


def _record(written: list[Held], units: list[Unit]) -> Imported:
    sums = {checksum(None if at is None else units[at], rule.name, rule.effects) for at, rule, _ in written}
    sums |= {mark_of_effects(rule.name) for _, rule, _ in written if rule.effects}
    noted = {(match_key(rule.name), bool(rule.effects)): rule for _, rule, _ in written if rule.note}.values()
    return Imported(
        ignored={rule.name: str(rule.note) for rule in noted if not rule.effects},
        partly={rule.name: str(rule.note) for rule in noted if rule.effects},
        checksums=" ".join(sorted(sums)),
    )
