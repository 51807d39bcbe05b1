"""The tutorial's own lists and commands, from `import` to `watch`."""

import re
import shlex
from pathlib import Path

from PIL import Image

from planner import load_scenario
from tests.viewer.looking import count_pixels
from viewer.geometry import Box
from viewer.storage import load_replay
from viewer.theme import PHASES

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
NEED_A_WINDOW = ("edit game.yaml", "watch battle.json")
QUICKLY = {"solve": ["--iterations", 4], "play": ["--iterations", 2]}


def test_two_lists_become_a_planned_turn_and_a_battle(warplan, opengl):
    for name, text in zip(("mine.txt", "theirs.txt"), re.findall(r"```text\n(.*?)```", TUTORIAL, re.S), strict=True):
        Path(name).write_text(text, encoding="utf-8")
    printed = {}
    for line in re.findall(r"^warplan (.*)", TUTORIAL, re.M):
        command, *arguments = shlex.split(line)
        if line not in NEED_A_WINDOW:
            code, printed[command], err = warplan(command, *arguments, *QUICKLY.get(command, []))
            assert code == 0, err
    sides = load_scenario("game.yaml").sides
    assert [sum(each.points for each in side.units) for side in sides] == [330, 340]
    assert [sum(each.survivors for each in side.units) for side in sides] == [11, 14]
    assert "by fast-downward" in printed["solve"] and "Win chance" in printed["solve"]
    assert count_pixels(Image.open("turn.png"), PHASES["movement"], Box(0, 60, 1090, 730)) > 100
    assert load_replay(Path("battle.json")).steps[-1].round == 5
