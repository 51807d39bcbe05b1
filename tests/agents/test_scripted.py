"""Battles between scripts are played in compiled code, and must end as they do order by order."""

import copy
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from planner import Battle, InputError, Limit, Order, generate_scenario, load_scenario, make_agent, play_battle
from planner.agents import runner
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.runner import play_turn
from planner.rules.dice import LOW_HALF, dice_state
from planner.rules.prepared import MOST_KEPT
from planner.rules.seeding import dice_of_seed
from planner.rules.state import position_words
from tests.battles.armies import exotic_scenario
from tests.effects.test_battles import gifted
from tests.tournament.test_battles import varied

SCRIPTS = ["script", "script"]
SEEDS = (0, -7, 2**40 + 3)


class Stepwise(ScriptAgent):
    def choose(self, battle, limit):
        return super().choose(battle, limit)


def saved(scenario, *, turns, orders):
    battle = Battle(scenario, seed=1)
    for _ in range(turns):
        play_turn(battle, [ScriptAgent()] * 2, Limit())
    for _ in range(orders):
        battle.apply(ScriptAgent().choose(battle, Limit()))
    return battle.position()


KINDS = {
    "classic": lambda seed: generate_scenario(5, seed=seed),
    "exotic": exotic_scenario,
    "effects": gifted,
    "tournament": lambda seed: generate_scenario(4, seed=seed, rules="tournament"),
    "undeployed": varied,
    "three sides": lambda seed: generate_scenario(2, seed=seed, sides=3, rules="tournament", deployed=False),
    "teams": lambda seed: generate_scenario(2, seed=seed, sides=4, teams=True),
    "in mid-turn": lambda seed: saved(load_scenario("drop-zone"), turns=3 + seed % 6, orders=4 + seed % 9),
    "in formations": lambda seed: saved(varied(seed), turns=0, orders=2 + seed % 9),
    "over": lambda seed: saved(generate_scenario(2, seed=seed), turns=10, orders=0),
}


def account(result):
    battle = result.battle
    efforts = [(each.orders, [*each.actions.items()], each.handovers, each.seconds > 0) for each in result.efforts]
    ending = battle.score, battle.over, result.winners, position_words(*battle.snapshot()).tolist()
    return ending, int(battle._state.dice), [*result.scores.items()], efforts


def check_both_roads(scenario, seed):
    sides, calls, slow_calls = len(scenario.sides), [], []
    slow = play_battle(scenario, [Stepwise()] * sides, seed=seed, progress=lambda *call: slow_calls.append(call))
    by_turns = play_battle(scenario, ["script"] * sides, seed=seed, progress=lambda *call: calls.append(call))
    assert account(play_battle(scenario, ["script"] * sides, seed=seed)) == account(by_turns) == account(slow)
    assert calls == slow_calls


@pytest.mark.parametrize("kind", KINDS)
def test_a_battle_ends_as_it_does_order_by_order(kind):
    scenario = KINDS[kind](1)
    for seed in SEEDS:
        check_both_roads(scenario, seed)


def test_a_script_that_is_given_no_copy_gives_the_same_orders():
    one, other = (play_battle(varied(2), [agent, "random"], record=True) for agent in ("script", Stepwise()))
    assert one.battle.replay() == other.battle.replay()


def test_compiled_dice_start_as_numpys_do():
    seeds = [*range(-20, 200), *np.random.default_rng(0).integers(2**63, size=200).tolist(), 2**70 + 1]
    assert [dice_of_seed(seed & LOW_HALF, seed >> 32 & LOW_HALF) for seed in seeds] == [*map(dice_state, seeds)]


def test_only_unchanged_scripts_go_unasked(monkeypatch):
    field, patched = generate_scenario(2), make_agent("script")
    patched.choose = lambda battle, limit: Order("wait", battle.next_unit)
    turns = []
    monkeypatch.setattr(runner, "play_turn", lambda *_, **__: turns.append(1))
    assert play_battle(field, [make_agent("script"), "script"]).battle.over and not turns
    for agent in (patched, Stepwise()):
        assert not play_battle(field, [agent, "script"]).battle.over


def test_a_result_outlasts_later_battles_and_can_be_copied():
    field = generate_scenario(3, seed=2)
    results = [play_battle(field, SCRIPTS, seed=seed) for seed in range(3)]
    slow = play_battle(field, [Stepwise()] * 2)
    for kept in (pickle.loads(pickle.dumps(results[0])), copy.deepcopy(results[0]), results[0]):
        assert account(kept) == account(slow) != account(results[2])
    assert results[0].battle.position() == slow.battle.position()
    assert not results[0].battle.from_position(field).over


def test_battles_in_threads_or_within_another_leave_each_other_alone():
    field = generate_scenario(6, seed=3)

    def play(seed, progress=None):
        return account(play_battle(field, SCRIPTS, seed=seed, progress=progress))

    alone = [*map(play, range(100))]
    with ThreadPoolExecutor(4) as threads:
        assert [*threads.map(play, range(100))] == alone
    assert play(0, progress=lambda turn, _: play(turn + 1)) == alone[0]


def test_a_changed_scenario_gets_a_new_board():
    field = generate_scenario(3, seed=4)
    before = account(play_battle(field, SCRIPTS))
    assert [*play_battle(field.model_copy(update={"rounds": 2}), SCRIPTS).scores] == [1, 2]
    twin = field.model_copy(deep=True)
    assert play_battle(twin, SCRIPTS).battle.scenario is twin
    for unit in field.sides[0].units:
        for group in unit.models:
            group.weapons.clear()
    afresh = Battle(field, seed=0)
    while not afresh.over:
        play_turn(afresh, [Stepwise()] * 2, Limit())
    assert play_battle(field, SCRIPTS).battle.position() == afresh.position()
    assert account(play_battle(twin, SCRIPTS)) == before != account(play_battle(field, SCRIPTS))
    field.sides[0].units.clear()
    with pytest.raises(InputError, match="units"):
        play_battle(field, SCRIPTS)


def test_only_so_many_scenarios_are_kept():
    field = generate_scenario(1)
    first = weakref.ref(play_battle(field.model_copy(), SCRIPTS).battle.scenario)
    assert first()
    for number in range(MOST_KEPT):
        play_battle(field.model_copy(update={"name": f"Table {number}"}), SCRIPTS)
    assert not first()
