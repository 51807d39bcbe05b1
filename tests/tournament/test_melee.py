import math

import pytest

from planner import Order
from tests.builders import blade, deadly, gun, objective, tank, unit
from tests.rules.playing import broken_rule, last_step
from tests.tournament.playing import (
    pass_once,
    play,
    start,
)

KILLS_FIVE = gun("torrent", attacks=6, strength=8)


def gap(battle, one, other):
    one, other = battle.unit(one), battle.unit(other)
    return math.dist(one.at, other.at) - one.radius - other.radius


def test_a_footprint_shrinks_and_keeps_to_its_objective():
    battle = start(
        [unit("Gun", (10, 20), KILLS_FIVE)],
        [unit("Squad", (20, 20), count=6)],
        objectives=[objective("Hill", (24.4, 20))],
    )
    squad = play(battle, Order("shoot", "Gun", "Squad")).unit("Squad")
    assert (squad.models, squad.radius, squad.at) == (1, pytest.approx(0.5), pytest.approx((21, 20)))
    assert battle.controller("Hill") == "Blue"
    assert last_step(battle).changes[1].radius == 0.5


def test_a_scenario_may_use_the_room_that_the_dead_have_left():
    assert start([unit("Last", (10, 20), count=6, lost=5), unit("Beside", (11, 20))]).unit(
        "Last"
    ).radius == pytest.approx(0.5)


@pytest.mark.parametrize("seed", range(40))
def test_a_charge_round_a_friend_goes_no_further_than_its_roll(seed):
    red = [unit("A", (10, 20), blade(), count=6), unit("In the way", (16.4, 20), count=6)]
    battle = play(start(red, [tank("Foe", (20, 20), base=101.6)], seed=seed), Order("charge", "A", "Foe"))
    step = last_step(battle)
    assert step.succeeded == (step.roll.total >= 8) == battle.unit("A").engaged
    assert math.dist(battle.unit("A").at, (10, 20)) <= step.roll.total


def test_a_unit_may_roll_first_and_then_choose_where_to_engage_two():
    battle = start(
        [unit("A", (10, 20), blade())], [unit("Left", (17, 22)), unit("Right", (17, 18)), unit("Far", (10, 30))]
    )
    play(battle, Order("charge", "A"))
    assert (battle.decision.kind, battle.decision.roll) == ("short-charge", 7)
    assert broken_rule(battle, Order("charge", "A", "Far")) == "ROLL_TOO_LOW"
    assert broken_rule(battle, Order("charge", "A", "Left", to=(17.5, 20))) == "ROLL_TOO_LOW"
    battle.apply(Order("charge", "A", "Left", to=(16, 20)))
    assert battle.unit("Left").engaged and battle.unit("Right").engaged


def brawl(**keys):
    """A footprint 6" deep, 1.9" from its enemy."""
    return start(
        [unit("Mob", (10, 20), blade(), count=24)], [tank("Foe", (15.4, 20), wounds=99)], phase="fight", **keys
    )


@pytest.mark.parametrize(("piles_in", "attacks"), [(False, 9), (True, 16)])
def test_only_models_in_reach_strike(piles_in, attacks):
    battle = brawl(seed=1)
    battle.apply(Order("pile-in", "Mob", to=(11.85, 20)) if piles_in else Order("wait", "Mob"))
    while battle.decision.kind == "pile-in":
        pass_once(battle)
    assert battle.odds("Mob", "Foe", melee=True).mean_wounds == pytest.approx(attacks / 3)
    battle.apply(Order("fight", "Mob", "Foe"))
    assert last_step(battle).volleys[0].attacks == attacks


def test_a_pile_in_closes_on_the_opponent_and_the_active_side_goes_first():
    battle = brawl()
    assert (battle.decision.kind, battle.to_act) == ("pile-in", 0)
    assert broken_rule(battle, Order("fight", "Mob", "Foe")) == "WRONG_STEP"
    assert broken_rule(battle, Order("pile-in", "Mob", to=(9.95, 20))) == "MUST_CLOSE"
    assert broken_rule(battle, Order("pile-in", "Mob", to=(12, 23))) == "TOO_FAR"
    battle.apply(Order("wait", "Mob"))
    assert (battle.decision.kind, battle.next_unit) == ("pile-in", "Foe")


