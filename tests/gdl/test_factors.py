"""Independent subgames are found from the rules, and searched apart only where that keeps the value."""

import pickle
from collections import Counter
from functools import partial

import pytest

from planner import Limit, load_gdl
from planner.games.players.built_in import AlphaBetaPlayer, FlatPlayer, MctsPlayer, RandomPlayer
from planner.games.players.playing import play_game
from planner.gdl.analysis import decomposed_play
from planner.gdl.analysis.counting import reachable_states
from planner.gdl.analysis.decomposed_play import DecomposingPlayer
from planner.gdl.analysis.decomposition import Split, decompose
from tests.gdl.compound_games import (
    IN_BOTH,
    IN_ONE,
    RULES,
    SOLO,
    TURNS,
    Minimax,
    blunders,
    clock,
    load,
    random_choice_of_games,
    random_parallel_game,
    value,
)

# On each track a token stays or steps on, as far as spot 2.
TRACKS = """(part p) (part q) (open p) (open q) (way stay 0 0) (way stay 1 1) (way stay 2 2) (way on 0 1) (way on 1 2)
    (<= (edge ?p ?s ?w ?t) (part ?p) (way ?w ?s ?t)) (<= (init (at ?p 0)) (part ?p)) (end p 2) (end q 2)
"""
BOTH_FAR = """(<= far (true (at p 2)) (true (at q 2)))
    (<= (goal red 100) far) (<= (goal red 0) (not far)) (<= (goal blue 0) far) (<= (goal blue 100) (not far))
"""
LEVEL = """(<= level (true (at p ?s)) (true (at q ?s)))
    (<= (goal red 100) level) (<= (goal red 0) (not level)) (<= (goal blue 0) level) (<= (goal blue 100) (not level))
"""
OWN_TRACKS = """(role red) (role blue) (owns red p) (owns blue q)
    (<= (legal ?r ?w) (owns ?r ?p) (true (at ?p ?s)) (edge ?p ?s ?w ?t))
    (<= (next (at ?p ?t)) (owns ?r ?p) (does ?r ?w) (true (at ?p ?s)) (edge ?p ?s ?w ?t))
    (<= (goal ?r 100) (owns ?r ?p) (true (at ?p 2))) (<= (goal ?r 0) (owns ?r ?p) (not (true (at ?p 2))))
"""


@pytest.fixture(scope="module")
def boards():
    return load_gdl(RULES / "two-boards.kif")


@pytest.fixture(scope="module")
def vaults():
    return load_gdl(RULES / "four-vaults.kif")


def test_the_cells_of_one_board_are_one_game():
    game = load_gdl(RULES / "tic-tac-toe.kif")
    found = decompose(game)
    assert (len(found.factors), len(found.stages), found.searched_apart) == (1, 1, False)
    wrapped, plain = (
        play_game(game, [make(), "random"], limit=Limit(iterations=20), seed=3).actions
        for make in (partial(DecomposingPlayer, MctsPlayer), MctsPlayer)
    )
    assert wrapped == plain


def test_cells_that_a_winning_path_joins_are_one_game(tmp_path):
    rules = """(role red) (cell 1) (cell 2) (cell 3) (link 1 2) (link 2 3) (link 3 1) (link 2 1)
        (<= (legal red (put ?c)) (cell ?c) (not (true (on ?c))))
        (<= (next (on ?c)) (or (does red (put ?c)) (true (on ?c))))
        (<= (reached 1) (true (on 1))) (<= (reached ?d) (reached ?c) (link ?c ?d) (true (on ?d)))
        (<= terminal (reached 3)) (goal red 100)"""
    assert len(decompose(load(tmp_path, rules)).factors) == 1


def test_too_many_parts_to_compare_are_one_game(vaults, monkeypatch):
    monkeypatch.setattr("planner.gdl.analysis.parts.factors.MOST_COMPARISONS", 10)
    assert len(decompose(vaults).factors) == 1


def test_an_interpreted_game_has_no_decomposition():
    found = decompose(load_gdl(RULES / "tic-tac-toe.kif", interpret=True))
    assert (len(found.factors), found.searched_apart) == (1, False)
    assert "interpreted" in found.reason


def test_two_boards_are_two_games_of_nine_moves(boards):
    found = decompose(boards)
    assert found.split is Split.SIDE_BY_SIDE
    assert [{fact.split()[1] for fact in factor.facts} for factor in found.factors] == [{"left"}, {"right"}]
    assert len(boards.legal_actions()) == 81
    assert [len(each.game.legal_actions()) for each in found.subgames] == [9, 9]


def test_facts_that_are_no_part_of_play_neither_count_nor_tie(tmp_path):
    bystanders = """(init (beat 0)) (init daylight)
        (<= (next (beat ?n)) (does ?r ?anything) (true (beat ?m)) (tick ?m ?n))
        (<= (next daylight) (does ?r ?anything) (true daylight))
        (<= (next (last ?move)) (does red ?move))
        (<= (next level) (true (at p ?s)) (true (at q ?s)))
    """
    moves = IN_BOTH.replace("(true (at ", "(true daylight) (not (true (beat 3))) (true (at ")
    found = decompose(load(tmp_path, TURNS + clock(3) + TRACKS + moves + BOTH_FAR + bystanders))
    assert [each.facts for each in found.factors] == [tuple(f"(at {p} {spot})" for spot in range(3)) for p in "pq"]
    assert found.searched_apart


