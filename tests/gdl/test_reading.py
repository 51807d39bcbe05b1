import re
import subprocess
import sys

import pytest

from planner import InputError, Mcts, SimultaneousGame, WarplanError, load_gdl
from planner.gdl import loading
from planner.gdl.reasoners import interpreter
from planner.gdl.reasoners.interpreter import Interpreter
from planner.gdl.rules import grounding
from planner.gdl.rules.grounder import Limits
from tests.gdl.samples import DILEMMA, PEANO, RULES, TIC_TAC_TOE, sample, written

SMALLEST = "(role p)\n(legal p go)\n(<= (next done) (does p go))\n(<= terminal (true done))\n(goal p 100)\n"
FRUITLESS = "(<= terminal (n ?a) (n ?b) (n ?c) (n ?d) (n ?e) (n ?f) (not (distinct (f ?a ?b ?c) (g ?d ?e ?f))))"
NUMBERS = " ".join(f"(n {number})" for number in range(40))


@pytest.mark.parametrize(
    "text",
    [
        TIC_TAC_TOE.upper().replace("\n", " ; a (comment\r\n").encode("utf-8-sig"),
        (TIC_TAC_TOE.replace("\n", "\r") + "; caf\N{LATIN SMALL LETTER E WITH ACUTE}").encode("latin-1"),
        TIC_TAC_TOE.replace(" won", " (won)").replace("(", "( ").replace(" ", "\t\N{NO-BREAK SPACE}"),
        TIC_TAC_TOE + "(<= (base (cell ?c ?r ?m)) (index ?c) (index ?r) (role ?m)) (<= (input ?r noop) (role ?r))",
        TIC_TAC_TOE + "(base cell (x 1 2 3) (y 1 2 3) (mark x o))",
    ],
    ids=["capitals", "old-mac", "spacing", "base-and-input", "old-base"],
)
def test_a_file_as_people_write_it_is_the_same_game(tmp_path, text):
    game, clean = written(tmp_path, text), sample("tic-tac-toe")
    assert game.roles == ("x", "o")
    assert game.legal_actions() == clean.legal_actions()
    assert [game.random_playout(seed) for seed in range(20)] == [clean.random_playout(seed) for seed in range(20)]


def test_names_stay_text(tmp_path):
    names = ['"a".', "#show", "@enter", "not", "x:-y", "_", "t", "é%", "007"]
    game = written(tmp_path, SMALLEST + "".join(f"(legal p (say {name} (f {name})))" for name in names))
    assert game.legal_actions() == sorted(["go", *(f"(say {name} (f {name}))" for name in names)])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("(<= (legal p ?m) (true done))", "unsafe rule: ?m"),
        ("(<= (legal p stop) (not (true (at ?x))))", "unsafe rule: ?x"),
        ("(<= (legal p stop) (distinct ?x 1))", "unsafe rule: ?x"),
        ("(<= (legal p ?m) (or (n ?m) (true done)))", "unsafe rule: ?m"),
        ("(<= (legal p ?colour) (n ?color))", "Did you mean '?color'"),
        ("(<= a (not b)) (<= b a)", "unstratified rule: `a` depends on itself through (not b)"),
        ("(<= a (true done)\n(<= b a)", "still open at the rule on line 7"),
        ("(fact (one\n(other)", "never closed"),
        ("(fact one))", "closes nothing"),
        ("((fact one))", "followed by a name"),
        ("(" * 200, "nest over 100"),
        ("(true done)", "`true` cannot be a fact"),
        ("(legal go)", "`legal` takes 2 arguments, and has 1"),
        ("(<= a (not b c))", "`not` takes one condition"),
        ("(<= a ?b)", "?b stands where a relation should"),
        ("(goal p 101)", "from 0 to 100, not 101"),
        ("(<= (role q) (true done))", "a role must be a plain fact"),
        ("(<= terminal went) (<= went (does p go))", "`terminal` may not depend on `does`, as it does through `went`"),
        ("(<= (init a) (true done))", "`init` may not depend on `true`"),
        ("(<= (sees p done) (true done))", "GDL-II"),
        ("(<= a " + "(or b c) " * 13 + ")", "over 4,096 rules"),
        ("(fact \x00)", "not plain text"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_line(tmp_path, line, said):
    with pytest.raises(InputError, match=rf"game\.kif:6: .*{re.escape(said)}"):
        written(tmp_path, SMALLEST + line)


def test_a_file_that_is_no_game_is_refused(tmp_path):
    with pytest.raises(InputError, match="no fact or rule gives `role`"):
        written(tmp_path, "; nothing\n")
    with pytest.raises(InputError, match="over the limit of 2,000,000 bytes"):
        written(tmp_path, " " * 2_000_001)
    with pytest.raises(InputError, match=r"no such file or bundled game\. Did you mean 'skirmish'"):
        load_gdl("skirmsh")


def test_a_relation_that_nothing_defines_gets_a_warning(tmp_path, caplog):
    written(tmp_path, TIC_TAC_TOE.replace("(not room)", "(not rooms)").replace("(or won", "(or (true (control x)) won"))
    assert "game.kif:28: nothing defines rooms/0, so it never holds. Did you mean 'room'?" in caplog.text


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("(<= (legal p (m ?a ?b ?c)) (n ?a) (n ?b) (n ?c))", "limit of 5,000 rules"),
        ("(<= (n (s ?a)) (n ?a) (distinct ?a 1)) (<= (legal p go) (n 1))", "limit of 100 passes"),
        ("(<= (legal p (m ?a ?b ?c)) (not (true done)) (n ?a) (n ?b) (n ?c))", "one state is past the limit of 1,000"),
        (FRUITLESS, "limit of 0.5 seconds, in"),
        (FRUITLESS, "limit of 0.1 seconds with no result"),
    ],
    ids=["rules", "passes", "one-state", "seconds", "stall"],
)
def test_a_grounding_past_a_limit_is_refused_with_its_line(tmp_path, monkeypatch, rule, said):
    times = {"seconds": 0.5} if "0.5" in said else {"stall": 0.1} if "0.1" in said else {}
    monkeypatch.setattr(grounding, "LIMITS", Limits(rules=5000, passes=100, **times))
    monkeypatch.setattr(interpreter, "MOST_FACTS", 1000)
    with pytest.raises(InputError, match=rf"game\.kif:7: .*{said}"):
        written(tmp_path, f"{SMALLEST}{NUMBERS}\n{rule}\n(<= (legal p go) (n 2))")


