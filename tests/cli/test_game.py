import io
from pathlib import Path

import pytest

from tests.gdl.samples import DILEMMA, RULES

TIC_TAC_TOE = RULES / "tic-tac-toe.kif"


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


def test_analysis(warplan):
    found = warplan("game", TIC_TAC_TOE, "--analyse", "--json").json
    assert found.items() >= {"roles": ["x", "o"], "states": 5478, "classes": 765, "factors": 1, "stages": 1}.items()
    assert "5,478, in 765 classes under symmetry" in warplan("game", TIC_TAC_TOE).out


def test_a_count_past_its_limit_is_null(warplan, monkeypatch):
    monkeypatch.setattr("planner.gdl.analysis.counting.MOST_STATES", 100)
    found = warplan("game", "skirmish", "--json").json
    assert (found["states"], found["classes"], found["symmetries"]) == (None, None, 2)


def test_a_match_is_the_same_with_any_number_of_workers(warplan):
    match = "game", TIC_TAC_TOE, "--agents", "mcts:exploration=1,random", "--games", 6, "--iterations", 60, "--json"
    alone, together = (
        warplan(*match, "--workers", 1, "--report", "match.html").json,
        warplan(*match, "--workers", 2).json,
    )
    scores = [
        [(each["name"], each["score"], each["interval"]) for each in found["agents"]] for found in (alone, together)
    ]
    assert scores[0] == scores[1] and scores[0][0][0] == "mcts:exploration=1" and scores[0][0][1] > 0.7
    assert "tic-tac-toe" in Path("match.html").read_text(encoding="utf-8")


def test_a_person_plays_in_the_terminal(warplan, typing):
    typing("[bold]", "(MARK 1 1)", "1 2", "1", "1", "1")
    result = warplan("game", TIC_TAC_TOE, "--agents", "human,alpha-beta:depth=9")
    assert (result.code, result.out.count("That is no legal move")) == (0, 1)
    assert (
        "x plays (mark 1 1)\no plays (mark 2 2)" in result.out
        and "x plays (mark 1 2)\no plays (mark 1 3)" in result.out
    )
    assert result.out.endswith("x 0, o 100\no wins.\n")


def test_a_move_made_at_once_is_not_shown_before_the_person_has_chosen(warplan, typing):
    Path("dilemma.kif").write_text(DILEMMA)
    typing("share")
    out = warplan("game", "dilemma.kif", "--agents", "mcts,human", "--iterations", 300).out
    assert "b> a plays grab\nb plays share\n" in out and out.endswith("a 100, b 0\na wins.\n")


def test_a_number_that_names_a_move_is_no_place_in_the_list(warplan, typing):
    typing(*["1"] * 7, "5")
    out = warplan("game", RULES / "connect-four.kif", "--agents", "human,human").out
    assert out.count("That is no legal move") == 1 and "plays (drop 5)" in out and "1. (drop" not in out


def test_a_person_may_leave_gipf(warplan, typing):
    typing("1")
    result = warplan("game", "gipf", "--agents", "human,alpha-beta:depth=2")
    assert (result.code, "Black plays" in result.out, result.out.endswith("You left the game.\n")) == (0, True, True)


def test_tuned_weights_serve_an_agent(warplan):
    weights = warplan("game", TIC_TAC_TOE, "--tune", "weights.yaml", "--games", 30, "--json").json["weights"]
    assert [*weights] == ["goal-nearness", "novelty", "mobility", "opponent-mobility"]
    match = "--agents", "alpha-beta:depth=1,evaluate=weights.yaml,random", "--games", 10, "--workers", 1, "--json"
    assert warplan("game", TIC_TAC_TOE, *match).json["agents"][0]["score"] > 0.6


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("missing.kif",), "missing.kif: no such file or bundled game"),
        (("gipf",), "has no rules to analyse"),
        (("gipf", "--agents", "flat,random", "--simultaneous"), "--simultaneous has no use in gipf"),
        (("skirmish", "--analyse", "--agents", "mcts,random"), "Give one of them"),
        (("skirmish", "--games", 4), "--games has no use in --analyse"),
        (("skirmish", "--agents", "mcts"), "two agents or more"),
        (("skirmish", "--agents", "mcts,script"), "there is no player named 'script'"),
        (("skirmish", "--agents", "human"), "one agent for each role, in order: red, blue"),
        ((TIC_TAC_TOE, "--tune", TIC_TAC_TOE), "is an input of the command"),
    ],
)
def test_bad_input(warplan, arguments, said):
    result = warplan("game", *arguments)
    assert (result.code, result.out) == (2, "") and said in result.err
