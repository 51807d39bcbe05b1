"""What the switches make of the sides' effects."""

import pytest

from planner import InputError, Scenario
from planner.analysis.switches import Switches, switched
from planner.scenario.files import checked_scenario
from tests.builders import gun, scenario_data, unit

STRATAGEM = {"name": "It", "cost": 1, "when": "command phase", "do": "+1 to hit"}


def sides_after(switches, *effects):
    data = scenario_data([unit("A", (5, 5), gun())], [unit("B", (20, 5))], rules="tournament")
    data["sides"][0]["effects"] = list(effects)
    changed = checked_scenario(switched(Scenario.model_validate(data), switches, attacking={0}))
    return [[effect.in_words() for effect in side.effects] for side in changed.sides]


@pytest.mark.parametrize(
    ("keys", "passive"),
    [
        ({"roll": "4+", "lasts": "round"}, "for unit: +1 to hit"),
        (
            {"when": "shooting", "if": ["has keyword infantry", "on an objective", "target is not led", "psychic"]},
            "if has keyword infantry and target not led and psychic and ranged, for unit: +1 to hit",
        ),
        ({"if": "has keyword character", "for": 'friendly orks within 6"'}, "for friendly orks: +1 to hit"),
        ({"if": ['target within 9"', "target at least 6 models"]}, "if target at least 6 models, for unit: +1 to hit"),
        ({"for": 'other friends within 6"'}, "for other friends: +1 to hit"),
        (
            {"target": 'friendly vehicle within 3"', "if": "target has keyword non-titanic"},
            "if has keyword non titanic, for friendly vehicle: +1 to hit",
        ),
        ({"target": 'enemy within 12"', "do": "-1 to hit"}, "for enemies: -1 to hit"),
        (
            {"target": "enemy monster/vehicle", "for": "army"},
            "if target has keyword monster/vehicle, for friends: +1 to hit",
        ),
        ({"when": "shot at", "do": ['lone operative 18"', "+2 move"]}, 'for unit: lone operative 18"'),
    ],
)
def test_an_effect_that_is_switched_on_keeps_only_who_and_what_it_is_for(keys, passive):
    assert sides_after(Switches(on=["it"]), STRATAGEM | keys) == [[passive], []]


def test_effects_that_wait_for_another_follow_it():
    shout = {"name": "Waaagh!", "uses": "once a battle", "when": "command phase", "do": "+1 move"}
    during = {"name": "Frenzy", "if": ["during Waaagh!", "melee"], "do": "+1 attack"}
    otherwise = {"name": "Calm", "if": "not during Waaagh!", "do": "+1 to hit"}
    assert sides_after(Switches(on=["WAAAGH!"]), shout, during, otherwise) == [["if melee: +1 attack"], []]


def test_of_alternatives_one_must_be_named():
    pacts = [STRATAGEM | {"name": f"Pact ({it})", "one_of": "Pact", "do": it} for it in ("lethal hits", "lance")]
    with pytest.raises(InputError, match=r"Name one of: Pact \(lethal hits\), Pact \(lance\)"):
        sides_after(Switches(on=["pact"]), *pacts)
    assert sides_after(Switches(on=["pact (lance)"]), *pacts)[0][1] == "for unit: lance"


def test_phrases_go_to_the_side_that_they_are_for_and_an_effect_can_be_removed():
    switches = Switches(off=["aim"], phrases=["-1 to Hit, Feel No Pain 5+", "lone operative"])
    assert sides_after(switches, {"name": "Aim", "do": "reroll hits"}) == [
        ["-1 to hit"],
        ["feel no pain 5+", "lone operative"],
    ]
