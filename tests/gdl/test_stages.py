"""Games played one after another are found from the rules, and searched by stage only where that keeps the value."""

import pytest

from planner import Limit, load_gdl
from planner.games.players.built_in import AlphaBetaPlayer
from planner.gdl.analysis.counting import reachable_states
from planner.gdl.analysis.decomposed_play import DecomposingPlayer
from planner.gdl.analysis.decomposition import Split, decompose
from tests.gdl.compound_games import (
    IN_ONE,
    IN_ORDER,
    OWN_TURNS,
    RULES,
    TURNS,
    Minimax,
    blunders,
    clock,
    load,
    random_serial_game,
)

# A heap of four, from which a move takes one or two. Whoever takes the last wins it.
HEAPS = """(take 4 one 3) (take 4 two 2) (take 3 one 2) (take 3 two 1) (take 2 one 1) (take 2 two 0) (take 1 one 0)
    (<= (edge ?p ?s ?w ?t) (part ?p) (take ?s ?w ?t)) (<= (init (at ?p 4)) (part ?p)) (<= (end ?p 0) (part ?p))
    (<= (next (won ?p)) (does red (go ?p ?w)) (true (at ?p ?s)) (take ?s ?w 0))
    (<= (next (won ?p)) (true (won ?p)))
"""
TWO_HEAPS = "(part p) (part q)" + HEAPS + IN_ONE + IN_ORDER
PAYS = "(<= (goal red 100) wins) (<= (goal red 0) (not wins)) (<= (goal blue 0) wins) (<= (goal blue 100) (not wins))"
WIN_BOTH = "(<= wins (true (won p)) (true (won q)))" + PAYS
WIN_ONE_ONLY = "(<= wins (true (won ?a)) (part ?b) (not (true (won ?b))))" + PAYS
WIN_ANY = "(<= wins (true (won ?a)))" + PAYS


def test_the_first_of_two_rounds_is_plain_tic_tac_toe():
    game = load_gdl(RULES / "two-rounds.kif")
    found = decompose(game)
    assert (len(found.factors), found.split) == (1, Split.STAGES)
    assert [{fact.split()[1] for fact in stage.facts} for stage in found.stages] == [{"left"}, {"right"}]
    assert len(reachable_states(found.subgames[0].game.reasoner)) == 5478

    for cell in "1 1", "1 2", "2 2":
        game.apply(f"(mark left {cell})")
    game.apply("(mark left 3 3)")
    forks = {"(mark left 2 1)", "(mark left 3 1)"}
    assert DecomposingPlayer(AlphaBetaPlayer).choose(game, 0, Limit(iterations=1000)) in forks


def test_three_stages(tmp_path):
    order = "(<= (open p) (not (done p))) (<= (open q) (done p) (not (done q))) (<= (open r) (done q))"
    goals = "(<= terminal (done r)) (<= wins (true (won ?a)) (true (won ?b)) (distinct ?a ?b))" + PAYS
    game = load(tmp_path, OWN_TURNS + "(part p) (part q) (part r)" + HEAPS + IN_ONE + order + goals)
    found = decompose(game)
    assert (len(found.stages), len(found.subgames)) == (3, 2)
    assert not blunders(game)


def test_a_stage_stays_over_when_its_heap_is_cleared_away(tmp_path):
    moves = IN_ONE.replace("(distinct ?p ?o)", "(distinct ?p ?o) (distinct ?p p)")
    latch = "(<= (next cleared) (done p)) (<= (done p) (true cleared))"
    game = load(tmp_path, OWN_TURNS + "(part p) (part q)" + HEAPS + moves + IN_ORDER + latch + WIN_BOTH)
    assert decompose(game).split is Split.STAGES
    assert not blunders(game)


def test_turns_may_run_on_if_the_clock_ends_the_stage(tmp_path):
    rules = """(part p) (part q) (way a 0) (way b 1) (init (at p 0)) (init (at q 0))
        (<= early (or (true (step 0)) (true (step 1)) (true (step 2))))
        (<= (open p) early) (<= (open q) (not early))
        (<= (edge ?p ?s ?w ?t) (part ?p) (way ?v ?s) (way ?w ?t))
        (<= wins (true (at p 1)) (true (at q 1)))"""
    game = load(tmp_path, TURNS + clock(5) + IN_ONE + rules + PAYS)
    found = decompose(game)
    assert (len(found.stages), found.searched_apart) == (2, True)
    assert not blunders(game)


SECOND_PAYS_MORE = """(<= (has ?p yes) (true (won ?p))) (<= (has ?p no) (part ?p) (not (true (won ?p))))
    (pay no no 0 100) (pay yes no 25 75) (pay no yes 75 25) (pay yes yes 100 0)
    (<= (goal red ?r) (has p ?a) (has q ?b) (pay ?a ?b ?r ?s))
    (<= (goal blue ?s) (has p ?a) (has q ?b) (pay ?a ?b ?r ?s))
"""
FORFEIT = "(<= (next (won p)) (does blue (go q two)))"
TRAPS = {
    "who begins the next": TURNS + TWO_HEAPS + SECOND_PAYS_MORE,
    "which result is best": OWN_TURNS + TWO_HEAPS + WIN_ONE_ONLY,
    "in the middle of a stage": OWN_TURNS + TWO_HEAPS + WIN_ANY + "(<= terminal (true (at p 1)))",
    "can still change": OWN_TURNS + TWO_HEAPS + WIN_BOTH + FORFEIT,
}


@pytest.mark.parametrize("reason", TRAPS)
def test_stages_that_bear_on_each_other_are_reported_but_searched_whole(tmp_path, reason):
    found = decompose(load(tmp_path, TRAPS[reason]))
    assert (len(found.stages), found.searched_apart) == (2, False)
    assert reason in found.reason


def test_the_first_heap_is_given_up_in_order_to_begin_the_second(tmp_path):
    """With two left, taking both wins the first heap. That is right only where the turn does not run on."""
    games = (load(tmp_path, turns + TWO_HEAPS + SECOND_PAYS_MORE) for turns in (TURNS, OWN_TURNS))
    for game, best in zip(games, ("(go p one)", "(go p two)"), strict=True):
        game.apply("(go p one)")
        game.apply("(go p one)")
        assert DecomposingPlayer(Minimax).choose(game, 0, Limit()) == best


def test_a_result_that_gives_a_move_later_makes_one_game_of_both(tmp_path):
    prize = (
        "(<= (legal red (go q all)) (open q) (moving red) (true (won p))) (<= (next (at q 0)) (does red (go q all)))"
    )
    found = decompose(load(tmp_path, OWN_TURNS + TWO_HEAPS + prize + WIN_BOTH))
    assert (len(found.stages), found.searched_apart) == (1, False)


def test_no_choice_loses_value_in_random_games(tmp_path):
    games = [load(tmp_path, random_serial_game(seed)) for seed in range(2, 10)]
    assert sum(decompose(game).searched_apart for game in games) >= 5
    assert [blunders(game) for game in games] == [[]] * len(games)


def test_the_example_in_the_docs(capsys, monkeypatch):
    monkeypatch.chdir(root := RULES.parents[2])
    page = (root / "docs/methods/decomposition.md").read_text(encoding="utf-8")
    exec(page.split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out.startswith("1 2 True\n")
