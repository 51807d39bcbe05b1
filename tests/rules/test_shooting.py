import pytest

from planner.rules.orders import Order
from tests.builders import blade, box, deadly, gun, tank, unit, versatile
from tests.rules.playing import broken_rule, end_turn, last_step, play, share, skip_to, start

TARGET = unit("B", (20, 10), wounds=50)
PISTOL = gun("pistol", name="Pistol", range=12)


def shoot(target="B", *weapons):
    return Order("shoot", "A", target, weapons=weapons)


def aiming(firer, *enemies, friends=(), **keys):
    return start([firer, *friends], enemies or [TARGET], phase="shooting", **keys)


def attacks_made(battle, order):
    return {volley.weapon: volley.attacks for volley in last_step(play(battle, order)).volleys}


@pytest.mark.parametrize(("x", "rule"), [(35, None), (35.01, "OUT_OF_RANGE")])
def test_range_runs_from_edge_to_edge(x, rule):
    assert broken_rule(aiming(unit("A", (10, 10), gun()), unit("B", (x, 10))), shoot()) == rule


@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        ([box("cover", 14, 5, 16, 15)], True),
        ([box("ruin", 14, 5, 16, 15)], False),
        ([box("wall", 14, 5, 16, 15)], False),
        ([box("impassable", 14, 5, 16, 15)], False),
        ([box("wall", 14, 10.1, 16, 15)], True),
        ([box("ruin", 5, 5, 16, 15)], True),
        ([box("ruin", 14, 5, 25, 15)], True),
        ([box("ruin", 5, 5, 12, 15), box("ruin", 14, 5, 16, 15)], False),
        # A mirrored position must play alike, even along an edge.
        ([box("wall", 14, 10, 16, 15)], False),
        ([box("wall", 14, 5, 16, 10)], False),
        ([box("ruin", 10, 5, 16, 15)], True),
        ([box("ruin", 14, 5, 20, 15)], True),
    ],
)
def test_sight(terrain, seen):
    battle = aiming(unit("A", (10, 10), gun()), terrain=terrain)
    assert broken_rule(battle, shoot()) == (None if seen else "OUT_OF_SIGHT")


def test_a_shot_needs_a_living_enemy_and_a_gun():
    battle = aiming(unit("A", (10, 10), gun(), blade()), TARGET, unit("Dead", (15, 15), lost=1))
    assert broken_rule(battle, shoot(None)) == broken_rule(battle, shoot("A")) == "NO_TARGET"
    assert broken_rule(battle, shoot("Dead")) == "TARGET_DESTROYED"
    assert broken_rule(battle, shoot("B", "Blade")) == "NO_WEAPON"
    assert broken_rule(aiming(unit("A", (10, 10), blade())), shoot()) == "NO_WEAPON"


def test_after_an_advance_only_assault_weapons_fire():
    battle = start([unit("A", (10, 10), gun(), gun("assault", name="Carbine"))], [TARGET], seed=1)
    skip_to(play(battle, Order("advance", "A", to=(11, 10))), "shooting")
    assert broken_rule(battle, shoot("B", "Gun")) == "NOT_ASSAULT"
    assert attacks_made(battle, shoot()) == {"Carbine": 1}


def test_a_unit_that_fell_back_does_not_shoot():
    battle = play(start([unit("A", (18, 10), gun("assault"))], [TARGET]), Order("fall-back", "A", to=(13, 10)))
    assert broken_rule(skip_to(battle, "shooting"), shoot()) == "FELL_BACK"


@pytest.mark.parametrize("spelling", ["pistol", "close-quarters"])
def test_an_engaged_unit_fires_only_pistols_at_its_foe(spelling):
    battle = aiming(unit("A", (18, 10), gun(), gun(spelling, name="Pistol")), TARGET, unit("C", (18, 16)), seed=1)
    assert broken_rule(battle, shoot("B", "Gun")) == broken_rule(battle, shoot("C")) == "PISTOLS_ONLY"
    assert attacks_made(battle, shoot()) == {"Pistol": 1}


def test_an_engaged_vehicle_fires_anything_but_blast_into_the_melee():
    battle = aiming(tank("A", (18, 10), gun(), gun("blast", name="Shell")), TARGET, unit("C", (18, 16)))
    assert broken_rule(battle, shoot("B", "Gun")) is None
    assert broken_rule(battle, shoot("C", "Shell")) is None
    assert broken_rule(battle, shoot("B", "Shell")) == "BLAST_INTO_MELEE"


@pytest.mark.parametrize(("keyword", "rule"), [("infantry", "TARGET_ENGAGED"), ("monster", None), ("vehicle", None)])
def test_others_shoot_an_engaged_enemy_only_if_it_is_large(keyword, rule):
    battle = aiming(unit("A", (10, 10), gun()), TARGET | {"keywords": [keyword]}, friends=[unit("F", (20, 12))])
    assert broken_rule(battle, shoot()) == rule


@pytest.mark.parametrize(("x", "rule"), [(23, None), (23.01, "LONE_OPERATIVE")])
def test_a_lone_operative_is_safe_beyond_twelve_inches(x, rule):
    battle = aiming(unit("A", (10, 10), gun()), unit("B", (x, 10), abilities=["lone operative"]))
    assert broken_rule(battle, shoot()) == rule


