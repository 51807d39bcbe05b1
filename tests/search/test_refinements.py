"""What every refinement must keep to, in a Python game and in a battle."""

import pytest

from planner import Battle, InputError, Limit, Mcts, Order, generate_scenario, play_battle
from planner.agents.built_in.mcts_agent import MctsAgent
from planner.mcts.settings import Settings
from tests.builders import gun, objective, scenario, unit
from tests.search.evaluating import team_scores
from tests.search.small_games import Hills, Nim
from tests.search.test_battles import first_analysis
from tests.search.test_mcts import Wager

EACH = [{"rave": 300}, {"transpositions": True}, {"bounds": True}, {"hoo": 0.5}]
TOGETHER = [{"rave": 300, "transpositions": True, **last} for last in EACH[2:]]


def search_with(settings, **more):
    return Mcts(Hills() if "hoo" in settings else Nim(25), **settings, **more)


@pytest.mark.parametrize("settings", EACH + TOGETHER, ids=",".join)
def test_searching_in_parts_or_after_clearing_changes_nothing(settings):
    search = search_with(settings)
    whole = search.search(iterations=120)
    search.clear()
    search.search(iterations=45)
    assert search.search(iterations=75) == whole


@pytest.mark.parametrize("settings", EACH + TOGETHER, ids=",".join)
def test_a_full_tree_searches_on_and_keeps_its_subtree(settings):
    search = search_with(settings, nodes=100, exploration=5)
    before = search.search(iterations=1500 if "hoo" in settings else 150)
    assert search._method.forest.trees[0].controls.size > 95
    search.advance(before.best)
    assert search.search(iterations=10).iterations == before.candidates[0].visits + 10


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"transpositions": True}, "Give Wager a `key` method"),
        ({"hoo": 0.5}, "Give Wager `area` and `action_at`"),
        ({"hoo": 1}, "'hoo'.*less than 1"),
        ({"hoo": 0.5, "bounds": True}, "turn off 'hoo' or 'bounds'"),
    ],
)
def test_misuse_is_explained(settings, message):
    with pytest.raises(InputError, match=message):
        Mcts(Wager({6}), **settings).search(iterations=5)


def test_every_setting_describes_itself():
    assert all(field.description for field in Settings.model_fields.values())


@pytest.mark.parametrize("settings", EACH + TOGETHER, ids=",".join)
def test_it_plays_a_legal_battle(settings):
    options = ",".join(f"{name}={value}".lower() for name, value in settings.items())
    agents = [f"mcts:expand_after=2,{options}"] * 2
    result = play_battle(generate_scenario(3, seed=3), agents, limit=Limit(iterations=24), seed=1)
    assert result.battle.over
    assert set(result.efforts[0].orders) == {"mcts"}


@pytest.mark.parametrize("settings", TOGETHER, ids=",".join)
def test_the_interpreted_loop_agrees_with_the_compiled_one(settings):
    battle, settings = Battle(generate_scenario(2, seed=2)), settings | {"expand_after": 1, "blend": 0}
    assert first_analysis(battle, 40, evaluate=team_scores, **settings) == first_analysis(battle, 40, **settings)


def test_rave_carries_a_good_order_over_to_the_branches_that_are_seldom_visited():
    """Each gun kills one model. Only the cheap squad counts, and the script would shoot the others first."""
    sure = gun("torrent", range=60, attacks=1, strength=20, ap=-6)
    red = [unit(f"Gun {x}", (x, 5), sure, move=0) for x in (10, 20, 30, 40, 50)]
    blue = [unit(f"Dear {x}", (x, 25), count=10, points=400) for x in (10, 20, 30)]
    battle = Battle(scenario(red, [*blue, unit("Cheap", (40, 25), count=10, points=150)], round=5))
    while battle.phase != "shooting":
        battle.apply(Order("end-phase"))

    def cheap_models_killed(battle):
        return [(10 - battle.unit("Cheap").models) / 5]

    def worth_after_a_wasted_shot(rave):
        settings = {"expand_after": 1, "trees": 1, "widening": 0, "horizon": 1, "blend": 0, "dice": "average"}
        best, *others = first_analysis(battle, 300, evaluate=cheap_models_killed, rave=rave, **settings).candidates
        assert best.action.target == "Cheap"
        return min(each.value for each in others)

    assert worth_after_a_wasted_shot(300) > worth_after_a_wasted_shot(0) + 0.03


def test_hoo_offers_legal_moves_that_were_not_proposed():
    battle = Battle(generate_scenario(3, seed=2))
    proposed, found = ({each.action for each in first_analysis(battle, hoo=hoo).candidates} for hoo in (0, 0.5))
    assert found > proposed
    assert not any(battle.refusal(order) for order in found)


def test_misses_at_different_targets_are_one_position():
    def nodes_used(**settings):
        agent = MctsAgent(expand_after=1, trees=1, exploration=5, widening=0, **settings)
        agent.choose(battle, Limit(iterations=1500))
        return agent.search._forest.trees[0].controls.size

    red = [unit(f"Gun {x}", (x, 5), gun(), move=0) for x in (10, 20, 30)]
    blue = [unit(f"Mark {x}", (x, 15), wounds=5, move=0) for x in (15, 25)]
    battle = Battle(scenario(red, blue, round=5))
    while battle.phase != "shooting":
        battle.apply(Order("end-phase"))
    assert nodes_used(transpositions=True) < 0.7 * nodes_used()


def test_a_battle_is_proven_only_in_its_last_turn():
    red, blue = [unit("Far", (5, 5), move=0)], [unit("Runner", (30, 26))]
    battle = Battle(scenario(red, blue, objectives=[objective("Hill", (30, 20))], round=5, score=(2, 0)))
    assert not first_analysis(battle, bounds=True, expand_after=1, places=0).proven
    while battle.to_act == 0:
        battle.apply(Order("end-phase"))
    analysis = first_analysis(battle, 2000, bounds=True, expand_after=1, places=0)
    assert analysis.proven
    assert analysis.iterations < 200
    assert analysis.candidates[0].bounds[0] > 0.95
