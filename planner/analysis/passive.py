"""An effect as it is while in force: with no order, cost, roll or range, and no condition on the state of the table."""

from collections.abc import Iterator

from planner.scenario.effects.changes import Modifier, read_change
from planner.scenario.effects.checks import is_named
from planner.scenario.effects.conditions import Condition, Test
from planner.scenario.effects.effect import DEFENSIVE, OFFENSIVE, Effect
from planner.scenario.effects.moments import When
from planner.scenario.effects.scopes import Reach

OF_ATTACKS = OFFENSIVE | DEFENSIVE
OF_TARGETING = {"targeted_within"}  # of all that changes the unit itself, only this matters to an attack
FACTS = {Test.KEYWORDS: "has keyword {.text}", Test.LED: "led", Test.MODELS: "at least {.number} models"}  # of a unit
WEAPONS_AT = {
    When.SHOOTING: "ranged",
    When.SHOT_AT: "ranged",
    When.FIGHTING: "melee",
    When.ATTACKED_IN_MELEE: "melee",
}
RECIPIENTS = {  # with no keywords, and with some
    Reach.FRIENDS: ("friends", "friendly"),
    Reach.OTHER_FRIENDS: ("other friends", "other friendly"),
    Reach.ENEMIES: ("enemies", "enemy"),
}


def bears_on_attacks(effect: Effect) -> bool:
    return any(field in OF_ATTACKS | OF_TARGETING for field, _ in effect.modifiers)


def as_passive(effect: Effect) -> Iterator[Effect]:
    """What it does to attacks, and then what it does to targeting, which can depend on neither weapon nor enemy."""
    kept = {"name": effect.name, "for": _recipients(effect), "from": effect.givers, "models": effect.models}
    own, of_the_attack = _conditions(effect)
    if phrases := _phrases(effect, OF_ATTACKS):
        yield Effect.model_validate(kept | {"if": own + of_the_attack, "weapons": effect.weapons, "do": phrases})
    if phrases := _phrases(effect, OF_TARGETING):
        yield Effect.model_validate(kept | {"if": own, "do": phrases})


def supposing_used(effect: Effect, used: list[Effect]) -> Effect | None:
    """Without its conditions that one of these is in use. None if it asks that one is not."""
    conditions = []
    for text, test in zip(effect.conditions, effect.tests, strict=True):
        if not (test.test in (Test.DURING, Test.USING) and any(is_named(each.name, {test.text}) for each in used)):
            conditions.append(text)
        elif test.negated:
            return None
    return effect.model_copy(update={"conditions": conditions})


def _phrases(effect: Effect, fields: set[str]) -> list[str]:
    meanings = {phrase: read_change(phrase).meaning for phrase in effect.do}
    return [phrase for phrase, it in meanings.items() if isinstance(it, Modifier) and it.field in fields]


def _recipients(effect: Effect) -> str:
    """Every unit that it could reach, were that one near enough or picked."""
    reach = effect.aim if effect.reach.meaning == Reach.TARGET else effect.reach
    if reach.meaning == Reach.UNIT:
        return "unit"
    everyone, some = RECIPIENTS[reach.meaning]
    return f"{some} {reach.text}" if reach.text else everyone


def _conditions(effect: Effect) -> tuple[list[str], list[str]]:
    """Those about who the recipient is, and those about the weapon and who the enemy is."""
    reach, aim = effect.reach.meaning, effect.aim
    facts = [test for test in effect.tests if test.test in FACTS]
    own = [_in_words(test) for test in facts if not test.of_other]
    other = [_in_words(test) for test in facts if test.of_other]
    if effect.is_chosen and reach != Reach.UNIT:  # they were about its user
        own = []
    if reach == Reach.TARGET:  # the unit that is picked receives it
        own, other = other, []
    elif aim.meaning == Reach.FRIENDS:
        other = []
    elif aim.text:
        other.append(f"has keyword {aim.text}")
    weapon = [text for text, test in zip(effect.conditions, effect.tests, strict=True) if test.is_of_the_weapon]
    weapon += filter(None, [WEAPONS_AT.get(effect.moment)])
    return own, [*(f"target {each}" for each in other), *dict.fromkeys(weapon)]


def _in_words(test: Condition) -> str:
    return "not " * test.negated + FACTS[test.test].format(test)