def test_fire_is_split_by_successive_orders():
    battle = aiming(unit("A", (10, 10), gun(), gun(name="Cannon")), TARGET, unit("C", (10, 20), wounds=9), seed=1)
    assert attacks_made(battle, shoot("B", "Gun")) == {"Gun": 1}
    assert broken_rule(battle, shoot("C", "Gun")) == broken_rule(battle, shoot("C", "Gun", "Cannon")) == "WEAPON_USED"
    assert attacks_made(battle, shoot("C")) == {"Cannon": 1}
    assert battle.next_unit is None


def test_a_model_fires_its_pistols_or_its_other_guns():
    battle = aiming(unit("A", (10, 10), gun(attacks=2, count=3), PISTOL, count=5), seed=1)
    assert attacks_made(battle, shoot()) == {"Gun": 6, "Pistol": 2}
    battle = play(aiming(unit("A", (10, 10), gun(), PISTOL)), shoot("B", "Pistol"))
    assert broken_rule(battle, shoot("B", "Gun")) == "WEAPON_USED"


def test_a_vehicle_fires_pistols_and_guns_together():
    assert attacks_made(aiming(tank("A", (10, 10), gun(), PISTOL), seed=1), shoot()) == {"Gun": 1, "Pistol": 1}


def test_special_weapons_die_last():
    squad = unit("A", (10, 10), gun(count=4), gun(name="Cannon", count=1), count=5, lost=3)
    assert attacks_made(aiming(squad, seed=1), shoot()) == {"Gun": 1, "Cannon": 1}


def test_one_profile_of_a_weapon_is_used_and_it_suits_the_target():
    launcher = versatile("Launcher", gun(name="frag", attacks=6), gun(name="krak", strength=12, ap=-3, damage=6))
    enemies = unit("B", (20, 10), count=10), tank("C", (10, 20), toughness=10, save=3)
    battle = aiming(unit("A", (10, 10), launcher), *enemies, seed=1)
    assert battle.odds("A", "C").weapons == ("Launcher (krak)",)
    assert attacks_made(battle, shoot()) == {"Launcher (frag)": 6}
    assert broken_rule(battle, shoot("C", "Launcher (krak)")) == "WEAPON_USED"


@pytest.mark.parametrize(("points", "chosen"), [(10, "Plasma (hot)"), (1000, "Plasma (safe)")])
def test_a_hazardous_profile_is_chosen_only_when_it_pays(points, chosen):
    plasma = versatile("Plasma", gun(name="safe"), gun("hazardous", name="hot", damage=3))
    assert aiming(unit("A", (10, 10), plasma, points=points, wounds=20)).odds("A", "B").weapons == (chosen,)


def test_a_one_shot_weapon_fires_once_a_battle():
    battle = aiming(unit("A", (10, 10), gun(), gun("one shot", name="Missile")), seed=1)
    assert attacks_made(battle, shoot()) == {"Gun": 1, "Missile": 1}
    skip_to(end_turn(end_turn(battle)), "shooting")
    assert broken_rule(battle, shoot("B", "Gun", "Missile")) == "WEAPON_USED"
    assert attacks_made(battle, shoot()) == {"Gun": 1}


@pytest.mark.parametrize(("keyword", "wounds"), [("infantry", 1), ("vehicle", 3)])
def test_a_hazardous_weapon_fails_one_time_in_three(keyword, wounds):
    battle = aiming(unit("A", (10, 10), gun("hazardous", count=3), wounds=20, keywords=[keyword]))
    assert share(lambda after: 20 - after.unit("A").wounds, battle, shoot()) == pytest.approx(wounds, rel=0.07)
    assert play(battle, shoot()).unit("A").wounds == 20 - wounds


def test_a_wreck_explodes_one_time_in_six_and_hurts_both_sides_within_six_inches():
    wreck = tank("B", (20, 10), abilities=["deadly demise 2"])
    near, far = unit("Near", (27, 10), wounds=5), unit("Far", (20, 17.1), wounds=5)
    battle = aiming(unit("A", (14, 10), deadly(gun()), wounds=5), wreck, near, far)
    after = [play(battle.copy(seed=seed), shoot()) for seed in range(600)]
    wounds = [tuple(each.unit(name).wounds for name in ("A", "Near", "Far")) for each in after]
    assert set(wounds) == {(5, 5, 5), (3, 3, 5)}
    assert wounds.count((3, 3, 5)) == pytest.approx(100, abs=30)
    assert play(battle, shoot()).unit("Near").wounds == 5


def test_an_explosion_can_set_off_another():
    wrecks = [tank(name, (x, 10), wounds=1, abilities=["deadly demise 1"]) for name, x in (("C", 25), ("B", 20))]
    battle = aiming(unit("A", (5, 10), deadly(gun())), *wrecks, unit("D", (30, 10)))
    chained = share(lambda after: after.unit("D").models == 0, battle, shoot(), tries=3000)
    assert chained == pytest.approx(1 / 36, abs=0.01)
