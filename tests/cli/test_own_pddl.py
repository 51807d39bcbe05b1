"""`solve --domain D --problem P`, and the search that `--domain` brings."""

from pathlib import Path

import pytest

from benchmarks.blocks import BLOCKS
from planner import Battle, load_scenario, plan_turn
from planner.pddl.encoding.domain import turn_domain
from planner.pddl.phases import phase_named
from tests.pddl.own_tasks import CHAIN, LAMPS, SKIRMISH, SUSSMAN, TWO_UNITS
from tests.pddl.toy_tasks import PIGEONS, ROADS, one_hole_short, trip

LONG = "--time", 60  # these searches end on proof


@pytest.fixture
def solve(warplan):
    def run(domain, problem, *options):
        for name, text in (("d.pddl", domain), ("p.pddl", problem)):
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return warplan("solve", "--domain", "d.pddl", "--problem", "p.pddl", *options)

    return run


def test_any_pair_is_solved_and_its_plan_file_validated(solve):
    found = solve(LAMPS, CHAIN, "-o", "out.plan", "--json", *LONG).json
    assert (found["engine"], found["status"], found["cost"]) == ("fast-downward", "optimal", 7)
    assert (found["search"]["optimal"], found["search"]["lower_bound"], found["reordered"]) == (True, 7, False)
    assert Path("out.plan").read_text() == "(close near far)\n(close-all mains)\n; cost = 7\n"
    assert "Valid plan: 2 steps, cost 7" in solve(LAMPS, CHAIN, "--plan", "out.plan").out


def test_the_terminal_says_how_far_the_search_got(solve):
    out = solve(ROADS, trip(), "--iterations", 2).out
    assert "2 plans: the first of cost 10, the last of cost 2.\nThat is not proven optimal" in out
    assert out == solve(ROADS, trip(), "--iterations", 2).out


def test_an_explicit_search_is_obeyed(solve):
    found = solve(ROADS, trip(), "--search", "lama-first", "--json").json
    assert (found["cost"], found["status"], "search" in found) == (10, "best-found", False)


def test_another_engines_plan_is_costed(solve):
    found = solve(ROADS, trip(), "--engine", "fast-downward-opt", "--json", *LONG).json
    assert (found["engine"], found["cost"], found["status"]) == ("fast-downward-opt", 2, "optimal")


def test_a_plan_sorted_by_phase_is_not_passed_off_as_executable(solve):
    found = solve(SKIRMISH, TWO_UNITS, "--json", "-o", "out.plan", *LONG).json
    listed = found["by_phase"]
    assert [step["step"] for step in listed] == [1, 2, 6, 3, 4, 7, 8, 5, 9]
    assert [step["phase"] for step in listed] == [None, *["movement"] * 2, *["shooting", None] * 2, *["charge"] * 2]
    assert all(found["plan"][step["step"] - 1] == step["action"] for step in listed)
    assert found["reordered"]

    shown = solve(SKIRMISH, TWO_UNITS, "--plan", "out.plan").out
    assert "MOVEMENT\n2. (moveunit a)\n6. (moveunit b)\nSHOOTING" in shown
    assert "To execute it, follow the numbers" in shown
    assert "5. (charge a b)\n6. (moveunit b)" in solve(SKIRMISH, TWO_UNITS, "--plan", "out.plan", "--show-plan").out
    Path("sorted.plan").write_text("\n".join(step["action"] for step in listed))
    refused = solve(SKIRMISH, TWO_UNITS, "--plan", "sorted.plan")
    assert refused.code == 2
    assert "sorted.plan: the plan is not valid: step 3, (moveunit b): it needs (up b)" in refused.err


@pytest.mark.parametrize(
    ("action", "phase"),
    [
        ("FALL_BACK", "movement"),
        ("hold", "movement"),
        ("hold-fire", "shooting"),
        ("unitShoots2", None),
        ("do-smite-3", "psychic"),
        ("charge-move", "charge"),
        ("recharge", None),
    ],
)
def test_a_phase_is_named_by_whole_words(action, phase):
    assert phase_named(action) == phase


def test_files_saved_on_windows_give_the_same_plan(solve):
    domain = ("; Café (blocs\n" + BLOCKS.upper()).replace("\n", "\r\n").encode("cp1252")
    found = solve(domain, "\ufeff; Süßmann\n" + SUSSMAN, "--json", *LONG).json
    assert (found["cost"], found["plan"][0]) == (6, "(unstack c a)")


