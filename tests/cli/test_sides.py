"""The commands, on battles of three and four sides."""

import csv
from pathlib import Path

import pytest

from planner import generate_scenario, load_scenario, save_scenario
from planner.pddl.solvers.engines import solve_pddl
from viewer.storage import load_replay

ARMY = Path(__file__).parents[1] / "promises/format-1/army.yaml"
QUICK = ("--iterations", 2, "--workers", 1)


def rows(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (("--sides", 3, "--units", 2), {"units": 2, "sides": 3}),
        (("--teams",), {"units": 6, "teams": True}),
        (("--armies", ARMY, ARMY, ARMY, ARMY, "--teams"), {"armies": [ARMY] * 4, "teams": True}),
    ],
)
def test_generate_writes_what_the_function_returns(warplan, arguments, options):
    assert warplan("generate", *arguments, "--seed", 4, "-o", "made.yaml").code == 0
    assert load_scenario("made.yaml") == generate_scenario(seed=4, **options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("generate", "--teams", 2), "'2' belongs to no option"),
        (("generate", "--armies", ARMY, ARMY, "--teams"), "Teams take 3 sides"),
        (("play", "three-way", "--agents", "script,random"), "in order: Garrison, Reavers, Brood"),
        (("odds", "doubles", "Line squad", "Escort"), "on the same team"),
    ],
)
def test_a_mistake_is_explained(warplan, arguments, message):
    code, out, err = warplan(*arguments)
    assert (code, out) == (2, "") and message in err


def test_list_and_check_show_who_is_allied(warplan):
    listed = warplan("list").out
    assert all(words in listed for words in ("4 v 4 v 4", "3 + 3 v 3 + 3", "Rangers + Armour v Raiders + Brood"))
    assert "Teams: Alliance (Rangers + Armour) v Horde (Raiders + Brood)" in warplan("check", "doubles").out
    checked = warplan("check", "three-way").out
    assert "Turn order: Garrison, Reavers, Brood" in checked and "Teams" not in checked


def test_the_third_side_can_win(warplan):
    command = ("play", "three-way", "--agents", "random,random,script")
    played = warplan(*command, "--json").json
    assert played["winner"] == "Brood" and "teams" not in played
    low, middle, high = sorted(played["score"])
    assert f"Brood (script) wins {high} to {middle} and {low}" in warplan(*command).out


def test_a_team_wins_by_its_total(warplan):
    command = ("play", "doubles", "--agents", "random,script,random,script")
    played = warplan(*command, "--json", "-o", "battle.json").json
    ours, theirs = sum(played["score"][1::2]), sum(played["score"][::2])
    assert played["winner"] == "Horde" and played["rounds"][-1]["score"] == played["score"]
    assert played["teams"][1] == {"name": "Horde", "sides": ["Raiders", "Brood"], "score": ours}
    assert f"Horde wins {ours} to {theirs}" in warplan(*command).out
    assert load_replay(Path("battle.json")).teams == ["Alliance", "Horde"] * 2


def test_by_default_the_hybrid_plays_the_first_team(warplan):
    save_scenario(generate_scenario(1, teams=True).model_copy(update={"rounds": 1}), "short.yaml")
    sides = warplan("play", "short.yaml", "--iterations", 1, "--json").json["sides"]
    assert [side["agent"] for side in sides] == ["hybrid", "script", "hybrid", "script"]


@pytest.mark.parametrize("name", ["three-way", "doubles"])
def test_fast_downward_plans_the_third_sides_turn(warplan, name):
    scenario = load_scenario(name)
    save_scenario(scenario.model_copy(update={"to_move": scenario.sides[2].name}), "third.yaml")
    plan = warplan("solve", "third.yaml", *QUICK, "--roll", "--json", "-o", "turn.json").json
    enemies = {unit.name for side in scenario.opponents(2) for unit in scenario.sides[side].units}
    assert plan["engine"] == "fast-downward" and not any("refusal" in order for order in plan["orders"])
    assert {order["unit"] for order in plan["orders"]} <= {unit.name for unit in scenario.sides[2].units}
    assert set() < {order["target"] for order in plan["orders"] if order["action"] == "shoot"} <= enemies
    assert {step.side for step in load_replay(Path("turn.json")).steps} == {2}


@pytest.mark.parametrize("options", [{"sides": 3}, {"teams": True}])
def test_a_compiled_turn_is_solved(warplan, options):
    save_scenario(generate_scenario(1, **options), "small.yaml")
    assert warplan("compile", "small.yaml", "-o", ".").code == 0
    assert solve_pddl(Path("domain.pddl").read_text(), Path("problem.pddl").read_text(), seconds=60).plan_or_raise()


def test_three_agents_rotate_and_the_match_can_be_made_longer(warplan):
    warplan("generate", "--sides", 3, "--units", 2, "-o", "three.yaml")
    command = ("compare", "three.yaml", "--agents", "script,random,script", *QUICK, "--results", "saved.jsonl")
    first = warplan(*command, "--games", 2)
    assert "2 is rounded up to 3" in first.err and "an even score is 33%" in first.out
    longer = warplan(
        *command, "--games", 6, "--json", "--csv", "games.csv", "--report", "page.html", "--replays", "all"
    )
    assert "3 of 6 games are already" in longer.err
    assert sum(agent["score"] for agent in longer.json["agents"]) == pytest.approx(1)
    games = rows("games.csv")
    assert len({(row["agent_1"], row["agent_2"], row["agent_3"]) for row in games}) == 6
    for row in games:
        points = [int(row[f"points_{side}"]) for side in (1, 2, 3)]
        assert load_replay(Path(f"all/game-{row['game']}.json")).steps[-1].score == points
    assert "The seats rotate" in Path("page.html").read_text(encoding="utf-8")


def test_two_agents_can_mix_battles_of_any_number_of_sides(warplan):
    sources = ("first-contact", "three-way", "doubles")
    assert warplan("compare", *sources, "--agents", "script,random", "--games", 6, *QUICK, "--csv", "a.csv").code == 0
    seats = [(row["agent_3"], row["team_4"]) for row in rows("a.csv")]
    assert seats == [("", ""), ("", ""), ("script", ""), ("random", ""), ("script", "Horde"), ("random", "Horde")]
