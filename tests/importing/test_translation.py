"""Dataset entries as drafts, and the corrections that ship. The entries here are made up, in the dataset's form."""

import pytest

from planner.scenario.dataset import records
from planner.scenario.dataset.translation import translated
from planner.scenario.importing.corrections import factions

REROLL = {"type": "re-roll", "target": "unit", "modifier": {"roll": "wound", "subset": "all-failures"}}
STRATAGEM = {"cp_cost": 2, "timing": "once-per-phase", "phases": ["shooting", "fight"], "player_turn": "either"}


def given(kind, **parameters):
    return {"type": kind, "parameters": parameters}


def only_if(*conditions, then=REROLL):
    return {"type": "conditional", "condition": {"operator": "and", "operands": list(conditions)}, "effect": then}


def entry(effect, duration="permanent", range="unit", **keys):
    scope = {"duration": duration, "range": range}
    return {"name": "Trial", "ability_type": "unit", "behavior": "passive", "scope": scope, "effect": effect} | keys


SHOOTING, CHARGED = given("phase-is", phase="shooting"), given("charged-this-turn")
LARGE = {"operator": "or", "operands": [given("target-has-keyword", keyword=each) for each in ("MONSTER", "Vehicle")]}


def words(entry, stratagem=None):
    rule = translated(entry, "Trial", stratagem)
    assert all(effect.draft for effect in rule.effects)
    return [effect.in_words() for effect in rule.effects]


def test_every_condition_is_carried_over():
    found = words(entry(only_if(SHOOTING, CHARGED, {"operator": "not", "operands": [LARGE]})))
    assert found == ["when shooting, if charged and not target has keyword monster/vehicle, for bearer: reroll wounds"]


def test_a_detachment_rule_reaches_only_the_units_that_it_names():
    units = {"required_keywords": ["Orks"], "excluded_keywords": ["Vehicle"]}
    found = words(entry(only_if(SHOOTING), ability_type="detachment", applies_to=units))
    assert found == ["when shooting, for friendly orks + non-vehicle: reroll wounds"]


def test_a_stratagem_has_its_cost_and_an_effect_for_each_phase():
    numbing = {"type": "feel-no-pain", "target": "unit", "modifier": {"threshold": 6}}
    trial = entry(numbing, "phase", ability_type="stratagem", applies_to={"required_keywords": ["Infantry"]})
    assert words(trial, STRATAGEM) == [
        f"2 CP, when {moment}, if has keyword infantry: feel no pain 6+, for the phase"
        for moment in ("shot at", "attacked in melee")
    ]


@pytest.mark.parametrize(
    ("trial", "reason"),
    [
        (entry(only_if(CHARGED, given("disembarked-from-transport"))), "disembarked from transport"),
        (entry(only_if(given("charged-this-turn", distance=9))), "cannot say its condition"),
        (entry(only_if({"operator": "or", "operands": [CHARGED, LARGE]})), "one of its conditions"),
        (entry(only_if(given("target-has-keyword", keyword="A"))), "lost the kind of target"),
        (entry(only_if(given("target-has-keyword", keyword="SPOTTED"))), "no unit's keyword"),
        (entry(only_if(CHARGED, then=REROLL | {"modifier": REROLL["modifier"] | {"uses": 1}})), "no phrase"),
        (entry(only_if(CHARGED, then={"type": "sequence", "steps": [REROLL, {"type": "flyover"}]})), "flyover"),
        (entry(only_if(CHARGED), community_notes="[APPROX] Only near a banner."), "not the whole rule"),
        (entry(only_if(CHARGED), disputed=True), "disputed"),
        (entry(only_if(CHARGED), range="aura-9"), "has a range"),
        (entry(only_if(CHARGED), behavior="activated"), "how often"),
        (entry(only_if(CHARGED), trigger={"event": "on-model-destroyed"}), "triggers"),
        (entry(only_if(SHOOTING), "turn"), "what starts it"),
        (entry(only_if(SHOOTING)), "has no condition"),
        (entry(only_if(SHOOTING), ability_type="detachment"), "which units"),
    ],
)
def test_an_entry_with_a_condition_that_is_lost_or_cannot_be_said_is_ignored_whole(trial, reason):
    rule = translated(trial, "Trial")
    assert (rule.effects, reason in rule.note) == ((), True), rule.note


def test_each_entry_of_the_dataset_gets_effects_or_a_reason():
    costs = {each["ability_id"]: each for each in records("stratagems")}
    rules = [translated(each, "Trial", costs.get(each["ability_id"])) for each in records("abilities")]
    assert all(bool(rule.effects) != bool(rule.note) for rule in rules)
    assert sum(bool(rule.effects) for rule in rules) > 250


def test_each_correction_is_valid_and_has_effects_or_a_reason():
    for each in (each for faction in factions() for each in faction.army + faction.stratagems + faction.units):
        assert bool(each.rule(each.name[0]).effects) != bool(each.ignored), each.name
        assert not (each.lacks and each.ignored), each.name
