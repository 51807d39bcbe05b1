"""GIPF's rules, from diagrams whose rows are b to h, and its compiled search."""

import pickle
import random
import re
from itertools import groupby
from pathlib import Path

import pytest

from planner.errors import InputError
from planner.games.alpha_beta.search import AlphaBeta
from planner.games.evaluation import LinearEvaluation
from planner.games.examples.gipf import board
from planner.games.examples.gipf.game import WEIGHTS, Gipf
from planner.games.examples.gipf.rules import LONGEST_LULL
from planner.games.search import Mcts

WHITE, BLACK = 0, 1
EMPTY = ". " * 37
CROSS = """
       . . . .
      . . . . .
     . . . . . .
    . W W W B . .
     W . . . . .
      W . . . .
       W . . .
"""


def marks(game):
    return [word for word in str(game).split() if word in ("W", "B", ".")]


def after(game, *actions):
    game = game.copy()
    for action in actions:
        game.apply(action)
    return game


def middle_line(line, **options):
    """An empty board but for the line from e2 to e8."""
    return Gipf(f"{'. ' * 15}{line}{' .' * 15}", **options)


def check(game, diagram, reserves, to_act):
    assert (marks(game), list(game.position.reserve), game.to_act()) == (diagram.split(), reserves, to_act)


def random_positions(seed):
    game, rng = Gipf(), random.Random(seed)
    while game.to_act() != game.OVER:
        yield game
        game = after(game, rng.choice(game.legal_actions()))


def test_the_start():
    game = Gipf()
    assert (len(board.SPOTS), len(board.DOTS), len(set(game.legal_actions()))) == (37, 24, 42)
    assert str(game).splitlines() == [
        "    a1 + + + + + a5",
        "   b1 + B . . W + b6",
        "  c1 + . . . . . + c7",
        " d1 + . . . . . . + d8",
        "e1 + W . . . . . B + e9",
        " f1 + . . . . . . + f8",
        "  g1 + . . . . . + g7",
        "   h1 + B . . W + h6",
        "    i1 + + + + + i5",
        "White (W) has 12 in reserve, and has lost 0.",
        "Black (B) has 12 in reserve, and has lost 0.",
        "White to push.",
    ]
    assert Gipf(str(game)).key() == game.key()


@pytest.mark.parametrize(
    ("before", "push", "expected", "reserves"),
    [
        (". B . . . . .", "e1-e2", "W B . . . . .", [4, 5]),
        ("B W . B . . .", "e1-e2", "W B W B . . .", [4, 5]),  # as far as the first gap
        (". B W B B W B", "e9-e8", "B W B B W B W", [4, 5]),
        ("W W W . . . .", "e1-e2", ". . . . . . .", [8, 5]),
        ("W W . W W . B", "e1-e2", ". . . . . . B", [9, 5]),  # a row of five, and a piece beyond a gap
        ("W W W . B W B", "e1-e2", ". . . . . . .", [9, 5]),  # all that extend it
        ("B . B B B . W", "e1-e2", ". . . . . . W", [4, 9]),  # Black's row, which captures the new piece
    ],
)
def test_pushes_rows_and_captures_along_a_line(before, push, expected, reserves):
    game = after(middle_line(before, reserves=(5, 5)), push)
    assert (marks(game), list(game.position.reserve), game.to_act()) == (marks(middle_line(expected)), reserves, BLACK)


def test_a_full_line_is_closed_at_both_ends():
    game = middle_line("W B W B W B W")
    assert set(Gipf().legal_actions()) - set(game.legal_actions()) == {"e1-e2", "e9-e8"}
    with pytest.raises(InputError, match="Choose from a1-b2"):
        game.apply("e1-e2")


def test_a_slanting_push_bends_its_names_at_the_middle_line():
    before = """
           B . . .
          . W . . .
         . . B . . .
        . . . W . . B
         . . . B . .
          . . . . .
           . . . .
    """
    expected = """
           W . . .
          . B . . .
         . . W . . .
        . . . B . . B
         . . . W . .
          . . . B .
           . . . .
    """
    check(after(Gipf(before), "a1-b2"), expected, [12, 11], BLACK)


