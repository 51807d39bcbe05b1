import random
from functools import cache

import pytest

from planner import AlphaBeta, Game, Limit, Mcts, make_player
from planner.gdl.analysis import counting
from planner.gdl.analysis.counting import count_classes, reachable_states
from planner.gdl.analysis.summary import summarise
from planner.gdl.analysis.symmetric_play import CanonicalGame, SymmetricPlayer
from planner.gdl.analysis.symmetries import MOST_USED, symmetries
from tests.gdl.samples import DILEMMA, TIC_TAC_TOE, sample, written

ROWS = "(<= (three ?m) (true (cell 1 ?r ?m))"


def exact_values(start):
    """By plain minimax, for the first role."""

    @cache
    def value(state):
        if (game := start.at(state)).to_act() == Game.OVER:
            return game.scores()[0]
        return (min if game.to_act() else max)(value(after(game, action).state) for action in game.legal_actions())

    return value


def after(game, action):
    (twin := game.copy()).apply(action)
    return twin


def test_tic_tac_toe_has_5478_states_in_765_classes():
    reasoner = sample("tic-tac-toe").reasoner
    states = reachable_states(reasoner)
    assert (len(states), count_classes(reasoner, states), symmetries(reasoner.network).order) == (5478, 765, 8)


def test_a_count_past_its_limit_is_none(monkeypatch):
    monkeypatch.setattr(counting, "MOST_STATES", 5477)
    assert reachable_states(sample("tic-tac-toe").reasoner) is None


@pytest.mark.parametrize(
    ("old", "new", "order"),
    [
        (ROWS, "(<= (three ?m) (row ?m)) (<= (row ?m) (true (cell 1 ?r ?m))", 8),  # only the wording differs
        ("(three ?m) (true (cell 1 3", "(unused ?m) (true (cell 1 3", 12),  # rows and columns in any one order
        ("(init (control x))", "(init (control x)) (init (cell 1 1 o))", 2),
        ("(init (control x))", "(init (control x)) (init a) (init b) (<= (next a) (true b)) (<= (next b) (true a))", 8),
        ("(goal ?role 100) (three ?role)", "(goal ?role 100) (three ?role) (not (true (cell 1 2 x)))", 2),
    ],
)
def test_symmetries_follow_from_what_the_rules_mean(tmp_path, old, new, order):
    assert old in TIC_TAC_TOE
    assert symmetries(written(tmp_path, TIC_TAC_TOE.replace(old, new)).reasoner.network).order == order


def test_a_game_with_no_facts_and_no_moves_is_analysed(tmp_path):
    found = summarise(written(tmp_path, "(role p) (<= (legal p go) (true never)) terminal (goal p 70)"))
    assert (found.states, found.classes, found.symmetries) == (1, 1, 1)


def test_of_very_many_symmetries_some_are_used_and_none_counted(tmp_path, monkeypatch):
    monkeypatch.setattr("planner.gdl.analysis.parts.factors.MOST_COMPARISONS", 0)
    rules = """(role p) (<= (legal p (pick ?n)) (n ?n)) (<= (next (has ?n)) (does p (pick ?n)))
        (<= terminal (true (has ?n))) (goal p 100)"""
    game = written(tmp_path, rules + "".join(f"(n {number})" for number in range(250)))
    found = summarise(game)
    assert (found.states, found.classes, found.symmetries) == (251, None, None)
    assert len(symmetries(game.reasoner.network).used) > 1


def test_roles_are_never_swapped(tmp_path):
    assert symmetries(written(tmp_path, DILEMMA).reasoner.network).order == 1


@pytest.mark.parametrize("name", ["connect-four", "breakthrough", "skirmish"])
def test_a_mirrored_game_is_played_alike(name):
    game, rng = sample(name).copy(), random.Random(1)
    assert symmetries(game.reasoner.network).order == 2
    while game.to_act() != Game.OVER:
        canonical = CanonicalGame(game)
        results = {after(canonical, each).state for each in canonical.legal_actions()}
        assert results == {CanonicalGame(after(game, each)).state for each in game.legal_actions()}
        action = rng.choice(canonical.legal_actions())
        game.apply(canonical.unturned(action))
        assert CanonicalGame(game).state == after(canonical, action).state


def test_symmetry_changes_the_value_of_no_position():
    game = sample("tic-tac-toe")
    plain, reduced = exact_values(game), exact_values(CanonicalGame(game))
    assert all(
        plain(state) == reduced(CanonicalGame(game.at(state)).state) for state in reachable_states(game.reasoner)
    )
    assert (plain.cache_info().currsize, reduced.cache_info().currsize) == (5478, 765)


def test_the_chosen_move_is_turned_back_and_is_the_best():
    game, player = sample("tic-tac-toe"), SymmetricPlayer(make_player("alpha-beta:depth=9"))
    value = exact_values(game)
    for state in random.Random(0).sample(reachable_states(game.reasoner), 150):
        if (position := game.at(state)).to_act() != Game.OVER:
            assert value(after(position, player.choose(position, position.to_act(), Limit())).state) == value(state)


def test_mirrored_positions_share_their_statistics():
    game = sample("tic-tac-toe")
    plain, shared = (Mcts(each, transpositions=True, bounds=True) for each in (game, CanonicalGame(game)))
    found = shared.search(iterations=5000)
    assert (found.proven, found.candidates[0].bounds, len(found.candidates)) == (True, (0.5, 0.5), 3)
    assert not plain.search(iterations=2 * found.iterations).proven


def test_of_too_many_symmetries_a_group_is_used(tmp_path):
    rules = """(role p) (n 1) (n 2) (n 3) (n 4) (n 5) (n 6) (n 7) (<= (legal p (take ?n)) (n ?n) (not (true (has ?n))))
        (<= (next (has ?n)) (or (true (has ?n)) (does p (take ?n))))
        (<= more (legal p ?m)) (<= terminal (not more)) (goal p 100)"""
    game = written(tmp_path, rules)
    found = symmetries(game.reasoner.network)
    assert found.order == 5040 and 24 <= len(found.used) <= MOST_USED
    assert count_classes(game.reasoner, reachable_states(game.reasoner)) == 8
    assert AlphaBeta(CanonicalGame(game)).search(depth=7).value == 1
