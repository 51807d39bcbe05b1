"""Command points and the ten core stratagems, and the script's use of them."""

import pytest

from planner import InputError, Order
from planner.agents.built_in.script_agent import script_order
from tests.builders import blade, deadly, group, gun, objective, tank, unit
from tests.effects.playing import at_window, give, stratagem, until_fights
from tests.rules.playing import END, broken_rule, share
from tests.tournament.playing import ANCHOR, DEEP_STRIKE, end_turns, play, skip_to, start, texts

RIFLES = unit("A", (10, 10), gun(), blade())
FOE = unit("B", (20, 10), gun(), blade(), wounds=30)
CHARGE = Order("charge", "A", "B")
REROLL = "Command Re-roll"


def failed_charge(red, blue, **keys):
    battles = (play(start(red, blue, seed=seed, **keys), CHARGE) for seed in range(50))
    return next(battle for battle in battles if not battle.unit("A").engaged)


def test_both_sides_gain_a_point_in_every_command_phase():
    battle = start([RIFLES], blues={"command_points": 3})
    assert [battle.command_points, end_turns(battle).command_points] == [(1, 4), (2, 5)]


def test_the_limits_on_stratagems():
    red = [
        RIFLES | {"keywords": ["infantry", "grenades"]},
        unit("C", (10, 12), gun()),
        unit("Shaken", (10, 14), gun(), shocked=True, leadership=12),
    ]
    battle = start(red, [FOE | {"at": (16, 10)}], phase="shooting", reds={"command_points": 1})
    assert broken_rule(battle, stratagem("Shaken", REROLL, roll="hit")) == "NO_STRATAGEM_TARGET"
    assert broken_rule(battle, stratagem("C", "Explosives", "B")) == "NOT_FOR_THIS_UNIT"
    assert broken_rule(battle, stratagem("C", REROLL, roll="charge")) == "NO_SUCH_ROLL"
    assert broken_rule(battle, stratagem("C", "Fire Overwatch")) == "WRONG_MOMENT"
    give(battle, stratagem("A", "Explosives", "B"))
    assert broken_rule(battle, stratagem("A", "Explosives", "B")) == "USED_UP"
    assert broken_rule(battle, stratagem("A", REROLL, roll="hit")) == "NO_STRATAGEM_TARGET"
    assert battle.command_points == (1, 1) and battle.unit("B").wounds == 27
    with pytest.raises(InputError, match="Did you mean 'Explosives'"):
        battle.apply(stratagem("A", "Explosive"))


@pytest.mark.parametrize(("at", "move"), [((19.1, 10), None), ((16, 10), Order("advance", "A", to=(10, 11)))])
def test_explosives_need_eight_inches_and_no_advance(at, move):
    battle = play(start([RIFLES | {"keywords": ["grenades"]}], [FOE | {"at": at}]), *filter(None, [move]))
    assert broken_rule(skip_to(battle, "shooting"), stratagem("A", "Explosives", "B")) == "CONDITION_UNMET"


@pytest.mark.parametrize(
    ("roll", "weapon", "wounds"),
    [
        ("hit", gun(), 8 / 9 / 2),
        ("hit", gun(attacks=2), (4 / 3 + 5 / 9 * 2 / 3) / 2),
        ("hit", gun("reroll hits"), 8 / 9 / 2),
        ("wound", gun("torrent"), 3 / 4),
        ("damage", gun("torrent", strength=8, damage="D6"), 4.25 * 5 / 6),
        ("attacks", gun("torrent", strength=8, attacks="D6"), 4.25 * 5 / 6),
    ],
)
def test_a_reroll_changes_one_die(roll, weapon, wounds):
    battle = give(start([unit("A", (10, 10), weapon)], [FOE], phase="shooting"), stratagem("A", REROLL, roll=roll))
    assert share(lambda after: 30 - after.unit("B").wounds, battle, Order("shoot", "A", "B")) == pytest.approx(
        wounds, rel=0.07
    )


