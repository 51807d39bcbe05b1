import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.viewer.looking import count_pixels, difference
from tests.viewer.samples import skirmish
from viewer.geometry import Box
from viewer.storage import save_replay
from viewer.theme import PHASES

TABLE = Box(0, 60, 1090, 730)


def test_a_solved_turn_exports_as_its_plan_or_any_moment(warplan, opengl):
    warplan("solve", "first-contact", "--iterations", 100, "-o", "turn.json")
    assert warplan("watch", "turn.json", "--export", "plan.png")[:2] == (0, "")
    warplan("watch", "turn.json", "--export", "end.png", "--at", 999)
    warplan("watch", "turn.json", "--export", "end.gif", "--at", 999)
    plan, end = Image.open("plan.png"), Image.open("end.png")
    assert count_pixels(plan, PHASES["movement"], TABLE) > 300 > count_pixels(end, PHASES["movement"], TABLE)
    with Image.open("end.gif") as gif:
        assert difference(gif, end.resize(gif.size)) < 20


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_the_plan_is_printed_with_how_to_export(warplan, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    code, out, err = warplan("solve", "first-contact", "--iterations", 100, "-o", "my turn.json", "--watch")
    assert code == 0
    assert "MOVEMENT" in out
    assert "There is no display" in err
    assert "warplan watch 'my turn.json' --export turn.gif" in err
    assert warplan("watch", "my turn.json").code == 1


def test_two_replays_are_titled_by_their_files(warplan, monkeypatch):
    watched = []
    monkeypatch.setattr("viewer.window.watch", lambda show, **options: watched.append((show.titles, options)))
    Path("old").mkdir()
    for name in ("a.json", "b.json", "old/a.json"):
        save_replay(skirmish(), name)
    warplan("watch", "a.json", "b.json", "--speed", 3)
    warplan("watch", "a.json", "old/a.json", "--at", 2)
    assert watched == [(("a", "b"), {"at": None, "speed": 3}), (("a.json", "old/a.json"), {"at": 2, "speed": 1})]


def test_compared_turns_open_side_by_side_or_say_how_to_export(warplan, monkeypatch):
    turn = ("compare", "take-the-bridge", "--turn", "--agents", "script,random", "--games", 1, "--iterations", 1)
    turn += ("--workers", 1, "--results", "saved", "--watch", "--json")
    monkeypatch.setattr("viewer.window.has_screen", lambda: False)
    run = warplan(*turn)
    assert run.json["games"] == 2
    assert "warplan watch turn-median-1.json turn-median-2.json --export turn.gif" in run.err
    assert "instead: warplan watch r-median-1.json r-median-2.json" in warplan(*turn, "--report", "r.html").err

    watched = []
    monkeypatch.setattr("viewer.window.watch", lambda show, **options: watched.append(show))
    warplan(*turn)
    ((replays, titles),) = watched
    assert [title.splitlines()[0] for title in titles] == ["script", "random"]
    assert ["random" in {step.engine for step in replay.steps} for replay in replays] == [False, True]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("watch a.json --speed 0", "from 0.25 to 16"),
        ("watch a.json --speed nan", "from 0.25 to 16"),
        ("watch a.json film.gif", "put --export before"),
        ("watch a.json missing.json", "missing.json: No such file"),
        ("compare first-contact --agents script,random --watch", "Add --turn"),
    ],
)
def test_a_wrong_request_is_bad_input(warplan, arguments, remedy):
    save_replay(skirmish(), "a.json")
    code, _, err = warplan(*arguments.split())
    assert code == 2
    assert remedy in err


@pytest.mark.parametrize("content", ["", '{"format": 1, "steps": [', "format: 1", '{"steps": 3}'])
def test_a_damaged_replay_is_bad_input(warplan, content):
    Path("turn.json").write_text(content)
    code, _, err = warplan("watch", "turn.json", "--export", "turn.png")
    assert code == 2
    assert err.startswith("error: turn.json:1: ")
