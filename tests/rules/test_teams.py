"""The rules with more than two sides."""

import pytest

from planner import Battle, InputError, Order, Scenario
from tests.builders import blade, deadly, gun, objective, scenario_data, unit
from tests.rules.playing import broken_rule, end_turn, play, skip_to

COLOURS = ("Red", "Blue", "Green", "Gold")


def start(*armies, teams=(None,) * 4, seed=None, **keys):
    sides = [
        {"name": name, "units": army} | ({"team": team} if team else {})
        for name, army, team in zip(COLOURS, armies, teams, strict=False)
    ]
    return Battle(Scenario.model_validate(scenario_data([], [], **keys) | {"sides": sides}), seed=seed, record=True)


def lone(count):
    return [[unit(name, (5 + 15 * index, 40))] for index, name in enumerate(COLOURS[:count])]


@pytest.mark.parametrize("count", [3, 4])
def test_each_side_has_a_turn_in_every_round(count):
    battle, turns = start(*lone(count), rounds=2), []
    while not battle.over:
        turns.append(battle.turn)
        end_turn(battle)
    assert turns == [(round, side) for round in (1, 2) for side in range(count)]


def test_allies_neither_attack_nor_engage_each_other():
    red, ally = unit("Rifles", (10, 10), gun()), unit("Ally", (16, 10))
    battle = start([red], [unit("Foe", (10, 20))], [ally], teams=("North", None, "North"))
    play(battle, Order("move", "Rifles", to=(14.5, 10)))
    assert not battle.unit("Rifles").engaged
    skip_to(battle, "shooting")
    assert broken_rule(battle, Order("shoot", "Rifles", "Ally")) == "NO_TARGET"
    assert broken_rule(battle, Order("shoot", "Rifles", "Foe")) is None
    with pytest.raises(InputError, match="same team"):
        battle.odds("Rifles", "Ally")


@pytest.mark.parametrize(("teams", "holder"), [((None, None, None), "Blue"), (("North", None, "North"), "Green")])
def test_a_team_adds_its_control_and_its_strongest_side_holds_the_objective(teams, holder):
    armies = [unit("A", (27, 20), control=2)], [unit("B", (33, 20), control=4)], [unit("C", (30, 23), control=3)]
    assert start(*armies, teams=teams, objectives=[objective("Hill", (30, 20))]).controller("Hill") == holder


def test_a_tie_between_two_of_three_sides_leaves_an_objective_to_nobody():
    armies = [unit("A", (27, 20), control=3)], [unit("B", (33, 20), control=1)], [unit("C", (30, 23), control=3)]
    assert start(*armies, objectives=[objective("Hill", (30, 20))]).controller("Hill") is None


def test_only_the_last_side_scores_at_the_end_of_the_last_round():
    hills = [objective(name, (5 + 15 * index, 40)) for index, name in enumerate("XYZ")]
    battle = end_turn(end_turn(end_turn(start(*lone(3), objectives=hills, rounds=2))))
    assert [battle.score, end_turn(battle).score, end_turn(battle).score] == [(5, 0, 0), (5, 5, 0), (5, 5, 0)]
    assert end_turn(battle).score == (5, 5, 5)


def test_a_kill_scores_for_the_side_that_made_it():
    battle = start([unit("Guns", (10, 10), deadly(gun()))], *lone(3)[1:2], [unit("Prey", (15, 10))], kill_points=3)
    assert play(battle, Order("shoot", "Guns", "Prey")).score == (3, 0, 0)
    assert battle.unit("Prey").location == "destroyed"


def test_the_choice_of_fighter_passes_round_the_sides():
    places = [(10, 10), (11.5, 10), (10, 11.5)]
    battle = start(*([unit(name, at, blade(), wounds=9)] for name, at in zip("ABC", places, strict=True)))
    skip_to(battle, "fight")
    choosers = []
    while battle.next_unit:
        choosers.append(battle.decision.side)
        battle.apply(battle.legal_orders()[0])
    assert choosers == [0, 1, 2]
