import random

import pytest

from planner import Limit, make_player
from tests.gdl.samples import TIC_TAC_TOE, sample, written


def played(game, *moves):
    game = game.copy()
    for move in moves:
        game.apply(move)
    return game


def test_nearness_grows_with_each_condition_of_the_goal_that_is_met():
    game = sample("connect-four")
    lines = [["(drop 4)", "(drop 1)", "(drop 4)", "(drop 7)", "(drop 4)"][:length] for length in (0, 1, 3, 5)]
    nearness = [played(game, *line).features(0)["goal-nearness"] for line in lines]
    assert nearness[0] == pytest.approx(0.5) and nearness == sorted(set(nearness))
    assert played(game, *lines[-1]).features(1)["goal-nearness"] == pytest.approx(1 - nearness[-1])


def test_nearness_takes_the_middle_in_tic_tac_toe():
    player = make_player("alpha-beta:depth=1,evaluate=goal-nearness")
    assert player.choose(sample("tic-tac-toe"), 0, Limit()) == "(mark 2 2)"


def test_an_interpreted_game_is_as_near_as_its_goals_say(tmp_path):
    game = written(tmp_path, TIC_TAC_TOE, interpret=True)
    won = played(game, "(mark 1 1)", "(mark 2 1)", "(mark 1 2)", "(mark 2 2)", "(mark 1 3)")
    assert [each.features(0)["goal-nearness"] for each in (game, won)] == [0.5, 1]


def test_going_back_is_less_novel_than_going_on():
    game = played(sample("skirmish"), "(move rk1 1 2)", "hold")
    back, on = (played(game, move, "hold").features(0)["novelty"] for move in ("(move rk1 1 1)", "(move rk1 1 3)"))
    assert 0 < back < on < 1


def test_limiting_the_opponent_offers_a_piece_in_checkers():
    game = played(sample("checkers"), "(move 3 3 4 4)")
    reply = make_player("alpha-beta:depth=1,evaluate=opponent-mobility").choose(game, 1, Limit())
    replies = played(game, reply).legal_actions()
    assert all(move.startswith("(jump") for move in replies)
    assert "(pieces black 11)" in played(game, reply, random.Random(0).choice(replies)).facts()