def test_a_reroll_for_a_save_or_a_hazard():
    red = [unit("A", (10, 10), gun("torrent", "hazardous", strength=8, damage=3), wounds=2)]
    battle = at_window(start(red, [unit("B", (20, 10), wounds=30, save=4)]), "enemy shooting begins")
    give(battle, stratagem("B", REROLL, roll="save"), stratagem("A", REROLL, roll="hazard"))
    shoot = Order("shoot", "A", "B")
    assert share(lambda after: after.unit("B").wounds < 30, battle, shoot) == pytest.approx(5 / 6 / 4, abs=0.03)
    assert share(lambda after: after.unit("A").wounds < 2, battle, shoot) == pytest.approx(1 / 9, abs=0.03)


def test_a_reroll_that_is_not_needed_costs_nothing():
    battle = give(start([RIFLES], [FOE], phase="charge"), stratagem("A", REROLL, roll="charge"))
    assert battle.command_points[0] == 0 and battle.chance(CHARGE) == pytest.approx(1 - (26 / 36) ** 2)
    outcomes = [play(battle.copy(seed=seed), CHARGE) for seed in range(600)]
    assert sum(each.unit("A").engaged for each in outcomes) / 600 == pytest.approx(1 - (26 / 36) ** 2, abs=0.06)
    assert sum(each.command_points[0] for each in outcomes) / 600 == pytest.approx(10 / 36, abs=0.06)


def test_a_charge_is_rerolled_once_after_it_is_seen_to_fail():
    battle = failed_charge([RIFLES], [FOE], reds={"command_points": 5})
    assert battle.decision.kind == "short-charge"
    outcomes = [give(battle.copy(seed=seed), stratagem("A", REROLL, roll="charge")) for seed in range(400)]
    reached = [each for each in outcomes if each.decision.roll]
    assert len(reached) / 400 == pytest.approx(10 / 36, abs=0.07)
    assert reached[0].refusal(stratagem("A", REROLL, roll="charge")) and give(reached[0], CHARGE).unit("A").engaged


def test_epic_challenge():
    models = [group(name="Guard", count=3, wounds=20), group(name="Boss", character=True)]
    hero = unit("A", (10, 10), blade(attacks=8, strength=8, skill=2), keywords=["infantry", "character"])
    battle = until_fights(start([hero], [unit("B", (11.8, 10), models=models)], phase="fight"))
    assert battle.odds("A", "B", melee=True).mean_kills == 0
    assert give(battle, stratagem("A", "Epic Challenge")).odds("A", "B", melee=True).mean_kills > 0.99
    assert battle.next_unit == "A"


def test_insane_bravery_once_a_battle_and_the_script_uses_it_to_score():
    def weakened(x):
        blue = [unit("B", (x, 30), count=4, lost=2, leadership=11)]
        return at_window(start([RIFLES], blue, objectives=[objective("Hill", (30, 30))]), "before battle shock")

    assert script_order(weakened(50)).action == "wait"
    assert give(weakened(30), END).unit("B").shocked
    battle = weakened(30)
    assert not give(battle, script_order(battle)).unit("B").shocked
    assert (battle.phase, battle.command_points[1]) == ("movement", 1)
    assert end_turns(battle, 2).phase == "movement" and battle.unit("B").shocked


def test_crushing_impact():
    battle = play(start([tank("A", (10, 10), toughness=12)], [FOE | {"at": (15, 10)}]), CHARGE)
    crush = stratagem("A", "Crushing Impact", "B")
    assert [unit.wounds for side in range(2) for unit in give(battle.copy(), crush).army(side)] == [8, 26]
    assert min(give(battle.copy(seed=seed), crush).unit("B").wounds for seed in range(200)) == 24


def test_rapid_ingress_from_round_two():
    blue = [unit("B", None, blade(attacks=20), **DEEP_STRIKE), ANCHOR | {"at": (58, 42)}]
    assert give(start([RIFLES], blue), END).phase != "movement"
    battle = give(start([RIFLES], blue, round=2), END)
    assert script_order(battle) == stratagem("B", "Rapid Ingress")
    give(battle, script_order(battle))
    assert broken_rule(battle, Order("arrive", "B", to=(18, 10))) == "NEAR_ENEMY"
    give(battle, Order("arrive", "B", to=(20, 10)))
    assert (battle.phase, battle.unit("B").at) == ("psychic", (20, 10))