def test_a_game_too_large_to_ground_is_interpreted(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(grounding, "LIMITS", Limits(passes=200))
    game = written(tmp_path, PEANO)
    assert isinstance(game.reasoner, Interpreter)
    assert re.search(r"game\.kif:[56]: the grounding is past .* interpreted", caplog.text)
    game.apply("two")
    assert game.facts() == ["(count (s (s zero)))"]
    assert Mcts(game).search(iterations=20).best == "one"


@pytest.mark.parametrize("grown", ["(s ?n)", "(pair ?n ?n)"])
@pytest.mark.parametrize("steps", ["for ever", "counted"])
def test_a_term_that_grows_too_large_is_refused_with_its_line(tmp_path, monkeypatch, grown, steps):
    monkeypatch.setattr(grounding, "LIMITS", Limits(passes=200))
    succ = "(succ 0 0)" if steps == "for ever" else "".join(f"(succ {step} {step + 1})" for step in range(120))
    rules = f"""(role p) (legal p go) (goal p 0) (init (at 0 zero)) {succ} (<= terminal (true (at 120 ?n)))
        (<= (next (at ?u {grown})) (true (at ?t ?n)) (succ ?t ?u))"""
    with pytest.raises(InputError, match=r"game\.kif:2: a term grows past the limit"):
        written(tmp_path, rules).random_playout(0)


def test_the_kind_of_game_follows_from_the_rules(tmp_path):
    game = written(tmp_path, DILEMMA)
    assert isinstance(game, SimultaneousGame)
    assert not isinstance(sample("tic-tac-toe"), SimultaneousGame)
    assert Mcts(game, team=1).search(iterations=500).policy["grab"] > 0.9
    game.apply(("share", "grab"))
    assert game.scores() == [0, 1]


def test_a_rare_choice_at_once_is_refused_and_can_be_declared(tmp_path):
    steps = "".join(f"(succ {step} {step + 1})" for step in range(30))
    rules = f"""(role a) (role b) (init (at 0)) {steps} (legal a on) (legal a off) (legal b noop)
        (<= (legal b veto) (true (at 30))) (<= (next (at ?m)) (true (at ?n)) (succ ?n ?m) (does a on))
        (<= going (true (at ?n))) (<= terminal (not going)) (goal a 50) (goal b 50)"""
    game = written(tmp_path, rules)
    with pytest.raises(InputError, match=r"a and b both have a choice .* simultaneous=True"):
        for _ in range(30):
            game.apply("on")
    assert isinstance(written(tmp_path, rules, simultaneous=True), SimultaneousGame)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(loading, "find_spec", lambda name: name != "clingo")
    with pytest.raises(WarplanError, match=r'GDL needs clingo\. .* pip install "\.\[gdl\]"'):
        load_gdl("skirmish")


def test_an_analysing_player_needs_no_extra_for_other_games():
    code = "import sys; sys.modules.update(clingo=None, igraph=None); import planner; planner.AnalysingPlayer('flat')"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_commands_start_without_any_of_it():
    code = "import sys, planner.cli.app; print([m for m in sys.modules if m.startswith(('clingo', 'planner.gdl'))])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_documented_example_runs(capsys):
    page = (RULES.parents[2] / "docs/gdl.md").read_text(encoding="utf-8")
    exec(*re.findall(r"```python\n(.*?)```", page, re.DOTALL), {})
    assert capsys.readouterr().out.startswith("('red', 'blue') [")
