"""Matches between agent objects, and between scripts, which need no worker process."""

import pickle
import threading
from dataclasses import replace

import pytest

from planner import InputError, generate_scenario, load_scenario, make_agent, make_player, run_match
from planner.agents.built_in.script_agent import ScriptAgent
from planner.arena.games import Game
from planner.arena.parcels import Parcel
from tests.arena.helpers import LIMIT, SCENARIOS, played_here, settings_for, without_times
from tests.arena.players import Faulty, Tiring


def match_of(*agents, scenarios=SCENARIOS, games=4, workers=1, **more):
    return run_match(scenarios, agents, games=games, limit=LIMIT, workers=workers, **more)


def untimed(game):
    work = [each.model_copy(update={"seconds": 0.0, "longest_turn": 0.0}) for each in game.work]
    return game.model_copy(update={"work": tuple(work)}).model_dump_json()


def unpicklable(energy):
    agent = Tiring(energy)
    agent.helpers = {"lock": threading.Lock(), "rule": lambda: 1}
    return agent


def test_each_game_gets_a_fresh_copy_wherever_it_is_played(caplog):
    by_name = without_times(played_here(settings_for("tests.arena.players:Tiring:energy=5", "script"), 2))
    assert by_name != without_times(played_here(settings_for("script", "script"), 2))
    sent, kept = Tiring(5), unpicklable(5)
    match = match_of(sent, "script")
    assert not caplog.text
    assert without_times(match.games) == without_times(match_of(kept, "script", workers=2).games) == by_name
    assert "played here" in caplog.text
    assert sent.given == kept.given == []
    assert [row.name for row in match.standings] == ["Tiring", "script"]
    assert match.replay(match.median_game).steps


def test_an_agent_from_a_notebook_plays_here_under_its_name():
    mine = type("Mine", (ScriptAgent,), {"__module__": "__main__", "name": "ppo"})()
    assert [row.name for row in match_of(mine, mine, games=2).standings] == ["ppo", "ppo #2"]
    with pytest.raises(InputError, match="Mine is defined in __main__"):
        match_of(mine, "script", patience=5)


def test_an_object_that_fails_here_forfeits():
    agent = Faulty("raise")
    agent.rule = lambda: 1
    whole, lost = match_of(agent, "script", games=2).games
    assert whole.points and lost.forfeit.side == 1
    assert lost.forfeit.reason.startswith("playing") and "boom" in lost.forfeit.reason


def test_a_results_file_knows_an_object_by_what_it_holds(tmp_path, monkeypatch):
    path = tmp_path / "match.jsonl"
    mine = type("Mine", (Tiring,), {"__module__": "__main__"})
    monkeypatch.setattr("__main__.Mine", mine, raising=False)
    first = match_of(mine(5), "script", games=2, results=path)
    monkeypatch.delattr("planner.arena.running._pool")
    assert match_of(mine(5), "script", games=2, results=path).games == first.games
    with pytest.raises(InputError, match="played with agents"):
        match_of(mine(6), "script", results=path)
    with pytest.raises(InputError, match="leave out `results`"):
        match_of(unpicklable(5), "script", results=tmp_path / "other.jsonl")
    assert [*tmp_path.iterdir()] == [path]


def test_a_digest_does_not_depend_on_the_order_of_a_set():
    one, other = {0, 8}, {8, 0}
    assert [*one] != [*other]
    assert Parcel([one]).digest() == Parcel([other]).digest() != Parcel([{0, 9}]).digest()


@pytest.mark.parametrize(
    ("agent", "message"), [(Tiring, "an instance"), (3, "a name"), (make_player("random"), "Game")]
)
def test_what_is_no_agent_is_refused(agent, message):
    with pytest.raises(InputError, match=message):
        match_of(agent, "script")


def test_scripts_need_no_process_and_give_the_games_of_a_worker(monkeypatch):
    monkeypatch.delattr("planner.arena.running._pool")
    tables = (SCENARIOS[0], load_scenario("drop-zone"), generate_scenario(1, sides=4, teams=True))
    wanted = played_here(settings_for("script", "script", scenarios=tables), 3)
    match = match_of("script", make_agent("script"), scenarios=tables, games=6)
    tables[1].terrain.clear()  # too late to matter
    assert [*map(untimed, match.games)] == [*map(untimed, wanted)]
    assert all(0 < work.longest_turn < work.seconds for game in match.games[:4] for work in game.work)
    assert match.replay(match.games[2]).steps
    assert Game.model_validate_json(match.games[0].model_dump_json()).orders == wanted[0].orders
    assert pickle.loads(pickle.dumps(match)).games[1].orders == wanted[1].orders


def test_scripts_give_the_same_standings_in_any_number_of_threads():
    calls = []
    one = match_of("script", "script", games=400)
    three = match_of("script", "script", games=400, workers=3, progress=lambda *call: calls.append(call))
    assert [game.points for game in one.games] == [game.points for game in three.games]
    assert replace(one.standings[0], seconds_per_turn=0, longest_turn=0) == replace(
        three.standings[0], seconds_per_turn=0, longest_turn=0
    )
    assert calls == [(done, 400) for done in range(401)]
