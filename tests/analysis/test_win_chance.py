import pytest

from planner import Battle, Order, load_scenario
from planner.analysis.win_chance import WinChance, calibrated, win_chance
from tests.builders import gun, scenario, unit


def last_shot(score):
    """Blue's one shot, in the battle's last turn, is for a point."""
    red, blue = [unit("Prey", (20, 10))], [unit("Sniper", (10, 10), gun())]
    return Battle(scenario(red, blue, score=score, rounds=1, to_move="Blue", kill_points=2))


@pytest.mark.parametrize(("score", "if_missed"), [((1, 0), 0), ((0, 0), 0.5)], ids=["loss", "draw"])
def test_in_the_last_turn_it_is_the_chance_of_the_dice(score, if_missed):
    battle = last_shot(score)
    kill = battle.odds("Sniper", "Prey").p_destroyed
    chance = win_chance(battle, [Order("shoot", "Sniper", "Prey")], seconds=None, seed=1)
    assert chance.interval[0] < kill + (1 - kill) * if_missed < chance.interval[1] < chance.interval[0] + 0.11


def test_the_seed_decides_it_and_not_the_workers():
    battle = Battle(load_scenario("first-contact"))
    one, two, other = (
        win_chance(battle, [], seconds=None, seed=seed, workers=n) for seed, n in ((1, 1), (1, 2), (2, 2))
    )
    assert one == two != other


def test_with_no_time_it_is_vague():
    chance = win_chance(Battle(load_scenario("first-contact")), [], seconds=0, seed=1)
    assert chance.playouts == 1
    assert chance.interval[1] - chance.interval[0] > 0.5


def test_the_correction_keeps_the_order_of_chances_and_doubts_a_sure_win():
    battle = Battle(load_scenario("first-contact"))
    low, middle, high = (calibrated(WinChance(each, (each, each), 400), battle).mean for each in (0.1, 0.5, 0.95))
    assert low < middle < high < 0.95


def test_a_battle_in_which_nobody_can_score_is_a_draw():
    battle = Battle(scenario([unit("One", (10, 10))], [unit("Other", (40, 30))]))
    assert win_chance(battle, [], seconds=None, seed=1).mean == 0.5
