"""A dataset entry becomes draft effects: all of it with all of its conditions, or none of it."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError

from planner.scenario.dataset import Record
from planner.scenario.dataset.entry_changes import Change, changes_of
from planner.scenario.dataset.entry_conditions import Terms, Untranslatable, keyword_terms, terms_of
from planner.scenario.dataset.entry_doubts import doubt_of_effect, doubt_of_entry
from planner.scenario.effects.changes import CHANGES, Modifier
from planner.scenario.effects.effect import DEFENSIVE, OFFENSIVE, Effect
from planner.scenario.effects.phrases import read_phrase
from planner.scenario.known_rules import BEARER, Rule

OF_THE_ARMY = ("faction", "detachment")
LASTS = {"phase": "phase", "turn": "turn", "until-next-command-phase": "round", "battle-round": "round"}
MOMENTS = {
    ("offence", "shooting"): "shooting",
    ("offence", "fight"): "fighting",
    ("defence", "shooting"): "shot at",
    ("defence", "fight"): "attacked in melee",
    ("unit", "movement"): "moving",
    ("unit", "charge"): "charging",
}
PHASES = {"ranged": "shooting", "melee": "fight"}
AS_THE_PHASE_BEGINS = ("on-unit-selected", "selected-to-fight", "selected-to-shoot")  # triggers that `when` implies


class Step(NamedTuple):
    terms: Terms
    change: Change
    whom: str  # the dataset's word
    inches: int = 0  # of an aura


def translated(entry: Record, name: str, stratagem: Record | None = None) -> Rule:
    """`stratagem` is the record with its cost and phases."""
    try:
        if doubt := doubt_of_entry(entry):
            raise Untranslatable(doubt)
        effects = [Effect.model_validate({"name": name, "draft": True} | each) for each in _effects(entry, stratagem)]
        if doubt := next(filter(None, (doubt_of_effect(entry, each) for each in effects)), None):
            raise Untranslatable(doubt)
    except Untranslatable as reason:
        return Rule(name, note=str(reason))
    except ValidationError:
        return Rule(name, note="its conditions and changes do not go together in an effect")
    return Rule(name, effects)


def _effects(entry: Record, stratagem: Record | None) -> list[Record]:
    steps = list(_steps(entry["effect"], Terms()))
    trigger, kind = entry.get("trigger"), entry["ability_type"]
    if trigger and not (stratagem and isinstance(trigger, dict) and _is_implied(trigger)):
        raise Untranslatable("`when` cannot say what triggers it")
    if entry["scope"].keys() - {"duration", "range", "range_inches"} or (kind == "stratagem") != bool(stratagem):
        raise Untranslatable("the dataset's entry does not say which units have it")
    # Those of an enhancement say only who may take it.
    keywords = keyword_terms(entry.get("applies_to") or {}) if kind in (*OF_THE_ARMY, "stratagem") else ()
    usage = _usage(entry, stratagem, steps)
    phases: list[str] = stratagem["phases"] if stratagem else [""]
    effects = []
    for phase in phases:
        parts = [_part(step, kind, keywords, phase) for step in steps if not phase or _fits(step, phase)]
        effects += [each | usage for each in _merged(parts)]
    if not effects or (stratagem and not all(any(_fits(step, phase) for phase in phases) for step in steps)):
        raise Untranslatable("`when` cannot say when it is used")
    for each in effects:
        if usage and each["lasts"] == "phase" and each.get("when") == "moving":
            each["lasts"] = "turn"  # since it may bear on shooting or charging after the move
    return [each | _turn(each, stratagem) for each in effects]


def _is_implied(trigger: Record) -> bool:
    return trigger["event"] in AS_THE_PHASE_BEGINS and trigger.keys() <= {"event", "subject", "optional"}


def _steps(node: Record, terms: Terms, aura: int = 0) -> Iterator[Step]:
    kind, given = node["type"], node.get("modifier") or {}
    if kind == "conditional":
        yield from _steps(node["effect"], terms & terms_of(node["condition"]), aura)
    elif kind in ("sequence", "rules-bundle"):
        for each in node["steps"]:
            yield from _steps(each, terms, aura)
    elif kind == "aura" and given.keys() == {"effect", "range", "recipient_filter"} and terms == Terms():
        if node["target"] != "friendly-within-aura" or not isinstance(given["range"], int):
            raise Untranslatable("`for` cannot say whom it reaches")
        yield from _steps(given["effect"], Terms(keywords=keyword_terms(given["recipient_filter"])), given["range"])
    else:
        for change in changes_of(node, incoming=node.get("target") == "attacker"):
            yield Step(terms, change, node.get("target", ""), aura)


def _usage(entry: Record, stratagem: Record | None, steps: list[Step]) -> Record:
    usage, duration = entry.get("usage") or {}, entry["scope"]["duration"]
    found: Record = {"cost": stratagem["cp_cost"]} if stratagem else {}
    if stratagem and stratagem["timing"] != "once-per-phase":
        found["uses"] = stratagem["timing"].replace("-", " ")
    if any(step.terms.once_a_battle for step in steps) or (usage.get("count") == 1 and usage.get("per") != "army"):
        found["uses"] = "once a battle"
    elif usage:
        raise Untranslatable("`uses` cannot say how often it may be used")
    if found and duration not in LASTS:
        raise Untranslatable("the dataset's entry does not say how long it lasts")
    return found and found | {"lasts": LASTS[duration]}


def _side(change: Change) -> str:
    meaning = read_phrase(change.phrase, CHANGES).meaning
    if not isinstance(meaning, Modifier):
        return "deed"
    return "offence" if meaning.field in OFFENSIVE else "defence" if meaning.field in DEFENSIVE else "unit"


def _terms(step: Step) -> Terms:
    """A kind of weapon is a phase, since `when: shooting` also holds for overwatch."""
    terms = step.terms & Terms(step.change.tests)
    for test in set(terms.tests) & PHASES.keys():
        terms &= Terms(phase=PHASES[test])
    return Terms(tuple(test for test in terms.tests if test not in PHASES), terms.keywords, terms.phase)


def _fits(step: Step, phase: str) -> bool:
    return _terms(step).phase in (None, phase) and (_side(step.change), phase) in MOMENTS


def _part(step: Step, kind: str, keywords: tuple[str, ...], phase: str) -> Record:
    terms, side = _terms(step), _side(step.change)
    tests, wanted = list(dict.fromkeys(terms.tests)), " + ".join(dict.fromkeys(keywords + terms.keywords))
    if side == "defence" and any(test.removeprefix("not ").startswith("target") for test in tests):
        raise Untranslatable("the dataset's entry does not say whether the target is the unit or its attacker")
    part: Record = {"do": [step.change.phrase], "if": tests, "weapons": [*filter(None, [step.change.weapon])]}
    if side == "deed":
        if terms.phase not in (None, "command"):
            raise Untranslatable("`when` cannot say when it happens")
        part["when"] = "command phase"
    elif phase := phase or terms.phase or "":
        if (side, phase) not in MOMENTS:
            raise Untranslatable("`when` cannot say when it holds")
        part["when"] = MOMENTS[side, phase]
    if kind in (*OF_THE_ARMY, "stratagem") and not wanted:
        raise Untranslatable("the dataset's entry does not say which units have it")
    if step.inches and kind not in (*OF_THE_ARMY, "stratagem") and wanted:
        return part | {"for": f'friendly {wanted} within {step.inches}"'}
    if step.inches or step.whom not in (
        "unit",
        "self",
        "bearer",
        "attacker",
        *["all-friendly"] * (kind in OF_THE_ARMY),
    ):
        raise Untranslatable("the dataset's entry does not say whom it reaches")
    if kind in OF_THE_ARMY:
        return part | {"for": f"friendly {wanted}"}
    part["if"] = [f"has keyword {wanted}"] * bool(wanted) + tests
    # Entries say `unit` of a character's own bonuses too. Those that it shares hold while it leads.
    is_own = step.whom in ("self", "bearer") or (kind == "unit" and side != "deed" and "led" not in tests)
    return part | {"models": [BEARER] * (is_own and kind != "stratagem")}


def _merged(parts: list[Record]) -> list[Record]:
    """Parts that differ only in what they do are one effect."""
    merged: dict[str, Record] = {}
    for part in parts:
        whole = merged.setdefault(repr(part | {"do": None}), part | {"do": []})
        whole["do"] += [each for each in part["do"] if each not in whole["do"]]
    return list(merged.values())


def _turn(effect: Record, stratagem: Record | None) -> Record:
    """Both sides fight in each turn, and the other moments belong to one."""
    turn, when = stratagem and stratagem["player_turn"], effect.get("when")
    if turn in (None, "either"):
        return {}
    if when in ("fighting", "attacked in melee"):
        return {"if": list(dict.fromkeys([*effect["if"], "own turn" if turn == "your-turn" else "not own turn"]))}
    if (when == "shot at") == (turn == "your-turn"):
        raise Untranslatable("`when` cannot say when it is used")
    return {}
