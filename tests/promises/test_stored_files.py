"""What users stored with a release opens whole in every later one."""

import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from planner import Limit, load_scenario, play_battle, run_match, save_replay
from planner.scenario.files import load_army
from planner.search.lessons import load_lessons
from viewer.storage import load_replay

MATCH = ("--agents", "script,random", "--iterations", 1, "--seed", 5, "--workers", 1, "--json")


def stored(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def holds_all_of(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == (pytest.approx(old) if isinstance(old, float) else old)


def leaves(data):
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else None
    return [data] if parts is None else [leaf for part in parts for leaf in leaves(part)]


def test_a_scenario_keeps_its_rules_so_that_its_replay_stays_true():
    battle = play_battle(load_scenario("scenario.yaml"), ["script", "random"], seed=4, record=True).battle
    assert battle.replay() == load_replay(Path("replay.json"))


def test_a_replay_loses_nothing():
    save_replay(load_replay(Path("replay.json")), "again.json")
    assert holds_all_of(stored("again.json"), stored("replay.json"))


def test_an_army_has_the_models_that_the_release_deployed():
    deployed = load_scenario("scenario.yaml").sides[0].units
    units = load_army(Path("army.yaml")).units
    assert [(unit.points, unit.keywords, unit.models) for unit in units] == [
        (unit.points, unit.keywords, unit.models) for unit in deployed
    ]


@pytest.mark.parametrize(
    ("results", "options", "printed"),
    [
        ("results.jsonl", ("--games", 4), "compare.json"),
        ("turn-results.jsonl", ("--games", 2, "--turn"), "compare-turn.json"),
    ],
)
def test_results_give_the_same_figures_with_no_game_played_again(warplan, results, options, printed):
    before = Path(results).read_bytes()
    figures = warplan("compare", "scenario.yaml", *MATCH, *options, "--results", results).json
    assert holds_all_of(figures, stored(printed))
    assert Path(results).read_bytes() == before


def test_a_stored_match_can_be_replayed_and_made_longer():
    scenarios, limit = [load_scenario("scenario.yaml")], Limit(iterations=1)
    match = run_match(scenarios, ["script", "random"], games=6, limit=limit, seed=5, results=Path("results.jsonl"))
    assert len(match.games) == 6
    assert match.replay(match.games[0]).steps[-1].score == [60, 15]


def test_lessons_lose_nothing_and_an_agent_plays_by_them():
    written = YAML(typ="safe").load(Path("lessons.yaml"))
    assert leaves(load_lessons(Path("lessons.yaml")).model_dump()) == leaves(written)
    agents = ["mcts:lessons=lessons.yaml,playouts=tree", "random"]
    assert play_battle(load_scenario("scenario.yaml"), agents, limit=Limit(iterations=2)).winner == 0
