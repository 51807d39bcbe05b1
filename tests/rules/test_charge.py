import math

import pytest

from planner.rules.orders import Order
from tests.builders import box, deadly, gun, tank, unit
from tests.rules.playing import END, broken_rule, play, rolling, share, skip_to, start

CHARGER = unit("A", (10, 10))
CHARGE = Order("charge", "A", "B")


def lined_up(*enemies, charger=CHARGER, **keys):
    return start([charger], enemies, phase="charge", **keys)


@pytest.mark.parametrize(
    ("gap", "ways", "on_average"), [(2.5, 35, True), (7, 21, True), (7.1, 15, False), (12, 1, False)]
)
def test_the_roll_must_cover_the_gap(gap, ways, on_average):
    battle = lined_up(unit("B", (11 + gap, 10)))
    assert battle.chance(CHARGE) == pytest.approx(ways / 36)
    assert share(lambda after: after.unit("A").engaged, battle, CHARGE) == pytest.approx(ways / 36, abs=0.035)
    assert play(battle, CHARGE).unit("B").engaged == on_average
    assert battle.unit("A").at == (pytest.approx(10 + gap * on_average, abs=0.05), 10)
    assert broken_rule(battle, CHARGE) == "ALREADY_ACTED"


def test_a_charge_needs_a_target_within_twelve_inches():
    assert broken_rule(lined_up(unit("B", (23.01, 10))), CHARGE) == "CHARGE_TOO_FAR"


@pytest.mark.parametrize(("x", "action", "rule"), [(17, "advance", "CANNOT_CHARGE"), (12, "fall-back", "FELL_BACK")])
def test_no_charge_follows_an_advance_or_a_fall_back(x, action, rule):
    battle = play(start([CHARGER], [unit("B", (x, 10))]), Order(action, "A", to=(8, 10)))
    assert broken_rule(skip_to(battle, "charge"), CHARGE) == rule


def test_an_engaged_unit_charges_only_if_it_shoots_itself_free():
    battle = start([unit("A", (10, 10), deadly(gun("pistol")))], [unit("B", (16, 10)), unit("C", (8, 10))])
    assert broken_rule(skip_to(battle.copy(), "charge"), CHARGE) == "CANNOT_CHARGE"
    assert play(battle, Order("shoot", "A", "C"), CHARGE).unit("B").engaged


def test_the_target_may_be_picked_after_the_roll():
    battle = rolling(5, lambda seed: lined_up(unit("B", (20, 10)), unit("C", (10, 16)), seed=seed), CHARGE)
    assert broken_rule(battle, CHARGE) == "ROLL_TOO_LOW"
    assert broken_rule(battle, END) == "ROLL_PENDING"
    assert broken_rule(battle, Order("wait", "A")) is None
    assert play(battle, Order("charge", "A", "C")).unit("C").engaged


@pytest.mark.parametrize(("keyword", "ways"), [("infantry", 30), ("vehicle", 10)])
def test_the_gap_is_measured_along_the_path(keyword, ways):
    charger = CHARGER | {"keywords": [keyword]}
    battle = lined_up(unit("B", (16, 10)), charger=charger, terrain=[box("wall", 12.5, 0, 13.5, 13.5)])
    assert battle.chance(CHARGE) == pytest.approx(ways / 36)


def test_a_vehicle_can_charge_infantry_that_stand_on_a_wall():
    battle = lined_up(unit("B", (16, 10)), charger=tank("A", (10, 10)), terrain=[box("wall", 15.5, 0, 16.5, 30)])
    assert play(battle, CHARGE).unit("B").engaged


def test_a_charge_engages_its_target_alone_where_there_is_room():
    battle = play(lined_up(unit("B", (16, 10)), unit("C", (14, 12.5))), CHARGE)
    assert battle.unit("B").engaged and not battle.unit("C").engaged


def test_a_charge_lands_beside_a_friend_who_is_in_the_way():
    battle = play(start([CHARGER, unit("F", (15, 10))], [unit("B", (16, 10))]), CHARGE)
    assert math.dist(battle.unit("A").at, (16, 10)) == pytest.approx(1, abs=0.05)
    assert math.dist(battle.unit("A").at, (15, 10)) >= 1


def test_a_charge_fails_with_no_room():
    battle = start([unit("A", (5, 5)), unit("F", (1.5, 0.5)), unit("G", (0.5, 1.5))], [unit("B", (0.5, 0.5))])
    assert skip_to(battle, "charge").chance(CHARGE) == 0
    assert play(battle, CHARGE).unit("A").at == (5, 5)
