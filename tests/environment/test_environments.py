import pickle
import random
import re
import subprocess
import sys
from copy import copy, deepcopy
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import planner
from planner import InputError, Limit, Order, battle_env, gymnasium_env, load_scenario, make_agent, vector_env
from tests.viewer.conftest import opengl

__all__ = ["opengl"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo's, on any observation that has a mask
SCRIPT = make_agent("script")


def undeployed():
    return planner.generate_scenario(4, seed=3, rules="tournament", deployed=False)


def scenario_named(name):
    return undeployed() if name == "undeployed" else load_scenario(name)


def episode(env, choose, seed=0):
    """Yields before each action, and ends by yielding each agent's rewards in all."""
    env.reset(seed=seed)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        totals[agent] += reward
        if not over:
            yield seen
        env.step(None if over else choose(seen["action_mask"]))
    env.totals = list(totals.values())


def at_random(seed):
    rng = random.Random(seed)
    return lambda mask: rng.choice(mask.nonzero()[0])


@pytest.mark.parametrize("name", ["first-contact", "three-way", "doubles", "drop-zone", "undeployed"])
def test_pettingzoos_own_tests_pass(name):
    scenario = scenario_named(name)
    api_test(battle_env(scenario), num_cycles=200)
    seed_test(lambda: battle_env(scenario), num_cycles=100)


def test_gymnasiums_own_checks_pass():
    check_env(gymnasium_env("first-contact", "random"), skip_render_check=True)


@pytest.mark.parametrize("name", ["first-contact", "doubles", "drop-zone", "undeployed"])
def test_action_zero_plays_the_scripts_own_battle(name):
    scenario = scenario_named(name)
    env = battle_env(scenario, reward="score")
    for seen in episode(env, lambda _: 0, seed=5):
        assert seen["action_mask"][0] and str(env.order(0)) == str(SCRIPT.choose(env.battle, Limit()))
    played = planner.play_battle(scenario, ["script"] * len(scenario.sides), seed=5).battle
    assert env.battle.position() == played.position()
    ours, theirs = (team.total(played.score) for team in scenario.teams)
    assert env.totals == [
        (ours - theirs) * (1 if scenario.team_of(side) == 0 else -1) for side in range(len(env.totals))
    ]


def test_every_open_action_is_a_legal_order_and_every_kind_is_offered():
    offered = set()
    for seed, scenario in enumerate([load_scenario("drop-zone"), load_scenario("first-contact"), undeployed()]):
        env = battle_env(scenario)
        for seen in episode(env, at_random(seed), seed):
            battle, orders = env.battle, [env.order(action) for action in seen["action_mask"].nonzero()[0]]
            assert len(orders) > 1 and not any(map(battle.refusal, orders))
            offered |= {order.action for order in orders[1:]}
    assert offered >= {"wait", "move", "advance", "fall-back", "smite", "shoot", "charge", "fight", "stratagem"}
    assert offered >= {"deploy", "reserve", "arrive", "embark", "disembark"}


def test_no_legal_target_is_masked():
    env = battle_env("first-contact")
    for seen in episode(env, at_random(1)):
        offered = {env.order(action).target for action in seen["action_mask"].nonzero()[0]}
        assert offered >= {order.target for order in env.battle.legal_orders() if order.target}


@pytest.mark.parametrize("name", ["first-contact", "three-way"])
def test_the_result_is_rewarded_once_at_the_end(name):
    env = battle_env(name)
    for _ in episode(env, at_random(2)):
        assert not any(env.rewards.values())
    score = env.battle.score
    assert score.count(max(score)) == 1 and env.totals == [1 if each == max(score) else -1 for each in score]


def named(env, observation):
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def test_each_side_sees_the_table_from_its_own_edge():
    env = battle_env("first-contact")
    env.reset(seed=0)
    first, second = (named(env, env.observe(agent)["observation"]) for agent in env.agents)
    for name in ("x", "y"):
        assert first[f"own 0: {name}"] == pytest.approx(-second[f"other 0: {name}"])
        assert first[f"acting: {name}"] == first[f"own 0: {name}"]
    assert (first["to-act"], second["to-act"], first["other 0: enemy"], first["own 0: enemy"]) == (1, 0, 1, 0)
    assert not env.observe("side_1")["action_mask"].any()
    north, heading = env.action_names.index("short north"), {}
    for seen in episode(env, lambda _: 0):
        if seen["action_mask"][north]:
            order = env.order(north)
            heading[env.agent_selection] = np.sign(order.to[1] - env.battle.unit(order.unit).at[1])
    assert heading["side_0"] == -heading["side_1"] != 0


def test_the_dice_and_the_enemys_formations_are_in_no_observation():
    env, seen = battle_env(undeployed()), []
    for choice in ("wait", "reserve"):
        env.reset(seed=1)
        first, held = env.agent_selection, 0
        while env.agent_selection == first:
            action = env.action_names.index(choice)
            held += choice == "reserve" and env.observe(first)["action_mask"][action]
            env.step(action)
        assert env.battle.decision.kind == "formations" and bool(held) == (choice == "reserve")
        seen.append([env.observe(agent)["observation"] for agent in (env.agent_selection, first)])
    assert np.array_equal(seen[0][0], seen[1][0]) and not np.array_equal(seen[0][1], seen[1][1])
    env = gymnasium_env("first-contact")
    assert np.array_equal(env.reset(seed=1)[0], env.reset(seed=2)[0])


def test_a_masked_action_waits_and_is_reported():
    env = gymnasium_env("first-contact")
    _, info = env.reset(seed=0)
    unit, action = env.battle.unit(env.battle.next_unit), env.action_names.index("reserve")
    assert not info["action_mask"][action] and env.order(action) == Order("wait", unit.name)
    assert env.step(action)[4]["masked"] and env.battle.unit(unit.name).at == unit.at
    assert not env.step(0)[4]["masked"]


def test_the_opponent_may_be_any_agent():
    class Idle(planner.Agent):
        asked = 0

        def choose(self, battle, limit):
            assert battle.to_act == 0
            self.asked += 1
            return battle.legal_orders()[0]

    env = gymnasium_env("first-contact", idle := Idle(), side=1)
    env.reset(seed=0)
    while not (step := env.step(0))[2]:
        assert env.battle.to_act == 1
    assert idle.asked > 10 and step[1] == 1


@pytest.mark.parametrize("name", ["first-contact", "three-way", "undeployed"])
def test_a_batch_plays_as_single_environments_do_and_begins_again(name):
    scenario, choose = scenario_named(name), at_random(0)
    batch = vector_env(scenario, 3, reward="score", workers=2)
    singles = [gymnasium_env(scenario, side=row % len(scenario.sides), reward="score") for row in range(3)]
    observations, info = batch.reset(seed=7)
    expected, endings = [env.reset(seed=7 + row)[0] for row, env in enumerate(singles)], 0
    while endings < 4:
        assert np.array_equal(observations, expected)
        assert np.array_equal(info["action_mask"], [env.action_masks() for env in singles])
        actions = [choose(mask) for mask in info["action_mask"]]
        observations, rewards, over, _, info = batch.step(actions)
        for row, env in enumerate(singles):
            expected[row], reward, ended, _, _ = env.step(actions[row])
            assert (reward, ended) == (rewards[row], over[row])
            if ended:
                assert np.array_equal(info["final_obs"][row], expected[row])
                expected[row], endings = env.reset()[0], endings + 1
    batch.close()


def test_a_batch_in_self_play_is_the_pettingzoo_environment():
    batch, env = vector_env("first-contact", 1, None), battle_env("first-contact")
    (observation,), info = batch.reset(seed=3)
    for seen in episode(env, lambda mask: mask.nonzero()[0][-1], seed=3):
        assert np.array_equal(observation, seen["observation"]) and env.agent_selection == f"side_{info['side'][0]}"
        (observation,), _, over, _, info = batch.step([seen["action_mask"].nonzero()[0][-1]])
    assert over[0] and info["rewards"][0].tolist() == env.totals


def test_a_policy_plays_a_battle_as_it_plays_the_environment():
    class Last(planner.PolicyAgent):
        def act(self, observation, mask):
            asked.append(observation)
            return mask.nonzero()[0][-1]

    asked, scenario = [], load_scenario("drop-zone")
    played = planner.play_battle(scenario, [agent := Last(), copy(agent)], seed=4)
    env = battle_env(scenario)
    assert np.array_equal(asked, [seen["observation"] for seen in episode(env, lambda mask: mask.nonzero()[0][-1], 4)])
    assert env.battle.score == played.battle.score


def test_self_play_is_saved_as_arrays(tmp_path):
    planner.save_self_play("first-contact", tmp_path / "games.npz", games=2, limit=Limit(iterations=30), seed=1)
    with np.load(tmp_path / "games.npz") as file:
        data = dict(file)
    assert data["format"] == 1 and set(data["games"]) == {0, 1}
    assert np.allclose(data["policies"].sum(axis=1), 1) and not data["policies"][data["masks"] == 0].any()
    env, actions = battle_env("first-contact"), iter(data["actions"][second := data["games"] == 1])
    assert np.array_equal(
        [seen["observation"] for seen in episode(env, lambda _: next(actions), 2)], data["observations"][second]
    )
    assert np.array_equal(data["results"][second], np.array(env.totals)[data["sides"][second]])


copiers = pytest.mark.parametrize(
    "copied", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["deepcopy", "pickle"]
)


@copiers
def test_a_copy_plays_on_alike_and_apart(copied):
    def rest(env):
        choose, seen = at_random(0), []
        for _ in env.agent_iter(500):
            view, reward, over, _, _ = env.last()
            seen.append((view["observation"].tolist(), view["action_mask"].tolist(), reward))
            env.step(None if over else choose(view["action_mask"]))
        assert not env.agents
        return seen

    env = copied(battle_env("drop-zone", reward="score"))
    env.reset(seed=1)
    for _ in range(20):
        env.step(0)
    assert rest(copied(env)) == rest(env)


@copiers
def test_a_copy_keeps_its_opponent(copied):
    env = gymnasium_env("first-contact", "random")
    env.reset(seed=1)
    env.step(0)
    twin, other = ([each.step(0)[0] for _ in range(20)] for each in (copied(env), env))
    assert np.array_equal(twin, other)


@copiers
def test_a_copy_of_a_batch_plays_on_alike_and_apart(copied):
    batch = vector_env("first-contact", 2, workers=2)
    batch.reset(seed=1)
    batch.step([0, 0])
    twin, other = ([each.step([8, 0])[0] for _ in range(50)] for each in (copied(batch), batch))
    assert np.array_equal(twin, other)


def test_without_the_extra_only_a_call_fails():
    program = "import sys; sys.modules['gymnasium'] = None; from planner import *; print('imported'); battle_env('')"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert run.stdout == "imported\n" and 'pip install ".[rl]"' in run.stderr.splitlines()[-1]


def test_rendering(opengl, capsys):
    frames = {}
    for mode in ("ansi", "rgb_array", "human"):
        env = gymnasium_env("first-contact", render_mode=mode)
        env.reset(seed=0)
        before = env.render()
        env.step(0)
        frames[mode] = before, env.render()
    assert frames["ansi"][0].startswith("Round 1, movement") and frames["ansi"][1] in capsys.readouterr().out
    before, after = frames["rgb_array"]
    assert (before.shape, before.dtype) == ((640, 1024, 3), np.uint8) and 100 < (before != after).any(
        axis=2
    ).sum() < 50_000


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: battle_env("first-contact", reward="kills"), 'reward must be "result" or "score"'),
        (lambda: battle_env("first-contact", render_mode="film"), "render_mode must be one of"),
        (lambda: battle_env("first-contact").step(0), "Call `reset` first"),
        (
            lambda: battle_env(planner.play_battle(load_scenario("last-stand"), ["script"] * 2).battle.position()),
            "is over",
        ),
        (lambda: battle_env("first-contact").last(), "Call `reset` first"),
        (lambda: battle_env("first-contact").agent_iter(), "Call `reset` first"),
        (lambda: battle_env("first-contact").observe("side_0"), "Call `reset` first"),
        (lambda: battle_env("first-contact").observe("side_2"), "agent must be one of side_0, side_1"),
        (lambda: (env := battle_env("first-contact"), [*episode(env, lambda _: 0)], env.step(None)), "Call `reset`."),
        (lambda: vector_env("first-contact", 2).reset(options={"reset_mask": [1, 0]}), "Leave out `reset_mask`"),
        (lambda: (env := vector_env("first-contact", 2, workers=2), env.close(), env.reset()), "is closed"),
        (lambda: gymnasium_env("first-contact", side=2), "side must be from 0 to 1"),
        (lambda: (env := gymnasium_env("first-contact"), env.reset(), env.step(-1)), "a whole number from 0 to"),
        (lambda: vector_env("first-contact", 10**6), "at most 4,096"),
        (lambda: vector_env("first-contact", 2, "mcts"), "`gymnasium_env` takes any agent"),
        (lambda: (env := vector_env("first-contact", 2), env.reset(), env.step([0, 999])), "2 whole numbers from 0 to"),
    ],
)
def test_bad_arguments(call, said):
    with pytest.raises(InputError, match=re.escape(said)):
        call()


def test_the_documented_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, scope = (Path(__file__).parents[2] / "docs/environment.md").read_text(encoding="utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, scope)
    assert scope["data"]["policies"].shape[1] == len(scope["env"].action_names)
