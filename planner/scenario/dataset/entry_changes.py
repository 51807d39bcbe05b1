"""What one step of a dataset entry does, as phrases of `do`. A key that is not understood may be a condition."""

from collections.abc import Callable
from typing import NamedTuple

from planner.scenario.dataset import Record
from planner.scenario.dataset.entry_conditions import Untranslatable
from planner.scenario.effects.changes import CHANGES
from planner.scenario.effects.phrases import plain, read_phrase


class Change(NamedTuple):
    phrase: str
    tests: tuple[str, ...] = ()
    weapon: str | None = None


SIGNS = {"add": 1, "improve": 1, "subtract": -1, "worsen": -1}
STATS = {"S": "strength", "A": "attacks", "D": "damage", "T": "toughness", "M": "move", "OC": "control"}
SKILLS = {"BS": "ranged", "WS": "melee"}
REROLLS = {"hit": "hits", "wound": "wounds", "damage": "damage", "charge": "charges", "advance": "advances"}
REROLLS |= {"attacks": "attacks", "attacks-characteristic": "attacks"}
GRANTS = {
    "benefit-of-cover": ["cover"],
    "stealth": ["stealth"],
    "lone-operative": ["lone operative"],
    "advance-6-instead-of-roll": ['advances 6"'],
    "charge-after-advance": ["charges after advancing"],
    "advance-and-charge": ["charges after advancing"],
    "shoot-after-advance": ["shoots after advancing"],
    "charge-after-fall-back": ["charges after falling back"],
    "shoot-after-fall-back": ["shoots after falling back"],
    "shoot-and-charge-after-fall-back": ["shoots after falling back", "charges after falling back"],
    "shoot-after-advance-or-fall-back": ["shoots after advancing", "shoots after falling back"],
    "charge-after-advance-or-fall-back": ["charges after advancing", "charges after falling back"],
}
MOVES = {"advance": "advancing", "fall-back": "falling back"}


def changes_of(step: Record, *, incoming: bool) -> list[Change]:
    """`incoming` if it is done to attacks against the unit."""
    kind, given = step["type"], dict(step.get("modifier") or {})
    incoming |= bool(given.pop("incoming", False))
    tests = [given.pop(key) for key in ("attack_type", "weapon_type") if given.get(key) in ("ranged", "melee")]
    if str(given.get("applies_when")).startswith("attacker-strength-greater-than"):
        tests.append("strength above toughness")
        del given["applies_when"]
    if given.get("scope") == "weapon":
        del given["scope"]
    if given.get("stat") in SKILLS:
        tests.append(SKILLS[given["stat"]])
    if kind == "feel-no-pain" and given.get("scope") == "psychic":
        tests.append(given.pop("scope"))
    weapon = given.pop("weapon_name", None)
    reader = (AGAINST_IT if incoming else ITS_OWN).get(kind)
    try:
        phrases = reader(given) if reader else []
        for phrase in phrases:
            read_phrase(phrase, CHANGES)
    except (KeyError, TypeError, ValueError):
        phrases = []
    if given or not phrases or step.keys() - {"type", "target", "modifier"}:
        raise Untranslatable(f"`do` has no phrase for its {kind.replace('-', ' ')}")
    # Only guns have `assault`, which is a change to the unit itself.
    return [Change(each, tuple(t for t in tests if (each, t) != ("assault", "ranged")), weapon) for each in phrases]


# Each reader takes from `given` the keys that it understands.


def _amount(given: Record) -> int:
    value: int = given.pop("value")
    return SIGNS[given.pop("operation")] * value


def _stat(given: Record) -> list[str]:
    stat, operation, value = given.pop("stat"), given["operation"], given.get("value")
    if given.get("unit") == "inches":
        del given["unit"]
    if (stat, operation) == ("M", "set"):
        del given["operation"]
        return [f'move {given.pop("value")}"']
    amount = _amount(given)
    if stat == "AP":  # entries disagree on the sign, so `add 1` may be either
        better = (operation, value) in (("improve", 1), ("add", -1), ("subtract", 1), ("improve", 2), ("add", -2))
        return [f"improve ap by {abs(amount)}"] * better
    if stat in (*SKILLS, "Sv"):
        return [f"{amount:+} {'save' if stat == 'Sv' else 'skill'}"] * (operation in ("improve", "worsen"))
    return [f"{amount:+} {STATS[stat]}"]


