"""Effects and their switches in `matrix` and `odds`. The usual gun hits on 3+ and wounds on 4+."""

import pytest
from pytest import approx

import planner
from tests.builders import blade, gun, scenario, tank, unit
from tests.cli.armies import army, damage

PLAIN, BETTER, WORSE = (4 / 6) / 2, (5 / 6) / 2, (3 / 6) / 2  # the mean wounds, by the roll to hit
AIM = {"name": "Aim", "do": "+1 to hit"}
ORDERED = {"cost": 1, "when": "command phase"}


def armies(*, ours=(), captain=(), theirs=(), truck=()):
    """The pairs are the captain against the mob and the truck, and then the tank against each."""
    weapons = gun(), blade()
    army(
        "ours.yaml", unit("Captain", None, *weapons, effects=[*captain]), tank("Tank", None, *weapons), effects=[*ours]
    )
    smoky = tank("Truck", None, keywords=["vehicle", "smoke"], effects=[*truck])
    army("theirs.yaml", unit("Mob", None, wounds=10), smoky, effects=[*theirs])


@pytest.mark.parametrize("owner", ["ours", "captain"])
def test_an_effect_on_the_whole_army_applies_unless_it_is_switched_off(warplan, owner):
    armies(**{owner: [AIM | {"for": "army"}]})
    assert damage(warplan) == approx([BETTER] * 4)
    assert damage(warplan, "--without", "AIM") == approx([PLAIN] * 4)


def test_an_aura_reaches_another_unit_only_if_it_is_switched_on(warplan):
    armies(captain=[AIM | {"for": 'friends within 99"'}])
    assert damage(warplan) == approx([BETTER, BETTER, PLAIN, PLAIN])
    assert damage(warplan, "--with", "aim") == approx([BETTER] * 4)


def test_an_enemys_aura_works_only_on_those_who_face_it_within_its_range(warplan):
    armies(truck=[{"name": "Dread", "for": 'enemies within 12"', "do": "-1 to hit"}])
    assert damage(warplan) == approx([PLAIN, WORSE] * 2)
    assert damage(warplan, "--distance", 13) == approx([PLAIN] * 4)


@pytest.mark.parametrize(
    ("condition", "holds", "fails"),
    [
        ("charged", ["--charged"], ["--melee"]),
        ('target within 9"', ["--distance", 9], []),
        ("stationary", [], ["--moved"]),
        ("engaged", ["--melee"], []),
        ("on an objective", ["--with", "Aim"], []),
    ],
)
def test_a_condition_follows_the_switches(warplan, condition, holds, fails):
    armies(ours=[AIM | {"if": condition}])
    assert damage(warplan, *holds) == approx([BETTER] * 4)
    assert damage(warplan, *fails) == approx([PLAIN] * 4)


def test_a_stratagem_is_off_until_switched_on_and_then_keeps_to_its_keywords_and_weapons(warplan):
    armies(ours=[AIM | {"cost": 1, "when": "shooting", "if": ["has keyword infantry", "target has keyword vehicle"]}])
    assert damage(warplan) == approx([PLAIN] * 4)
    assert damage(warplan, "--with", "Aim") == approx([PLAIN, BETTER, PLAIN, PLAIN])
    assert damage(warplan, "--with", "Aim", "--melee") == approx([PLAIN] * 4)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"target": 'friendly vehicle within 3"'}, [PLAIN, PLAIN, BETTER, BETTER]),
        ({"target": "enemy vehicle", "for": "army"}, [PLAIN, BETTER] * 2),
        ({"target": "enemy infantry", "do": "+1 to be hit"}, [BETTER, PLAIN] * 2),
    ],
)
def test_an_effect_that_picks_a_unit_goes_to_each_that_it_could_pick(warplan, keys, expected):
    armies(captain=[AIM | ORDERED | keys])
    assert damage(warplan, "--with", "Aim") == approx(expected)


def test_a_core_stratagem_defends_the_targets_that_can_use_it(warplan):
    armies()
    assert damage(warplan, "--with", "smokescreen") == approx([PLAIN, WORSE] * 2)


@pytest.mark.parametrize(
    ("phrases", "wounds"),
    [
        (["-1 to hit"], WORSE),
        (["Feel No Pain 5+"], PLAIN * 4 / 6),
        (["+1 to hit", "+1 attack, 4+ invulnerable"], 2 * BETTER / 2),
        (["+1 damage", "+1 damage"], 3 * PLAIN),
        (['lone operative 9"'], 0),
    ],
)
def test_a_phrase_modifies_every_attack(warplan, phrases, wounds):
    armies()
    assert damage(warplan, *(word for each in phrases for word in ("--effect", each))) == approx([wounds] * 4)


def test_a_later_attacker_finds_the_target_wounded(warplan):
    armies(ours=[AIM | {"if": "target below full strength"}])
    found = warplan("odds", "ours.yaml", "theirs.yaml", "Captain", "Tank", "Truck", "--json").json
    assert found["mean_wounds"] == approx(PLAIN + PLAIN * BETTER + (1 - PLAIN) * PLAIN)


@pytest.mark.parametrize("rules", ["classic", "tournament"])
@pytest.mark.parametrize("options", [[], ["--distance", 6]])
def test_a_phrase_works_in_a_scenario_whoever_attacks(warplan, rules, options):
    position = scenario([unit("Foe", (20, 10), wounds=9)], [unit("Rifle", (10, 10), gun())], rules=rules)
    planner.save_scenario(position, "position.yaml")
    found = warplan("odds", "position.yaml", "Rifle", "Foe", "--effect", "+1 to hit", *options, "--json").json
    assert found["mean_wounds"] == approx(BETTER)
