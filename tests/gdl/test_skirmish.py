from planner import Game
from tests.gdl.samples import sample


def played(*orders):
    game = sample("skirmish").copy()
    for order in orders:
        game.apply(order)
    return game


def test_a_knight_moves_two_squares_and_an_archer_one_but_not_into_a_wood():
    orders = played().legal_actions()
    assert {"(move rk1 1 3)", "(move rk1 2 2)", "(move ra 2 1)"} <= set(orders)
    assert not {"(move rk1 1 4)", "(move rk1 3 1)", "(move ra 3 2)", "(move ra 2 2)"} & set(orders)


def test_a_knight_takes_two_wounds():
    game = played("(move rk1 1 3)", "(move bk1 1 4)", "(strike rk1 bk1)")
    assert {"(cell 1 4 bk1)", "(wounded bk1)"} <= set(game.facts())
    for order in ("hold", "(strike rk1 bk1)"):
        game.apply(order)
    assert not any("bk1" in fact for fact in game.facts())


def test_an_archer_shoots_along_a_clear_line_of_up_to_three():
    opening = "(move ra 2 1)", "(move bk1 2 4)"
    assert "(shoot ra bk1)" in played(*opening).legal_actions()
    assert "(shoot ra bk1)" not in played(*opening, "(move rk1 1 3)", "hold", "(move rk1 2 3)", "hold").legal_actions()
    assert "(shoot ra bk1)" not in played("(move ra 2 1)", "(move bk1 2 5)").legal_actions()


def test_five_turns_on_the_ford_win():
    game = played("(move rk1 1 3)", "hold", "(move rk1 3 3)", *["hold"] * 7)
    assert game.to_act() == 0 and "(points red 4)" in game.facts()
    game.apply("hold")
    assert (game.to_act(), game.scores()) == (Game.OVER, [1, 0])


def test_nothing_won_in_thirty_turns_is_a_draw():
    assert (played(*["hold"] * 29).to_act(), played(*["hold"] * 30).scores()) == (1, [0.5, 0.5])