@pytest.mark.parametrize(
    ("weapon", "hits", "used"), [(gun("reroll hits", attacks=2), 1 / 3, False), (gun("torrent", attacks=6), 6, True)]
)
def test_fire_overwatch(weapon, hits, used):
    red = [RIFLES | {"models": [group(wounds=20)]}, unit("Far", (45.1, 10))]
    battle = give(start(red, [unit("B", (20, 10), weapon | {"range": 48}, points=1000)]), END)
    assert (battle.to_act, battle.decision.moment) == (1, "enemy movement ends")
    assert (script_order(battle).action == "stratagem") == used
    give(battle, stratagem("B", "Fire Overwatch"))
    assert battle.odds("B", "A").mean_wounds == pytest.approx(hits / 2)
    assert broken_rule(battle, Order("shoot", "B", "Far")) == "OUT_OF_RANGE"
    assert give(battle, Order("shoot", "B", "A")).phase == "psychic"


def test_smokescreen_covers_the_unit_and_those_behind_it_for_the_phase():
    blue = [tank("Smoker", (20, 10), keywords=["vehicle", "smoke"]), unit("Behind", (25, 10)), unit("Beside", (25, 15))]
    battle = at_window(start([RIFLES], blue), "enemy shooting begins")
    give(battle, stratagem("Smoker", "Smokescreen"))
    assert [battle.odds("A", unit["name"]).mean_wounds for unit in blue] == pytest.approx([1 / 4, 1 / 4, 1 / 3])
    assert skip_to(battle, "charge").odds("A", "Smoker").mean_wounds == pytest.approx(1 / 3)


def intervention(**keys):
    red, blue = (
        [RIFLES, unit("Idle", (20, 20))],
        [FOE | {"at": (15, 10)}, unit("Hero", (16, 16), deadly(blade()), **keys)],
    )
    return give(play(start(red, blue, blues={"command_points": 1}), CHARGE), END)


def test_heroic_intervention_against_a_charger():
    battle = intervention()
    assert script_order(battle) == stratagem("Hero", "Heroic Intervention")
    give(battle, script_order(battle))
    assert broken_rule(battle, Order("charge", "Hero", "Idle")) == "NO_INTERVENTION"
    assert give(battle, Order("charge", "Hero", "A")).unit("Hero").engaged and battle.phase == "fight"
    assert intervention(keywords=["vehicle"]).phase == "fight"


def test_heroic_intervention_against_anybody_within_six_inches():
    battle = give(intervention(), stratagem("Hero", "Heroic Intervention (any enemy)"))
    assert battle.chance(Order("charge", "Hero", "Idle")) == pytest.approx(30 / 36)
    assert give(battle, Order("charge", "Hero", "Idle")).unit("Idle").engaged and battle.command_points[1] == 0


def test_counteroffensive():
    red = [RIFLES, unit("C", (10, 30), deadly(blade()))]
    blue = [FOE | {"at": (15, 10)}, unit("D", (15, 30), deadly(blade()))]
    battle = until_fights(play(start(red, blue, blues={"command_points": 1}), CHARGE, Order("charge", "C", "D")))
    give(battle, Order("fight", "A", "B"))
    assert give(battle.copy(), END).next_unit == "C"
    assert script_order(battle) == stratagem("D", "Counteroffensive")
    give(battle, script_order(battle), Order("fight", "D", "C"))
    assert battle.unit("C").models == 0
    assert texts(battle, "stratagem") == ["D: stratagem Counteroffensive, for 2 CP"]


def test_the_script_rerolls_only_a_charge_that_is_worth_a_point():
    def answer(weapon):
        battle = failed_charge(
            [unit("A", (10, 10), weapon), ANCHOR | {"points": 1900}], [unit("B", (18, 10), wounds=10)]
        )
        return script_order(battle).action

    assert [answer(blade()), answer(deadly(blade()))] == ["wait", "stratagem"]
