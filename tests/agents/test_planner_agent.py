import pytest

from planner import Battle, InputError, Limit, Order, generate_scenario, load_scenario, plan_turn, play_battle
from planner.agents.built_in.follower import Follower
from planner.agents.registry import make_agent
from planner.agents.runner import play_turn
from planner.pddl.model.goals import goals_now
from planner.search.forecast import forecast
from tests.builders import blade, deadly, gun, objective, scenario, tank, unit

LIMIT = Limit(iterations=3)


def test_it_plays_whole_battles_repeatably():
    first, second = (play_battle(generate_scenario(4, seed=2), ["planner", "random"], limit=LIMIT) for _ in range(2))
    assert first.winner == 0
    assert first.efforts[0].orders["fast-downward"] > 10
    assert (first.scores, first.efforts[0].orders) == (second.scores, second.efforts[0].orders)


def test_it_plans_again_when_a_target_dies_early():
    guns = [unit(name, (x, 5), gun("torrent", strength=3), move=0) for name, x in (("One", 10), ("Two", 14))]
    position = scenario(guns, [unit("Prize", (12, 20), points=500), unit("Spare", (20, 20), points=10, wounds=5)])
    targets = set()
    for seed in range(10):
        battle = Battle(position, seed=seed, record=True)
        play_turn(battle, [make_agent("planner"), make_agent("script")], LIMIT)
        first, second = (step for step in battle.replay().steps if step.action == "shoot")
        assert second.target == (3 if "destroyed" in first.text else 2)
        targets.add(second.target)
    assert targets == {2, 3}


def test_with_no_time_the_script_plays_and_says_so():
    battle = Battle(load_scenario("first-contact"))
    order = make_agent("planner").choose(battle, Limit(time=0))
    assert (order.engine, order.handover) == ("script", "no time to plan")


def test_goals_that_cannot_be_met_do_not_stop_the_battle():
    assert play_battle(load_scenario("forlorn-hope"), ["planner", "script"], limit=LIMIT).battle.over


def test_its_options_are_the_weights():
    assert make_agent("planner:exposure=2").exposure == 2
    with pytest.raises(InputError, match="kill"):
        make_agent("planner:kill=3")


def test_a_follower_says_how_the_dice_left_its_plan():
    causes = set()
    for seed in range(12):
        battle = Battle(load_scenario("fickle-dice"), seed=seed)
        follower = Follower(battle, plan_turn(battle))
        while battle.turn == (1, 0) and not (cause := follower.departure(battle)):
            battle.apply(follower.next_order(battle) if battle.next_unit else Order("end-phase"))
        causes.add(cause and cause.split()[-1])
    assert causes >= {"short", "failed", "survived"}


def test_a_forecast_agrees_with_the_exact_odds():
    red = [unit("Gun", (10, 5), gun(attacks=6, damage=2), move=0), unit("Blade", (40, 10), deadly(blade()), move=0)]
    blue = [tank("Tank", (10, 20), wounds=4), unit("Guard", (40, 17.5), points=50)]
    goals = [{"destroy": "Tank"}, {"destroy": "Guard"}, {"hold": "Home"}]
    battle = Battle(scenario(red, blue, goals=goals, objectives=[objective("Home", (10, 5))]))
    context = forecast(battle, plan_turn(battle).orders, goals_now(battle))
    odds, charge = battle.odds("Gun", "Tank"), 21 / 36
    expected = {"destroy Tank": odds.p_destroyed, "destroy Guard": charge, "hold Home": 1}
    assert context.goals == pytest.approx(expected, abs=0.03)
    assert context.all_goals == pytest.approx(odds.p_destroyed * charge, abs=0.03)
    assert context.enemy_losses == pytest.approx(25 * odds.mean_wounds + 50 * charge, abs=3)
    assert (context.points, context.own_losses) == (5, 0)
