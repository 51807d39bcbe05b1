"""Positions with one right answer."""

import math

from planner import Battle, plan_turn
from tests.builders import blade, box, deadly, gun, objective, scenario, tank, unit


def planned(red, blue, **keys):
    plan = plan_turn(Battle(scenario(red, blue, **keys)))
    assert plan.status == "optimal"
    return plan.orders


def aims(orders, action):
    return sorted((order.unit, order.target) for order in orders if order.action == action)


def move_of(orders, name):
    return next(order for order in orders if order.unit == name and order.to)


def test_each_unit_charges_the_enemy_near_it():
    red = [unit("West", (5, 10), deadly(blade())), unit("East", (55, 10), deadly(blade()))]
    blue = [unit("East foe", (55, 20)), unit("West foe", (5, 20))]
    orders = planned(red, blue)
    assert aims(orders, "charge") == aims(orders, "fight") == [("East", "East foe"), ("West", "West foe")]


def test_a_move_just_reaches_the_edge_of_a_long_objective():
    strip = {"name": "Strip", "polygon": [(1, 18), (58, 6.6), (58, 7.6), (1, 19)]}
    runner = unit("Runner", (5, 10.72), deadly(gun(range=72)))
    orders = planned([runner], [unit("Foe", (55, 42))], objectives=[strip])
    assert (move_of(orders, "Runner").action, aims(orders, "hold")) == ("move", [("Runner", "Strip")])


def test_nobody_shoots_through_a_wall_or_out_of_range():
    red = [unit("Gun", (10, 10), deadly(gun()), move=0)]
    blue = [unit("Hidden", (10, 24), points=500), unit("Far", (50, 10), points=500), unit("Open", (25, 10), points=10)]
    assert aims(planned(red, blue, terrain=[box("wall", 0, 18, 20, 19)]), "shoot") == [("Gun", "Open")]


def test_two_guns_do_not_both_fire_at_a_target_that_one_surely_kills():
    red = [unit("One", (10, 10), deadly(gun())), unit("Two", (14, 10), deadly(gun()))]
    assert len(aims(planned(red, [unit("Target", (12, 25))]), "shoot")) == 1


def test_a_unit_with_two_targets_leaves_the_shared_one_to_a_friend_with_only_one():
    red = [unit("Both", (20, 10), deadly(gun()), move=0), unit("Short", (30, 10), deadly(gun(range=12)), move=0)]
    blue = [unit("Shared", (30, 20), points=300), unit("Other", (5, 20))]
    assert aims(planned(red, blue), "shoot") == [("Both", "Other"), ("Short", "Shared")]


def test_units_spread_over_the_objectives():
    red = [unit("Either", (20, 10)), unit("Left only", (10, 10))]
    markers = [objective("Left", (15, 14)), objective("Right", (27, 14))]
    orders = planned(red, [unit("Far", (55, 40))], objectives=markers)
    assert aims(orders, "hold") == [("Either", "Right"), ("Left only", "Left")]


def test_an_objective_is_taken_from_cover():
    battle = Battle(
        scenario(
            [unit("Squad", (20, 10), count=6, save=4)],
            [unit("Guns", (20, 35), gun(attacks=3, range=36), count=6)],
            objectives=[objective("Hill", (20, 16))],
            terrain=[box("cover", 22, 11, 27, 17)],
        )
    )
    orders = plan_turn(battle).orders
    assert aims(orders, "hold") == [("Squad", "Hill")]
    assert move_of(orders, "Squad").reason == "reaches Hill from cover"
    assert move_of(orders, "Squad").to[0] > 22


def test_a_unit_keeps_out_of_a_threat_that_it_cannot_answer():
    orders = planned([unit("Prey", (30, 20), count=5)], [unit("Beast", (30, 34), deadly(blade()))])
    assert math.dist(move_of(orders, "Prey").to, (30, 34)) > 6 + 11 + 1.8  # its move, all but a double 6, both radii


def test_a_melta_closes_to_half_range():
    red = [unit("Melta", (30, 10), gun("melta 4", range=12, strength=9, attacks=2))]
    orders = planned(red, [tank("Tank", (30, 21), points=300, wounds=20)])
    assert move_of(orders, "Melta").to[1] >= 14
    assert "at half range" in next(order.reason for order in orders if order.action == "shoot")


def test_each_gun_fires_at_what_it_is_good_against():
    rifle, cannon = gun(name="Rifle", attacks=12, strength=3), gun(name="Cannon", attacks=2, strength=14, damage=6)
    blue = [unit("Mob", (10, 25), count=20, toughness=3), tank("Tank", (25, 25), toughness=10, save=2, wounds=14)]
    orders = planned([unit("Team", (18, 10), rifle, cannon | {"ap": -4})], blue)
    shots = {order.target: order.weapons for order in orders if order.action == "shoot"}
    assert shots == {"Mob": ("Rifle",), "Tank": ("Cannon",)}


def test_a_unit_falls_back_so_that_a_friend_can_shoot():
    red = [unit("Pinned", (20, 20)), unit("Gun", (20, 5), deadly(gun()))]
    orders = planned(red, [unit("Brute", (20, 22), blade(), points=300)])
    assert move_of(orders, "Pinned").action == "fall-back"
    assert aims(orders, "shoot") == [("Gun", "Brute")]


def test_of_two_like_targets_the_surer_charge_is_chosen():
    red = [unit("Blade", (30, 10), deadly(blade()), move=0)]
    assert aims(planned(red, [unit("Long", (22.2, 10)), unit("Short", (34, 10))]), "charge") == [("Blade", "Short")]


def test_fire_goes_where_it_wins_an_objective():
    red = [unit("Holder", (20, 18), move=0), unit("Gun", (30, 5), deadly(gun()), move=0)]
    blue = [unit("Bystander", (35, 20), points=105), unit("BaselineAgent", (20, 22.5), control=3)]
    orders = planned(red, blue, objectives=[objective("Hill", (20, 20))])
    assert aims(orders, "shoot") == [("Gun", "BaselineAgent")]


def test_a_charge_carries_a_unit_on_to_an_objective():
    red = [unit("Blade", (30, 10), blade(), move=0, control=5)]
    orders = planned(red, [tank("Holder", (30, 16), control=1)], objectives=[objective("Hill", (30, 17))])
    assert [order.reason for order in orders if order.action == "charge"] == ["on to Hill"]


def test_a_side_with_nothing_left_has_an_empty_plan():
    assert planned([unit("Dead", (10, 10), lost=1)], [unit("Foe", (30, 30))]) == []


def test_objectives_are_still_taken_when_no_enemy_is_left():
    orders = planned([unit("Last", (10, 10))], [unit("Dead", (30, 30), lost=1)], objectives=[objective("A", (14, 14))])
    assert aims(orders, "hold") == [("Last", "A")]