def _enemy_stat(given: Record) -> list[str]:
    stat, operation = given.pop("stat"), given.pop("operation")
    if stat == "AP" and operation in ("add", "worsen"):
        return [f"worsen enemy ap by {given.pop('value')}"]
    return [f"damage reduction {given.pop('value')}"] * ((stat, operation) == ("D", "subtract"))


def _roll(given: Record) -> list[str]:
    roll = given.pop("roll")
    if "critical_on" in given:
        return [f"critical {roll}s {given.pop('critical_on')}+"]
    if given["operation"] == "crit-on":
        del given["operation"]
        return [f"critical {roll}s {given.pop('value')}+"]
    if (roll, given["operation"]) == ("hit", "ignore-modifiers"):
        del given["operation"]
        return ["ignores hit modifiers"]
    amount = _amount(given)
    return [f"{amount:+} to {roll}"] * (amount > 0)  # a penalty of its own is mostly a defence, written amiss


def _enemy_roll(given: Record) -> list[str]:
    roll, amount = {"hit": "hit", "wound": "wounded"}[given.pop("roll")], _amount(given)
    return [f"{amount:+} to be {roll}"] * (amount < 0)


def _reroll(given: Record) -> list[str]:
    roll, which = given.pop("roll"), given.pop("subset", None) or given.pop("result_scope")
    given.pop("optional", None)
    if which == "ones":
        return [f"reroll {roll} 1s"]
    return [f"reroll {REROLLS[roll]}"] * (which in ("all-failures", "any-result"))


def _keywords(given: Record) -> list[str]:
    names = given.pop("keywords") if "keywords" in given else [given.pop("keyword")]
    value = given.pop("value", "")
    return [plain(f"{name} {value}") for name in names]


def _grant(given: Record) -> list[str]:
    name = (given.pop("grant_type") if "grant_type" in given else given.pop("ability_id")).lower()
    if name == "act-after-move":
        acts, moves = given.pop("acts"), given.pop("moves")
        return [f"{act}s after {MOVES[move]}" for act in acts for move in moves]
    return GRANTS[name]


def _feel_no_pain(given: Record) -> list[str]:
    against = {None: "", "mortal": " against mortal wounds"}[given.pop("scope", None)]
    return [f"feel no pain {given.pop('threshold')}+{against}"]


def _invulnerable(given: Record) -> list[str]:
    save = given.pop("invuln_sv") if "invuln_sv" in given else given.pop("threshold")
    return [f"invulnerable {save}+"] * (save > 2)  # a 2+ is always lost at its first failure, or lasts one phase


def _damage_reduction(given: Record) -> list[str]:
    amount = given.pop("reduction")
    return ["half damage" if amount == "half" else f"damage reduction {amount}"]


def _control(given: Record) -> list[str]:
    if given.pop("sticky", False):
        return ["keeps objectives"]
    return [f"{_amount(given):+} control"] * (given.pop("stat", "OC") == "OC")


def _falling_back(given: Record) -> list[str]:
    return ["shoots after falling back", *["charges after falling back"] * given.pop("can_charge", False)]


def _targeted_within(given: Record) -> list[str]:
    return [f'lone operative {given.pop("range")}"'] * (given.pop("gate") == "within-range")


Readers = dict[str, Callable[[Record], list[str]]]
ITS_OWN: Readers = {
    "stat-modifier": _stat,
    "roll-modifier": _roll,
    "re-roll": _reroll,
    "keyword-grant": _keywords,
    "ability-grant": _grant,
    "feel-no-pain": _feel_no_pain,
    "invulnerable-save": _invulnerable,
    "damage-reduction": _damage_reduction,
    "objective-control-modifier": _control,
    "fallback-and-act": _falling_back,
    "targeting-permission": _targeted_within,
    "charge-roll-modifier": lambda given: [f"{_amount(given):+} to charge"],
    "fight-first": lambda _: ["fights first"],
}
AGAINST_IT: Readers = {"stat-modifier": _enemy_stat, "roll-modifier": _enemy_roll}
