"""As many abilities as the limits on effects have room for."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from planner.scenario import limits
from planner.scenario.ability_audit import missing_from
from planner.scenario.effects.effect import DEFENSIVE, OF_THE_UNIT, OFFENSIVE, Effect, core_stratagems
from planner.scenario.effects.scopes import Reach
from planner.scenario.known_rules import Rule

# What may reach one unit is shared out between its own effects, its army's, those of three enemies and the core ones.
FROM_ITSELF, FROM_FRIENDS, FROM_AN_ENEMY = (limits.RECEIVED_EFFECTS * share // 15 for share in (3, 5, 2))


class Held(NamedTuple):
    unit: int | None  # its place in the army, or None for a rule of the army's
    rule: Rule
    corrected: bool = False


def within_limits(abilities: list[Held]) -> list[Held]:
    """The player's corrections get room first, and drafts last. What is left over loses its effects."""
    kept, used = list(abilities), Counter[tuple[object, int]]()
    ranks = [(not each.corrected, any(effect.draft for effect in each.rule.effects)) for each in abilities]
    for index in sorted(range(len(kept)), key=ranks.__getitem__):
        unit, rule, corrected = kept[index]
        needed = Counter(room for effect in rule.effects for room in _room_for(effect, unit, corrected=corrected))
        if all(used[room] + number <= room[1] for room, number in needed.items()):
            used += Counter(room for effect in rule.effects for room in _room_for(effect, unit, corrected=False))
        else:
            kept[index] = Held(unit, Rule(rule.name, note="the army is at a limit on the number of effects"))
    return _without_orphans(kept)


def _room_for(effect: Effect, unit: int | None, *, corrected: bool) -> Iterator[tuple[object, int]]:
    """Each thing that the effect counts towards, with its limit. A player is held only to those of the file."""
    yield "army", limits.ARMY_EFFECTS
    yield unit, limits.EFFECTS
    if effect.is_chosen:
        yield "chosen", limits.CHOSEN_EFFECTS - len(core_stratagems())
    reach = effect.aim.meaning if effect.reach.meaning == Reach.TARGET else effect.reach.meaning
    for kind, fields in enumerate(() if corrected else (OFFENSIVE, DEFENSIVE, OF_THE_UNIT)):
        if any(field in fields for field, _ in effect.modifiers):
            if reach == Reach.UNIT and unit is not None:
                yield (kind, unit), FROM_ITSELF
            else:
                yield ((kind, "enemies"), FROM_AN_ENEMY) if reach == Reach.ENEMIES else ((kind, "all"), FROM_FRIENDS)


def _without_orphans(abilities: list[Held]) -> list[Held]:
    """`during X` needs the army to have X."""
    effects = [effect for each in abilities for effect in each.rule.effects]
    for index, (unit, rule, _) in enumerate(abilities):
        for name in filter(None, (missing_from(effects, effect) for effect in rule.effects)):
            orphan = Held(unit, Rule(rule.name, note=f"it depends on '{name}', which the army lacks"))
            return _without_orphans([*abilities[:index], orphan, *abilities[index + 1 :]])
    return abilities
