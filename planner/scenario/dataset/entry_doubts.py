"""Signs that a dataset entry has lost a condition. Such an entry is never translated."""

import re
from functools import cache

from planner.scenario.dataset import Record, records
from planner.scenario.effects.effect import OFFENSIVE, Effect
from planner.scenario.effects.moments import When
from planner.scenario.keywords import COMMON

# Any other note tells, in prose, of something that the entry leaves out.
HARMLESS_NOTE = re.compile(
    r"community-authored from [\w ]+( \(provisional 11e\))?(; see #\d+)?"
    r"|defensive ability \(skipped for damage calc\)"
    r"|Target must not have been selected to \w+ this phase"
    r"|Used when the unit is selected to (shoot|fight)"
    r"|Worsen the AP of attacks targeting the unit by 1 until the attacking unit finishes its attacks"
)
NEVER_FOR_NOTHING = OFFENSIVE | {
    "be_hit",
    "be_wounded",
    "move",
    "toughness",
    "cover",
    "targeted_within",
    "feel_no_pain",
}
KINDS_OF_TARGET = {*COMMON, "chaos", "daemon"}  # any other keyword is that of the bearer, taken for the target's
OF_THE_WEAPON = ("ranged", "melee")


def doubt_of_entry(entry: Record) -> str | None:
    note = entry.get("community_notes")
    if entry.get("disputed"):
        return "the dataset marks its entry as disputed"
    if note and not HARMLESS_NOTE.fullmatch(note):
        return "the dataset notes that its entry is not the whole rule"
    if entry["name"].endswith("(Bondsman)"):
        return "the dataset's entry does not say whom it reaches"
    return None


def doubt_of_effect(entry: Record, effect: Effect) -> str | None:
    """Of the effect that one part of the entry would be."""
    scope, kind = entry["scope"], entry["ability_type"]
    has_a_range = scope["range"] not in ("unit", "self", "attached", "any-on-battlefield") or "Aura" in entry["name"]
    if has_a_range and not effect.reach.number:
        return "the dataset's entry has a range, and does not say of what"
    if any(set(test.text.split("/")) - KINDS_OF_TARGET for test in effect.tests if test.of_other and test.text):
        return "the dataset's entry does not say whose keyword counts"
    if "once per" in entry["name"].lower() and not effect.uses:
        return "the dataset's entry does not say how often it may be used"
    if effect.is_chosen:
        return None
    tests = [test for test in effect.conditions if test not in OF_THE_WEAPON]
    if entry["behavior"] == "activated" or scope["duration"] == "one-use":
        return "the dataset's entry does not say how often it may be used"
    if scope["duration"] not in ("permanent", "battle") and not set(tests) - {"led", "own turn"}:
        return "the dataset's entry lasts for a time, and does not say what starts it"
    fields = {field for field, _ in effect.modifiers}
    if fields & OFFENSIVE and effect.moment == When.ALWAYS and not effect.weapons and not set(tests) - {"led"}:
        return "the dataset's entry does not say whether it is for shooting or for fighting"
    if kind != "unit":
        return None
    if tests == ["led"] and any(field == "feel_no_pain" and roll < 5 for field, roll in effect.modifiers):
        return "the dataset's entry does not say against what it holds"
    if "led" in tests and _characters().isdisjoint(entry.get("unit_ids") or []):
        return "the dataset's entry does not say what it does for the unit's leader alone"
    # A bonus that a datasheet always had would be in its profiles.
    if not (tests or effect.reach.number) and NEVER_FOR_NOTHING & fields:
        return "the dataset's entry has no condition, where a datasheet's bonus nearly always has one"
    if not entry.get("community_notes") and any(test.startswith("below") for test in tests):
        return "the dataset's entry does not say whose strength counts"
    return None


@cache
def _characters() -> set[str]:
    return {unit["id"] for unit in records("units") if "Character" in unit["keywords"]}
