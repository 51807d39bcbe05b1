"""The battle as a game of stances, and the agent that plays it."""

import math
import re
from pathlib import Path

import pytest

from planner import (
    Agent,
    Battle,
    Game,
    InputError,
    Limit,
    Mcts,
    generate_scenario,
    make_agent,
    play_battle,
    save_replay,
)
from planner.agents.built_in.commander_agent import FOR_STANCES
from planner.agents.built_in.script_agent import script_order
from planner.search.stances.game import StanceGame, usual_action
from planner.search.stances.hidden import HiddenStanceGame
from planner.search.stances.scripts import Kind
from planner.search.stances.stance import BALANCED, Stance, allowed_commands
from planner.search.stances.table import Table
from tests.builders import gun, objective, scenario, unit

ADVANCE, HOLD, KEEP_BACK = (Stance(kind.value) for kind in (Kind.ADVANCE, Kind.HOLD, Kind.KEEP_BACK))
ATTACK = Stance(Kind.ATTACK.value, 1)
HOME, PRIZE, ENEMY = (10, 10), (50, 10), (30, 34)
FIELD = scenario(
    [unit("Rover", (30, 10), gun(range=12)), unit("Guard", HOME, gun(range=12))],
    [unit("Enemy", ENEMY, gun(range=24))],
    objectives=[objective("Home", HOME), objective("Prize", PRIZE)],
)


def after_a_turn(position, stance):
    table = Table(battle := Battle(position), FOR_STANCES, 0)
    table.play_turn(stance, 0)
    return battle.at(table.state)


def test_each_stance_moves_the_army_as_its_name_says():
    def gained(stance, goal):
        return math.dist((30, 10), goal) - math.dist(after_a_turn(FIELD, stance).unit("Rover").at, goal)

    assert gained(ADVANCE, PRIZE) > 5 and gained(ATTACK, ENEMY) > 5 and gained(KEEP_BACK, ENEMY) < -5
    assert after_a_turn(FIELD, HOLD).unit("Guard").at == after_a_turn(FIELD, KEEP_BACK).unit("Guard").at == HOME


@pytest.mark.parametrize("enemy", [1, 2])
def test_an_attack_falls_on_the_side_that_is_named(enemy):
    three = generate_scenario(1, seed=1, sides=3).model_dump(mode="json", exclude_defaults=True)
    x, y = three["table"]["width"] / 2, three["table"]["depth"] / 2
    units = (
        unit("Gunner", (x, y), gun(attacks=30)),
        unit("West", (x - 9, y), wounds=90),
        unit("East", (x + 9, y), wounds=90),
    )
    for side, only in zip(three["sides"], units, strict=True):
        side["units"] = [only]
    position = type(FIELD).model_validate(three | {"terrain": []})
    before, after = Battle(position), after_a_turn(position, Stance(Kind.ATTACK.value, enemy))
    assert [side for side in (1, 2) if after.army(side)[0].wounds < before.army(side)[0].wounds] == [enemy]


def test_a_stance_narrows_a_units_moves():
    battle = Battle(FIELD)

    def places(stance):
        orders = [battle.names.order(each) for each in allowed_commands(*battle.snapshot(seed=0), stance, 12)]
        assert not any(map(battle.refusal, orders))
        return [math.dist(order.to or (30, 10), ENEMY) for order in orders]

    assert min(places(BALANCED)) < 24 < max(places(BALANCED))
    assert max(places(ATTACK)) < 24 and 1 < len(places(ATTACK)) < len(places(BALANCED))
    (own,) = allowed_commands(*battle.snapshot(seed=0), BALANCED, None)
    assert battle.names.order(own).to == script_order(battle).to


def test_the_sides_choose_in_turn_and_may_attack_only_their_opponents():
    game = StanceGame(Table(Battle(generate_scenario(2, seed=1, teams=True)), FOR_STANCES, 0), 5)
    seen = []
    while game.to_act() >= 0:
        seen.append((game.to_act(), sorted(each.enemy for each in game.legal_actions() if each.kind == Kind.ATTACK)))
        game.apply(BALANCED)
    assert seen == [(0, [1, 3]), (1, [0, 2])] * 2 + [(0, [1, 3])] and game.to_act() == Game.CHANCE
    game.apply(0)
    assert sum(game.scores()) == pytest.approx(1) and game.scores() == game.copy().scores()


@pytest.mark.parametrize("method", ["max-n", "paranoid", "oma"])
def test_the_search_sees_that_keeping_back_loses_a_race(method):
    position = scenario(
        [unit("Runner", (30, 14), gun(range=1))],
        [unit("Idler", (30, 40), gun(range=1), move=0)],
        objectives=[objective("Prize", (30, 22))],
        rounds=2,
    )
    game = StanceGame(Table(Battle(position), FOR_STANCES, 0), 3)
    found = Mcts(game, method=method, policy=usual_action).search(iterations=60)
    values = {each.action: each.value for each in found.candidates}
    assert found.best != KEEP_BACK and values[KEEP_BACK] < values[ADVANCE] - 0.2


def test_the_agent_names_its_stance_and_repeats_its_battle():
    def steps():
        agents, position = ["commander:method=oma", "script"], generate_scenario(2, seed=1)
        return play_battle(position, agents, limit=Limit(iterations=8), record=True).battle.replay().steps

    played = steps()
    assert played == steps()
    assert any("stance: " in step.reason for step in played if step.engine == "commander")


class Timid(Agent):
    def choose(self, battle, limit):
        return battle.names.order(allowed_commands(*battle.snapshot(seed=0), KEEP_BACK, None)[0])


def test_an_opponents_stances_are_inferred_from_a_replay(tmp_path):
    played = play_battle(FIELD, [Timid(), "script"], record=True)
    save_replay(played.battle.replay(), path := tmp_path / "game.json")
    game = HiddenStanceGame(Table(Battle(FIELD), FOR_STANCES, 0), 1)
    for side, favourite in (("red", KEEP_BACK), ("Blue", BALANCED)):
        agent = make_agent(f"commander:method=many-trees,opponent={path},opponent_side={side}")
        policy = agent.tree_settings["opponent"].policy(game)
        assert max(policy, key=policy.get) == favourite
    assert not Battle(FIELD).refusal(agent.choose(Battle(FIELD), Limit(iterations=10)))
    with pytest.raises(InputError, match=r"no side named 'Green'\. Choose from Red, Blue"):
        make_agent(f"commander:method=many-trees,opponent={path},opponent_side=Green")


def test_with_no_time_it_gives_the_scripts_order():
    battle = Battle(FIELD)
    assert make_agent("commander").choose(battle, Limit(time=0)).to == script_order(battle).to


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ("method=exp3", "option 'method'"),
        ("rave=5", "no option 'rave'"),
        ("turns=0", "'turns'"),
        ("opponent=game.json", "'opponent' does not suit method 'max-n'"),
        ("method=many-trees,opponent_side=Red", "Name the replay"),
        ("method=many-trees,paired=true", "'paired' does not suit method 'many-trees'"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, fault):
    with pytest.raises(InputError, match=fault):
        make_agent(f"commander:{options}")


def test_the_documented_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/methods/battle.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert "stance: " in capsys.readouterr().out
