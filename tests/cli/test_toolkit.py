"""`solve` with other searches, engines, domains, plans and agents."""

from pathlib import Path

import pytest

from planner import save_scenario
from tests.builders import deadly, gun, objective, scenario, unit
from viewer.storage import load_replay


@pytest.fixture
def duel():
    red = [unit("Both", (20, 10), deadly(gun())), unit("Short", (30, 10), deadly(gun(range=12)))]
    blue = [unit("Shared", (30, 24), points=300), unit("Other", (5, 24))]
    save_scenario(scenario(red, blue, objectives=[objective("Hill", (25, 14))]), "duel.yaml")
    return "duel.yaml"


@pytest.mark.parametrize(
    ("option", "choice"), [("--search", "astar(lmcut())"), ("--search", "lama"), ("--engine", "fast-downward-opt")]
)
def test_any_search_or_engine_reaches_the_same_value(warplan, duel, option, choice):
    theirs = warplan("solve", duel, option, choice, "--time", 60, "--json").json
    assert theirs["value"] == warplan("solve", duel, "--agent", "planner", "--json").json["value"]
    assert theirs["status"] == "optimal"


def test_a_search_that_proves_nothing_is_not_called_optimal(warplan, duel):
    assert warplan("solve", duel, "--search", "lama-first", "--json").json["status"] == "best-found"


def test_an_edited_domain_is_what_gets_solved(warplan, duel):
    warplan("compile", duel, "-o", ".")
    before, shoot, after = Path("domain.pddl").read_text().partition("(:action shoot")
    Path("truce.pddl").write_text(before + shoot + after.replace("(settled)", "(settled) (nothing ?n)", 1))
    plan = warplan("solve", duel, "--domain", "truce.pddl", "--search", "astar(blind())", "--json").json
    assert {order["phase"] for order in plan["orders"]} == {"movement"}


def test_a_plan_from_elsewhere_is_validated_sorted_and_replayed(warplan, duel):
    ours = warplan("solve", duel, "--agent", "planner", "--show-plan", "--json").json
    Path("theirs.plan").write_bytes("\ufeff".encode() + "\r\n".join(ours["plan"]).upper().encode())
    theirs = warplan("solve", duel, "--plan", "theirs.plan", "-o", "turn.json", "--json").json
    assert (theirs["engine"], theirs["status"], theirs["value"]) == ("external", "best-found", ours["value"])
    assert [order["action"] for order in theirs["orders"]] == [order["action"] for order in ours["orders"]]
    assert "shoot" in {step.action for step in load_replay(Path("turn.json")).steps}

    Path("theirs.plan").write_text("\n".join(ours["plan"][1:]))
    refused = warplan("solve", duel, "--plan", "theirs.plan")
    assert refused.code == 2
    assert "theirs.plan: the plan is not valid" in refused.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--plan", "missing.plan"], "missing.plan: cannot be read"),
        (["--plan", "a.plan", "--search", "lama"], "cannot be given with --search"),
        (["--search", "lama", "--agent", "mcts"], "for --agent planner alone"),
        (["--agent", "planner", "--min-chance", 0.2], "for --agent hybrid alone"),
        (["--min-chance", 50], "min_chance"),
        (["--agent", "mcts:explore=1"], "Did you mean 'exploration'"),
    ],
)
def test_options_that_cannot_work_are_refused(warplan, duel, options, message):
    result = warplan("solve", duel, *options)
    assert result.code == 2
    assert message in result.err


def test_the_planner_names_a_goal_that_cannot_be_met(warplan):
    result = warplan("solve", "forlorn-hope", "--agent", "planner")
    assert (result.code, result.out) == (3, "")
    assert "average dice cannot destroy Field gun" in result.err


def test_the_forecast_gives_the_chance_of_each_goal(warplan):
    outlook = warplan("solve", "take-the-bridge", "--agent", "planner", "--json").json["forecast"]
    assert list(outlook["goals"]) == ["hold Bridge", "destroy Sentinel"]
    assert 0 < outlook["all_goals"] <= min(outlook["goals"].values())


def test_output_and_replay_say_why_mcts_took_over(warplan):
    result = warplan("solve", "long-odds", "--iterations", 100, "-o", "turn.json")
    assert "MCTS took over, because the plan meets its goals" in result.out
    orders = [step for step in load_replay(Path("turn.json")).steps if step.engine]
    assert {step.engine for step in orders} == {"mcts"}
    assert "under 50%" in orders[0].handover


def test_rolled_dice_hand_over_to_mcts(warplan):
    runs = (
        warplan("solve", "fickle-dice", "--roll", "--seed", seed, "--iterations", 20, "--json") for seed in range(6)
    )
    handovers = [step for run in runs for step in run.json["rolled"] if "handover" in step]
    assert {step["engine"] for step in handovers} == {"mcts"}


def test_explain_shows_visits_values_and_the_main_line(warplan):
    arguments = "solve", "first-contact", "--agent", "mcts", "--iterations", 200, "--explain"
    out, plan = warplan(*arguments).out, warplan(*arguments, "--json").json
    assert all(words in out for words in ("Visits", "Mean value", "Main line: "))
    assert (plan["engine"], plan["status"]) == ("mcts", "best-found")
    assert sum(each["visits"] for each in plan["decisions"][0]["candidates"]) == 200
    assert plan["value"] == plan["decisions"][0]["candidates"][0]["value"]


def test_any_agent_can_be_asked_for_a_turn(warplan):
    plan = warplan("solve", "last-stand", "--agent", "script", "--json").json
    assert {order["engine"] for order in plan["orders"]} == {plan["engine"]} == {"script"}
    assert not any("refusal" in order for order in plan["orders"])
