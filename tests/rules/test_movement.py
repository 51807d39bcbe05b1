import math

import pytest

from planner.errors import InputError
from planner.rules.orders import Order
from tests.builders import box, group, objective, tank, unit
from tests.rules.playing import END, broken_rule, last_step, play, rolling, start

MOVER = unit("A", (10, 10))


def move(x, y, action="move"):
    return Order(action, "A", to=(x, y))


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (move(16, 10), None),
        (move(13.6, 14.8), None),
        (move(16.01, 10), "TOO_FAR"),
        (move(22, 10, "advance"), None),
        (move(22.01, 10, "advance"), "TOO_FAR"),
        (move(12, 10, "fall-back"), "NOT_ENGAGED"),
        (Order("move", "Bystander", to=(57, 42)), "WRONG_SIDE"),
        (Order("shoot", "A", "Bystander"), "WRONG_PHASE"),
    ],
)
def test_what_a_unit_in_the_open_may_do(order, rule):
    assert broken_rule(start([MOVER]), order) == rule


@pytest.mark.parametrize("first", [move(12, 10), Order("wait", "A")])
def test_a_unit_acts_once(first):
    assert broken_rule(play(start([MOVER]), first), move(13, 10)) == "ALREADY_ACTED"


def test_a_unit_moves_as_its_slowest_living_model():
    def convoy(lost):
        return start([unit("A", (10, 10), models=[group(move=10), group(move=4, lost=lost)])])

    assert broken_rule(convoy(lost=0), move(15, 10)) == "TOO_FAR"
    assert broken_rule(convoy(lost=1), move(20, 10)) is None


@pytest.mark.parametrize(
    ("x", "y", "rule"),
    [
        (0.5, 3, None),
        (0.49, 3, "NO_ROOM"),
        (4, 3, None),
        (4.01, 3, "NO_ROOM"),
        (7, 3, None),  # through the friend
        (1.5, 5.5, None),
        (1.5, 5.51, "NO_ROOM"),
    ],
)
def test_a_footprint_overlaps_no_edge_friend_or_impassable_terrain(x, y, rule):
    battle = start([unit("A", (3, 3)), unit("Friend", (5, 3))], terrain=[box("impassable", 1, 6, 2, 7)])
    assert broken_rule(battle, move(x, y)) == rule


def test_a_destroyed_unit_takes_no_room_and_cannot_act():
    battle = start([MOVER, unit("Dead", (12, 10), lost=1)])
    assert broken_rule(battle, move(12, 10)) is None
    assert broken_rule(battle, Order("move", "Dead", to=(13, 10))) == "UNIT_DESTROYED"


@pytest.mark.parametrize(("x", "rule"), [(14.99, None), (15, "ENDS_ENGAGED")])
def test_a_move_ends_over_two_inches_from_the_enemy(x, rule):
    assert broken_rule(start([MOVER], [unit("B", (18, 10))]), move(x, 10)) == rule


def test_an_engaged_unit_stays_or_falls_back():
    battle = start([MOVER], [unit("B", (12, 10))])
    assert broken_rule(battle, move(5, 10)) == broken_rule(battle, move(5, 10, "advance")) == "ENGAGED_MOVE"
    assert broken_rule(battle, move(9.5, 10, "fall-back")) == "ENDS_ENGAGED"
    assert broken_rule(battle, move(3.9, 10, "fall-back")) == "TOO_FAR"
    battle.apply(move(4, 10, "fall-back"))
    assert not battle.unit("A").engaged and not battle.unit("B").engaged


@pytest.mark.parametrize(
    ("keyword", "crossed"),
    [
        ("infantry", {"ruin", "cover", "wall"}),
        ("beast", {"ruin", "cover", "wall"}),
        ("swarm", {"ruin", "cover", "wall"}),
        ("vehicle", {"ruin", "cover"}),
        ("monster", {"ruin", "cover"}),
        ("fly", {"ruin", "cover", "wall", "impassable"}),
    ],
)
@pytest.mark.parametrize("kind", ["ruin", "cover", "wall", "impassable"])
def test_who_crosses_which_terrain(keyword, crossed, kind):
    battle = start([unit("A", (10, 10), keywords=[keyword])], terrain=[box(kind, 12, 0, 13, 20)])
    assert broken_rule(battle, move(16, 10)) == (None if kind in crossed else "TOO_FAR")


def test_a_detour_is_measured_along_its_path():
    def driving(inches):
        return start([tank("A", (10, 10), move=inches)], terrain=[box("wall", 14, 0, 15, 13)])

    assert broken_rule(driving(11), move(19, 10)) == "TOO_FAR"  # 5 + 1 + 5, and a little to clear the corners
    path = last_step(play(driving(11.3), move(19, 10))).path
    assert path == [(10, 10), (13.95, 13.05), (15.05, 13.05), (19, 10)]


def test_a_vehicle_cannot_stop_on_the_face_of_a_wall_to_cross_it_later():
    assert broken_rule(start([tank("A", (10, 10))], terrain=[box("wall", 12, 0, 13, 20)]), move(12, 10)) == "TOO_FAR"


def test_a_vehicle_that_starts_on_a_wall_drives_off_it():
    assert broken_rule(start([tank("A", (10, 10))], terrain=[box("wall", 9, 0, 11, 20)]), move(15, 10)) is None


@pytest.mark.parametrize(("keyword", "rule"), [("infantry", "TOO_FAR"), ("fly", None)])
def test_only_flyers_pass_through_an_enemy(keyword, rule):
    battle = start([unit("A", (10, 10), move=10, keywords=[keyword])], [unit("B", (15, 10), count=6)])
    assert broken_rule(battle, move(20, 10)) == rule


def test_an_advance_that_falls_short_lets_the_unit_choose_again():
    battle = rolling(2, lambda seed: start([MOVER, unit("C", (5, 5))], seed=seed), move(21, 10, "advance"))
    assert battle.unit("A").at == (10, 10) and battle.next_unit == "A"
    assert broken_rule(battle, move(18.1, 10, "advance")) == "TOO_FAR"
    assert broken_rule(battle, move(12, 10)) == "ALREADY_ADVANCING"
    assert broken_rule(battle, END) == broken_rule(battle, Order("wait", "C")) == "ROLL_PENDING"
    assert play(battle, move(18, 10, "advance")).unit("A").at == (18, 10)


@pytest.mark.parametrize(("x", "chance", "ends"), [(17, 1, 17), (20, 3 / 6, 20), (20.1, 2 / 6, 10)])
def test_an_average_advance_is_four_inches(x, chance, ends):
    battle = start([MOVER])
    assert battle.chance(move(x, 10, "advance")) == pytest.approx(chance)
    assert play(battle, move(x, 10, "advance")).unit("A").at == (ends, 10)


def test_a_unit_holds_only_an_objective_that_it_touches():
    battle, hold = start([MOVER], objectives=[objective("Hill", (18, 10))]), Order("hold", "A", "Hill")
    assert broken_rule(battle, hold) == "OFF_OBJECTIVE"
    assert play(battle, move(14.5, 10), hold).controller("Hill") == "Red"


@pytest.mark.parametrize("to", [None, (1,), (1, 2, 3), (math.nan, 3), (math.inf, 3), ("4", "5"), 7])
def test_a_move_needs_a_place(to):
    with pytest.raises(InputError, match=r"a place such as \(12, 10\)"):
        start([MOVER]).apply(Order("move", "A", to=to))