def test_rows_that_do_not_meet_are_both_taken():
    before = """
           W W W W
          . . . . .
         . B W W W W
        . . . . . . .
         . . . . . .
          . . . . .
           . . . .
    """
    check(Gipf(before, team=BLACK, reserves=(1, 5)), EMPTY, [9, 5], BLACK)


@pytest.mark.parametrize(("team", "reserves"), [(WHITE, [4, 5]), (BLACK, [5, 4])])
def test_the_owner_chooses_between_rows_that_cross(team, reserves):
    before = """
           . . . .
          . . . . .
         . . . . . .
        W . W W W B .
         . W . . . .
          . W . . .
           . W . .
    """
    game = after(Gipf(before, team=team, reserves=(5, 5)), "e1-e2")
    assert (game.to_act(), set(game.legal_actions())) == (WHITE, {"xe2-e7", "xe3-h3"})
    across = """
           . . . .
          . . . . .
         . . . . . .
        . . . . . . .
         . W . . . .
          . W . . .
           . W . .
    """
    check(after(game, "xe2-e7"), across, [9, reserves[BLACK]], 1 - team)
    down = middle_line(f"{'WB'[team]} . W W W B .")
    check(after(game, "xe3-h3"), " ".join(marks(down)), [reserves[WHITE] + 4, reserves[BLACK]], 1 - team)


def test_the_pushers_row_goes_first_and_may_break_the_other():
    before = """
           . . . .
          . . . . .
         . . . . . .
        W W W B . . .
         . . . B . .
          . . B . .
           . B . .
    """
    expected = """
           . . . .
          . . . . .
         . . . . . .
        . . . . . . .
         . . . B . .
          . . B . .
           . B . .
    """
    check(after(Gipf(before, reserves=(5, 5)), "e1-e2"), expected, [8, 5], BLACK)


def test_whoever_has_no_piece_to_bring_in_loses():
    game = after(middle_line(". . . . . . .", reserves=(1, 1)), "e1-e2")
    assert game.to_act() == BLACK
    game.apply("e9-e8")
    assert (game.to_act(), game.scores(), game.legal_actions()) == (game.OVER, [0, 1], [])
    assert str(game).endswith("Black has won.")


def test_a_row_that_the_opponent_makes_refills_an_empty_reserve_in_time():
    assert after(middle_line("B . B B B . .", reserves=(5, 0)), "e1-e2").to_act() == BLACK


def test_a_long_lull_is_a_draw_and_a_capture_ends_a_lull():
    game = Gipf(EMPTY)
    for push in range(LONGEST_LULL):  # each fills a short line of its own, and takes it back
        game.apply(("b1-b2", "h1-h2")[push % 2])
    assert (game.to_act(), game.scores()) == (game.OVER, [0.5, 0.5])
    game = middle_line("W W W B . . .")
    game.position.lull = LONGEST_LULL - 1
    assert (after(game, "e1-e2").to_act(), after(game, "e9-e8").to_act()) == (BLACK, game.OVER)


def test_features_are_the_teams_own_less_its_opponents():
    game = middle_line("W W . W B . .", reserves=(3, 1))
    expected = {"material": 4, "reserve": 2, "shortage": -0.25, "middle": 0, "edge": 1, "pairs": 1, "threes": 1}
    assert game.features(WHITE) == expected | {"tempo": 1}
    assert game.features(BLACK) == {name: -value for name, value in game.features(WHITE).items()}
    assert game.scores() == pytest.approx(LinearEvaluation.load(WEIGHTS)(game))


def test_in_random_games_no_row_is_left_standing_and_no_piece_comes_from_nowhere():
    for seed in range(10):
        material = [15, 15]
        for game in random_positions(seed):
            on_spots = dict(zip(board.SPOTS, marks(game), strict=True))
            lines = [[on_spots.get(point) for point in line] for line in board._LINES]
            rows = [mark for line in lines for mark, run in groupby(line) if mark != "." and len([*run]) >= 4]
            assert bool(rows) == game.legal_actions()[0].startswith("x")
            left = [marks(game).count(mark) + held for mark, held in zip("WB", game.position.reserve, strict=True)]
            assert all(now <= before for now, before in zip(left, material, strict=True))
            material = left


