import json
import re
import shutil
from pathlib import Path

import pytest

from planner import Battle, Order, load_scenario, play_battle, save_replay, save_scenario
from planner.agents.built_in.script_agent import script_order
from planner.review.rebuilding import rebuilt_game
from tests.builders import gun, objective, scenario, scenario_data, unit
from tests.review.games import played, race, recorded
from viewer.storage import load_replay

QUICK = ("--agent", "script", "--iterations", 1)
STORED = Path(__file__).parents[1] / "promises" / "format-1"
AWAY = Order("move", "Runners", to=(5, 10))


@pytest.fixture
def game():
    save_replay(recorded(race(), AWAY, turns=2), "game.json")
    return "game.json"


def test_the_table_the_json_and_the_replay_agree(warplan, game):
    result = warplan("review", game, *QUICK, "--json", "-o", "out.json").json
    figures = [(turn["round"], turn["side"], turn["win_chance"], turn["loss"]) for turn in result["turns"]]
    assert figures == [(1, "Red", 0, 1), (1, "Blue", 1, 0)]
    assert (result["worst"], result["teams"][0]["win_chances"]) == ([1], [1, 0, 0])
    written = load_replay(Path("out.json"))
    assert [(step.win_chance.mean, step.loss) for step in written.steps if step.action == "turn"] == [(0, 1), (1, 0)]
    assert written.game == load_replay(Path(game)).game
    table = warplan("review", game, *QUICK).out
    assert "Turn 1, round 1, Red: blunder, 0% as played and 100% with the engine's plan" in table
    assert re.search(r"Move \d+ inches", table) and "(5.0, 10.0)" not in table


def test_the_page_draws_both_plans_and_keeps_names_as_text(warplan):
    name = "<script>&Red"
    data = race().model_dump(exclude_defaults=True)
    data["name"] = data["sides"][0]["name"] = name
    save_replay(recorded(type(race()).model_validate(data), AWAY), "game.json")
    assert warplan("review", "game.json", *QUICK, "--report", "page.html").code == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert all(part in page for part in ('class="loss"', 'class="move"', 'class="move compared"', "&lt;script&gt;"))
    assert not any(part in page for part in ("<script", "src=", "<link"))


def test_the_same_seed_gives_the_same_review_with_any_number_of_workers(warplan):
    start = scenario([unit("A", (10, 10), gun())], [unit("B", (30, 10), gun())], rounds=2, kill_points=5)
    save_replay(recorded(start), "game.json")
    one, two = (warplan("review", "game.json", "--iterations", 5, "--workers", n, "--json").json for n in (1, 2))
    assert one == two
    assert 0 < one["turns"][0]["before"] < 1


@pytest.mark.parametrize(("teams", "chances"), [((None, None, None), [0, 0, 1]), (("Us", "Us", None), [1, 0])])
def test_each_team_has_its_own_chance(warplan, teams, chances):
    data = scenario_data([unit("A", (5, 5))], [unit("B", (30, 5))], score=(4, 4), rounds=1)
    data["sides"].append({"name": "Green", "units": [unit("C", (50, 40))]})
    data |= {"objectives": [objective("Hill", (50, 40))], "score_at": "end-of-turn"}
    for side, team in zip(data["sides"], teams, strict=True):
        side["team"] = team
    save_replay(recorded(type(race()).model_validate(data), turns=3), "game.json")
    result = warplan("review", "game.json", *QUICK, "--json", "--side", "green", "--report", "page.html").json
    assert [(turn["turn"], turn["side"], turn["win_chance"]) for turn in result["turns"]] == [(3, "Green", chances[-1])]
    assert [team["win_chances"][0] for team in result["teams"]] == chances


def test_one_turn_from_solve_from_any_phase(warplan):
    start = scenario([unit("A", (10, 10), gun())], [unit("B", (30, 10), gun())], phase="shooting", kill_points=5)
    save_scenario(start, "start.yaml")
    warplan("solve", "start.yaml", *QUICK, "-o", "turn.json")
    (turn,) = warplan("review", "turn.json", *QUICK, "--json").json["turns"]
    assert (turn["loss"], turn["engine_orders"][0]["action"]) == (0, "shoot")


@pytest.mark.parametrize(
    ("phase", "turns", "note"), [("movement", 1, "is left out"), ("shooting", 2, "plays the rest")]
)
def test_an_unfinished_game(warplan, phase, turns, note):
    start = scenario([unit("A", (10, 10), gun())], [unit("B", (30, 10), gun()), unit("C", (30, 20))])
    battle = Battle(start, seed=1, record=True)
    while battle.turn == (1, 0):
        battle.apply(Order("end-phase"))
    battle.apply(Order("move", "C", to=(30, 22)))
    while battle.phase != phase:
        battle.apply(script_order(battle))
    save_replay(battle.replay(), "game.json")
    result = warplan("review", "game.json", *QUICK, "--json").json
    assert len(result["turns"]) == turns
    assert note in json.dumps(result)


def test_a_stored_replay_is_reviewed_with_its_own_scenario_and_no_other(warplan):
    for name in ("replay.json", "scenario.yaml"):
        shutil.copy(STORED / name, name)
    alone, other = (warplan("review", "replay.json", *more) for more in ((), ("--scenario", "crossroads")))
    assert (alone.code, other.code) == (2, 2)
    assert "--scenario FILE" in alone.err
    assert "the units differ" in other.err
    result = warplan("review", "replay.json", "--scenario", "scenario.yaml", "--side", "Blue", *QUICK, "--json").json
    assert result["turns"][0]["verdict"] == "blunder"  # Blue played at random


@pytest.mark.parametrize("name", ["first-contact", "three-way"])
def test_rebuilt_positions_and_orders_are_those_that_a_replay_now_keeps(name):
    start = load_scenario(name)
    replay = play_battle(start, ["script"] * len(start.sides), seed=3, record=True).battle.replay()
    kept, rebuilt = played(replay), rebuilt_game(replay.model_copy(update={"game": None}), start, "old.json")
    for one, other in zip(kept.turns, rebuilt.turns, strict=True):
        assert (one.start.turn, one.start.score) == (other.start.turn, other.start.score)
        for real, shown in zip(one.start.scenario.units, other.start.scenario.units, strict=True):
            assert (real.models, real.shocked, real.at) == (
                shown.models,
                shown.shocked,
                pytest.approx(shown.at, abs=1e-3),
            )
        assert [(o.unit, o.action, o.target) for o in one.orders] == [
            (o.unit, o.action, o.target) for o in other.orders
        ]
        first = next((order for order in other.orders if order.phase == "movement"), None)
        assert first is None or not other.start.refusal(first)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("-o", "game.json"), "would be lost"),
        (("--report", "nowhere/page.html"), "nowhere"),
        (("--report", "both", "-o", "both"), "name the same file"),
        (("--side", "Rde"), "Did you mean 'Red'"),
        (("--agent", "nobody"), "nobody"),
    ],
)
def test_bad_options_are_refused_before_the_work(warplan, game, options, message):
    result = warplan("review", game, "--time", 1000, *options)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_game_with_no_turn_or_a_damaged_one_is_refused(warplan, game):
    save_replay(Battle(race(), record=True).replay(), "empty.json")
    assert "no turn to review" in warplan("review", "empty.json").err
    Path(game).write_text(Path(game).read_text(encoding="utf-8").replace('"unit":"Runners"', '"unit":"Nobody"'))
    assert "damaged" in warplan("review", game, *QUICK).err