def test_casualties_are_taken_from_the_back_of_a_fight():
    battle = start([unit("A", (10, 20), blade("torrent", attacks=6, strength=8))], [unit("B", (12.05, 20), count=6)])
    assert play(battle, Order("fight", "A", "B")).unit("B").models == 1
    assert gap(battle, "A", "B") == pytest.approx(0.05)


def test_the_sides_go_on_alternating_after_those_who_fight_first():
    red = [
        unit("Quick", (10, 20), blade(), wounds=9, abilities=["fights first"]),
        unit("Slow", (30, 20), blade(), wounds=9),
    ]
    battle = start(red, [unit("X", (11, 20), blade(), wounds=9), unit("Y", (31, 20), blade(), wounds=9)])
    assert play(battle, Order("fight", "Quick", "X")).to_act == 1


def won_fight(*blue, **keys):
    battle = start([unit("A", (10, 20), deadly(blade()), wounds=9)], [unit("Victim", (11, 20)), *blue], **keys)
    return play(battle, Order("fight", "A", "Victim"))


def test_consolidating_reaches_an_objective():
    battle = won_fight(unit("Far", (50, 40)), objectives=[objective("Hill", (16, 20))])
    assert broken_rule(battle, Order("consolidate", "A", to=(8, 20))) == "MUST_CLOSE"
    assert play(battle, Order("consolidate", "A", to=(12.9, 20))).controller("Hill") == "Red"


def test_an_enemy_that_is_drawn_in_by_consolidating_fights():
    battle = won_fight(unit("Next", (10, 23.5), blade()), objectives=[objective("Hill", (16, 20))])
    assert broken_rule(battle, Order("consolidate", "A", to=(12.9, 20))) == "MUST_CLOSE"
    battle.apply(Order("consolidate", "A", to=(10, 22)))
    assert (battle.decision.kind, battle.next_unit) == ("fight", "Next")
    assert play(battle, Order("fight", "Next", "A")).next_unit is None


def test_a_unit_whose_enemy_is_gone_may_pile_in_on_another_and_fight_at_once():
    red = [unit("Killer", (10, 20), deadly(blade())), unit("Late", (12, 20), blade())]
    battle = play(
        start(red, [unit("Victim", (11, 20)), unit("Next", (17.5, 20), blade())]), Order("fight", "Killer", "Victim")
    )
    assert broken_rule(battle, Order("wait", "Late")) is None
    battle.apply(Order("pile-in", "Late", to=(15, 20)))
    assert [each for each in battle.legal_orders() if not each.name] == [Order("fight", "Late", "Next")]


def test_a_unit_that_declines_to_fight_cannot_strike_after_consolidating():
    red = [unit("Killer", (10, 20), deadly(blade())), unit("Late", (12, 20), blade(), wounds=9)]
    battle = start(red, [unit("Victim", (11, 20)), unit("Next", (15.5, 20), blade())])
    play(battle, Order("fight", "Killer", "Victim"))
    play(battle, Order("wait", "Late"), Order("consolidate", "Late", to=(14, 20)))
    assert [each for each in battle.legal_orders() if not each.name] == [Order("fight", "Next", "Late")]
    assert play(battle, Order("fight", "Next", "Late")).next_unit is None


def test_a_side_cannot_pass_its_turn_to_fight_with_an_idle_unit():
    red = [unit("Killer", (10, 20), deadly(blade())), unit("Late", (12, 20), blade())]
    red.append(unit("Locked", (40, 20), blade(), wounds=9))
    blue = [unit("Victim", (11, 20)), *(unit(name, (x, 20), blade(), wounds=9) for name, x in (("X", 39), ("Y", 41)))]
    battle = play(start(red, blue), Order("fight", "Killer", "Victim"), Order("fight", "X", "Locked"))
    assert play(battle, Order("wait", "Late")).next_unit == "Locked"