def test_a_frame_rule_for_all_boards_does_not_tie_them(tmp_path):
    rules = """(role red) (board p) (board q) (index 1) (index 2) (<= (init (cell ?b ?i blank)) (board ?b) (index ?i))
        (<= (legal red (mark ?b ?i)) (true (cell ?b ?i blank)))
        (<= (next (cell ?b ?i red)) (does red (mark ?b ?i)))
        (<= (next (cell ?b ?i ?m)) (true (cell ?b ?i ?m)) (does red (mark ?c ?j))
            (or (distinct ?b ?c) (distinct ?i ?j)))
        (<= terminal (true (cell ?b 1 red)) (true (cell ?b 2 red))) (goal red 100)"""
    assert len(decompose(load(tmp_path, rules)).factors) == 2


def test_roles_that_move_at_once_in_games_of_their_own(tmp_path):
    game = load(tmp_path, clock(2) + TRACKS + OWN_TRACKS)
    assert decompose(game).split is Split.SIDE_BY_SIDE
    assert play_game(game, [DecomposingPlayer(Minimax), DecomposingPlayer(Minimax)]).scores == [1, 1]


AT_ONCE = """(role red) (role blue) (side 1) (side 2)
    (<= (legal ?r (show ?a ?b)) (role ?r) (side ?a) (side ?b))
    (<= (next (at p 2)) (does red (show ?a ?b)) (does blue (show ?a ?c)))
    (<= (next (at q 2)) (does red (show ?a ?b)) (does blue (show ?c ?b)))
"""
TRAPS = {
    "which result is best": TURNS + clock(3) + TRACKS + IN_BOTH + LEVEL,
    "decide when another stops": TURNS + clock(3) + TRACKS + IN_BOTH + BOTH_FAR + "(<= terminal (true (at p 2)))",
    "tempo": TURNS + clock(5) + TRACKS + IN_ONE + BOTH_FAR,
    "needs more than one subgame": SOLO + clock(4) + TRACKS + IN_ONE + BOTH_FAR,
    "choose at once": clock(1) + AT_ONCE + BOTH_FAR,
}


@pytest.mark.parametrize("reason", TRAPS)
def test_factors_that_bear_on_each_other_are_reported_but_searched_whole(tmp_path, reason):
    found = decompose(load(tmp_path, TRAPS[reason]))
    assert (len(found.factors), found.searched_apart) == (2, False)
    assert reason in found.reason


def test_a_move_that_needs_a_fact_of_another_part_ties_them(tmp_path):
    moves = IN_ONE + "(<= (open q) (true (at p 1)))"
    assert len(decompose(load(tmp_path, SOLO + clock(4) + TRACKS.replace("(open q)", "") + moves + LEVEL)).factors) == 1


def test_a_plan_that_cannot_wait_gives_way_to_the_whole_game(tmp_path):
    """Track p pays most if it ends on the last move. But any wait ends q, so the most to be had is by ending q."""
    parts = """(open p) (open q) (init (at p 0)) (init (at q 0)) (end p 1) (end p 2) (end q 1) (end q 2)
        (edge p 0 a 1) (edge p 0 b 2) (edge q 0 a 1) (edge q 0 b 2)
        (<= terminal (done ?p))
        (<= late (true (at p 1)) (true (step 2)))
        (<= (goal red 100) late) (<= (goal red 50) (true (at q 2)) (not late))
        (<= (goal red 0) (not late) (not (true (at q 2))))"""
    game = load(tmp_path, SOLO + clock(2) + IN_ONE + parts)
    found = decompose(game)
    assert found.split is Split.ALTERNATIVES
    assert value(found.subgames[0].game.reasoner, found.subgames[0].game.state, 0) == 1
    assert play_game(game, [DecomposingPlayer(Minimax)]).scores == [0.5]


@pytest.mark.parametrize(("rules", "seeds", "least"), [(random_parallel_game, 8, 5), (random_choice_of_games, 4, 4)])
def test_no_choice_loses_value_in_random_games(tmp_path, rules, seeds, least):
    games = [load(tmp_path, rules(seed)) for seed in range(seeds)]
    assert sum(decompose(game).searched_apart for game in games) >= least
    assert [blunders(game) for game in games] == [[]] * seeds


def test_the_richest_vault_is_opened(vaults):
    subgames = [each.game for each in decompose(vaults).subgames]
    assert [value(game.reasoner, game.state, 0) for game in subgames] == [1, 0.4, 0.6, 0.8]
    assert sum(len(reachable_states(game.reasoner)) for game in subgames) * 4 < len(reachable_states(vaults.reasoner))
    assert play_game(vaults, [DecomposingPlayer(Minimax)], limit=Limit()).scores == [1]


class Spender(RandomPlayer):
    def __init__(self, spent):
        super().__init__()
        self.spent = spent

    def choose(self, game, team, limit):
        self.spent.update(iterations=limit.iterations, time=limit.time)
        return super().choose(game, team, limit)


@pytest.mark.parametrize("name", ["boards", "vaults"])
def test_the_subgames_share_the_limit(request, name):
    spent = Counter()
    DecomposingPlayer(partial(Spender, spent)).choose(request.getfixturevalue(name), 0, Limit(600, 1000))
    assert 750 <= spent["iterations"] <= 1000
    assert 450 <= spent["time"] <= 600


@pytest.mark.parametrize("inner", [MctsPlayer, FlatPlayer, AlphaBetaPlayer])
def test_any_player_plays_the_parts_alike_from_a_seed_and_after_pickling(boards, inner, monkeypatch):
    calls = []
    monkeypatch.setattr(decomposed_play, "decompose", lambda game: calls.append(game) or decompose(game))
    player, play = DecomposingPlayer(inner), partial(play_game, limit=Limit(iterations=40), seed=1)
    first = play(boards, [player, "random"])
    game, player = pickle.loads(pickle.dumps((boards, player)))
    assert play(game, [player, "random"]).actions == first.actions
    assert len(calls) == 1
