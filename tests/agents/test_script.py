"""Positions with one right answer."""

from planner import Battle, Limit, generate_scenario, play_battle
from planner.agents.built_in.script_agent import ScriptAgent, script_order
from planner.agents.runner import play_turn
from tests.builders import blade, box, deadly, gun, objective, scenario, tank, unit
from tests.rules.playing import BYSTANDER, start, steps

HILL = objective("Hill", (20, 10))
RIFLE = gun(name="Rifle", attacks=2, strength=3)
CANNON = gun(name="Cannon", count=1, strength=14, ap=-4, damage=8)


def after_turns(red, blue=(BYSTANDER,), turns=1, **keys):
    """Under average dice."""
    battle = Battle(scenario(red, blue, **keys), record=True)
    for _ in range(turns):
        play_turn(battle, [ScriptAgent(), ScriptAgent()], Limit())
    return battle


def test_it_walks_onto_an_objective_and_says_why():
    order = script_order(start([unit("A", (12, 10))], objectives=[HILL]))
    assert (order.action, order.reason, order.engine) == ("move", "to hold Hill", "script")


def test_it_advances_when_a_move_falls_short():
    assert after_turns([unit("A", (8, 10))], objectives=[HILL]).controller("Hill") == "Red"


def test_two_units_take_two_objectives():
    red = [unit("A", (14, 12), count=5), unit("B", (14, 16), count=5)]
    battle = after_turns(red, objectives=[HILL, objective("Ford", (18, 23))])
    assert (battle.controller("Hill"), battle.controller("Ford")) == ("Red", "Red")


def test_it_keeps_the_objective_that_only_it_holds():
    battle = after_turns([unit("A", (20, 10), blade(), count=5)], turns=10, objectives=[HILL], rounds=5)
    assert battle.score[0] == 20


def test_with_the_most_points_in_hand_it_denies_the_enemy_rather_than_take_more():
    homes = [objective(f"Home {x}", (x, 4)) for x in (5, 20, 35)]
    red = [unit("Free", (30, 25), count=5), *(unit(home["name"], home["at"], count=5) for home in homes)]
    objectives = [*homes, objective("Empty", (22, 25)), objective("Theirs", (38, 25))]
    assert after_turns(red, [unit("B", (41, 25))], objectives=objectives).controller("Theirs") == "Red"


def test_it_holds_from_cover_when_under_fire():
    blue = [unit("Guns", (45, 10), gun(range=48), count=5, move=1)]
    battle = after_turns(
        [unit("A", (19, 10), count=5)], blue, objectives=[HILL], terrain=[box("cover", 17, 12, 23, 16)]
    )
    assert battle.controller("Hill") == "Red"
    assert battle.unit("A").at[1] >= 12


def test_a_vehicle_goes_round_a_long_wall():
    battle = after_turns(
        [tank("A", (13, 10), move=8)], turns=7, objectives=[HILL], terrain=[box("wall", 14, 0, 15, 22)]
    )
    assert battle.controller("Hill") == "Red"


def test_it_splits_its_fire_by_what_each_gun_suits():
    blue = [tank("Tank", (25, 10), toughness=10, save=2), unit("Mob", (25, 20), count=10, toughness=3)]
    battle = start([unit("A", (10, 15), RIFLE, CANNON, count=5)], blue, phase="shooting")
    shots = {}
    while battle.next_unit:
        battle.apply(order := script_order(battle))
        shots[order.target] = order.weapons
    assert shots == {"Tank": ("Cannon",), "Mob": ("Rifle",)}


def test_it_finishes_off_the_wounded():
    blue = [tank("Fresh", (25, 10)), tank("Wounded", (25, 20), wounds_lost=7)]
    assert script_order(start([unit("A", (10, 15), RIFLE, count=5)], blue, phase="shooting")).target == "Wounded"


def test_it_charges_the_weak_and_not_the_deadly():
    red, weak, strong = [unit("A", (10, 10), blade(), count=5)], blade(strength=1), deadly(blade())
    assert script_order(start(red, [unit("B", (17, 10), weak, count=5)], phase="charge")).action == "charge"
    assert script_order(start(red, [unit("B", (17, 10), strong, wounds=20)], phase="charge")).action == "wait"


def test_it_falls_back_from_a_hopeless_fight_and_stays_in_a_good_one():
    brute, victim = (deadly(blade()),), (gun(),)
    for ours, theirs, action in (victim, brute, "fall-back"), (brute, victim, "wait"):
        battle = start([unit("A", (20, 10), *ours, wounds=5)], [unit("B", (22, 10), *theirs, wounds=5)])
        assert script_order(battle).action == action


def test_in_the_last_turn_it_takes_an_objective_whatever_the_danger():
    red = [unit("Brute", (30, 10), deadly(blade()), deadly(gun()))]
    battle = after_turns(red, [unit("B", (12, 10), points=500)], objectives=[HILL], round=5, to_move="Blue")
    assert battle.score == (0, 5)


def test_in_the_last_turn_it_does_not_charge_off_an_objective():
    blue = [unit("B", (20, 10), blade(), count=5)]
    battle = after_turns([unit("A", (31, 10), count=10)], blue, objectives=[HILL], round=5, to_move="Blue")
    assert (battle.score, steps(battle, "charge")) == ((0, 5), [])


def test_it_beats_random_from_either_side():
    for seed in range(10):
        side = seed % 2
        agents = ["random", "script"] if side else ["script", "random"]
        assert play_battle(generate_scenario(6, seed=seed), agents, seed=seed).winner == side
