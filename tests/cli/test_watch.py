import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.viewer.looking import count_pixels, difference
from viewer.geometry import Box
from viewer.theme import PHASES

TABLE = Box(0, 60, 1090, 730)


def test_a_solved_turn_exports_as_its_plan_or_any_moment(warplan, opengl):
    warplan("solve", "first-contact", "--time", 60, "-o", "turn.json")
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
    code, out, err = warplan("solve", "first-contact", "--time", 60, "-o", "my turn.json", "--watch")
    assert code == 0
    assert "MOVEMENT" in out
    assert "There is no display" in err
    assert "warplan watch 'my turn.json' --export turn.gif" in err
    assert warplan("watch", "my turn.json").code == 1


@pytest.mark.parametrize("content", ["", '{"format": 1, "steps": [', "format: 1", '{"steps": 3}'])
def test_a_damaged_replay_is_bad_input(warplan, content):
    Path("turn.json").write_text(content)
    code, _, err = warplan("watch", "turn.json", "--export", "turn.png")
    assert code == 2
    assert err.startswith("error: turn.json:1: ")
