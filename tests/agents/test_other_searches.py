"""`flat`, `expectiminimax` and `portfolio`, in battles."""

from itertools import count
from typing import get_args

import pytest

from planner import Battle, InputError, Limit, clock, generate_scenario, play_battle
from planner.agents.built_in.script_agent import script_order
from planner.agents.registry import make_agent
from planner.agents.runner import play_turn
from planner.search.portfolio import Assignment, PortfolioSearch
from planner.search.portfolio_scripts import Script
from planner.search.settings import FOR_BATTLES, EvaluationName
from planner.search.turn_search import new_simulator
from tests.builders import deadly, gun, objective, scenario, unit

SEARCHES = ["flat", "expectiminimax", "portfolio"]
VARIANTS = ["expectiminimax:dice=average,orders=3", "expectiminimax:orders=2,horizon=2", "portfolio:respond=false"]


def skirmish():
    return Battle(generate_scenario(3, seed=2), seed=1)


def last_shot(side):
    """The side wins by shooting the cheap unit off its objective. The script shoots the dear one."""
    gunners = [unit("Gun", (28, 5), deadly(gun()), move=0)]
    targets = [unit("Dear", (15, 20), points=900, move=0), unit("Holder", (30, 20), points=10, move=0)]
    hill = [objective("Hill", (30, 20))]
    if side == 0:
        return scenario(gunners, targets, objectives=hill, round=5, score=(2, 0))
    return scenario(targets, gunners, objectives=hill, round=4, score=(0, 7))


def verdict_on(battle, options):
    agent = make_agent(f"expectiminimax:{options}")
    agent.choose(battle, Limit(iterations=10**6))
    return agent.results[0]


@pytest.mark.parametrize("spec", SEARCHES + VARIANTS)
def test_it_plays_a_legal_battle_on_either_side_and_the_same_one_again(spec):
    agents = [make_agent(spec), make_agent(spec)]
    first, again = (
        play_battle(generate_scenario(4, seed=3), agents, limit=Limit(iterations=30), seed=1, record=True)
        for _ in range(2)
    )
    assert first.battle.over
    assert [set(effort.orders) for effort in first.efforts] == [{spec.partition(":")[0]}] * 2
    assert first.battle.replay() == again.battle.replay()


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("name", SEARCHES)
def test_no_kill_is_worth_a_lost_battle(name, side):
    position, way = last_shot(side), -1 if side else 1
    spec = f"{name}:places=0"  # so that the gun cannot advance, and the shot is the only choice
    assert play_battle(position, [spec, "script"][::way], limit=Limit(iterations=50)).winner == side
    assert play_battle(position, ["script", "script"]).winner != side


@pytest.mark.parametrize("name", SEARCHES)
def test_with_no_time_it_gives_the_scripts_order(name):
    battle = skirmish()
    order = make_agent(name).choose(battle, Limit(time=0))
    assert battle.names.command(order) == pytest.approx(battle.names.command(script_order(battle)), abs=0.01)
    assert "too little search" in order.reason


@pytest.mark.parametrize("name", SEARCHES)
def test_it_uses_its_time_and_no_more(name, monkeypatch):
    ticks = count()
    monkeypatch.setattr(clock, "now", lambda: next(ticks) / 1000)  # each look at the clock takes a millisecond
    monkeypatch.setattr("planner.mcts.pacing.LONGEST_BATCH", 0.002)
    monkeypatch.setattr("planner.mcts.forest.LONGEST_BATCH", 0.002)
    effort, _ = play_turn(skirmish(), [make_agent(name), make_agent("script")], Limit(time=0.5))
    assert 0.25 < effort.seconds <= 0.52  # an order looks at the clock even with no time left


@pytest.mark.parametrize("options", ["depth=2,samples=2", "depth=3,dice=average", "depth=3,orders=2,samples=2"])
def test_pruning_keeps_the_value_of_a_battle(options):
    pruned, whole = (verdict_on(skirmish(), f"{options},prune={prune}") for prune in (True, False))
    assert pruned.value == pytest.approx(whole.value)
    assert (pruned.depth, pruned.compared) == (whole.depth, whole.choices)
    assert whole.pruned == 0
    assert pruned.visited <= whole.visited


def test_expectiminimax_reports_the_share_pruned():
    agent = make_agent("expectiminimax:depth=3,dice=average")
    order = agent.choose(skirmish(), Limit(iterations=10**6))
    assert 0 < agent.pruned < 1
    assert f"at depth 3; pruned {agent.pruned:.0%}" in order.reason


@pytest.mark.parametrize("respond", [True, False])
def test_portfolio_search_finds_the_enemys_best_response(respond):
    battle, assignment = Battle(last_shot(1), seed=1), Assignment.blank()
    game = new_simulator(battle, FOR_BATTLES)
    PortfolioSearch(game, assignment, playouts=2, respond=respond, seed=0).improve(30)
    assert (assignment.scripts[battle.names.unit("Gun")] != Script.USUAL) == respond


@pytest.mark.parametrize("name", SEARCHES)
def test_it_takes_every_evaluation_and_no_setting_of_the_tree(name):
    for evaluation in get_args(EvaluationName):
        assert make_agent(f"{name}:evaluation={evaluation}").settings.evaluation == evaluation
    with pytest.raises(InputError, match="'evaluation'"):
        make_agent(f"{name}:evaluation=luck")
    with pytest.raises(InputError, match="no option 'exploration'"):
        make_agent(f"{name}:exploration=1")
