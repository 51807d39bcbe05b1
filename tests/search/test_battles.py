"""The compiled search, on battles."""

import math

import pytest

from planner import Battle, Limit, generate_scenario, load_scenario, play_battle
from planner.agents.built_in.mcts_agent import MctsAgent
from planner.rules.actions import Action
from planner.rules.commands import Command
from planner.search.codes import decode, encode
from tests.builders import deadly, gun, objective, scenario, unit
from tests.search.evaluating import team_scores


def first_analysis(battle, iterations=200, workers=1, **options):
    agent = MctsAgent(**options)
    agent.analyses, agent.workers = [], workers
    agent.choose(battle, Limit(iterations=iterations))
    return agent.analyses[0]


@pytest.mark.parametrize(
    "command",
    [
        Command(Action.ADVANCE, 199, -1, 0, 199.99, 0.07),
        Command(Action.SHOOT, 0, 199, 2**40 - 1, 0.0, 0.0),
        Command(Action.WAIT, 3, -1, 0, 0.0, 0.0),
    ],
)
def test_a_command_survives_being_a_number(command):
    assert decode(encode(command)) == command
    assert encode(command) < 2**63


@pytest.mark.parametrize("dice", ["chance", "average", "sampled", "vote"])
def test_it_plays_a_legal_battle_under_each_view_of_the_dice(dice):
    agents = [f"mcts:dice={dice},expand_after=2", "mcts"]
    result = play_battle(generate_scenario(4, seed=3), agents, limit=Limit(iterations=24), seed=1)
    assert result.battle.over
    assert set(result.efforts[0].orders) == {"mcts"}


def test_it_shoots_the_unit_that_decides_the_battle():
    red = [unit("Gun", (20, 5), deadly(gun()), move=0)]
    blue = [unit("Dear", (10, 20), points=900, move=0), unit("Holder", (30, 20), points=10, move=0)]
    position = scenario(red, blue, objectives=[objective("Hill", (30, 20))], round=5, score=(2, 0))
    assert play_battle(position, ["mcts", "script"], limit=Limit(iterations=50)).winner == 0


def test_the_result_has_visits_values_and_a_main_line():
    battle = Battle(load_scenario("first-contact"))
    analysis = first_analysis(battle, 1500, expand_after=24, places=0)
    assert sum(each.visits for each in analysis.candidates) == analysis.iterations == 1500
    assert all(0 < each.value < 1 and not battle.refusal(each.action) for each in analysis.candidates)
    assert analysis.line[0] == analysis.best
    assert len({order.unit for order in analysis.line}) == 3


def test_more_places_are_legal_and_apart_from_the_others():
    battle = Battle(generate_scenario(6, seed=1))
    usual, wide = (
        {each.action for each in first_analysis(battle, 100, places=places, widening=0).candidates} for places in (0, 5)
    )
    assert 3 < len(wide - usual) <= 5  # one may be all but the same as an order that is already there
    for order in wide - usual:
        assert not battle.refusal(order)
        assert all(math.dist(order.to, other.to) > 1.99 for other in wide - {order} if other.to)


def test_the_number_of_workers_does_not_change_the_result():
    battle = Battle(generate_scenario(6, seed=1))
    assert first_analysis(battle, workers=1, trees=4) == first_analysis(battle, workers=3, trees=4)


def test_the_interpreted_loop_grows_the_same_tree_as_the_compiled_one():
    battle = Battle(generate_scenario(3, seed=2))
    interpreted = first_analysis(battle, 40, evaluate=team_scores)
    assert interpreted == first_analysis(battle, 40, blend=0)


def test_a_users_evaluation_steers_it():
    def westward(battle):
        return [1 - battle.unit("Scout").at[0] / 60]

    markers = [objective("West", (22, 10), points=1), objective("East", (38, 10), points=10)]
    battle = Battle(scenario([unit("Scout", (30, 10))], [unit("Far", (30, 43), move=0)], objectives=markers))
    assert first_analysis(battle, 100, horizon=1).best.to[0] > 30
    assert first_analysis(battle, 100, horizon=1, evaluate=westward).best.to[0] < 30


def test_the_subtree_is_kept_from_order_to_order():
    battle, agent = Battle(load_scenario("first-contact"), seed=1), MctsAgent()
    agent.analyses = []
    for _ in range(2):
        battle.apply(agent.choose(battle.copy(seed=5), Limit(iterations=400)))
    assert agent.analyses[1].iterations == 400 + agent.analyses[0].candidates[0].visits


def test_a_finished_battle_overrides_the_evaluation():
    def judged(score):
        battle = play_battle(scenario([unit("A", (5, 5))], [unit("B", (55, 40))], score=score), ["script"] * 2).battle
        return team_scores(battle)[0]

    far_ahead = Battle(scenario([unit("A", (5, 5))], [unit("B", (55, 40))], score=(500, 0)))
    assert judged((0, 1)) < 0.05
    assert judged((0, 0)) == 0.5
    assert judged((1, 0)) > team_scores(far_ahead)[0]
