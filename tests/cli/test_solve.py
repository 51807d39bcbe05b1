"""solve, compile and odds, with the real Fast Downward."""

import json
from importlib import resources
from pathlib import Path

import pytest

from planner import Battle, load_scenario
from planner.pddl.simple import simple_problem
from planner.pddl.solvers.engines import solve_pddl, step_text
from tests.builders import deadly, gun, scenario_data, unit
from tests.pddl.turn_problem import turn_problem
from viewer.storage import load_replay

PHASES = ["movement", "psychic", "shooting", "charge", "fight"]


def write_scenario(red, blue):
    Path("battle.yaml").write_text(json.dumps(scenario_data(red, blue)))
    return "battle.yaml"


def test_the_table_goes_phase_by_phase(warplan):
    code, out, _ = warplan("solve", "first-contact", "--iterations", 100, "--show-plan")
    places = [out.index(f"\n{phase.upper()}") for phase in PHASES]
    assert (code, places) == (0, sorted(places))
    assert all(words in out for words in ("plan found by fast-downward", "Win chance", "wounds", "%", "PDDL plan"))
    assert "refuse" not in out


def test_json_keeps_its_contract_and_agrees_with_the_replay(warplan):
    plan = warplan("solve", "first-contact", "--iterations", 100, "--json", "-o", "turn.json").json
    assert (plan["engine"], plan["status"]) == ("fast-downward", "best-found")
    assert sum(plan["parts"].values()) == pytest.approx(plan["value"], abs=0.1)
    first = {order["action"]: order for order in reversed(plan["orders"])}
    assert len(first["move"]["to"]) == 2
    assert first["charge"].keys() >= {"phase", "unit", "action", "target", "chance"}
    replay = load_replay(Path("turn.json"))
    played = [(replay.units[step.unit].name, step.action) for step in replay.steps if step.engine]
    assert played == [(order["unit"], order["action"]) for order in plan["orders"]]
    assert not any(step.volleys for step in replay.steps)
    low, high = plan["win_chance"]["interval"]
    assert low < plan["win_chance"]["mean"] == replay.steps[0].win_chance.mean < high
    assert "hybrid" in replay.steps[0].win_chance.supposes


def test_the_simple_model_shows_what_the_referee_refuses(warplan):
    code, out, _ = warplan("solve", "first-contact", "--model", "simple", "--time", 60)
    assert code == 0
    assert "refused: the path is longer than the unit can move" in out
    assert "The referee refuses" in out


def test_roll_replays_with_the_dice_of_the_seed(warplan):
    source = write_scenario([unit("[red]Guns", (5, 5), gun(attacks=20))], [unit("[/]", (25, 5), count=20)])
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        out = warplan("solve", source, "--iterations", 20, "--roll", "--seed", seed, "-o", name).out
        assert f"With real dice, seed {seed}" in out
        assert out.lower().count("shoot [/]") == 2
    assert Path("a").read_text() == Path("b").read_text() != Path("c").read_text()
    assert any(step.volleys for step in load_replay(Path("a")).steps)


def test_a_proof_that_there_is_no_plan_has_its_own_exit_code(warplan):
    source = write_scenario([unit("Alone", (5, 5))], [unit("One", (30, 30)), unit("Two", (40, 30))])
    code, out, err = warplan("solve", source, "--model", "simple", "--json")
    assert (code, out) == (3, "")
    assert "no plan" in err


def test_running_out_of_time_is_not_called_unsolvable(warplan):
    assert warplan("solve", "first-contact", "--model", "simple", "--time", 1e-6).code == 4


@pytest.mark.parametrize(("model", "problem"), [("turn", turn_problem), ("simple", simple_problem)])
def test_compile_writes_the_shipped_domain_and_the_problem(warplan, model, problem):
    assert warplan("compile", "first-contact", "--model", model, "-o", "new/pddl")[:2] == (0, "")
    shipped = (resources.files("planner.domains") / f"{model}.pddl").read_bytes()
    assert Path("new/pddl/domain.pddl").read_bytes() == shipped.replace(b" :numeric-fluents)", b")")
    assert Path("new/pddl/problem.pddl").read_text() == problem(Battle(load_scenario("first-contact")))


def test_odds_are_exact(warplan):
    source = write_scenario([unit("Gun", (5, 5), gun())], [unit("Foe", (15, 5))])
    odds = warplan("odds", source, "Gun", "Foe", "--json").json
    hit_and_wound = 2 / 3 * 1 / 2
    assert odds["kills"] == pytest.approx([1 - hit_and_wound, hit_and_wound])
    assert [odds[key] for key in ("mean_wounds", "mean_kills", "p_destroyed")] == pytest.approx([hit_and_wound] * 3)
    rows = [row.split() for row in warplan("odds", source, "gun", "foe").out.splitlines()]
    assert ["1", "33.3%", "33.3%", "█" * 15] in rows


def test_odds_say_why_an_attack_cannot_be_made(warplan):
    source = write_scenario([unit("Gun", (5, 5), deadly(gun()))], [unit("Foe", (50, 5))])
    assert warplan("odds", source, "Gun", "Foe").out == "Gun cannot shoot Foe: the target is out of range.\n"
    assert warplan("odds", source, "Gun", "Foe", "--melee", "--json").json["kills"] == [1, 0]


def test_compile_priced_writes_a_task_whose_best_plan_has_the_moves_of_solve(warplan):
    options = ("first-contact", "--iterations", 30)
    assert warplan("compile", *options, "--priced", "-o", ".").code == 0
    domain, problem = Path("domain.pddl").read_text(), Path("problem.pddl").read_text()
    steps = solve_pddl(domain, problem, search="astar(blind())", seconds=60).plan_or_raise()
    found = warplan("solve", *options, "--json", "--show-plan").json["plan"]
    assert [step_text(step) for step in steps if step[0] == "move"] == [step for step in found if "(move" in step]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("first-contact", "--time", 1), "Add that"),
        (("first-contact", "--priced", "--model", "simple"), "Leave out"),
        (("long-odds", "--priced"), "Remove the side's goals"),
    ],
)
def test_compile_refuses_what_cannot_be_priced(warplan, arguments, remedy):
    code, _, err = warplan("compile", *arguments, "-o", "pddl")
    assert code == 2
    assert remedy in " ".join(err.split())