def test_copies_and_playouts_leave_the_position_alone():
    game = after(Gipf(), "b1-b2")
    key, twin = game.key(), pickle.loads(pickle.dumps(game))
    playouts = [game.random_playout(seed) for seed in range(20)]
    assert twin.key() == key != after(twin, "b1-b2").key()
    assert (game.key(), playouts[3]) == (key, twin.random_playout(3))
    assert {tuple(each.scores) for each in playouts} == {(0, 1), (1, 0)}
    assert min(each.actions for each in playouts) >= 23


def minimax(game, team, depth, evaluate):
    """A choice of row costs no depth."""
    actions = game.legal_actions()
    pushes = bool(actions) and not actions[0].startswith("x")
    if not actions or (pushes and depth == 0):
        return (evaluate(game) if actions else game.scores())[team]
    values = [minimax(after(game, action), team, depth - pushes, evaluate) for action in actions]
    return max(values) if game.to_act() == team else min(values)


def test_the_compiled_search_agrees_with_minimax():
    evaluate = LinearEvaluation({"threes": 0.2, "material": 0.5, "edge": -0.1}, bias=0.1)
    crossing = Gipf(CROSS, reserves=(5, 5))
    assert crossing.compiled_line(evaluate)
    for game in (crossing, after(crossing, "e1-e2"), *[*random_positions(1)][-9::4]):
        found, team = AlphaBeta(game, evaluate=evaluate).search(depth=2), game.to_act()
        assert found.value == pytest.approx(minimax(game, team, found.depth, evaluate))
        depth = found.depth - (not found.best.startswith("x"))
        assert minimax(after(game, found.best), team, depth, evaluate) == pytest.approx(found.value)


def test_at_four_pushes_pruning_spares_most_nodes_and_changes_nothing():
    for game in (Gipf(), [*random_positions(2)][14]):
        pruned, whole = (AlphaBeta(game, prune=prune).search(depth=4) for prune in (True, False))
        assert (pruned.best, pruned.value, pruned.depth) == (whole.best, whole.value, 4)
        assert 0.5 < pruned.pruned < 1 - pruned.visited / whole.visited


def test_what_compiled_code_cannot_judge_is_interpreted():
    class Misere(Gipf):
        def scores(self):
            return super().scores()[::-1]

    game = middle_line("W W W B . . .")
    assert AlphaBeta(game).search(1).best == "e1-e2"
    assert AlphaBeta(game, evaluate=lambda each: each.scores()[::-1]).search(1).best != "e1-e2"
    assert AlphaBeta(Misere(str(game))).search(1).best != "e1-e2"
    assert game.compiled_line(LinearEvaluation({"mobility": 1})) is None


def test_both_searches_find_the_one_push_that_does_not_lose():
    game = middle_line("W W W . . . .", reserves=(1, 1))
    found = AlphaBeta(game).search(depth=9)
    assert (found.best, found.value, found.exact) == ("e1-e2", 1, True)
    assert Mcts(game).search(iterations=500).best == "e1-e2"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"diagram": "W B"}, "each of the 37 spots"),
        ({"diagram": "W " * 37}, "a team has 15 pieces"),
        ({"team": 2}, "0 for White"),
        ({"reserves": (13, 0)}, "from 0 to 12"),
    ],
)
def test_an_impossible_position_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        Gipf(**arguments)


def test_the_documented_example_and_weights_are_true(capsys):
    page = (Path(__file__).parents[2] / "docs/gipf.md").read_text(encoding="utf-8")
    example, printed = re.findall(r"```(?:python|text)\n(.*?)```", page, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.startswith(f"{printed}Black plays")
    weights = re.findall(r"^\| `(\w+)` \| [^|]* \| (-?[\d.]+) \|$", page, re.MULTILINE)
    assert {name: float(weight) for name, weight in weights} == LinearEvaluation.load(WEIGHTS).weights
