import pickle
import random
from collections import Counter

import pytest

from planner import Game, InputError, Mcts, play_game
from planner.gdl.reasoners import compiled, interpreter, propagation
from planner.gdl.reasoners.interpreter import Interpreter
from planner.gdl.reasoners.network import NO_LOOP
from tests.gdl.samples import DILEMMA, RING, TIC_TAC_TOE, sample, written


def assert_agrees_with_the_interpreter(network, moves):
    reference, rng = Interpreter(network.description), random.Random(0)
    state, expected = network.initial, reference.initial
    for _ in range(moves):
        assert network.facts(state) == reference.facts(expected)
        view = network.view(state)
        assert view == reference.view(expected)
        if view.terminal:
            state, expected = network.initial, reference.initial
        else:
            joint = [rng.choice(legal) for legal in view.legal]
            assert network.next(state, joint) in network.successors(state)
            state, expected = network.next(state, joint), reference.next(expected, joint)


@pytest.mark.parametrize("name", ["tic-tac-toe", "connect-four", "breakthrough", "checkers", "skirmish"])
def test_the_network_agrees_with_the_interpreter(name):
    assert_agrees_with_the_interpreter(sample(name).reasoner, 90)


def test_recursion_in_a_circle_derives_no_more_and_no_less(tmp_path):
    network = written(tmp_path, RING).reasoner
    assert (network.circuit.loops != NO_LOOP).sum() == 2
    assert_agrees_with_the_interpreter(network, 250)


def test_a_rule_that_projection_splits_means_the_same(tmp_path):
    """The usual frame rule, in which only the state gives some of the variables their values."""
    rules = TIC_TAC_TOE.replace(
        "(true (cell ?c ?r ?mark)))\n(<= (next (control",
        "(true (cell ?c ?r ?mark)) (does ?p (mark ?i ?j)) (or (distinct ?i ?c) (distinct ?p ?mark)) (distinct ?j 2))"
        "(<= (next (control",
    )
    assert rules != TIC_TAC_TOE
    assert_agrees_with_the_interpreter(written(tmp_path, rules).reasoner, 100)


def test_no_game_is_compiled_for_itself(tmp_path):
    import numba

    circuits = [sample("checkers").reasoner.circuit, written(tmp_path, DILEMMA).reasoner.circuit]
    assert numba.typeof(circuits[0]) == numba.typeof(circuits[1])


def test_random_playouts_have_the_known_odds_of_tic_tac_toe():
    game = sample("tic-tac-toe")
    results = Counter(game.random_playout(seed).scores[0] for seed in range(20_000))
    assert [results[score] / 20_000 for score in (1, 0.5, 0)] == pytest.approx(
        [737 / 1260, 8 / 63, 121 / 420], abs=0.01
    )


def test_the_search_uses_the_compiled_playouts(monkeypatch):
    calls, play_out = [], propagation.play_out
    monkeypatch.setattr(propagation, "play_out", lambda *arguments: calls.append(1) or play_out(*arguments))
    game = sample("tic-tac-toe").copy()
    for move in ("(mark 1 1)", "(mark 2 2)", "(mark 1 2)"):
        game.apply(move)
    assert Mcts(game).search(iterations=300).best == "(mark 1 3)"
    assert len(calls) == 300


def test_a_lone_move_belongs_to_the_role_whose_turn_it_is():
    game = sample("tic-tac-toe").copy()
    for column, row in ("22", "11", "21", "23", "13", "31", "12", "32"):
        game.apply(f"(mark {column} {row})")
    assert (game.to_act(), game.legal_actions()) == (0, ["(mark 3 3)"])
    assert str(game) == "cell:\n3 x o .\n2 x x o\n1 o x o\n  1 2 3\n(control x)"
    with pytest.raises(InputError, match=r"'\(mark 1 1\)' is not a legal move for x"):
        game.apply("(mark 1 1)")
    game.apply("(mark 3 3)")
    assert (game.to_act(), game.scores()) == (Game.OVER, [0.5, 0.5])


@pytest.mark.parametrize("interpret", [False, True])
def test_a_game_can_be_pickled_in_play(tmp_path, interpret):
    game = written(tmp_path, TIC_TAC_TOE, interpret=interpret)
    game.apply("(mark 2 2)")
    twin = pickle.loads(pickle.dumps(game))
    twin.apply("(mark 1 1)")
    assert (twin.facts(), len(game.facts())) == (["(cell 1 1 o)", "(cell 2 2 x)", "(control x)"], 2)


@pytest.mark.parametrize("interpret", [False, True])
@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("(legal p go) (<= terminal (true a)) (<= (goal p 0) (not (true a)))", r"p has no goal\. .* state is: a"),
        ("(legal p go) (<= terminal (true a)) (goal p 0) (goal p 50)", "p has the goals 0 and 50"),
        ("(legal p go) (<= terminal (true a)) (v lots) (<= (goal p ?v) (v ?v))", "0 to 100, not lots"),
        ("(<= (legal p go) (not (true a))) (<= terminal (true b)) (goal p 0)", "p has no legal move"),
        ("(legal p go) (<= terminal (true b)) (goal p 0)", "had not ended"),
    ],
)
def test_rules_that_fail_in_play_are_named(tmp_path, monkeypatch, rules, said, interpret):
    monkeypatch.setattr("planner.gdl.reasoners.reasoner.LONGEST_PLAYOUT", 20)
    monkeypatch.setattr(compiled, "LONGEST_PLAYOUT", 20)
    monkeypatch.setattr(interpreter, "STATES_PER_CONTROL", 3)
    with pytest.raises(InputError, match=rf"game\.kif:2: .*{said}"):
        written(tmp_path, f"(role p) (<= (next a) (does p go))\n{rules}", interpret=interpret).random_playout(0)


def test_a_game_among_players_that_never_ends_is_refused_with_a_line(tmp_path, monkeypatch):
    monkeypatch.setattr("planner.gdl.game.LONGEST_PLAYOUT", 20)
    game = written(tmp_path, "(role p) (legal p go) (goal p 0)\n(<= terminal (true b))")
    with pytest.raises(InputError, match=r"game\.kif:2: a game had not ended .* step counter"):
        play_game(game, ["random"])
