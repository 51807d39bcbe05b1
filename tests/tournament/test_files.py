"""Tournament scenarios: writing them by hand, generating them, and the commands that take them."""

import re
from pathlib import Path

import pytest

from planner import Battle, InputError, generate_scenario, load_scenario, play_battle, save_scenario
from planner.scenario.dataset import records
from planner.scenario.dataset.layouts import layout_names, load_layout
from planner.scenario.dataset.missions import Unscorable, mission_names, primaries, read_card, tactical_deck
from planner.scenario.files import bundled_scenarios
from planner.scenario.regions import Sites
from tests.importing.lists import ability, as_json, hero, read, roster, squad, troopers

SAMPLE = bundled_scenarios()["drop-zone"].read_text(encoding="utf-8")
LIST = """
    Raid (1000 points)

    Orks

    BATTLELINE

    Boyz (80 points)

    Gretchin (40 points)

    Deffkoptas (80 points)

    Trukk (70 points)

    Deff Dread (120 points)
"""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "rules: tournament",
            "rules: classic",
            "cards: the classic rules have no use for this. Add `rules: tournament`",
        ),
        ("rules: tournament", "rules: matched", "rules: should be 'classic' or 'tournament'"),
        ("embarked: Carrier", "embarked: Crawler", "Red has no transport named 'Crawler'"),
        ("transport: 10", "transport: 7", "has room for 7 models, not 8"),
        ("transport: 10", "transport: {capacity: 10, excludes: infantry}", "cannot carry 'Assault squad'"),
        ("at: [31, 6]", "reserve: true", "315 of its 470 points in reserve"),
        ("hand: [High ground,", "hand: [High grond,", "no card named 'High grond'. Did you mean 'High ground'?"),
        ("hand: [High ground,", "hand: [Both pads,", "has 'Both pads' twice"),
        ("hand: [High ground,", "fixed: [High ground,", "up to 2 fixed cards, or else tactical ones"),
        ("per: actions", "per: deeds", "count: should be 'objective-points'"),
        ("least: 3}", "least: 3, most: 2}", "it can never be paid"),
        ("zone: [[0, 0], [44, 0], [44, 8], [0, 8]]", "", "Missions need every side's deployment zone"),
        ("[44, 8], [0, 8]]", "[45, 8], [0, 8]]", "is off the 44 × 30 table"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, cause):
    Path("mine.yaml").write_text(SAMPLE.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(InputError, match=rf"^mine.yaml:\d+: .*{re.escape(cause)}"):
        load_scenario("mine.yaml")


def test_letter_case_makes_no_difference_and_a_saved_file_loads_the_same():
    text = re.sub(
        r"(?m)(?<=rules: )\w+|(?<=among: )[\w-]+|(?<=embarked: )\w+|(?<=primary: ).*|deep strike",
        lambda m: m[0].upper(),
        SAMPLE,
    )
    Path("loud.yaml").write_text(text, encoding="utf-8")
    save_scenario(load_scenario("loud.yaml"), "again.yaml")
    one, other = (play_battle(load_scenario(name), ["script"] * 2, record=True) for name in ("drop-zone", "again.yaml"))
    assert one.battle.replay() == other.battle.replay()


def test_imports_bring_capacities_and_abilities_that_every_model_has():
    assert {unit.name: unit.transport and unit.transport.capacity for unit in read(LIST)[0].units}["Trukk"] == 12
    hold = ability(
        "Transport", "This model has a transport capacity of 6 models. It cannot transport Jump Pack models."
    )
    truck = squad(troopers(1), hold, name="Truck", keywords=("Vehicle", "Transport"))
    assert read(as_json(roster(truck)))[0].units[0].transport.model_dump(exclude={"carries"}) == {
        "capacity": 6,
        "excludes": ["jump pack"],
    }
    leader = hero(rules=['Scouts 6"'], associations=[{"name": "Leading", "to": "squad"}])
    led = read(as_json(roster(squad(troopers(5), rules=["Deep Strike", 'Scouts 9"'], id="squad"), leader)))[0].units[0]
    assert led.abilities == ['scouts 6"', "deep strike (Line squad only)"]


@pytest.fixture
def generate(warplan):
    Path("list.txt").write_text(LIST)
    assert warplan("import", "list.txt", "-o", "orks.yaml").code == 0
    return lambda *options: warplan("generate", "--armies", "orks.yaml", "orks.yaml", "-o", "game.yaml", *options)


def test_two_armies_get_a_position_with_reserves_passengers_and_the_layouts_missions(warplan, generate):
    assert "Burden of Trust, A Tempting Target, Beacon" in " ".join(
        generate("--layout", "take-vs-disrupt-1").err.split()
    )
    game = load_scenario("game.yaml")
    assert [side.primary for side in game.sides] == ["Determined Acquisition", "Death Trap"]
    assert [(len(side.hand), len(side.deck)) for side in game.sides] == [(2, 13), (0, 15)]
    assert [unit.location for unit in game.sides[0].units] == ["embarked", "table", "reserve", "table", "table"]
    assert warplan("solve", "game.yaml", "--iterations", 10, "--json").json["engine"] == "fast-downward"


def test_deployment_may_be_left_to_the_battle(warplan, generate):
    generate("--undeployed", "--mission", "Sabotage", "--secondaries", "assassination, Bring It Down")
    assert load_scenario("game.yaml").sides[1].fixed == ["Assassination", "Bring It Down"]
    red = warplan("play", "game.yaml", "--agents", "script,script", "--json").json["sides"][0]
    assert [red["actions"][each] for each in ("deploy", "reserve", "embark")] == [3, 1, 1] and red["actions"]["arrive"]
    assert sum(red["actions"].values()) == sum(red["orders"].values())
    for command in (
        ("solve",),
        ("compile", "-o", "pddl"),
        ("compile", "--priced", "-o", "pddl"),
        ("compare", "--turn", "--agents", "script,random"),
    ):
        refused = warplan(*command, "game.yaml")
        assert refused.code == 2 and "yet to be deployed" in refused.err


def test_classic_is_still_to_be_had(generate):
    generate("--rules", "classic", "--layout", "take-vs-disrupt-1")
    assert not re.search(
        r"(?m)^(rules|cards)|reserve:|zone:|kind: light", Path("game.yaml").read_text(encoding="utf-8")
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--mission", "sabotag"), "Did you mean 'sabotage'?"),
        (("--mission", "sabotage", "--rules", "classic"), "need the tournament rules"),
        (("--secondaries", "cleanse,plunder"), "'cleanse' is not a fixed secondary"),
        (("--secondaries", "assassination"), "2 different cards"),
        (("--rules", "house"), "no rules named 'house'"),
    ],
)
def test_bad_terms_are_refused(generate, options, cause):
    result = generate(*options)
    assert result.code == 2 and cause in " ".join(result.err.split())


