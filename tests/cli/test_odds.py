"""`odds` with army files, switches and several attackers. The usual gun wounds one time in three."""

from math import comb

import pytest
from pytest import approx

import planner
from tests.builders import blade, box, group, gun, scenario, unit
from tests.cli.armies import army


def odds(warplan, attackers, target, *options):
    files = army("ours.yaml", *attackers), army("theirs.yaml", target)
    return warplan("odds", *files, *(each["name"] for each in attackers), target["name"], *options, "--json").json


def test_attackers_add_up_with_no_credit_for_overkill(warplan):
    attackers = [unit("A", None, gun(attacks=2)), unit("B", None, gun(attacks=3))]
    found = odds(warplan, attackers, unit("Mob", None, count=3, points=30))
    fewer = [comb(5, n) * (1 / 3) ** n * (2 / 3) ** (5 - n) for n in range(3)]
    mean = fewer[1] + 2 * fewer[2] + 3 * (1 - sum(fewer))
    assert found["kills"] == found["wounds"] == approx([*fewer, 1 - sum(fewer)])
    assert [each["mean_wounds"] for each in found["attacks"]] == approx([2 / 3, mean - 2 / 3])
    assert found["points_per_point"] == approx(mean * 10 / 200)


def test_the_order_of_attackers_decides_what_damage_is_wasted(warplan):
    light, heavy = unit("Light", None, gun()), unit("Heavy", None, gun(damage=2))
    target = unit("Ogres", None, count=2, wounds=2)
    assert odds(warplan, [light, heavy], target)["wounds"] == approx([4 / 9, 2 / 9, 3 / 9, 0, 0])
    assert odds(warplan, [heavy, light], target)["wounds"] == approx([4 / 9, 2 / 9, 2 / 9, 1 / 9, 0])


def test_blast_weakens_once_the_target_has_shrunk(warplan):
    attackers = [unit("Rifle", None, gun()), unit("Mortar", None, gun("blast"))]
    found = odds(warplan, attackers, unit("Mob", None, count=5))
    assert found["mean_kills"] == approx(1 / 3 + (1 / 3) * (1 / 3) + (2 / 3) * (2 / 3))


def test_a_leader_has_its_own_toughness_once_its_bodyguard_is_gone(warplan):
    led = unit("Led", None, models=[group(character=True, toughness=8), group()])
    rifle, sniper = unit("Rifle", None, gun()), unit("Sniper", None, gun("precision"))
    assert odds(warplan, [rifle, sniper], led)["p_destroyed"] == approx((1 / 3) * (2 / 3) * (1 / 6))
    assert odds(warplan, [sniper, rifle], led)["p_destroyed"] == approx((1 / 3) * (1 / 3))


def test_one_army_file_serves_for_both_and_a_repeated_name_attacks_again(warplan):
    army("ours.yaml", unit("Rifle", None, gun()), unit("Brute", None, blade()))
    assert warplan("odds", "ours.yaml", "rifle", "RIFLE", "rifle", "--json").json["p_destroyed"] == approx(5 / 9)
    out = warplan("odds", "ours.yaml", "Brute", "Rifle", "Brute", "--cover").out
    assert 'Supposing shooting at 12", target in cover.' in out
    assert "Brute cannot shoot Brute: no living model has a weapon for this." in out
    assert "Rifle: shoot Brute with Gun (adds 0.25 wounds)" in out


@pytest.mark.parametrize("rules", ["classic", "tournament"])
@pytest.mark.parametrize(
    ("options", "wounds"),
    [([], 1 / 3), (["--cover"], 1 / 4), (["--distance", 6], 3 / 3), (["--charged"], 4 / 9 + 1 / 3)],
)
def test_a_scenario_takes_the_switches_too(warplan, rules, options, wounds):
    ours = [unit("Near", (10, 10), gun("rapid fire 1"), blade("lance")), unit("Walled", (30, 30), gun(), blade())]
    position = scenario(ours, [unit("Foe", (30, 10), wounds=9)], terrain=[box("wall", 25, 20, 35, 21)], rules=rules)
    planner.save_scenario(position, "position.yaml")
    assert warplan("odds", "position.yaml", "Near", "Walled", "Foe", *options, "--json").json["mean_wounds"] == approx(
        wounds
    )


@pytest.mark.parametrize("melee", [False, True])
def test_one_attacker_in_a_scenario_has_the_odds_that_a_battle_gives(warplan, melee):
    battle = planner.Battle(planner.load_scenario("first-contact"))
    for attacker in battle.army(0):
        for target in battle.army(1):
            expected = battle.odds(attacker.name, target.name, melee=melee)
            found = warplan("odds", "first-contact", attacker.name, target.name, *["--melee"] * melee, "--json").json
            assert (found["wounds"], found["kills"]) == (expected.wounds, expected.kills)
            assert (tuple(found["weapons"]), found["refusal"]) == (expected.weapons, expected.refusal)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["theirs.yaml", "Rifle"], "name one attacker or more, and then the target"),
        (["theirs.yaml", "Rifel", "Mob"], "ours.yaml: there is no unit named 'Rifel'. Did you mean 'Rifle'?"),
        (["theirs.yaml", "Rifle", "Rifle"], "theirs.yaml: there is no unit named 'Rifle'. Choose from: Mob."),
        (["thiers.yaml", "Rifle", "Mob"], "thiers.yaml: no such army file"),
    ],
)
def test_a_wrong_name_is_refused_with_the_file_that_lacks_it(warplan, words, cause):
    army("ours.yaml", unit("Rifle", None, gun()))
    army("theirs.yaml", unit("Mob", None))
    code, out, err = warplan("odds", "ours.yaml", *words)
    assert (code, out) == (2, "")
    assert cause in err