def test_no_plan_and_no_time_have_their_exit_codes(solve):
    assert solve(ROADS, trip("d"), *LONG)[:2] == (3, "")
    assert solve(PIGEONS, one_hole_short(), "--time", 0.3)[:2] == (4, "")


@pytest.mark.parametrize(
    ("domain", "problem", "place", "words"),
    [
        (BLOCKS.replace("(holding ?x) (clear ?y))", "(holding ?x) (claer ?y))"), SUSSMAN, "d.pddl:15:", ":predicates"),
        (BLOCKS.replace("(holding ?x)\n", "(holding ?x\n"), SUSSMAN, "d.pddl:9:", "Missing ')'"),
        (BLOCKS.replace("(holding ?x)))\n", "(holding ?x))))\n"), SUSSMAN, "d.pddl:8:", "Remove a ')'"),
        (BLOCKS.replace(":typing", ":durative-actions"), SUSSMAN, "d.pddl:2:", "another engine"),
        (BLOCKS, SUSSMAN.replace("(clear b)", "(clear d)"), "p.pddl:4:", "declare it in :objects"),
        (BLOCKS, SUSSMAN.replace("(on b c)", "(on b)"), "p.pddl:5:", "as many arguments"),
        (BLOCKS, SUSSMAN.replace("- block", "- brick"), "p.pddl:2:", "type 'brick'"),
        (BLOCKS, SUSSMAN.replace("a b c", "a b c é"), "p.pddl:2:", "ASCII"),
        (BLOCKS, SUSSMAN.replace(":domain blocks", ":domain bricks"), "p.pddl:1:", "does not match"),
        (BLOCKS, SUSSMAN.replace("(and (on a b)", "((on a b)"), "p.pddl:5:", "put 'and' between"),
        (SUSSMAN, BLOCKS, "d.pddl:1:", "swapped"),
        (BLOCKS, "; to do\n", "p.pddl:", "is empty"),
    ],
    ids=lambda value: value[:9] if len(value) < 30 else "",
)
def test_faulty_pddl_is_placed_and_has_a_remedy(solve, domain, problem, place, words):
    Path("empty.plan").touch()
    for result in solve(domain, problem, *LONG), solve(domain, problem, "--plan", "empty.plan"):
        assert (result.code, result.out) == (2, "")
        assert result.err.startswith(f"error: {place} ")
        assert words in result.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--watch"], "--watch needs a scenario"),
        (["--next", "after.yaml"], "--next needs a scenario"),
        (["--min-chance", 0], "--min-chance needs a scenario"),
        (["-o", "turn.json"], "a replay needs a scenario"),
        (["-o", "p.pddl"], "this is an input"),
        (["first-contact"], "give either a SCENARIO"),
    ],
)
def test_what_needs_a_scenario_is_refused(solve, options, words):
    result = solve(BLOCKS, SUSSMAN, *options)
    assert result.code == 2
    assert words in result.err


def test_half_a_pair_is_refused(warplan):
    assert "Add --domain FILE" in warplan("solve", "--problem", "p.pddl").err
    assert "--domain FILE with --problem FILE" in warplan("solve", "--domain", "d.pddl").err


@pytest.mark.parametrize(("action", "status"), [("SKIP ; unedited", "optimal"), ("pass", "best-found")])
def test_a_copy_of_the_domain_reaches_the_planners_optimum(warplan, action, status):
    best = plan_turn(Battle(load_scenario("first-contact")), seconds=60)
    Path("copy.pddl").write_text(turn_domain().text.replace("(:action skip", f"(:action {action}"))
    found = warplan("solve", "first-contact", "--domain", "copy.pddl", "--iterations", 50, "--json").json
    assert (found["value"], found["status"], found["search"]["optimal"]) == (best.value, status, True)
    assert found["search"]["plans"][0]["cost"] > found["search"]["plans"][-1]["cost"]


def test_a_fault_in_an_edited_domain_is_placed_too(warplan):
    Path("copy.pddl").write_text("\n(define (domain turn)\n(:tpyes unit))")
    assert "copy.pddl:3: " in warplan("solve", "first-contact", "--domain", "copy.pddl", *LONG).err
    Path("copy.pddl").write_text(BLOCKS)
    assert "copy.pddl does not fit" in warplan("solve", "first-contact", "--domain", "copy.pddl", *LONG).err


def test_naming_the_engine_brings_the_same_search(warplan):
    found = warplan("solve", "first-contact", "--model", "simple", "--engine", "fast-downward", "--iterations", 1)
    assert "The search found 1 plan" in found.out