@pytest.mark.parametrize("name", mission_names())
def test_every_primary_is_played_and_scored(name):
    game = generate_scenario(6, seed=1, layout="take-vs-take-1", mission=name)
    battle = play_battle(game, ["script", "random"], seed=1, record=True).battle
    assert any(
        step.text.startswith("Red scores") and step.text.endswith(game.sides[0].primary)
        for step in battle.replay().steps
    )
    assert game.sides[1].primary == primaries(name)[1].name


def test_a_card_with_a_part_that_we_cannot_read_is_not_read():
    card = next(each for each in records("mission_cards") if each["id"] == "unstoppable-force")
    first = card["awards"][0]
    for award in (
        first | {"when": first["when"] | {"parameters": first["when"]["parameters"] | {"keyword": "vehicle"}}},
        {key: value for key, value in first.items() if key != "when"},
    ):
        with pytest.raises(Unscorable):
            read_card(card | {"awards": [award]})
    assert len(tactical_deck()[0]) == 15


@pytest.mark.parametrize("name", [name for name in layout_names() if load_layout(name).mission][::5])
def test_each_side_of_a_layout_has_its_own_home(name):
    game = generate_scenario(1, layout=name, rules="tournament")
    red, blue = map(Sites(game).regions, range(2))
    assert len(red["home"]) == 1 and red["enemy-home"] == blue["home"] != red["home"]
    assert red["home"] <= blue["enemy-territory"] - red["enemy-territory"]
    assert Battle(game).hand(0) == sorted(game.sides[0].hand, key=game.card_number)
