import pytest

from planner.rules.battle import Battle
from planner.rules.orders import Order
from tests.builders import deadly, group, gun, objective, rectangle, scenario, unit
from tests.rules.playing import BYSTANDER, END, broken_rule, end_turn, play, start, steps

HILL = [objective("Hill", (10, 10))]
ONE_EACH = [*HILL, objective("Camp", BYSTANDER["at"], points=3)]
HOLDER = unit("A", (10, 10))


def scores_by_turn(battle):
    """The score as each turn opens, and at the end."""
    scores = [battle.score]
    while not battle.over:
        scores.append(end_turn(battle).score)
    return scores


def test_a_turn_has_its_phases_in_order():
    battle = start([HOLDER])
    phases = [play(battle, END).phase for _ in range(5)]
    assert phases == ["psychic", "shooting", "charge", "fight", "movement"]
    assert battle.turn == (1, 1)


def test_sides_score_in_their_command_phase_and_the_last_at_the_end():
    battle = start([HOLDER], objectives=ONE_EACH, rounds=3)
    assert scores_by_turn(battle) == [(0, 0), (0, 0), (5, 0), (5, 3), (10, 3), (10, 3), (10, 6)]
    assert battle.replay().result == "Red wins 10 to 6"
    assert broken_rule(battle, END) == "BATTLE_OVER" and battle.legal_orders() == []


def test_neither_side_scores_in_the_first_round_even_if_it_is_the_last():
    battle = start([HOLDER], objectives=ONE_EACH, rounds=1)
    assert scores_by_turn(battle)[-1] == (0, 0)
    assert battle.replay().result == "A draw, 0 each"


def test_scoring_at_the_end_of_each_turn():
    battle = start([HOLDER], objectives=ONE_EACH, rounds=2, score_at="end-of-turn")
    assert scores_by_turn(battle) == [(0, 0), (5, 0), (5, 3), (10, 3), (10, 6)]


def test_a_round_gives_at_most_fifteen_points():
    assert start([HOLDER], objectives=[objective(name, (10, 10)) for name in "NSEW"], round=2).score == (15, 0)


def test_a_battle_under_way_starts_with_its_command_phase():
    battle = start(
        [unit("A", (10, 10), count=5, wounds=3, lost=1, wounds_lost=2)],
        objectives=ONE_EACH,
        round=3,
        to_move="blue",
        score=(20, 10),
    )
    assert (battle.turn, battle.score) == ((3, 1), (20, 13))
    assert (battle.unit("A").models, battle.unit("A").wounds) == (4, 10)


def test_a_kill_scores_and_a_destroyed_army_does_not_end_the_battle():
    battle = start([unit("A", (10, 10), deadly(gun()))], [unit("B", (20, 10))], objectives=HILL, kill_points=2)
    assert play(battle, Order("shoot", "A", "B")).score == (2, 0)
    assert scores_by_turn(battle)[-1] == (22, 0)


@pytest.mark.parametrize(
    ("blue", "side"),
    [
        ({"control": 1}, "Red"),
        ({"control": 2}, None),
        ({"count": 3}, "Blue"),
        ({"count": 3, "lost": 1}, None),
        ({"control": 9, "shocked": True}, "Red"),
        ({"control": 9, "at": (13.5, 10)}, "Blue"),
        ({"control": 9, "at": (13.51, 10)}, "Red"),
    ],
)
def test_the_higher_total_control_takes_an_objective(blue, side):
    red = [unit("A", (7, 10)), unit("C", (7, 11))]
    assert start(red, [unit("B", **{"at": (13, 10)} | blue)], objectives=HILL).controller("Hill") == side


@pytest.mark.parametrize(("x", "side"), [(15, "Red"), (20.5, "Red"), (20.6, None)])
def test_an_objective_may_be_an_area(x, side):
    yard = {"name": "Yard", "polygon": rectangle(5, 5, 20, 15)}
    assert start([unit("A", (x, 10))], objectives=[yard]).controller("Yard") == side


@pytest.mark.parametrize(
    ("state", "tested"),
    [
        ({"count": 4, "lost": 2}, True),
        ({"count": 5, "lost": 2}, False),
        ({"count": 3, "wounds": 9, "lost": 1, "wounds_lost": 8}, False),
        ({"wounds": 4, "wounds_lost": 2}, True),
        ({"wounds": 5, "wounds_lost": 2}, False),
        ({"shocked": True}, True),
        ({"count": 4, "lost": 4}, False),
    ],
)
def test_who_tests_for_battle_shock(state, tested):
    assert bool(steps(start([unit("A", (10, 10), **state)]), "battle-shock")) == tested


def test_a_unit_tests_in_its_own_turn_before_scoring():
    battle = start([unit("A", (10, 10), count=2, lost=1, leadership=8)], objectives=HILL, to_move="Blue")
    assert not battle.unit("A").shocked
    assert end_turn(battle).unit("A").shocked and battle.score == (0, 0)


@pytest.mark.parametrize(("leader_lost", "shocked"), [(0, False), (1, True)])
def test_the_best_living_leadership_counts(leader_lost, shocked):
    models = [group(count=4, leadership=9), group(character=True, leadership=7, lost=leader_lost)]
    assert start([unit("A", (10, 10), models=models, shocked=True)]).unit("A").shocked == shocked


def test_a_roll_under_leadership_shocks():
    shaken = scenario([unit("A", (10, 10), shocked=True)], [BYSTANDER])
    shocks = sum(Battle(shaken, seed=seed).unit("A").shocked for seed in range(300))
    assert shocks / 300 == pytest.approx(15 / 36, abs=0.08)
