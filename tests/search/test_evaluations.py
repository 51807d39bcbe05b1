"""Each evaluation sees what its name says, and macros and the decision tree give the orders that they say."""

import pytest

from planner import Battle, Limit, generate_scenario, play_battle
from planner.policies.macros import Macro, has_macros, macro_command
from planner.policies.script import script_command
from planner.rules.actions import Action
from planner.rules.position import Phase
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.sequence import next_unit
from planner.search.lessons import Split, load_tree
from planner.search.playouts import carry_out_on_common_dice, new_playouts, play_on
from planner.search.settings import FOR_BATTLES
from planner.search.turn_search import playout_score
from tests.builders import gun, objective, scenario, unit
from tests.search.evaluating import team_scores

NAMES = ["material", "nearness", "mobility", "balance", "learned"]


def duel(at=(10, 22), score=(0, 0), rounds=5, **red):
    armies = [unit("Red", at, gun(), **{"count": 5} | red)], [unit("Blue", (50, 22), gun(), count=5)]
    return Battle(scenario(*armies, objectives=[objective("Hill", (30, 22))], round=3, rounds=rounds, score=score))


def played_on(battle, playouts, seed):
    board, state = battle.snapshot(seed=seed)
    play_on(playouts, board, state, seed)
    return battle.at(state)


def judged(name, battle):
    return team_scores(battle, evaluation=name)[0]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("rounds", [3, 5, 20])
def test_points_scored_count_in_every_evaluation(name, rounds):
    behind, level, ahead = (judged(name, duel(score=score, rounds=rounds)) for score in [(0, 2), (0, 0), (2, 0)])
    assert 0.05 <= behind < level < ahead <= 0.95


@pytest.mark.parametrize(
    ("name", "better", "unseen"),
    [
        ("material", {"points": 200}, {"at": (24, 22)}),
        ("nearness", {"at": (24, 22)}, {"toughness": 9}),
        ("mobility", {"move": 12}, {"points": 200}),
    ],
)
def test_a_simple_evaluation_sees_one_thing(name, better, unseen):
    assert judged(name, duel(**better)) > judged(name, duel()) == pytest.approx(judged(name, duel(**unseen)))


def test_only_the_learned_one_sees_that_a_holder_is_about_to_be_shot_off():
    def holding(toughness):
        red, blue = unit("Red", (30, 22), toughness=toughness, count=5), unit("Blue", (45, 22), gun(attacks=3), count=5)
        return Battle(scenario([red], [blue], objectives=[objective("Hill", (30, 22))], round=3, to_move="Blue"))

    assert judged("learned", holding(12)) > judged("learned", holding(2))
    assert judged("balance", holding(12)) == judged("balance", holding(2))


def test_the_learned_evaluation_foretells_unseen_battles_better_than_the_balance():
    errors = dict.fromkeys(["learned", "balance"], 0.0)
    for seed in range(9000, 9150):
        battle = Battle(generate_scenario(4, seed=seed), seed=seed)
        battle = played_on(battle, new_playouts(FOR_BATTLES.changed(horizon=3 + seed % 5)), seed)
        truth = playout_score(battle, None, FOR_BATTLES.changed(horizon=None, blend=0), 20, seed)
        truth = 1 - truth if battle.turn[1] else truth
        for name in errors:
            errors[name] += (judged(name, battle) - truth) ** 2
    assert errors["learned"] < 0.7 * errors["balance"]


def test_a_blend_is_a_weighted_mean_of_the_evaluations_on_the_way():
    battle = Battle(generate_scenario(4, seed=1))

    def score(horizon, blend=0):
        return playout_score(battle, None, FOR_BATTLES.changed(horizon=horizon, blend=blend), 3, 0)

    assert score(4, 0.25) == pytest.approx(0.25 * score(2) + 0.75 * (0.25 * score(3) + 0.75 * score(4)))


@pytest.mark.parametrize("seed", range(3))
def test_every_macro_is_legal_throughout_a_battle(seed):
    (board, state), given = Battle(generate_scenario(6, seed=seed)).snapshot(seed=seed), set()
    while state.phase != Phase.OVER:
        if has_macros(state, unit := next_unit(board, state)):
            commands = {macro_command(board, state, unit, macro.value) for macro in Macro}
            assert {refusal(board, state, command) for command in commands} == {Rule.KEPT}
            given |= {command.action for command in commands}
        carry_out_on_common_dice(board, state, script_command(board, state), seed)
    assert {Action.MOVE, Action.CHARGE, Action.WAIT} <= given


@pytest.mark.parametrize(("inches", "x"), [(30, 4), (50, 16)])
def test_playouts_take_the_branch_that_the_feature_points_to(inches, x):
    battle, playouts = duel(), new_playouts(FOR_BATTLES.changed(horizon=1, playouts="tree"))
    load_tree(playouts.tree, Split(feature="inches to enemy", below=inches, then="close in", otherwise="back away"))
    assert played_on(battle, playouts, 1).unit("Red").at == pytest.approx((x, 22), abs=0.1)


def test_it_plays_a_whole_battle_with_the_shipped_tree():
    result = play_battle(generate_scenario(4, seed=3), ["mcts:playouts=tree", "random"], limit=Limit(iterations=10))
    assert result.winner == 0
