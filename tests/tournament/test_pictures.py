"""The viewer and the editor, on `drop-zone`."""

import shutil
from pathlib import Path

import pytest

from planner import Battle, Order, load_scenario, play_battle
from planner.scenario.files import bundled_scenarios
from tests.editor.remote import RemoteEditor
from tests.tournament.playing import end_turns, play
from tests.tournament.test_battles import varied
from tests.viewer.looking import SIZE, count_pixels, models, on_screen, paused_on, words
from viewer.export import photographing
from viewer.geometry import Box
from viewer.storage import load_replay, save_replay
from viewer.theme import RED

SCOUTS, CARRIER, ASSAULT, LINE, DROP = range(5)


def step_of(replay, action):
    return next(index for index, step in enumerate(replay.steps) if step.action == action)


def test_reserves_and_passengers_are_listed_and_drawn_only_once_they_are_on_the_table(opengl):
    battle = play(Battle(load_scenario("drop-zone"), record=True), Order("disembark", "Assault squad", to=(36, 12)))
    replay = play(end_turns(battle, 2), Order("arrive", "Drop troops", to=(3, 3))).replay()
    opening, out, landed = (paused_on(replay, step_of(replay, action)) for action in ("turn", "disembark", "arrive"))
    assert [len(models(each)) for each in (opening, out, landed)] == [22, 30, 33]
    assert words(opening).count("+8") == 2 and words(out).count("+8") == 1
    assert {"1 in reserve: Drop troops", "High ground, Fan out", "1 CP · Raise the beacons"} <= set(words(opening))
    assert "No reserves" in words(landed)
    there = Box.around(on_screen(replay, (3, 3)), 50, 50)
    with photographing(out, SIZE) as photograph:
        assert count_pixels(photograph(out.time), RED, there) == 0 < count_pixels(photograph(landed.time), RED, there)


def test_every_step_of_a_battle_can_be_stored_and_drawn():
    replay = play_battle(varied(2), ["script", "random"], seed=2, record=True).battle.replay()
    save_replay(replay, "battle.json")
    assert load_replay(Path("battle.json")) == replay
    assert "Deployment" in words(paused_on(replay, step_of(replay, "deploy")))
    assert all(words(paused_on(replay, step)) for step in range(len(replay.steps)))


@pytest.fixture
def window(display):
    path = Path(shutil.copy(bundled_scenarios()["drop-zone"], "mine.yaml")).resolve()
    with RemoteEditor(display) as editor:
        editor.open(path)
        yield editor
        editor.shut()


def test_the_editor_moves_units_between_the_table_reserve_and_transports(window):
    window.carry(22 + 6j, 31 + 6j)
    window.let_go()
    assert "has room for 10 models, not 13" in window.words()
    for unit, place in ((ASSAULT, 39 + 5j), (DROP, 4 + 4j)):
        window.click_button(f"unit {unit}")
        window.click(window.on_screen(place))
    window.carry(22 + 6j, 31 + 6j)
    window.let_go()
    window.click(window.on_screen(11 + 5j))
    window.press("v", "ctrl+s")
    red, blue = (side.units for side in load_scenario("mine.yaml").sides)
    assert [unit.location for unit in red] == ["reserve", "table", "table", "embarked", "table"]
    assert red[LINE].embarked == "Carrier"
    assert [*red[ASSAULT].at, *red[DROP].at] == pytest.approx([39, 5, 4, 4], abs=0.15)
    assert [unit.location for unit in blue] == ["table", "table", "embarked", "table", "reserve"]
    assert Path("mine.yaml").read_text(encoding="utf-8").startswith("# The tournament rules in small")
