"""What an effect says of its army: the models, weapons and other effects that it names, and how many there are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from planner.scenario import limits
from planner.scenario.checks.consistency import Place, refuse
from planner.scenario.effects.conditions import Test
from planner.scenario.effects.effect import Effect, core_stratagems
from planner.scenario.effects.phrases import plain
from planner.scenario.effects.scopes import Reach
from planner.spelling import did_you_mean

if TYPE_CHECKING:
    from planner.scenario.schema import Army, ModelGroup, Rules, Side, Unit

CHARACTER, LEADERS = "character", "leaders"  # in place of models' names: the first character, and all who have joined


def effects_of(army: Army | Side) -> Iterator[tuple[Place, Unit | None, Effect]]:
    """The army's own, and then each unit's."""
    yield from ((("effects", e), None, effect) for e, effect in enumerate(army.effects))
    for u, unit in enumerate(army.units):
        yield from ((("units", u, "effects", e), unit, effect) for e, effect in enumerate(unit.effects))


def effects_in_play(side: Side, rules: Rules) -> list[tuple[Unit | None, Effect]]:
    """In the engine's order, each with its unit. A side's own stratagem takes the place of a core one of that name."""
    names = {plain(effect.name) for effect in side.effects}
    core = [(None, effect) for effect in core_stratagems() if rules != "classic" and plain(effect.name) not in names]
    return [*core, *((unit, effect) for _, unit, effect in effects_of(side))]


def chosen_effects(side: Side, rules: Rules) -> list[tuple[Unit | None, Effect]]:
    return [(unit, effect) for unit, effect in effects_in_play(side, rules) if effect.is_chosen]


def groups_named(unit: Unit, names: list[str]) -> list[ModelGroup]:
    """With no names, all of them. A name also means the groups that were split from it by their gear."""
    leaders, wanted = [group for group in unit.models if group.character], set(map(plain, names))
    first = (leaders or unit.models * ("character" in unit.keywords))[:1]
    special = leaders * (LEADERS in wanted) + first * (CHARACTER in wanted)
    return [each for each in unit.models if not names or is_named(each.name, wanted) or any(each is s for s in special)]


def is_named(name: str, wanted: set[str]) -> bool:
    """`Plasma gun` also means `Plasma gun (supercharge)`."""
    return not wanted.isdisjoint({plain(name), plain(name.partition(" (")[0])})


def check_effects(army: Army | Side) -> None:
    found = list(effects_of(army))
    chosen = [effect.name for _, _, effect in found if effect.is_chosen]
    if len(chosen) > (most := limits.CHOSEN_EFFECTS - len(core_stratagems())):
        refuse(("units",), f"{len(chosen)} of the army's effects take an order, and the limit is {most}. Remove some.")
    if len(found) > limits.ARMY_EFFECTS:
        refuse(("units",), f"the army has {len(found)} effects, and the limit is {limits.ARMY_EFFECTS}. Remove some.")
    _check_parts(found)
    for place, unit, effect in found:
        for name in (each.text for each in effect.tests if each.test in (Test.DURING, Test.USING)):
            _check_named(
                (*place, "if"), "effect that is used", name, chosen + [each.name for each in core_stratagems()]
            )
        if effect.reach.number and not (unit or effect.is_chosen or effect.moment.is_trigger):
            refuse(
                (*place, "for"), "an aura needs a unit to measure from, and this is the army's. Move it to that unit."
            )
        if effect.givers and not unit:
            refuse((*place, "from"), "names a unit's models, and this effect is the army's. Move it to that unit.")
        for key, names in (("from", effect.givers), ("models", effect.models * (effect.reach.meaning == Reach.UNIT))):
            for name in names if unit else ():
                if plain(name) not in (CHARACTER, LEADERS):
                    _check_named((*place, key), "model", name, [group.name for group in unit.models] if unit else [])
        for name in effect.weapons if unit and effect.reach.meaning == Reach.UNIT else ():
            carried = [weapon.name for _, weapon, _ in unit.profiles()] if unit else []
            _check_named((*place, "weapons"), "weapon", name, carried)


def _check_parts(found: list[tuple[Place, Unit | None, Effect]]) -> None:
    """One order uses all the effects of a name, in turn."""
    earlier = defaultdict[object, list[Effect]](list)
    for place, _, effect in (each for each in found if each[2].is_chosen):
        parts = earlier[place[:-1], plain(effect.name), effect.moment]
        if effect.deeds and any(deed.meaning.is_the_users for part in parts for deed in part.deeds):
            refuse(place, "nothing can follow the part of its name in which the unit acts. Put it first, or rename it.")
        if effect.target and parts and not parts[0].target:
            refuse(place, "has a `target`, and the first effect of its name has none. Put this one first.")
        parts.append(effect)


def _check_named(place: Place, what: str, name: str, known: list[str]) -> None:
    if not any(is_named(each, {plain(name)}) for each in known):
        hint = did_you_mean(name, known) or f" Choose from: {', '.join(dict.fromkeys(known)) or 'none'}."
        refuse(place, f"there is no {what} named '{name}'.{hint}")
